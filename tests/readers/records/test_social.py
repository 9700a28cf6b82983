import json
from contextlib import suppress

import pytest

from tests.readers.samples import records, texts, write, write_zip
from wellread.readers.record import Unreadable

POSTS = [
    {
        "timestamp": 1700000000,
        "title": "SECRET shared a link.",
        "attachments": [{"data": [{"text": "SECRET"}]}],
        "data": [{"post": "It’s a café.".encode().decode("latin-1")}, {"update_timestamp": 1}],
    },
    {"timestamp": 1700000001, "data": []},
    {"data": [{"post": "Thanks, @[12345:2048:Tide Club]!"}]},
]
POSTS_PAGE = """<div class="_a6-g"><div class="_a6-h">SECRET shared a link.</div>
<div class="_a6-p"><div class="_2pin"><div><div>SECRET place</div></div></div>
<div class="_2pin"><div>It’s a café.</div></div><div class="_2pin">Updated Nov 15, 2023 1:00</div>
</div><div class="_a72d">Nov 14, 2023 10:13:20 pm</div></div>"""
ARTICLE = """<html><head><title>Tides</title></head><body><h1><a href="x">Tides</a></h1>
<p class="created">Created on 2022-03-01 10:00</p><p class="published">Published on ---</p>
<div><p>They turn.</p></div></body></html>"""
NEWER_NAME = "your_posts__check_ins__photos_and_videos_1.json"
PRIVATE = '[{"text": "SECRET"}]'
FROM_FACEBOOK = {("It’s a café.", "2023-11-14"), ("Thanks, Tide Club!", "None")}

EXPORTS = {
    "facebook": (
        {
            f"your_facebook_activity/posts/{NEWER_NAME}": json.dumps(POSTS),
            "your_facebook_activity/comments_and_reactions/comments.json": PRIVATE,
            "your_facebook_activity/messages/inbox/a_1/files/essay.txt": "SECRET",
            "your_facebook_activity/messages/inbox/a_1/files/your_posts_1.json": json.dumps(
                [{"data": [{"post": "SECRET"}]}]
            ),
            "connections/friends/your_friends.html": "SECRET",
            "start_here.html": "SECRET",
        },
        FROM_FACEBOOK,
    ),
    "older facebook": (
        {
            "posts/your_posts_1.json": json.dumps(POSTS),
            "posts/other_people's_posts_to_your_timeline.json": PRIVATE,
            "comments/comments.html": "SECRET",
            "following_and_followers/followers.html": "SECRET",
            "search_history/your_search_history.json": PRIVATE,
        },
        FROM_FACEBOOK,
    ),
    "facebook pages": ({"posts/your_posts_1.html": POSTS_PAGE}, {("It’s a café.", "2023-11-14")}),
    "linkedin": (
        {
            "Shares_123.csv": 'Date,Link,ShareCommentary\n2024-05-06 07:08:09,x,"One ""tide"".""\n'
            '""""\n""Two."\n2024-05-07 07:08:09,x,\n',
            "Articles/Articles/tides.html": ARTICLE,
            "messages.csv": "FROM,CONTENT\na,SECRET\n",
            "Notes.csv": "Name,Text\na,SECRET\n",
            "Jobs/Job Applications.csv": "Name,Text\na,SECRET\n",
        },
        {('One "tide".|Two.', "2024-05-06"), ("Tides|They turn.", "2022-03-01")},
    ),
}


def summary(found):
    return {("|".join(block.text for block in r.blocks), str(r.date)) for r in found}


@pytest.mark.parametrize("name", EXPORTS)
def test_a_zipped_export_gives_only_its_owners_words(tmp_path, name):
    files, expected = EXPORTS[name]
    found = records(write_zip(tmp_path / "export.ZIP", files))
    assert summary(found) == expected
    assert [record.name for record in found] == [f"post {n + 1}" for n in range(len(expected))]


@pytest.mark.parametrize("name", EXPORTS)
def test_an_unzipped_export_gives_the_same(tmp_path, name):
    files, expected = EXPORTS[name]
    found = []
    for path in [write(tmp_path / "export" / file, content) for file, content in files.items()]:
        with suppress(Unreadable):
            found += records(path)
    assert summary(found) == expected


def test_own_files_beside_an_export_are_still_read(tmp_path):
    for files, _ in EXPORTS.values():
        for file, content in files.items():
            write(tmp_path / file, content)
    for name in ("essay.txt", "essays/tides.html"):
        assert texts(write(tmp_path / name, "Mine.")) == ["Mine."]


def test_everyday_names_alone_make_no_export(tmp_path):
    files = {"posts/a.md": "Mine.", "comments/b.html": "Mine.", "shares.csv": "text\nMine."}
    files |= {"about_you/c.txt": "Mine.", "articles/articles/d.html": "Mine."}
    paths = [write(tmp_path / name, content) for name, content in files.items()]
    assert [texts(path) for path in paths] == [["Mine."]] * 5


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("message_1.html", "SECRET"),
        ("chat.json", '{"participants": [], "messages": [{"content": "SECRET"}]}'),
        ("inbox.csv", "FROM,SENDER PROFILE URL,CONTENT\na,b,SECRET"),
    ],
)
def test_messages_moved_out_of_their_export_are_refused(tmp_path, name, content):
    with pytest.raises(Unreadable, match="other people's words"):
        records(write(tmp_path / name, content))


def test_any_other_zip_must_be_unzipped(tmp_path):
    with pytest.raises(Unreadable, match="unzip it"):
        records(write_zip(tmp_path / "a.zip", {"essay.txt": "Mine."}))

"""Which files of a social network export are the person's own writing, from names alone.

Beside the posts lie other people's messages, comments and addresses, in formats that would be
read like any other. So inside an export, whatever is not known to be a post is refused.
"""

import os
import re
from functools import lru_cache
from pathlib import Path, PurePath

from wellread.readers.record import Unreadable

OTHER_PEOPLE = (
    "it is part of a social network export and may hold other people's words or details; "
    "only your own posts and articles are read"
)

_COPY = r"(?: ?\(\d+\)| copy(?: \d+)?| \d+)?"  # added when a name is already taken
_POSTS = rf"your_posts(?:__check_ins__photos_and_videos)?(?:_\d+)?{_COPY}"
_OWN_WRITING = {
    "facebook-json": re.compile(rf"(?:^|/){_POSTS}\.json$"),
    "facebook-html": re.compile(rf"(?:^|/){_POSTS}\.html$"),
    "linkedin-shares": re.compile(rf"(?:^|/)shares(?:_\d+)?{_COPY}\.csv$"),
    "linkedin-article": re.compile(r"(?:^|/)articles/articles/[^/]+\.html$"),
}
_ALWAYS_PRIVATE = re.compile(
    r"/(?:your_(?:facebook|instagram)_activity|your_activity_across_facebook)/"
    r"|/messages/(?:inbox|archived_threads|filtered_threads|message_requests|e2ee_cutover)/"
    r"|/message_\d+\.(?:json|html)$"
)

# What lies at the top of each export: names that nobody else uses, and everyday ones.
_DISTINCTIVE = {
    *("your_facebook_activity", "your_activity_across_facebook", "your_instagram_activity"),
    *("ads_information", "logged_information", "security_and_login_information", "about_you"),
    *("apps_and_websites_off_of_facebook", "comments_and_reactions", "likes_and_reactions"),
    *("friends_and_followers", "profile_information", "ads_and_businesses", "other_activity"),
}
_EVERYDAY = {
    *("posts", "messages", "comments", "friends", "connections", "groups", "events", "pages"),
    *("personal_information", "preferences", "photos_and_videos", "marketplace", "files"),
}
_LINKEDIN_TABLE = re.compile(
    r"(?:connections|messages|invitations|profile|shares|comments|reactions|contacts|positions"
    r"|importedcontacts|email addresses|phonenumbers|recommendations_\w+)(?:_\d+)?\.csv"
)


def own_writing(path: PurePath) -> str | None:
    """The reader for a file of posts or an article, wherever it is, unless someone sent it."""
    name = path.as_posix().lower()
    if "/messages/inbox/" in f"/{name}" or path.name.startswith("._"):
        return None
    return next((reader for reader, rule in _OWN_WRITING.items() if rule.search(name)), None)


def refuse_private(path: Path) -> None:
    """Raise for any other file of an unzipped export. The user's files beside one are left be."""
    table = path.suffix.lower() == ".csv"
    page = path.name.lower() in ("index.html", "start_here.html")
    facebook, linkedin, inside = _surroundings(path.parent)
    private = inside or (linkedin and table) or (facebook and page)
    if private or _ALWAYS_PRIVATE.search(path.as_posix().lower()):
        raise Unreadable(OTHER_PEOPLE)


@lru_cache(maxsize=8192)
def _surroundings(folder: Path) -> tuple[bool, bool, bool]:
    """Whether a folder is the top of a Facebook export, of a LinkedIn one, or within an export."""
    names = _names(folder)
    facebook = bool(names & _DISTINCTIVE) or _has_old_posts(folder, names)
    linkedin = sum(bool(_LINKEDIN_TABLE.fullmatch(name)) for name in names) >= 2
    if folder.parent == folder:
        return facebook, linkedin, False
    in_facebook, _, inside = _surroundings(folder.parent)
    section = folder.name.lower() in _DISTINCTIVE | _EVERYDAY
    return facebook, linkedin, inside or (in_facebook and section)


def _has_old_posts(folder: Path, names: set[str]) -> bool:
    return "posts" in names and any(
        name.startswith("your_posts") for name in _names(folder / "posts")
    )


def _names(folder: Path) -> set[str]:
    try:
        return {name.lower() for name in os.listdir(folder)}  # noqa: PTH208
    except OSError:
        return set()

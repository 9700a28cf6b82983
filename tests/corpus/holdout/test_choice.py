"""What gets locked, in corpora of every shape."""

import random
from collections import Counter

import pytest

from tests.corpus.flow import Flow, paragraph, text, texts
from wellread.errors import UserError


def paragraphs(documents):
    return [block.text for document in documents for block in document.blocks]


def size(documents):
    return sum(document.size for document in documents)


def divided(flow):
    """Test, validation and training, which must share out the sources' paragraphs exactly."""
    locked, training = flow.run()
    parts = locked["test"], locked["validation"], training
    given = (p for source in flow.sources.values() for t in source for p in t.split("\n\n"))
    assert all(parts)
    assert sorted(p for part in parts for p in paragraphs(part)) == sorted(given)
    return parts


def test_many_documents_are_locked_whole(tmp_path):
    flow = Flow(tmp_path, essays=texts(100))
    test, validation, training = divided(flow)
    assert (len(test), len(validation), len(training)) == (5, 5, 90)
    assert {each.text for each in test + validation} <= set(flow.sources["essays"])


@pytest.mark.parametrize("books", [1, 3])
def test_a_few_long_documents_are_locked_by_section(tmp_path, books):
    flow = Flow(tmp_path, books=texts(books, paragraphs=600))
    test, validation, training = divided(flow)
    assert len(training) == books
    for split in test, validation:
        assert len(split) >= 8
        assert size(split) / size(training) == pytest.approx(5 / 90, rel=0.1)
        assert all(any(each.text in book for book in flow.sources["books"]) for each in split)


def test_three_short_documents_give_one_each(tmp_path):
    assert list(map(len, divided(Flow(tmp_path, notes=texts(3, paragraphs=2))))) == [1, 1, 1]


def test_five_thousand_posts(tmp_path):
    flow = Flow(tmp_path, posts=[paragraph(n, words=3 + n % 30) for n in range(5000)])
    test, validation, training = divided(flow)
    assert size(test) / size(test + validation + training) == pytest.approx(0.05, rel=0.02)
    assert len(flow.seal.read_text().splitlines()) < len(test + validation) + 40


@pytest.mark.parametrize("version", range(1, 5))
@pytest.mark.parametrize("split", ["auto", "document", "section"])
def test_one_huge_paragraph_stays_in_training(tmp_path, split, version):
    huge = paragraph("huge", words=3000)
    flow = Flow(tmp_path, notes=[huge, *texts(3)])
    flow.holdout = {"split": split, "version": version}
    assert huge in paragraphs(divided(flow)[2])


@pytest.mark.parametrize(("split", "whole"), [("document", True), ("section", False)])
def test_the_split_can_be_chosen(tmp_path, split, whole):
    flow = Flow(tmp_path, essays=texts(4 if whole else 60, paragraphs=12))
    flow.holdout = {"split": split}
    assert {each.text in flow.sources["essays"] for each in divided(flow)[0]} == {whole}


def test_only_the_named_sources_are_held_out_from(tmp_path):
    flow = Flow(tmp_path, mine=texts(40), others=texts(200, name="other"))
    flow.holdout = {"sources": "mine"}
    test, validation, _ = divided(flow)
    assert [each.source for each in test + validation] == ["mine"] * 4


def test_sources_are_locked_in_proportion(tmp_path):
    test, validation, _ = divided(Flow(tmp_path, a=texts(300), b=texts(100, name="other")))
    assert Counter(each.source for each in test + validation) == {"a": 30, "b": 10}


def test_max_bytes_caps_each_split(tmp_path):
    flow = Flow(tmp_path, essays=texts(300, paragraphs=1))
    flow.holdout = {"max_bytes": 2400}
    assert [size(part) for part in divided(flow)[:2]] == [2400, 2400]


def test_the_order_of_documents_does_not_matter(tmp_path):
    essays = texts(60)
    one = Flow(tmp_path / "one", essays=essays)
    other = Flow(tmp_path / "other", essays=random.Random(1).sample(essays, len(essays)))
    assert one.lock() == other.lock()


def test_drafts_of_one_text_are_locked_once(tmp_path):
    drafts = [f"{each}\n\n{paragraph(each + str(n))}" for each in texts(8) for n in range(8)]
    flow = Flow(tmp_path, essays=drafts)
    locked = flow.lock()
    assert max(Counter(paragraphs(locked["test"] + locked["validation"])).values()) == 1


def test_a_post_that_is_in_two_sources_is_locked_once(tmp_path):
    posts = [paragraph(n, words=5) for n in range(200)]
    locked, training = Flow(tmp_path, a=posts, b=posts).run()
    assert sorted(paragraphs(locked["test"] + locked["validation"] + training)) == sorted(posts)


def test_documents_that_fill_in_one_form(tmp_path):
    form = "\n\n".join(paragraph(n, words=70) for n in range(4))
    locked = Flow(tmp_path, reports=[f"{form}\n\n{own}" for own in texts(60, 3)]).lock()
    assert [len(split) for split in locked.values()] == [3, 3]


@pytest.mark.parametrize("length", range(4790, 4840, 7))
@pytest.mark.parametrize("paragraphs", [True, False])
def test_a_tail_is_the_last_characters_exactly(tmp_path, length, paragraphs):
    whole = text("play", paragraphs=30).replace("\n\n", "\n\n" if paragraphs else "\n")[:length]
    flow = Flow(tmp_path, play=[whole])
    flow.holdout = {"split": "tail", "fraction": 0.1}
    locked, (training,) = flow.run()
    cut = int(0.9 * length)
    assert locked["test"] == locked["validation"]
    assert [each.text for each in locked["test"]] == [whole[cut:].lstrip("\n")]
    assert training.text == whole[:cut].rstrip("\n")


@pytest.mark.parametrize(
    ("documents", "settings", "message"),
    [
        ([], {}, "The corpus is empty"),
        (texts(2, paragraphs=1), {}, "Add documents"),
        (texts(1, paragraphs=90), {"split": "document"}, "holdout.split to section"),
        (texts(20, paragraphs=1), {"split": "tail"}, "long enough to have a tail"),
        ([f"{paragraph(1, words=90)} v{n}" for n in range(20)], {}, "nearly the same text"),
        (texts(20), {"sources": ["nots"]}, "holdout.sources names 'nots'"),
    ],
)
def test_what_cannot_be_divided_is_refused(tmp_path, documents, settings, message):
    flow = Flow(tmp_path, notes=documents)
    flow.holdout = settings
    with pytest.raises(UserError, match=message):
        flow.lock()
    assert not flow.seal.exists() and not flow.folder.exists()

import shutil

import pytest

from tests.prose import essay


@pytest.fixture(scope="session")
def story(finished, tmp_path_factory):
    """Three rounds: `first`, `two-seeds`, and `no-lanterns`, which loses most of its text."""
    story = finished.copy_to(tmp_path_factory.mktemp("story") / "copy")
    story.set({"seeds": [1, 2]})
    story.repro()
    story.commit("two-seeds")

    (story.root / "README.md").write_text("My own notes, staged but not ready.")
    story.run("git", "add", "README.md")
    (story.root / "stages" / "diary.txt").write_text("Dropped here by mistake.")
    (story.essays / "private-essay-1.txt").rename(story.essays / "renamed.txt")
    # A copy leaves the corpus as it was, so only the rule tells the last two rounds' models apart.
    shutil.copy(story.essays / "private-essay-2.txt", story.essays / "spare.txt")
    story.set({"clean.rules.lanterns": {"pattern": "lantern|pupil", "action": "drop_block"}})
    story.output = story.run("wellread", "round", "no-lanterns", "-m", "#1 | <b>dark</b>")
    return story


@pytest.fixture
def later(story, tmp_path):
    """A copy of `story` to change."""
    return story.copy_to(tmp_path / "copy")


@pytest.fixture(scope="session")
def relocked(finished, tmp_path_factory):
    """After `first`, a second source, and a new test that is drawn from it alone."""
    relocked = finished.copy_to(tmp_path_factory.mktemp("relocked") / "copy")
    (relocked.folder / "letters").mkdir()
    for number in range(20):
        (relocked.folder / "letters" / f"{number}.txt").write_text(essay(f"letter {number}")[::-1])
    (relocked.folder / "terms.txt").write_text("Quillfeather\n")
    relocked.set(
        {
            "sources.letters": "../letters",
            "scrub.terms": "../terms.txt",
            "holdout.version": 2,
            "holdout.sources": ["letters"],
        }
    )
    relocked.repro()
    return relocked

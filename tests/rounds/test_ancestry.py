from wellread.pipeline.git import commit, git, identity
from wellread.pipeline.revisions import Revision, revision
from wellread.rounds.ancestry import predecessors


def step(tmp_path, name):
    (tmp_path / name).write_text(name)
    git("add", name)
    commit(name)
    git("tag", name)


def test_a_round_follows_the_newest_that_it_descends_from(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    git("init", "--quiet")
    for name in ("first", "untagged", "second"):
        step(tmp_path, name)
    git("tag", "same-commit")
    git("checkout", "--quiet", "untagged")
    step(tmp_path, "branch")
    git(*identity(), "merge", "--quiet", "--no-edit", "second")
    step(tmp_path, "merged")
    rounds = list(map(revision, ["first", "second", "same-commit", "branch", "merged"]))
    assert predecessors([*rounds, Revision()]) == [None, 0, 1, 0, 3, 4]
    assert predecessors([]) == []

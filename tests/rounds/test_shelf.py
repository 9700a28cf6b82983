import shutil

import pytest
import torch
from pyarrow.parquet import read_table

from wellread.errors import UserError
from wellread.model.stored import WEIGHTS, era_file, eras
from wellread.model.weights import load_model
from wellread.pipeline import layout
from wellread.pipeline.revisions import DVC_LOCK, Revision
from wellread.rounds.shelf import Shelf, copy_corpus
from wellread.tokens.tokenizer import load_tokenizer

FOLDER = layout.of_seed(layout.MODELS, 1)


@pytest.fixture(autouse=True)
def inside(workspace, monkeypatch):
    monkeypatch.chdir(workspace.root)


def same(model, path):
    return torch.equal(model.embedding.weight, load_model(path).embedding.weight)


def record_a_new_tokenizer():
    """dvc.lock as it is once that stage has run, and before the next."""
    md5 = Revision().output(layout.TOKENIZER).md5
    head, stage, rest = DVC_LOCK.read_text().partition("\n  tokenizer:\n")
    DVC_LOCK.write_text(head + stage + rest.replace(md5, f"{'0' * 32}.dir", 1))


@pytest.mark.parametrize("name", ["workspace", "first"])
def test_each_era_is_the_file_that_training_kept(name):
    trained = Shelf(seed=7).open(name)
    *kept, best = trained.eras
    assert [era.step for era in kept] == eras(FOLDER)
    assert all(same(trained.model(era.step), era_file(FOLDER, era.step)) for era in kept)
    assert best.best and same(trained.model(), FOLDER / WEIGHTS)


def test_a_run_under_way_leaves_the_model_with_its_own_tokenizer(finished):
    shelf = Shelf()
    shelf.open()
    record_a_new_tokenizer()
    shutil.rmtree(layout.MODELS)
    assert same(shelf.open().model(), finished.root / FOLDER / WEIGHTS)
    assert shelf.open().tokenizer.pieces == load_tokenizer(finished.root / layout.TOKENIZER).pieces


@pytest.mark.parametrize("share", [0, 0.3, 0.6, 0.8])
def test_a_half_written_lock_file_changes_nothing(share):
    shelf, text = Shelf(), DVC_LOCK.read_text()
    version = shelf.open().version
    DVC_LOCK.write_text(text[: int(share * len(text))])
    assert shelf.open().version == version


def test_a_model_is_never_opened_with_a_newer_tokenizer(tmp_path):
    record_a_new_tokenizer()
    for attempt in (Shelf().open, lambda: copy_corpus(tmp_path)):
        with pytest.raises(UserError, match="new tokens"):
            attempt()


def test_a_round_that_left_the_cache_says_how_to_get_it_back():
    shutil.rmtree(".dvc/cache")
    with pytest.raises(UserError, match="not in DVC's cache"):
        Shelf().open("first").model()
    assert same(Shelf().open().model(), FOLDER / WEIGHTS)


def test_only_rounds_can_be_opened(workspace):
    shelf = Shelf()
    assert shelf.names() == ["workspace", "first"]
    workspace.commit("second")
    assert shelf.open("second").version == shelf.open().version
    with pytest.raises(UserError, match="gone"):
        shelf.open("HEAD")


def test_an_unseen_passage_is_from_the_validation_text():
    texts = read_table(layout.HOLDOUT / "validation.parquet")["text"].to_pylist()
    assert Shelf().open().unseen_passage() in " ".join(texts).replace("\n", " ")

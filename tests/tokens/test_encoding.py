import pytest

from tests.models import jumble
from wellread.corpus import shards
from wellread.corpus.holdout.seal import split_file
from wellread.corpus.shards import write_documents, write_shard
from wellread.corpus.tables import read_rows
from wellread.document import Block, Document
from wellread.errors import UserError
from wellread.tokens.encoding import Span, encode
from wellread.tokens.params import TokenizerParams
from wellread.tokens.store import read_index, read_tokens
from wellread.tokens.tokenizer import decode, load_tokenizer, train_tokenizer

TRAIN = [Document(str(n), "books" if n < 4 else "essays", (Block(jumble(n)),)) for n in range(7)]
LOCKED = {
    "validation": [Document("v", "books", (Block("A river."),))],
    "test": [Document("t", "essays", (Block("Жук " * 200),))],
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WELLREAD_WORKERS", "1")
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 500)
    write_documents(tmp_path / "corpus", TRAIN)
    for split, documents in LOCKED.items():
        write_shard(split_file(tmp_path / "holdout", split), documents)
    return tmp_path


def trained(folder, kind):
    return train_tokenizer(folder / "corpus", folder / "holdout", TokenizerParams(kind=kind))


@pytest.mark.parametrize("kind", ["bpe", "characters"])
def test_every_document_is_stored_after_a_boundary(folder, kind):
    tokenizer = trained(folder, kind)
    tokenizer.save(folder)
    encode(folder / "corpus", folder / "holdout", folder, folder / "tokens", folder / "ledger")
    for split, documents in {**LOCKED, "train": TRAIN}.items():
        tokens = read_tokens(folder / "tokens", split)
        spans = list(read_rows(folder / f"ledger/{split}.parquet", Span))
        assert [0, *(span.stop for span in spans)] == [*(span.start for span in spans), len(tokens)]
        for span, document in zip(spans, documents, strict=True):
            assert (span.id, tokens[span.start]) == (document.id, tokenizer.boundary)
            assert decode(tokenizer, tokens[span.start + 1 : span.stop]) == document.text
    middle = spans[4].start
    sources = read_index(folder / "tokens").sources
    assert sources == {"books": (0, middle), "essays": (middle, len(tokens))}


def test_bpe_learns_nothing_from_the_locked_text(folder):
    assert len(trained(folder, "bpe").encode("Жук")) == len("Жук".encode())


def test_a_large_corpus_is_sampled_from_end_to_end(tmp_path, monkeypatch):
    monkeypatch.setattr("wellread.tokens.tokenizer.SAMPLE_BYTES", 1_600_000)
    words = ["apple", None, "birch", None, "cedar", "dough", "ember"]
    for number, word in enumerate(words):
        documents = [Document("d", "books", (Block(f" {word}" * 100_000),))] if word else []
        write_shard(shards.shard_file(tmp_path, number), documents)
    pieces = train_tokenizer(tmp_path, tmp_path, TokenizerParams(vocab_size=400)).pieces
    assert [w for w in words if f" {w}".encode() in pieces] == ["apple", "cedar", "ember"]


def test_an_empty_corpus_is_explained(tmp_path):
    write_documents(tmp_path / "corpus", [])
    with pytest.raises(UserError, match="audit --files"):
        trained(tmp_path, "bpe")


def test_a_missing_tokenizer_is_explained(tmp_path):
    with pytest.raises(UserError, match="dvc repro"):
        load_tokenizer(tmp_path)

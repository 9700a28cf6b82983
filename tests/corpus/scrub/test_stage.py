import random

import pytest

from tests.corpus.scrub.cases import jumble
from wellread.corpus.ledger import Entry
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.scrub.stage import scrub_document, scrub_source
from wellread.corpus.shards import read_documents, write_shard
from wellread.corpus.tables import read_rows
from wellread.document import Block, Document

scrubber = Scrubber(ScrubParams())


def document(texts, id="d"):
    """None stands for a block that cleaning dropped."""
    blocks = (Block(text, "paragraph", "page 1", n) for n, text in enumerate(texts) if text)
    return Document(id, "essays", tuple(blocks))


def scrubbed(ingested, cleaned=None):
    outcome = scrub_document(scrubber, document(cleaned or ingested), document(ingested))
    return [block.text for block in outcome.document.blocks]


@pytest.mark.parametrize(
    ("ingested", "cleaned", "wanted"),
    [
        ("Ask ann.lee@example.org now", "Ask ann.lee@ now", "Ask <EMAIL> now"),
        ("Ask annlee [at] example.org now", "Ask annlee [at] now", "Ask <EMAIL> now"),
        ("It is (617) 555-0165 now", "It is 555-0165 now", "It is <PHONE> now"),
        ("Use 4111111111111111 now", "Use 41111111 now", "Use <CARD> now"),
        ("Use 4012 8888 8888 1881 now", "Use 012 8888 1881 now", "Use <CARD> now"),
        ("See x.org. Tel: (01) 358 0594.", "See. (01) 358 0594.", "See. <PHONE>."),
        ("Phone: 358 0594, or 358 miles", "358 0594, or 358 miles", "<PHONE>, or 358 miles"),
        ("Ask ann@example.org for an example", "Ask for an example", "Ask for an example"),
        ("Ask ann@example.org now", "Ask [address] now", "Ask [address] now"),
    ],
)
def test_values_that_a_rule_has_edited(ingested, cleaned, wanted):
    assert scrubbed([ingested], [cleaned]) == [wanted]


def test_a_label_in_the_block_before_counts_even_if_it_was_dropped():
    blocks = ["Far away.", "Phone:", "358 0594", "The end."]
    assert scrubbed(blocks) == ["Far away.", "Phone:", "<PHONE>", "The end."]
    assert scrubbed(blocks, [blocks[0], None, *blocks[2:]]) == ["Far away.", "<PHONE>", "The end."]


def test_a_value_in_two_blocks_is_hidden_in_both():
    wanted = ["Ring <PHONE>", "<PHONE> today"]
    assert scrubbed(["Ring +44 20 7946", "0515 today"]) == wanted
    over_a_page = ["Ring +44 20 7946", "A running head", "0515 today"]
    assert scrubbed(over_a_page, [over_a_page[0], None, over_a_page[2]]) == wanted
    assert scrubbed(["Ask ann.lee@", "example.org"], ["Ask ann.lee@", None]) == ["Ask <EMAIL>"]


def test_the_ledger_is_by_block_and_kind():
    both = document(["Nothing.", "zoë@example.org, a@b.org, 617-555-0165"])
    assert scrub_document(scrubber, both, both).entries == [
        Entry("essays", "d", "email", (16 - 7) + (7 - 7), 1, 2),
        Entry("essays", "d", "phone", 12 - 7, 1, 1),
    ]


def torn(rng, text):
    cut = rng.randrange(len(text))
    return rng.choice([text, text, None, text[:cut] + text[cut + rng.randrange(9) :]])


@pytest.mark.parametrize("workers", ["1", "2"])
def test_ledgers_add_up_and_nothing_is_left_to_find(tmp_path, monkeypatch, workers):
    monkeypatch.setenv("WELLREAD_WORKERS", workers)
    ingested, cleaned, out, ledger = (tmp_path / name for name in "abcd")
    rng = random.Random(7)
    names = [f"part-{number:05}.parquet" for number in range(4)]
    for name, size in zip(names, [40, 0, 40, 40], strict=True):
        texts = {f"{name}{n}": [jumble(rng, 3) for _ in range(5)] for n in range(size)}
        write_shard(ingested / name, [document(each, id) for id, each in texts.items()])
        write_shard(
            cleaned / name,
            [document([torn(rng, text) for text in each], id) for id, each in texts.items()],
        )
    scrub_source(ingested, cleaned, out, ledger, ScrubParams())

    assert sorted(path.name for path in out.iterdir()) == names
    entries = [entry for name in names for entry in read_rows(ledger / name, Entry)]
    assert len(entries) > 300
    for before, after in zip(read_documents(cleaned), read_documents(out), strict=True):
        assert scrubber.find(after.text) == scrubber.find(after.text, across=True) == []
        for old, new in zip(before.blocks, after.blocks, strict=True):
            lost = sum(e.removed for e in entries if (e.id, e.block) == (before.id, old.number))
            assert (old.size - lost, *old[1:]) == (new.size, *new[1:])

"""The bytes in the ledgers add up, from ingest to the corpus."""

import random
from collections import Counter

import pyarrow.parquet as pq
import pytest

from tests.corpus.clean.samples import LISTS, PROSE
from tests.corpus.flow import Flow, paragraph
from wellread.corpus import shards
from wellread.corpus.accounts import accounts

STAGES = ("ingest", "clean", "scrub", "dedup")
LITTER = [
    "\n\n".join(["References", *LISTS["References"]]),
    "Figure 1. Tides by month.",
    "Write to é.quill@harbourpost.org, call (212) 736-5000 or see www.example.org/a.",
    "The cafÃ© is at 81.2.69.142 now.",
    "Sent from the Harbour College reading room",
]
RULES = {
    **dict.fromkeys(["references", "captions", "repeated-lines", "mojibake", "urls"], True),
    "longer": {"pattern": "qu", "action": "replace", "with": "qü🌊", "sources": "b"},
    "whole": {"pattern": "Washington", "action": "drop_document"},
}


def random_source(rng, earlier):
    """Essays with litter, drafts, and paragraphs lifted from other essays."""
    for _ in range(30):
        parts = [paragraph(rng.random(), rng.randint(5, 60)) for _ in range(rng.randint(1, 9))]
        if earlier and rng.random() < 0.4:
            other = rng.choice(earlier)
            parts = other + parts[:1] if rng.random() < 0.5 else parts + other[:2]
        earlier.append(parts)
        personal = f"{paragraph(rng.random(), 3)} {rng.choice(LITTER)}"
        blocks = [*parts, personal, rng.choice(LITTER), rng.choice(PROSE)]
        yield "\n\n".join(rng.sample(blocks, len(blocks)))


def text_bytes(path):
    """By source and id, counted from the file alone: blocks are joined by two bytes."""
    return {
        (row["source"], row["id"]): len(row["text"].encode()) - 2 * (len(row["block_kinds"]) - 1)
        for file in path.rglob("*.parquet")
        for row in pq.read_table(file).to_pylist()
    }


@pytest.mark.parametrize("seed", range(9))
def test_every_byte_is_kept_or_accounted_for(tmp_path, monkeypatch, seed):
    rng, earlier = random.Random(seed), []
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 20_000)
    flow = Flow(tmp_path, **{name: list(random_source(rng, earlier)) for name in "abc"})
    flow.clean = {"rules": RULES}
    flow.holdout = {"split": ["auto", "section", "tail"][seed % 3], "fraction": 0.1}
    flow.run(left_out=["c"] * (seed % 2))

    sizes = {stage: Counter(text_bytes(flow.made / stage)) for stage in STAGES}
    for source in flow.sources:
        for id, account in accounts(flow.ledgers(), source).items():
            assert [account.size_after(s) for s in STAGES] == [sizes[s][source, id] for s in STAGES]

    metrics = flow.metrics()
    assert [metrics[stage] for stage in STAGES] == [
        {"bytes": sizes[stage].total(), "documents": len(sizes[stage])} for stage in STAGES
    ]
    for part in metrics, *metrics["sources"].values():
        ingest, clean, scrub, dedup = (part[stage]["bytes"] for stage in STAGES)
        assert ingest - clean == sum(part["bytes_removed_by_rule"].values())
        assert scrub - dedup == sum(part["bytes_withheld"].values())
    assert metrics["bytes_removed_by_rule"]["longer"] < 0 < metrics["values_scrubbed"]["email"]
    assert {"test", "validation", "repeated-paragraph"} <= metrics["bytes_withheld"].keys()


def test_every_shard_and_ledger_states_its_format(tmp_path):
    flow = Flow(tmp_path, a=[paragraph(n) for n in range(9)])
    flow.run()
    assert {pq.read_schema(f).metadata[b"format"] for f in tmp_path.rglob("*.parquet")} == {b"1"}


def test_each_rule_is_counted_by_source(tmp_path):
    essays = [f"{paragraph(n)} See www.example.org\n\nAt www.example.org too." for n in range(9)]
    flow = Flow(tmp_path, a=essays[:6], b=essays[6:])
    flow.clean = {"rules": {"urls": True}}
    flow.run()
    counted = flow.metrics()["sources"]["b"]
    assert counted["bytes_removed_by_rule"] == {"urls": 3 * 2 * len(" www.example.org")}
    assert counted["documents_changed_by_rule"] == {"urls": 3}


def test_a_real_run_reports_what_its_files_hold(finished):
    metrics = finished.json("metrics/corpus.json")
    for stage, folder in zip(STAGES, ("ingest", "clean", "scrub", "corpus"), strict=True):
        assert metrics[stage]["bytes"] == sum(text_bytes(finished.root / "data" / folder).values())

"""Made-up documents, and a run of the stage that checks the ledger's promises every time."""

import hashlib
import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from wellread.corpus.dedup.params import DedupParams
from wellread.corpus.dedup.stage import deduplicate
from wellread.corpus.ledger import Outcome
from wellread.corpus.shards import shards_in, write_shard
from wellread.document import Block, Document


class Writer(random.Random):
    """Prose in which no word occurs twice by chance."""

    def words(self, count):
        return " ".join(
            "".join(self.choices("abcdefghijklmnopqrstuvwxyzж", k=7)) for _ in range(count)
        )

    def sentence(self, words=15):
        return self.words(words).capitalize() + "."

    def paragraph(self, sentences=4):
        return " ".join(self.sentence() for _ in range(sentences))

    def paragraphs(self, count):
        return [self.paragraph() for _ in range(count)]

    def edited(self, text, every):
        words = text.split(" ")
        for place in range(every // 2, len(words), every):
            words[place] = re.sub(r"\w+", self.words(1), words[place])
        return " ".join(words)


def document(*texts, source="essays"):
    blocks = (Block(text, "paragraph", f"page {n + 1}", n) for n, text in enumerate(texts))
    return Document(hashlib.sha256(repr(texts).encode()).hexdigest()[:16], source, tuple(blocks))


def texts(outcome):
    return [block.text for block in outcome.document.blocks]


def runs(text, length=8):
    words = re.findall(r"\w+", text.lower())
    return set(zip(*(words[i:] for i in range(length)), strict=False))


def withhold_nothing(document):
    return Outcome(document, [])


def run(documents, locked=(), withhold=withhold_nothing, per_shard=1000, **params):
    with TemporaryDirectory() as name:
        for start in range(0, len(documents), per_shard):
            write_shard(
                Path(name, f"part-{start:05}.parquet"), documents[start : start + per_shard]
            )
        plans = deduplicate(shards_in(Path(name)), locked, withhold, DedupParams(**params))
        outcomes = [outcome for plan in plans for outcome in plan.outcomes(withhold)]
    kept = {(after.source, after.id) for after, _ in outcomes if after.blocks}
    for before, outcome in zip(documents, outcomes, strict=True):
        check_ledger(before, outcome, kept, {(piece.source, piece.id) for piece in locked})
    return outcomes


def check_ledger(before, outcome, kept, locked):
    after, entries = outcome
    assert (after.source, after.id) == (before.source, before.id)
    assert sum(entry.removed for entry in entries) == before.size - after.size
    assert [block.number for block in after.blocks] == sorted({b.number for b in after.blocks})
    for block in after.blocks:
        original = before.blocks[block.number]
        assert block.text and block._replace(text=original.text) == original
        assert (
            sum(e.removed for e in entries if e.block == block.number) == original.size - block.size
        )
    for entry in (entry for entry in entries if entry.reason != "test"):
        others = locked if entry.reason == "overlaps-locked" else kept - {(after.source, after.id)}
        assert (entry.other_source, entry.other_id) in others
        assert 0 < entry.overlap <= 1
        assert entry.reason != ("repeated-paragraph" if entry.block is None else "duplicate")

"""Where in the test a difference comes from."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wellread.corpus.holdout.pieces import document_of
from wellread.corpus.tables import read_rows
from wellread.document import SEPARATOR
from wellread.evaluation.results import BlockScore
from wellread.pipeline import layout
from wellread.rounds.round import Round
from wellread.rounds.verdicts import Estimate, Paired, estimate

KEPT, EDITED, REMOVED = "kept", "edited", "removed"
UNREAD = "unread"  # the round no longer has the document, so its rules never saw it

# Fewer than this cannot show how much such text varies.
FEWEST_BLOCKS = 3


class Part(NamedTuple):
    name: str
    share: float  # of the test's bytes
    before: float
    after: float
    estimate: Estimate


class Explanation(NamedTuple):
    by_source: list[Part]
    by_kind: list[Part]
    by_cleaning: list[Part]  # kept, edited, removed, unread
    by_rule: list[Part]  # the edited and removed text, under the rule that cuts most from it
    rules_of: str  # the round whose rules those are


class Treatment(NamedTuple):
    """What a round's rules would do to a block of the test."""

    outcome: str
    rule: str = ""


class _Cut(NamedTuple):
    """The columns of a ledger that matter here."""

    id: str
    block: int | None
    reason: str
    removed: int


def explain(
    a: Round, b: Round, paired: Paired, blocks: Sequence[BlockScore], tested: Round
) -> Explanation:
    """It is B's rules that split the test, or A's where B has turned off all that touch it."""
    cleaner, treated = b, treatments(b, blocks, tested)
    if not any(treatment.rule for treatment in treated):
        earlier = treatments(a, blocks, tested)
        if any(treatment.rule for treatment in earlier):
            cleaner, treated = a, earlier
    return Explanation(
        _split(paired, [block.source for block in blocks]),
        _split(paired, [block.kind for block in blocks]),
        _split(paired, [treatment.outcome for treatment in treated]),
        _split(paired, [treatment.rule for treatment in treated]),
        cleaner.name,
    )


def treatments(round: Round, blocks: Sequence[BlockScore], tested: Round) -> list[Treatment]:
    """From the round's ledger, since rules see a document whole and the test may hold a part."""
    documents = {document_of(block.id) for block in blocks}
    cuts: dict[tuple[str, int | None], Counter[str]] = defaultdict(Counter)
    for cut in _ledger(round, layout.CLEAN_LEDGER, documents):
        cuts[cut.id, cut.block][cut.reason] += abs(cut.removed)
    # Dedup's ledger has each locked document of which cleaning left anything.
    read = {id for id, _ in cuts} | {c.id for c in _ledger(round, layout.DEDUP_LEDGER, documents)}
    version = str(tested.section("holdout").get("version", 1))
    sealed = tested.revision.json(layout.SEAL)["versions"][version]["clean"]["rules"]

    def treatment(block: BlockScore) -> Treatment:
        if (id := document_of(block.id)) not in read:
            return Treatment(UNREAD)
        new = {
            rule: size
            for rule, size in cuts[id, block.block].items()
            if not _was_applied(sealed.get(rule), round.rules.get(rule), block)
        }
        if not new:
            return Treatment(KEPT)
        mostly = sum(new.values()) >= (block.bytes - len(SEPARATOR)) / 2
        return Treatment(REMOVED if mostly else EDITED, max(new, key=new.__getitem__))

    return list(map(treatment, blocks))


def _was_applied(sealed: Any, rule: Any, block: BlockScore) -> bool:
    """A rule that the test was locked under has done its work on it already."""
    if not isinstance(sealed, dict):
        return bool(sealed)
    pattern = rule.get("pattern", "") if isinstance(rule, dict) else ""
    return (
        sealed.get("pattern", "") == str(pattern)
        and block.source in sealed.get("sources", [block.source])
        and block.kind in sealed.get("kinds", [block.kind])
    )


def _ledger(round: Round, folder: Path, documents: set[str]) -> Iterator[_Cut]:
    for source in round.corpus["sources"]:
        for file in round.revision.files(folder / source).values():
            yield from (cut for cut in read_rows(file, _Cut) if cut.id in documents)


def _split(paired: Paired, labels: list[str]) -> list[Part]:
    """A part for each label but the empty one, the largest first."""
    names, parts = set(labels) - {""}, []
    for name in sorted(names):
        part = paired.where(np.array(labels) == name)
        before, after = (float(seeds.mean()) for seeds in part.totals())
        share = float(part.sizes.sum() / paired.sizes.sum())
        found = estimate(part, len(names))
        if found.interval and len(part.sizes) < FEWEST_BLOCKS:
            found = Estimate("no_clear_difference", found.difference)
        parts.append(Part(name, share, before, after, found))
    return sorted(parts, key=lambda part: -part.share)

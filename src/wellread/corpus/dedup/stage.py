"""The dedup stage: survey every shard, judge the corpus as a whole, then read it again and cut."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.dedup.cuts import Key, Ruling, carry_out, ruling
from wellread.corpus.dedup.layout import layout_of
from wellread.corpus.dedup.locked import LockedText
from wellread.corpus.dedup.params import DedupParams
from wellread.corpus.dedup.repeats import judge, ranked
from wellread.corpus.dedup.scratch import Parked, park
from wellread.corpus.ledger import Outcome
from wellread.corpus.shards import read_shard
from wellread.document import Document
from wellread.workers import Progress, parallel_map, scratch_folder, silently

Withhold = Callable[[Document], Outcome]


class Plan(NamedTuple):
    """All that a worker needs to know in order to cut one shard."""

    shard: Path
    rulings: dict[Key, list[Ruling]]  # in order: each counts the words that the last one left

    def outcomes(self, withhold: Withhold) -> Iterator[Outcome]:
        """Each document, less the locked text and what others repeat."""
        for document in read_shard(self.shard):
            outcome = withhold(document)
            for each in self.rulings.get((document.source, document.id), ()):
                outcome = carry_out(each, outcome)
            yield outcome


def deduplicate(
    shards: Sequence[Path],
    locked: Sequence[Document],
    withhold: Withhold,
    params: DedupParams,
    progress: Progress = silently,
) -> list[Plan]:
    plans, parked = [], []
    rulings: dict[Key, dict[Key, list[Ruling]]] = {}  # for each document, those of its shard
    with scratch_folder() as folder:
        jobs = [(shard, folder / f"words-{number}") for number, shard in enumerate(shards)]
        for plan, documents in parallel_map(partial(_survey, LockedText(locked), withhold), jobs):
            plans.append(plan)
            parked += documents
            rulings |= {document.key: plan.rulings for document in documents}
            progress(len(plans), len(jobs), "shards read")
        for key, repeat in (
            _repeats(ranked(parked), params, folder, progress) if params.enabled else ()
        ):
            rulings[key].setdefault(key, []).append(repeat)
    return plans


def _repeats(
    documents: Sequence[Parked], params: DedupParams, folder: Path, progress: Progress
) -> Iterator[tuple[Key, Ruling]]:
    keys = [document.key for document in documents]
    for rank, verdict in enumerate(judge(documents, params, folder)):
        progress(rank + 1, len(keys), "documents compared")
        if verdict:
            yield keys[rank], ruling(verdict, keys, "duplicate", "repeated-paragraph")


def _survey(
    locked: LockedText, withhold: Withhold, job: tuple[Path, Path]
) -> tuple[Plan, list[Parked]]:
    """A plan that removes the locked text, and the documents as that leaves them."""
    shard, scratch = job
    plan, parked = Plan(shard, {}), []
    with scratch.open("wb") as file:
        for document, _ in map(withhold, read_shard(shard)):
            if not document.blocks:
                continue
            layout = layout_of(document)
            if verdict := locked.judge(layout):
                leak = ruling(verdict, locked.keys, "overlaps-locked", "overlaps-locked")
                plan.rulings[document.source, document.id] = [leak]
                document = carry_out(leak, Outcome(document, [])).document
                layout = layout_of(document)
            if document.blocks:
                parked.append(park(document, layout, scratch, file))
    return plan, parked

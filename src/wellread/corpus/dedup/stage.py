"""The dedup stage: survey every shard, judge the corpus as a whole, then read it again and cut."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from wellread.corpus.dedup.cuts import Key, carry_out
from wellread.corpus.dedup.layout import layout_of
from wellread.corpus.dedup.locked import LockedText
from wellread.corpus.dedup.params import DedupParams
from wellread.corpus.dedup.passages import Verdict
from wellread.corpus.dedup.repeats import judge, ranked
from wellread.corpus.dedup.scratch import Parked, park
from wellread.corpus.ledger import Outcome
from wellread.corpus.shards import read_shard
from wellread.document import Document
from wellread.workers import parallel_map

Withhold = Callable[[Document], Outcome]

# Smaller shards than this, all told, are surveyed before a worker would have started.
PARALLEL_BYTES = 12_000_000


class Survey(NamedTuple):
    leaks: dict[Key, Verdict]  # overlap with the locked text
    parked: list[Parked]  # the documents without it


def deduplicate(
    shards: Sequence[Path], locked: Sequence[Document], withhold: Withhold, params: DedupParams
) -> Iterator[Outcome]:
    """Each document of the shards, in order, less the locked text and what others repeat."""
    locked_text = LockedText(locked)
    with TemporaryDirectory(prefix="wellread-dedup-") as name:
        leaks, parked = _survey_all(shards, locked_text, withhold, Path(name))
        documents = ranked(parked) if params.enabled else []
        keys = [document.key for document in documents]
        repeats = dict(zip(keys, judge(documents, params, Path(name)), strict=True))
    for shard in shards:
        for document in read_shard(shard):
            key = document.source, document.id
            outcome = locked_text.remove(leaks.get(key, []), withhold(document))
            yield carry_out(repeats.get(key, []), outcome, keys, "duplicate", "repeated-paragraph")


def _survey_all(
    shards: Sequence[Path], locked: LockedText, withhold: Withhold, folder: Path
) -> Survey:
    jobs = [(shard, folder / f"words-{number}") for number, shard in enumerate(shards)]
    large = sum(shard.stat().st_size for shard in shards) >= PARALLEL_BYTES
    work = partial(_survey, locked, withhold)
    whole = Survey({}, [])
    for leaks, parked in parallel_map(work, jobs) if large else map(work, jobs):
        whole.leaks.update(leaks)
        whole.parked.extend(parked)
    return whole


def _survey(locked: LockedText, withhold: Withhold, job: tuple[Path, Path]) -> Survey:
    shard, scratch = job
    survey = Survey({}, [])
    with scratch.open("wb") as file:
        for document, _ in map(withhold, read_shard(shard)):
            if not document.blocks:
                continue
            layout = layout_of(document)
            if leak := locked.judge(layout):
                survey.leaks[document.source, document.id] = leak
                document = locked.remove(leak, Outcome(document, [])).document
                layout = layout_of(document)
            if document.blocks:
                survey.parked.append(park(document, layout, scratch, file))
    return survey

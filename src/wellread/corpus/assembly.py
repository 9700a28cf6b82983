"""The training corpus: every source's scrubbed text, less the locked text and the duplicates."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path

from wellread.corpus.dedup.params import DedupParams
from wellread.corpus.dedup.stage import Plan, deduplicate
from wellread.corpus.holdout.pieces import Withhold
from wellread.corpus.holdout.seal import Seal, read_locked
from wellread.corpus.ledger import Entry, write_outcomes
from wellread.corpus.shards import read_shard, shard_file, shards_in, write_shard
from wellread.corpus.tables import write_rows
from wellread.workers import Progress, parallel_map, silently


def assemble(
    scrubbed: Mapping[str, Path],
    left_out: set[str],
    holdout: Path,
    seal: Seal,
    params: DedupParams,
    corpus: Path,
    ledger: Path,
    progress: Progress = silently,
) -> None:
    """A source that is left out takes no part, so it cannot displace another's copy of a text."""
    withhold = Withhold(seal.pieces)
    locked = {document.id: document for document in chain(*read_locked(holdout).values())}
    ledgers = {}
    for source, folder in scrubbed.items():
        for shard in shards_in(folder):
            if source in left_out:
                write_rows(ledger / source / shard.name, Entry, _unused(shard, withhold))
            else:
                ledgers[shard] = ledger / source / shard.name
    plans = deduplicate(list(ledgers), list(locked.values()), withhold, params, progress)
    jobs = [(plan, shard_file(corpus, n), ledgers[plan.shard]) for n, plan in enumerate(plans)]
    write_shard(shard_file(corpus, 0), [])  # there is always one
    for done, _ in enumerate(parallel_map(partial(_write, withhold), jobs), 1):
        progress(done, len(jobs), "shards written")


def _write(withhold: Withhold, job: tuple[Plan, Path, Path]) -> None:
    plan, shard, ledger = job
    write_outcomes(shard, ledger, list(plan.outcomes(withhold)))


def _unused(shard: Path, withhold: Withhold) -> Iterator[Entry]:
    for rest, changes in map(withhold, read_shard(shard)):
        yield from (*changes, Entry(rest.source, rest.id, "weight-0", rest.size))

"""The clean stage: one source's ingested shards in, cleaned shards and their ledgers out."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from wellread.corpus.clean.cleaner import clean_documents
from wellread.corpus.clean.params import CleanParams
from wellread.corpus.clean.repeated import repeated_lines
from wellread.corpus.clean.rules import build_rules
from wellread.corpus.ledger import Outcome, write_outcomes
from wellread.corpus.shards import read_shard, shards_in
from wellread.document import Document
from wellread.workers import parallel_map

Cleaner = Callable[[Sequence[Document]], list[Outcome]]


def clean_source(ingested: Path, cleaned: Path, ledger: Path, params: CleanParams) -> None:
    """Run every rule in `params`, which `CleanParams.for_source` has chosen for this source."""
    write = partial(_write, cleaner_for(ingested, params), cleaned, ledger)
    list(parallel_map(write, shards_in(ingested)))


def cleaner_for(ingested: Path, params: CleanParams) -> Cleaner:
    """What cleans any batch of this source's documents. It can be sent to a worker."""
    wanted = "repeated-lines" in params.active()
    return partial(_clean, params, repeated_lines(shards_in(ingested) if wanted else []))


def _clean(
    params: CleanParams, repeated: frozenset[int], batch: Sequence[Document]
) -> list[Outcome]:
    return clean_documents(batch, build_rules(params, repeated))


def _write(clean: Cleaner, cleaned: Path, ledger: Path, shard: Path) -> None:
    write_outcomes(cleaned / shard.name, ledger / shard.name, clean(read_shard(shard)))

"""The clean stage: one source's ingested shards in, cleaned shards and their ledgers out."""

from functools import partial
from pathlib import Path

from wellread.corpus.clean.cleaner import clean_documents
from wellread.corpus.clean.params import CleanParams
from wellread.corpus.clean.rules import build_rules
from wellread.corpus.ledger import Entry
from wellread.corpus.shards import read_shard, shards_in, write_shard
from wellread.corpus.tables import write_rows
from wellread.workers import parallel_map


def clean_source(ingested: Path, cleaned: Path, ledger: Path, params: CleanParams) -> None:
    list(parallel_map(partial(_write, cleaned, ledger, params), shards_in(ingested)))


def _write(cleaned: Path, ledger: Path, params: CleanParams, shard: Path) -> None:
    outcomes = clean_documents(read_shard(shard), build_rules(params))
    write_shard(cleaned / shard.name, (outcome.document for outcome in outcomes))
    write_rows(ledger / shard.name, Entry, (e for outcome in outcomes for e in outcome.entries))

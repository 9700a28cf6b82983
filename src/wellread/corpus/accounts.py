"""The ledgers added up: for each document, and for metrics/corpus.json."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from wellread.corpus.ingest.filelist import first_origins, read_origins
from wellread.corpus.ledger import Entry
from wellread.corpus.tables import read_rows

STAGES = ("clean", "scrub", "dedup")


class Ledgers(NamedTuple):
    """Folders that each hold a subfolder per source."""

    files: Path
    clean: Path
    scrub: Path
    dedup: Path


class Account(NamedTuple):
    """A document's size as ingested, and what each stage did to it."""

    size: int
    entries: dict[str, list[Entry]]

    def size_after(self, stage: str) -> int:
        stages = STAGES[: ("ingest", *STAGES).index(stage)]
        return self.size - sum(entry.removed for name in stages for entry in self.entries[name])


def accounts(ledgers: Ledgers, source: str) -> dict[str, Account]:
    """Every document of a source, by id."""
    origins = first_origins(read_origins(ledgers.files / source))
    found = {id: Account(o.size, {stage: [] for stage in STAGES}) for id, o in origins.items()}
    for stage in STAGES:
        for table in sorted((getattr(ledgers, stage) / source).glob("*.parquet")):
            for entry in read_rows(table, Entry):
                found[entry.id].entries[stage].append(entry)
    return found


def corpus_metrics(ledgers: Ledgers, sources: Iterable[str]) -> dict[str, Any]:
    """Numbers only, since Git keeps them: totals first, then the same for each source."""
    counts = {source: _counts(ledgers, source) for source in sources}
    total: Counter[tuple[str, str]] = Counter()
    for counted in counts.values():
        total.update(counted)
    return {**_nested(total), "sources": {name: _nested(c) for name, c in counts.items()}}


def _counts(ledgers: Ledgers, source: str) -> Counter[tuple[str, str]]:
    origins = list(read_origins(ledgers.files / source))
    read = len({origin.path for origin in origins if origin.id})
    skipped = len({origin.path for origin in origins if not origin.unwanted}) - read
    counts = Counter({("files", "read"): read, ("files", "skipped"): skipped})
    documents = accounts(ledgers, source).values()
    for stage in ("ingest", *STAGES):
        sizes = [account.size_after(stage) for account in documents]
        counts[stage, "documents"] = sum(map(bool, sizes))
        counts[stage, "bytes"] = sum(sizes)
    for account in documents:
        for entry in account.entries["clean"]:
            counts["bytes_removed_by_rule", entry.reason] += entry.removed
        for rule in {entry.reason for entry in account.entries["clean"]}:
            counts["documents_changed_by_rule", rule] += 1
        for entry in account.entries["scrub"]:
            counts["values_scrubbed", entry.reason] += entry.times
        for entry in account.entries["dedup"]:
            counts["bytes_withheld", entry.reason] += entry.removed
    return counts


def _nested(counts: Counter[tuple[str, str]]) -> dict[str, dict[str, int]]:
    nested: dict[str, dict[str, int]] = {}
    for (group, name), number in counts.items():
        nested.setdefault(group, {})[name] = number
    return {group: dict(sorted(numbers.items())) for group, numbers in nested.items()}

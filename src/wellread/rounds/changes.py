"""What differs between two rounds: settings, files, and the bytes that rules removed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from wellread.corpus.ingest.filelist import NAME
from wellread.corpus.tables import read_rows
from wellread.pipeline import layout
from wellread.pipeline.revisions import Missing
from wellread.provenance.settings import differences
from wellread.rounds.round import Round


class Setting(NamedTuple):
    """A source or rule that came or went is one setting, with None on the other side."""

    name: str
    before: Any
    after: Any


class Amount(NamedTuple):
    before: int
    after: int

    @property
    def change(self) -> int:
        return self.after - self.before


class SourceChange(NamedTuple):
    source: str
    files: Amount
    bytes_read: Amount
    bytes_trained: Amount


class RuleChange(NamedTuple):
    rule: str
    source: str
    bytes_removed: Amount


class FileChange(NamedTuple):
    source: str
    path: str
    change: str  # added, removed, edited or renamed


class _File(NamedTuple):
    """The columns of a source's file list that matter here."""

    path: str
    sha256: str | None
    id: str | None


def changed_settings(a: Round, b: Round) -> list[Setting]:
    settings = list(map(Setting._make, differences(a.params, b.params)))
    old, new = list(a.rules), list(b.rules)
    if [rule for rule in old if rule in new] != [rule for rule in new if rule in old]:
        settings.append(Setting("clean.rules", old, new))  # rules are applied in order
    return settings


def changed_sources(a: Round, b: Round) -> list[SourceChange]:
    fields = ("files", "read"), ("ingest", "bytes"), ("dedup", "bytes")
    rows = (
        SourceChange(source, *(_amount(a, b, source, *field) for field in fields))
        for source in _sources(a, b)
    )
    return [r for r in rows if r.files.change or r.bytes_read.change or r.bytes_trained.change]


def changed_rules(a: Round, b: Round) -> list[RuleChange]:
    """The largest change first."""
    group = "bytes_removed_by_rule"
    rows = (
        RuleChange(rule, source, _amount(a, b, source, group, rule))
        for rule in {**a.corpus.get(group, {}), **b.corpus.get(group, {})}
        for source in _sources(a, b)
    )
    changed = (row for row in rows if row.bytes_removed.change)
    return sorted(changed, key=lambda row: -abs(row.bytes_removed.change))


def changed_files(a: Round, b: Round) -> list[FileChange] | None:
    """None where the names are not known: they stay on the machine that ran the round."""
    try:
        return [change for source in _sources(a, b) for change in _file_changes(a, b, source)]
    except Missing:
        return None


def _sources(a: Round, b: Round) -> list[str]:
    return sorted({*a.corpus["sources"], *b.corpus["sources"]})


def _amount(a: Round, b: Round, source: str, group: str, name: str) -> Amount:
    numbers = (r.corpus["sources"].get(source, {}).get(group, {}).get(name, 0) for r in (a, b))
    return Amount(*numbers)


def _file_changes(a: Round, b: Round, source: str) -> Iterator[FileChange]:
    in_both = source in a.corpus["sources"] and source in b.corpus["sources"]
    if in_both and a.hash_of(layout.FILES / source) == b.hash_of(layout.FILES / source):
        return
    old, new = _files(a, source), _files(b, source)
    left = {digest for path, digest in old.items() if path not in new}
    arrived = {digest for path, digest in new.items() if path not in old}
    for path in sorted({*old, *new}):
        if path not in old:
            yield FileChange(source, path, "renamed" if new[path] in left else "added")
        elif path not in new and old[path] not in arrived:
            yield FileChange(source, path, "removed")
        elif path in new and old[path] != new[path]:
            yield FileChange(source, path, "edited")


def _files(round: Round, source: str) -> dict[str, str | None]:
    """The hash of each file that gave a document."""
    if source not in round.corpus["sources"]:
        return {}
    rows = read_rows(round.revision.file(layout.FILES / source / NAME), _File)
    return {row.path: row.sha256 for row in rows if row.id}

"""Audits as trees."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.text import Text
from rich.tree import Tree

from wellread.provenance.artifacts import ArtifactAudit, FileShare
from wellread.provenance.dossier import Change, Dossier, Overlap
from wellread.provenance.files import FileAudit
from wellread.provenance.readership import Answer
from wellread.views.terminal import console, count, inline, one_line, size

MOST_FILES = 8
BLOCKS = {"code": "code block", "furniture": "furniture block"}  # kinds that have no plural
PLAIN_USES = (["training"], ["held"], ["described"])  # these go without saying
ANSWERS: dict[Answer, tuple[str, str]] = {
    "read": ("read it", "red"),
    "read_a_copy": ("read the same text in another file", "red"),
    "inherited": ("fine-tuned from a model that read it", "red"),
    "held_out": ("only scored on it", "yellow"),
    "not_read": ("did not read it, but the round holds its text", "yellow"),
    "absent": ("never had it", "green"),
    "unknown": ("unknown: the records are not in DVC's cache", "yellow"),
}


def print_files(rows: Sequence[FileAudit], *, every_file: bool) -> None:
    """Files that were left out on purpose are only counted, where there are many."""
    unwanted = Counter((row.source, row.reason) for row in rows if row.unwanted and not every_file)
    counted = {key: number for key, number in unwanted.items() if number > MOST_FILES}
    for row in (row for row in rows if (row.source, row.reason) not in counted):
        twin = row.duplicate_of and f"{row.duplicate_of_source}/{row.duplicate_of}"
        remark = ": ".join(filter(None, (row.reason, twin)))
        line = f"{row.status:<10}{row.source}/{row.path}" + (f"  ({remark})" if remark else "")
        print(one_line(line))
    for (source, reason), number in counted.items():
        print(one_line(f"{'skipped':<10}{count(number, 'file')} in {source}  ({reason})"))
    print(", ".join(f"{n:,} {status}" for status, n in Counter(r.status for r in rows).items()))


def print_artifact(audit: ArtifactAudit, *, every_file: bool) -> None:
    tokens = ", tokens {:,} to {:,}".format(*audit.tokens) if audit.tokens else ""
    tree = Tree(_line(f"{audit.artifact}{tokens}  ({audit.round})", "bold"))
    if audit.made_from:
        tree.add(_line(f"Made from {audit.made_from}"))
    style = "green" if audit.status == "current" else "yellow"
    _branch(tree, _line(f"{audit.status.capitalize()}, MD5 {audit.md5}", style), audit.problems)
    made = [f"{name}: {inline(value)}" for name, value in audit.params.items() if value]
    if audit.code:
        made.append(f"code: {audit.code['hash']}, with {inline(audit.code['libraries'])}")
    if audit.upstream:
        made.append(f"after: {', '.join(step.stage for step in audit.upstream)}")
    _branch(tree, _line(f"Stage {audit.stage}: {audit.command}"), made)
    if audit.base_rounds:
        tree.add(_line(f"Fine-tuned from {', '.join(audit.base_rounds)}"))
    for name, source in audit.sources.items():
        files = [_file(file) for file in source.contents[: None if every_file else MOST_FILES]]
        if rest := len(source.contents) - len(files):
            files.append(f"and {rest:,} more (--names lists all)")
        total = f"{count(source.files, 'file')}, {size(source.bytes)}, {source.share:.1%}"
        _branch(tree, _line(f"Source {name}: {total}"), files)
    console.print(tree)


def print_dossier(file: Dossier) -> None:
    tree = Tree(_line(f"{file.source}/{file.path}  ({file.round})", "bold"))
    tree.add(_line(": ".join(filter(None, (file.status.replace("_", " "), file.reason)))))
    tree.add(_line(f"SHA-256 {file.sha256 or 'unknown: the file was not opened'}"))
    if file.edited_since:
        tree.add(_line("The file has changed since. This is the version that was read.", "yellow"))
    if file.documents:
        read = f"{size(file.bytes['extracted'])} in {count(file.documents, 'document')}"
        kinds = ", ".join(count(n, BLOCKS.get(kind, kind)) for kind, n in file.blocks.items())
        tree.add(_line(f"Extracted {read} ({kinds})"))
        _changes(tree, "Removed by rules", file.removed)
        _changes(tree, "Scrubbed", file.scrubbed)
        if file.overlaps:
            _branch(tree, _line("Shares text with"), map(_overlap, file.overlaps))
        splits = ((name, n) for name, n in file.bytes.items() if n and name != "extracted")
        tree.add(
            _line(f"Used for: {', '.join(f'{name} {size(n)}' for name, n in splits) or 'nothing'}")
        )
    models = tree.add(_line("Models" if file.rounds else "Models: none has been trained yet"))
    for reading in file.rounds:
        words, style = ANSWERS[reading.answer]
        base = f" (round {reading.base})" if reading.base else ""
        models.add(_line(f"{reading.round}: {words}{base}", style))
    console.print(tree)


def _changes(tree: Tree, title: str, changes: list[Change]) -> None:
    branch = tree.add(_line(title if changes else f"{title}: nothing"))
    for change in changes:
        examples = (": ".join(filter(None, (e.location, e.text))) for e in change.examples)
        summary = f"{change.reason}: {count(change.times, 'time')}, {size(change.bytes)}"
        _branch(branch, _line(summary), examples)


def _overlap(overlap: Overlap) -> str:
    name = f"{overlap.source}/{overlap.path or '(a file that is gone)'}"
    return f"{name}: {size(overlap.bytes)}, cut {'here' if overlap.cut_from == 'this' else 'there'}"


def _file(file: FileShare) -> str:
    name = f"{(file.sha256 or '')[:8]}  {file.path}" if file.path else "(names not recorded here)"
    uses = "" if file.uses in PLAIN_USES else f"  ({', '.join(file.uses)})"
    return f"{file.share:>6.1%} {size(file.bytes):>9}  {name}{uses}"


def _branch(tree: Tree, title: Text, leaves: Iterable[str]) -> None:
    branch = tree.add(title)
    for leaf in leaves:
        branch.add(_line(leaf))


def _line(text: str, style: str = "") -> Text:
    return Text(one_line(text), style, overflow="fold")

"""A comparison in the terminal: the verdict first, then its reasons."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich.table import Column, Table
from rich.text import Text

from wellread.rounds.changes import Amount
from wellread.rounds.comparison import Comparison
from wellread.rounds.explanation import EDITED, KEPT, REMOVED, UNREAD, Part
from wellread.rounds.verdicts import MOST_SEEDS
from wellread.views.exams import exam_conclusion, exam_rows
from wellread.views.tables import print_table
from wellread.views.terminal import console, count, plain, size
from wellread.views.verdicts import edited_after_run, interval, score, signed_size, value, verdict

CLEANING = {
    KEPT: "text the rules keep",
    EDITED: "text the rules edit",
    REMOVED: "text the rules remove",
    UNREAD: "text no longer read",
}
MOST_RULES = 12
LEAST_SHARE = 0.01
SAMPLE_CHARACTERS = 240


def print_comparison(found: Comparison, *, files: bool = False) -> None:
    a, b = found.before.name, found.after.name
    for sentence in conclusion(found):
        console.print(plain(sentence), soft_wrap=True)
    _section(("", a, b), _scores(found), range(1, 3))
    settings = ((name, value(before), value(after)) for name, before, after in found.settings)
    _section(("Setting", a, b), settings)
    _section(("Source", "Files", "Text read", "Text trained on"), _sources(found))
    rules = [(rule, source, _sizes(removed)) for rule, source, removed in found.rules]
    rest = [(f"and {len(rules) - MOST_RULES} more", "", "")] if rules[MOST_RULES:] else []
    _section(("Rule", "Source", "Text removed"), rules[:MOST_RULES] + rest)
    if files and found.files is None:
        console.print("\nFile names are known only on the machine that ran both rounds.")
    elif files:
        _section(("File", ""), ((f"{f.source}/{f.path}", f.change) for f in found.files or ()))
    headings = ("Part of the test", "Share", "Before", "Change", "95% interval", "Verdict")
    _section(headings, _parts(found), range(1, 5))
    _print_samples(found)


def conclusion(found: Comparison) -> Iterator[str]:
    """The verdict, what would settle it, where it comes from, and what to bear in mind."""
    a, b, estimate = found.before.name, found.after.name, found.estimate
    numbers = f"{estimate.difference:+.3f} bits per byte"
    if estimate.verdict == "not_enough_seeds":
        yield f"Not enough seeds: {b} differs from {a} by {numbers}, which may be luck."
        yield "A verdict needs two seeds in each round, and three are better: `seeds: [1, 2, 3]`."
    elif estimate.verdict == "no_clear_difference":
        yield f"No clear difference between {a} and {b}: {numbers} (95%: {interval(estimate)})."
        yield _what_would_settle(found)
    else:
        yield f"{b} is {estimate.verdict} than {a}: {numbers} (95%: {interval(estimate)})."
    why = found.explanation
    for split in (_named(why.by_cleaning), why.by_source, why.by_kind):
        parts = [part for part in split if part.share >= LEAST_SHARE]
        # A split says something only if its parts disagree with the whole.
        clear = [part for part in parts if part.estimate.verdict in ("better", "worse")]
        if clear and any(part.estimate.verdict != estimate.verdict for part in parts):
            yield "It is " + "; ".join(map(_in_words, parts[:4])) + "."
            break
    if found.exam:
        yield from exam_conclusion(found.exam)
    elif found.before.exam and found.after.exam:
        yield "They sat different exams, so their marks are not compared."
    if found.rescored:
        yield f"The locked tests differ, so {found.rescored} was scored again on the newer one."
    yield from edited_after_run(found.unrun)


def _what_would_settle(found: Comparison) -> str:
    if found.seeds_needed:
        return f"If it is real, {found.seeds_needed} seeds in each round would probably show it."
    if not found.estimate.difference:
        return "The scores are identical."
    if (found.estimate.test_margin or 0) > (found.estimate.seed_margin or 0):
        return "More seeds would not settle it: the test's pieces disagree. A larger test might."
    return f"Even {MOST_SEEDS} seeds would probably not show so small a difference."


def _in_words(part: Part) -> str:
    how = part.estimate.verdict.replace("no_clear_difference", "not clearly different")
    return f"{how} on {part.name} ({part.estimate.difference:+.3f}, {part.share:.0%} of the test)"


def _named(parts: Iterable[Part]) -> list[Part]:
    return [part._replace(name=CLEANING[part.name]) for part in parts]


def _scores(found: Comparison) -> Iterator[tuple[str, ...]]:
    both = found.before, found.after
    yield "Bits per byte", *map(score, both)
    if found.same_tokenizer and not found.rescored:
        yield "Options per guess", *(f"{each.options_per_guess:.1f}" for each in both)
    else:
        yield "Options per guess", "not comparable", "not comparable"
    yield from exam_rows(*both) if found.exam else ()
    yield "Tokens", *(f"{each.tokens:,}" for each in both)
    yield "Passes", *(f"{each.passes:.3g}" for each in both)
    yield "Seeds", *(str(each.seeds) for each in both)


def _sources(found: Comparison) -> Iterator[tuple[str, ...]]:
    for source, files, read, trained in found.sources:
        tally = Counter(file.change for file in found.files or () if file.source == source)
        changes = ", ".join(f"{number:,} {change}" for change, number in tally.items())
        net = f"{files.before:,} to {files.after:,}" if files.change else count(files.after, "file")
        yield source, changes or net, _sizes(read), _sizes(trained)


def _parts(found: Comparison) -> Iterator[tuple[str, ...]]:
    why = found.explanation
    whose = "" if why.rules_of == found.after.name else f" in {why.rules_of}"
    splits = [("", _named(why.by_cleaning)), ("source: ", why.by_source), ("kind: ", why.by_kind)]
    splits = [(label, parts) for label, parts in splits if len(parts) > 1]
    splits.insert(1, (f"rule{whose}: ", why.by_rule))
    for label, parts in splits:
        for name, share, before, _, estimate in parts:
            numbers = f"{share:.1%}", f"{before:.3f}", f"{estimate.difference:+.3f}"
            yield label + name, *numbers, interval(estimate), verdict(estimate)


def _sizes(amount: Amount) -> str:
    change = f" ({signed_size(amount.change)})" if amount.change else ""
    return f"{size(amount.after)}{change}"


def _print_samples(found: Comparison) -> None:
    names = (Text(plain(side.name)) for side in (found.before, found.after))
    table = Table(*(Column(name, ratio=1, overflow="fold") for name in names), box=None)
    table.expand, table.pad_edge = True, False
    for prompt, *texts in found.samples:
        shown = (" ".join(plain(prompt + text).split())[:SAMPLE_CHARACTERS] for text in texts)
        table.add_row(*(Text(f"{text}\n") for text in shown))
    console.print("", table if found.samples else "The rounds have no prompt in common.", sep="\n")


def _section(
    headings: Sequence[str], rows: Iterable[Sequence[str]], numeric: range = range(0)
) -> None:
    if listed := list(rows):
        console.print()
        print_table(headings, listed, numeric)

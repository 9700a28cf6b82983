"""What the cleaning rules would do, and the rules that might be added."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from wellread.provenance.rules_suggest import Suggestion
from wellread.provenance.rules_try import Effect, Example, Trial
from wellread.views.terminal import console, count, place, plain, size

# The marks carry the meaning where there is no colour, as in `git diff --word-diff`.
STYLES = {"same": ("", "", ""), "removed": ("[-", "-]", "red"), "added": ("{+", "+}", "green")}


def print_trial(trial: Trial) -> None:
    for example in trial.examples:
        _show_example(example)
    if trial.effects:
        console.print(_table(trial.effects))
    for name in trial.unmatched:
        console.print(f"The rule '{name}' removes nothing.", style="yellow")
    if emptied := sum(effect.emptied_documents for effect in trial.effects):
        console.print(f"{count(emptied, 'more document')} would be dropped whole.", style="yellow")
    if changed := sum(effect.changed_blocks for effect in trial.effects):
        console.print(f"{count(changed, 'block')} would change. Run `dvc repro` to apply this.")
    else:
        console.print("The text would be the same as in the last run.")


def print_suggestions(suggestions: Sequence[Suggestion]) -> None:
    for suggestion in suggestions:
        _show_suggestion(suggestion)
    advice = "Paste the ones that are junk under clean.rules, then run `wellread rules try`."
    console.print(advice if suggestions else "Nothing repeats enough to need a rule.")


def _show_example(example: Example) -> None:
    console.print(Text.assemble((example.rule, "bold"), "  ", (_where(example), "dim")))
    text = Text("  ")
    for change, words in example.segments:
        opening, closing, style = STYLES[change]
        text.append(opening + plain(words).replace("\n", "⏎") + closing, style)
    console.print(text, end="\n\n", soft_wrap=True)


def _table(effects: list[Effect]) -> Table:
    table = Table("Rule", "Source", box=None, pad_edge=False)
    for heading in ("Last run", "Now", "Blocks changed"):
        table.add_column(heading, justify="right")
    for each in effects:
        numbers = size(each.last_bytes), size(each.bytes), f"{each.changed_blocks:,}"
        table.add_row(each.rule, each.source, *numbers, style="" if each.changed_blocks else "dim")
    return table


def _show_suggestion(each: Suggestion) -> None:
    """All but the rule is a YAML comment, so that the whole can be pasted."""
    seen = f"{count(each.times, 'time')} in {count(each.documents, 'document')}"
    console.print(f"    # {size(each.bytes)}, {seen}; {_where(each)}", style="dim", soft_wrap=True)
    console.print(f"    {each.rule}", end="\n\n", soft_wrap=True)


def _where(found: Example | Suggestion) -> str:
    return place(found.source, found.path, found.location)

"""`wellread rules`: see what the cleaning rules would do before running them."""

from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from wellread.cli.as_json import AsJson, print_json
from wellread.errors import UserError
from wellread.views.terminal import console, count, plain, size

if TYPE_CHECKING:
    from wellread.corpus.clean.params import CleanParams
    from wellread.corpus.scrub.scrubber import Scrubber
    from wellread.provenance.rules_suggest import Suggestion
    from wellread.provenance.rules_try import Effect, Example, Trial

app = typer.Typer(help="Try the cleaning rules, or find new ones.", no_args_is_help=True)

Sources = Annotated[
    list[str] | None, typer.Option("--source", help="Look only at this source. Can be repeated.")
]

# The marks carry the meaning where there is no colour, as in `git diff --word-diff`.
STYLES = {"same": ("", "", ""), "removed": ("[-", "-]", "red"), "added": ("{+", "+}", "green")}


@app.command("try")
def try_(
    sources: Sources = None,
    examples: Annotated[int, typer.Option(min=0, help="Examples of each changed rule.")] = 3,
    as_json: AsJson = False,
) -> None:
    """Show what the rules in params.yaml would remove, compared with the last run."""
    from wellread.provenance.rules_try import try_rules

    trial = try_rules(*_workspace(sources), examples)
    if as_json:
        print_json(trial)
    else:
        _show_trial(trial)


@app.command()
def suggest(
    sources: Sources = None,
    top: Annotated[int, typer.Option(min=1, help="How many to show.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Rank repeated text that no rule removes, with a rule to paste for each."""
    from wellread.provenance.rules_suggest import suggest_rules

    suggestions = suggest_rules(*_workspace(sources), top)
    if as_json:
        print_json(suggestions)
        return
    for suggestion in suggestions:
        _show_suggestion(suggestion)
    advice = "Paste the ones that are junk under clean.rules, then run `wellread rules try`."
    console.print(advice if suggestions else "Nothing repeats enough to need a rule.")


def _workspace(chosen: list[str] | None) -> tuple[list[str], "CleanParams", "Scrubber"]:
    from wellread.corpus.scrub.scrubber import Scrubber
    from wellread.pipeline.params import load_params

    params = load_params()
    if unknown := [name for name in chosen or () if name not in params.sources]:
        raise UserError(f"There is no source '{unknown[0]}'. Use {', '.join(params.sources)}.")
    return list(dict.fromkeys(chosen or params.sources)), params.clean, Scrubber(params.scrub)


def _show_trial(trial: "Trial") -> None:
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


def _show_example(example: "Example") -> None:
    console.print(Text.assemble((example.rule, "bold"), "  ", (_where(example), "dim")))
    text = Text("  ")
    for change, words in example.segments:
        opening, closing, style = STYLES[change]
        text.append(opening + plain(words).replace("\n", "⏎") + closing, style)
    console.print(text, end="\n\n", soft_wrap=True)


def _table(effects: "list[Effect]") -> Table:
    table = Table("Rule", "Source", box=None, pad_edge=False)
    for heading in ("Last run", "Now", "Blocks changed"):
        table.add_column(heading, justify="right")
    for each in effects:
        numbers = size(each.last_bytes), size(each.bytes), f"{each.changed_blocks:,}"
        table.add_row(each.rule, each.source, *numbers, style="" if each.changed_blocks else "dim")
    return table


def _show_suggestion(each: "Suggestion") -> None:
    """All but the rule is a YAML comment, so that the whole can be pasted."""
    seen = f"{count(each.times, 'time')} in {count(each.documents, 'document')}"
    console.print(f"    # {size(each.bytes)}, {seen}; {_where(each)}", style="dim", soft_wrap=True)
    console.print(f"    {each.rule}", end="\n\n", soft_wrap=True)


def _where(found: "Example | Suggestion") -> str:
    return plain(", ".join(filter(None, (f"{found.source}: {found.path}", found.location))))

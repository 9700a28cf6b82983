"""`wellread rules`: see what the cleaning rules would do before running them."""

from typing import TYPE_CHECKING, Annotated

import typer

from wellread.cli.as_json import AsJson, print_json
from wellread.errors import UserError

if TYPE_CHECKING:
    from wellread.corpus.clean.params import CleanParams
    from wellread.corpus.scrub.scrubber import Scrubber

app = typer.Typer(help="Try the cleaning rules, or find new ones.", no_args_is_help=True)

Sources = Annotated[
    list[str] | None, typer.Option("--source", help="Look only at this source. Can be repeated.")
]


@app.command("try")
def try_(
    sources: Sources = None,
    examples: Annotated[int, typer.Option(min=0, help="Examples of each changed rule.")] = 3,
    as_json: AsJson = False,
) -> None:
    """Show what the rules in params.yaml would remove, compared with the last run."""
    from wellread.provenance.rules_try import try_rules
    from wellread.views.rules import print_trial

    trial = try_rules(*_workspace(sources), examples)
    print_json(trial) if as_json else print_trial(trial)


@app.command()
def suggest(
    sources: Sources = None,
    top: Annotated[int, typer.Option(min=1, help="How many to show.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Rank repeated text that no rule removes, with a rule to paste for each."""
    from wellread.provenance.rules_suggest import suggest_rules
    from wellread.views.rules import print_suggestions

    suggestions = suggest_rules(*_workspace(sources), top)
    print_json(suggestions) if as_json else print_suggestions(suggestions)


def _workspace(chosen: list[str] | None) -> tuple[list[str], "CleanParams", "Scrubber"]:
    from wellread.corpus.scrub.scrubber import Scrubber
    from wellread.pipeline.params import load_params

    params = load_params()
    if unknown := [name for name in chosen or () if name not in params.sources]:
        raise UserError(f"There is no source '{unknown[0]}'. Use {', '.join(params.sources)}.")
    return list(dict.fromkeys(chosen or params.sources)), params.clean, Scrubber(params.scrub)

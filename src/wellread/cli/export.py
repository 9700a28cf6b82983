"""`wellread export`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from wellread.cli.place import as_typed
from wellread.errors import plain

if TYPE_CHECKING:
    from wellread.model.gpt import GPT
    from wellread.tokens.tokenizer import Tokenizer

app = Typer(help="Write the model for other tools.", no_args_is_help=True)

Seed = Annotated[int | None, Option(help="Which seed's model.", show_default="first")]


@app.command()
def hf(
    folder: Annotated[
        Path, Argument(metavar="DIR", help="A new or empty folder.", callback=as_typed)
    ],
    model: Seed = None,
) -> None:
    """Write a folder that Transformers loads."""
    from wellread.export.hf import export_hf

    _export(export_hf, folder, model)


@app.command()
def gguf(
    file: Annotated[Path, Argument(help="A new file.", callback=as_typed)], model: Seed = None
) -> None:
    """Write a file that llama.cpp runs."""
    from wellread.export.gguf import export_gguf

    _export(export_gguf, file, model)


def _export(
    write: Callable[["GPT", "Tokenizer", Path, str], None], path: Path, seed: int | None
) -> None:
    from wellread.model.stored import WEIGHTS
    from wellread.model.weights import load_model
    from wellread.pipeline import layout
    from wellread.pipeline.params import load_params
    from wellread.tokens.tokenizer import load_tokenizer
    from wellread.views.card import data_card

    seeds = load_params().seeds
    seed = seeds[0] if seed is None else seed
    model = load_model(layout.of_seed(layout.MODELS, seed) / WEIGHTS)
    write(model, load_tokenizer(layout.TOKENIZER), path, data_card(seed))
    print(plain(f"Wrote the model of seed {seed} to {path.resolve()}"))
    print("A model can recite what it has read. Share it only where you would share the corpus.")

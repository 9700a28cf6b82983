"""`wellread generate`."""

import secrets
from itertools import chain
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from wellread.errors import plain

if TYPE_CHECKING:
    from wellread.model.gpt import GPT
    from wellread.pipeline.params import Params
    from wellread.tokens.tokenizer import Tokenizer

Number = Annotated[float | None, Option(show_default="from params.yaml")]
Whole = Annotated[int | None, Option(show_default="from params.yaml")]


def generate(
    prompts: Annotated[list[str], Argument(metavar="PROMPT...", help="Text to continue.")],
    tokens: Whole = None,
    temperature: Number = None,
    top_k: Whole = None,
    top_p: Number = None,
    frequency_penalty: Number = None,
    presence_penalty: Number = None,
    seed: Annotated[int | None, Option(help="Repeats a draw.", show_default="random")] = None,
    model: Annotated[int | None, Option(help="Which seed's model.", show_default="first")] = None,
    stop: Annotated[list[str] | None, Option(help="End after this text, such as '\\n'.")] = None,
    trace: Annotated[bool, Option("--trace", help="Show where the text came from.")] = False,
) -> None:
    """Continue each prompt. One is streamed; several are written together, as a batch."""
    from wellread.model import generation
    from wellread.model.stops import unescaped
    from wellread.pipeline.params import load_params, overridden
    from wellread.tokens.tokenizer import decode_stream

    params = load_params()
    dials = overridden(
        params.sample,
        tokens=tokens,
        temperature=temperature,
        top_k=top_k,
        top_p=top_p,
        frequency_penalty=frequency_penalty,
        presence_penalty=presence_penalty,
        seed=secrets.randbits(32) if seed is None else seed,
    )
    gpt, tokenizer = trained(params, model)
    stops = [unescaped(each) for each in stop or () if each]
    prompts = [prompt.encode(errors="replace").decode() for prompt in prompts]
    if trace or stops or len(prompts) > 1:
        written_out = generation.continuations(gpt, tokenizer, prompts, dials, stops)
        _show(list(map(str.__add__, prompts, written_out)), trace)
        return
    written = (token for _, token in generation.generate(gpt, tokenizer, prompts, dials))
    for text in chain(prompts, decode_stream(tokenizer, written), ["\n"]):
        print(plain(text), end="", flush=True)


def trained(params: "Params", seed: int | None) -> tuple["GPT", "Tokenizer"]:
    """The workspace's model of this seed, or else of the first."""
    from wellread.model.stored import WEIGHTS
    from wellread.model.weights import load_model
    from wellread.pipeline import layout
    from wellread.tokens.tokenizer import load_tokenizer

    folder = layout.of_seed(layout.MODELS, params.seeds[0] if seed is None else seed)
    return load_model(folder / WEIGHTS), load_tokenizer(layout.TOKENIZER)


def _show(texts: list[str], trace: bool) -> None:
    if not trace:
        print("\n\n---\n\n".join(map(plain, texts)))
        return
    from wellread.cli.trace import explanations
    from wellread.views.trace import print_trace

    for number, explained in enumerate(explanations(texts)):
        print("\n---\n\n" * bool(number), end="")
        print_trace(explained)

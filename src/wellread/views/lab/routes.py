"""The lab's answers: one call to the library each, with ids turned into what the page shows."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache, lru_cache, partial
from itertools import islice, pairwise
from os.path import commonprefix
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import StreamingResponse

from wellread.errors import UserError
from wellread.model import inspection
from wellread.model.candidates import candidates, next_logits
from wellread.model.dials import Dials
from wellread.model.generation import generate
from wellread.model.gpt import GPT
from wellread.model.lesson import ERAS, LessonApart, Report
from wellread.provenance.explain import CONTEXT, Explanation
from wellread.rounds.shelf import Shelf, Trained
from wellread.tokens.labels import in_text, label
from wellread.tokens.merges import merges
from wellread.tokens.prompts import prompt_tokens
from wellread.tokens.tokenizer import Tokenizer, decode_stream
from wellread.views.lab.questions import (
    MOST_WRITTEN,
    OfMatrix,
    OfPosition,
    OfText,
    OfToken,
    Question,
    WithDials,
)

MOST_SHOWN = 1_000  # tokens of a text
MOST_ATTENDED = 256  # attention's memory grows as the square
LEADING = 6  # tokens shown before the candidates
FIRST_MERGES = 24

Answer = dict[str, Any]

router = APIRouter(prefix="/api")
_guesser = lru_cache(1)(inspection.Guesser)


async def _shelf(request: Request) -> Any:
    return request.app.state.shelf


async def _lesson(request: Request) -> Any:
    return request.app.state.lesson


Models = Annotated[Shelf, Depends(_shelf)]
Lesson = Annotated[LessonApart, Depends(_lesson)]


@router.post("/start")
def start(request: Request) -> Answer:
    sample = request.app.state.sample
    dials = sample.model_dump(include=set(Dials.model_fields))
    dials["tokens"] = min(sample.tokens, MOST_WRITTEN)
    return {"prompt": max(sample.prompts, key=len), "dials": dials}


@router.post("/catalogue")
def catalogue(asked: Question, shelf: Models) -> Answer:
    """The page asks every few seconds, and so learns of new rounds and a new model."""
    names = shelf.names()
    try:
        return {"rounds": names, "model": _described(shelf.open(asked.round))}
    except UserError as error:
        return {"rounds": names, "model": None, "problem": str(error)}


@router.post("/passage")
def passage(asked: Question, shelf: Models) -> Answer:
    return {"text": shelf.open(asked.round).unseen_passage()}


@router.post("/candidates")
def next_tokens(asked: WithDials, shelf: Models) -> Answer:
    model, tokenizer = _chosen(asked, shelf)
    found = candidates(next_logits(model, tokenizer, asked.prompt), tokenizer, asked.dials)
    ids = prompt_tokens(tokenizer, asked.prompt)
    return {
        "count": len(ids),
        "leading": _tokens(tokenizer, ids[-LEADING:]),
        "candidates": [each._asdict() | {"adds": _whole(tokenizer, each.id)} for each in found],
        "rest": max(0, 1 - sum(each.chance for each in found)),
    }


@router.post("/write")
def write(asked: WithDials, shelf: Models) -> StreamingResponse:
    model, tokenizer = _chosen(asked, shelf)
    prompt_tokens(tokenizer, asked.prompt)  # a refusal cannot be sent once the stream has begun
    written = (token for _, token in generate(model, tokenizer, [asked.prompt], asked.dials))
    lines = (json.dumps(text) + "\n" for text in decode_stream(tokenizer, written))
    return StreamingResponse(lines, media_type="application/jsonl")


@router.post("/trace")
def trace(asked: OfText, shelf: Models) -> Answer:
    found = shelf.explain(asked.round, asked.prompt + asked.written)
    return asdict(found) | {"stretches": list(_stretches(found, asked.prompt)), "context": CONTEXT}


@router.post("/tokens")
def tokens(asked: Question, shelf: Models) -> Answer:
    tokenizer = shelf.open(asked.round).tokenizer
    ids = tokenizer.encode(asked.prompt).tolist()
    shown = _tokens(tokenizer, ids[:MOST_SHOWN])
    return {"count": len(ids), "characters": len(asked.prompt), "tokens": shown}


@router.post("/confidence")
def confidence(asked: Question, shelf: Models) -> Answer:
    model, tokenizer = _chosen(asked, shelf)
    ids = tokenizer.encode(asked.prompt).tolist()
    shown = _tokens(tokenizer, ids[:MOST_SHOWN])
    guesses = _guesser(model, tokenizer).guesses(ids[:MOST_SHOWN])
    named = cache(partial(label, tokenizer))
    for token, guess in zip(shown[1:], guesses, strict=True):
        favourites = [{"id": id, "label": named(id), "chance": p} for id, p in guess.favourites]
        token |= guess._asdict() | {"favourites": favourites}
    return {"count": len(ids), "tokens": shown}


@router.post("/attention")
def attention(asked: OfPosition, shelf: Models) -> Answer:
    model, tokenizer = _chosen(asked, shelf)
    whole = prompt_tokens(tokenizer, asked.prompt)
    ids = whole[-min(model.params.context, MOST_ATTENDED) :]
    seen = ids if asked.position is None else ids[: asked.position + 1]
    shares = inspection.attention_of_last(model, seen)
    return {"count": len(whole), "tokens": _tokens(tokenizer, ids), "shares": shares}


@router.post("/weights")
def weights(asked: OfMatrix, shelf: Models) -> Answer:
    trained = shelf.open(asked.round)
    models = [trained.model(None if era.best else era.step) for era in trained.eras]
    shape, limit, maps = inspection.heatmaps(models, asked.matrix)
    eras = [era._asdict() | each._asdict() for era, each in zip(trained.eras, maps, strict=True)]
    return {"shape": shape, "limit": limit, "eras": eras}


@router.post("/neighbours")
def neighbours(asked: OfToken, shelf: Models) -> Answer:
    model, tokenizer = _chosen(asked, shelf)
    found = inspection.neighbours(model, tokenizer, asked.id)
    nearest = [_token(tokenizer, id, cosine=cosine) for id, cosine in found]
    return {"token": _token(tokenizer, asked.id), "nearest": nearest}


@router.post("/lesson")
def lesson_so_far(lesson: Lesson) -> Answer:
    return _reported(lesson.report)


@router.post("/lesson/advance")
def advance(asked: Question, lesson: Lesson) -> Answer:
    return _reported(lesson.advance(asked.prompt))


@router.post("/lesson/reset")
def reset(lesson: Lesson) -> Answer:
    return _reported(lesson.reset())


def _chosen(asked: Question, shelf: Shelf) -> tuple[GPT, Tokenizer]:
    trained = shelf.open(asked.round)
    return trained.model(asked.step), trained.tokenizer


def _described(trained: Trained) -> Answer:
    model, tokenizer = trained.model(), trained.tokenizer
    first_merges = islice(merges(tokenizer), FIRST_MERGES)
    return model.params.model_dump() | {
        "version": trained.version,
        "seed": trained.seed,
        "parameters": model.size,
        "vocabulary": model.vocab_size,
        "eras": [era._asdict() for era in trained.eras],
        "matrices": inspection.matrices(model),
        "merges": [[label(tokenizer, id) for id in merge] for merge in first_merges],
    }


def _reported(report: Report) -> Answer:
    return {
        "eras": ERAS,
        "parameters": report.parameters,
        "curve": [point._asdict() for point in report.curve],
        "samples": [each._asdict() | {"point": each.point._asdict()} for each in report.samples],
    }


def _token(tokenizer: Tokenizer, id: int, **more: float) -> Answer:
    return {"id": id, "label": label(tokenizer, id), "text": in_text(tokenizer, id), **more}


def _tokens(tokenizer: Tokenizer, ids: list[int]) -> list[Answer]:
    return [_token(tokenizer, id) for id in ids]


def _whole(tokenizer: Tokenizer, id: int) -> str:
    """What a token adds to a prompt. Part of a character cannot be typed."""
    return tokenizer.pieces[id].decode(errors="ignore")


def _stretches(found: Explanation, prompt: str) -> Iterator[Answer]:
    """The text, cut at each passage. It is done here, as JavaScript counts characters otherwise."""
    typed = len(commonprefix([prompt, found.text]))  # noqa: RUF071
    starts = {span.start: number for number, span in enumerate(found.spans)}
    cuts = sorted({0, len(found.text), *starts, *(span.stop for span in found.spans)})
    for start, stop in pairwise(cuts):
        middle = min(max(start, typed), stop)
        given, written = found.text[start:middle], found.text[middle:stop]
        yield {"given": given, "written": written, "span": starts.get(start)}

import asyncio
import os
import re
import sys
from functools import wraps

import pytest
from textual.events import Paste

from tests.models import full_logits, random_model, tokenizer_of
from wellread.cli.play import play
from wellread.errors import UserError
from wellread.model.dials import Dials
from wellread.model.generation import continuations
from wellread.provenance.explain import Explanation, Span
from wellread.tokens.labels import label
from wellread.tokens.tokenizer import decode
from wellread.views.player import app
from wellread.views.terminal import plain

HOSTILE = "[/] [red]x [@click=app.quit]y \x1b[2J \x9b"
SHOWN = "[/] [red]x [@click=app.quit]y \ufffd[2J \ufffd"
WIDE = 110, 24


def piloted(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


@pytest.fixture(autouse=True)
def still_clock(monkeypatch):
    """Tokens come only when a test asks for them, however slow the machine."""
    monkeypatch.setattr(app, "FIRST_SPEED", 1e-6)


def parts(kind="bpe"):
    tokenizer = tokenizer_of(kind)
    return random_model(len(tokenizer.pieces)), tokenizer


def player(prompt="The river", kind="bpe", explain=None, **dials):
    return app.Player(*parts(kind), Dials(**dials), explain, prompt)


def screen(pilot):
    """The characters that go to the terminal."""
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def see(pilot, words, times=1):
    """Layout takes several turns of the event loop, and the pilot waits for only one."""
    for _ in range(600):
        if screen(pilot).count(words) == times:
            return
        await pilot.pause(0.1)
    pytest.fail(f"{words!r} is not {times} times in\n{screen(pilot)}")


def page(pilot):
    return pilot.app.query_one("#text").content.plain


def generated(prompt, **dials):
    return plain(prompt + continuations(*parts(), [prompt], Dials(**dials))[0])


@piloted
async def test_it_streams_what_generate_writes_and_then_stops():
    async with player(tokens=6, seed=4, frequency_penalty=2).run_test(size=WIDE) as pilot:
        await pilot.press(*"+++++")
        await see(pilot, "Paused: 6 tokens")
        assert page(pilot) == generated("The river", tokens=6, seed=4, frequency_penalty=2)


@pytest.mark.parametrize("keys", [["left"] * 2, ["down"]], ids=["temperature", "top-k"])
@piloted
async def test_a_dial_acts_on_the_very_next_token(keys):
    model, tokenizer = parts()
    async with player(temperature=0.2, top_k=2).run_test(size=WIDE) as pilot:
        await see(pilot, " cut ", 6)
        await pilot.press("n", *keys)
        await see(pilot, " cut ", 7)
        await pilot.press(*"nnnn")
        ids = [*tokenizer.encode("The river"), pilot.app._written[0]]
        for _ in range(4):
            ids.append(int(full_logits(model, ids)[-1].argmax()))
        assert page(pilot) == plain(decode(tokenizer, ids))


@piloted
async def test_the_chances_shown_are_pytorchs():
    model, tokenizer = parts()
    best = full_logits(model, tokenizer.encode("The river"))[-1].topk(5)
    async with player(temperature=0.8, top_k=3).run_test(size=WIDE) as pilot:
        await pilot.press("right", "up")
        await see(pilot, " cut ", 3)
        for id, chance in zip(best.indices, (best.values / 0.9).softmax(0), strict=True):
            assert re.search(rf"{re.escape(label(tokenizer, id))} .* {chance:.1%}", screen(pilot))


@piloted
async def test_a_typed_prompt_is_not_taken_for_keys_and_each_take_is_new():
    async with player(None, seed=7).run_test(size=WIDE) as pilot:
        await see(pilot, "^q Quit")
        await pilot.press(*"q t", "enter", *"nn")
        assert page(pilot) == generated("q t", tokens=2, seed=7)
        await pilot.press("e", "enter", *"nn")
        assert page(pilot) == generated("q t", tokens=2, seed=8)


@piloted
async def test_markup_and_escapes_stay_text():
    def explain(text):
        span = Span(text[:3], 0, 3, 1, "essays", HOSTILE, "page 2", HOSTILE, "", [])
        return Explanation(text, [span], [])

    async with player(HOSTILE, explain=explain).run_test(size=WIDE) as pilot:
        await see(pilot, SHOWN, 2)
        await pilot.press("e")
        pilot.app.post_message(Paste(f"pasted {HOSTILE}"))
        await see(pilot, f"pasted {SHOWN}")
        await pilot.press("escape", "t")
        await see(pilot, f"essays/{SHOWN}, page 2")
        assert screen(pilot) == plain(screen(pilot))


@piloted
async def test_trace_has_a_stream_for_workers_and_its_refusal_loses_nothing():
    def explain(text):
        os.fstat(sys.stderr.fileno())  # multiprocessing hands it on when it first spawns
        raise UserError(f"No corpus [/] for {len(text)} characters")

    async with player(explain=explain).run_test(size=WIDE) as pilot:
        await pilot.press("t")
        await see(pilot, "No corpus [/] for 9 characters")
        await pilot.press("n", "down", "escape", "n")
        assert page(pilot) == generated("The river", tokens=1)


@piloted
async def test_a_character_outside_the_alphabet_is_named():
    async with player("Ω", "characters").run_test(size=WIDE, notifications=True) as pilot:
        await see(pilot, "never seen 'Ω'")
        await pilot.press("backspace", "A", "enter")
        assert page(pilot) == "A"


@pytest.mark.parametrize("size", [(40, 24), (80, 24)])
@piloted
async def test_a_small_terminal_shows_every_part_and_the_end_of_a_long_text(size):
    async with player("river " * 3000 + "omega").run_test(size=size) as pilot:
        await see(pilot, "omega", 2)
        await see(pilot, "%", 8)
        for word in ("Temperature", "Speed", "Trace", "Edit", "Quit"):
            await see(pilot, word)


def test_a_pipe_is_pointed_to_generate(capsys):
    with pytest.raises(UserError, match="wellread generate"):
        play()

"""The lab in Chromium. What it shows is compared with the library, reading the files itself."""

import re
import shutil
from pathlib import Path

import psutil
import pytest
import torch
from playwright.sync_api import expect

from tests.browser import PHONE, scrolls_sideways
from tests.models import full_logits
from tests.prose import essay
from wellread.disk import file_hash
from wellread.model.dials import Dials
from wellread.model.generation import probabilities
from wellread.model.stored import WEIGHTS, era_file, eras
from wellread.model.weights import load_model
from wellread.pipeline import layout
from wellread.pipeline.revisions import DVC_LOCK
from wellread.tokens.labels import label
from wellread.tokens.prompts import unwritable
from wellread.tokens.tokenizer import load_tokenizer

expect.set_options(timeout=60_000)

FOLDER = layout.of_seed(layout.MODELS, 1)
PANELS = ("predict", "tokens", "confidence", "attention", "weights", "train")
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script> =SUM(A1) &amp; is only text"


@pytest.fixture
def page(lab, visit):
    page = visit(lab.link, reduced_motion="reduce")
    expect(page.locator("#candidates .bar")).to_have_count(8)
    return page


def settle(page):
    expect(page.locator("[role=tabpanel]:visible")).to_have_attribute("aria-busy", "false")


def open_panel(page, name):
    page.click(f"[aria-controls={name}]")
    settle(page)


def shown(page, bars="#candidates"):
    """Each bar's label and exact length, once its figure is seen to say the same."""
    settle(page)
    rows = page.locator(f"{bars} .bar").evaluate_all(
        "rows => rows.map(row => [row.firstChild.textContent, row.lastChild.textContent,"
        "+row.style.getPropertyValue('--share')])"
    )
    for _, figure, share in rows:
        assert figure in (f"{share:.1%}", "cut" * (share == 0), "<0.1%" * (share < 0.0005))
    return [(text, pytest.approx(share, abs=1e-5)) for text, _, share in rows]


def library(prompt, weights=FOLDER / WEIGHTS, root=Path(), **dials):
    """By PyTorch's forward pass, which the lab's candidates do not use."""
    tokenizer = load_tokenizer(root / layout.TOKENIZER)
    logits = full_logits(load_model(root / weights), tokenizer.encode(prompt))[-1].detach()
    logits = logits.numpy() - unwritable(tokenizer)
    chances = probabilities(logits, Dials(**dials))
    return [(label(tokenizer, id), chances[id]) for id in (-logits).argsort()[:8]]


def test_the_chances_shown_are_the_librarys(page):
    page.fill("#prompt", "It was the")
    assert shown(page) == library("It was the")
    for dials in (
        {"temperature": 1.5},
        {"temperature": 0.4, "top_k": 5},
        {"temperature": 1, "top_k": 0, "top_p": 0.2},
    ):
        for name, value in dials.items():
            page.fill(f"#{name}", str(value))
        assert shown(page) == library("It was the", **dials)
    page.locator("#era input").nth(-2).check()
    assert shown(page) == library("It was the", era_file(FOLDER, eras(FOLDER)[-1]), **dials)
    first, _ = shown(page)[0]
    page.locator("#candidates .bar").first.click()
    expect(page.locator("#prompt")).to_have_value("It was the" + first.replace("·", " "))


def test_the_inside_views_show_the_models_own_numbers(page):
    model, tokenizer = load_model(FOLDER / WEIGHTS), load_tokenizer(layout.TOKENIZER)
    page.fill("#prompt", text := essay(0)[:40])
    ids = tokenizer.encode(text).tolist()
    open_panel(page, "tokens")
    assert page.locator("#split small").all_inner_texts() == list(map(str, ids))
    expect(page.locator("#merges li")).to_have_count(24)

    open_panel(page, "confidence")
    page.locator("#guessed").press("ArrowLeft")
    chances = (full_logits(model, ids)[-3].detach() - torch.tensor(unwritable(tokenizer))).softmax(
        0
    )
    assert (label(tokenizer, ids[-2]), chances[ids[-2]].item()) in shown(page, "#guess")

    open_panel(page, "attention")
    page.locator("#heads button").last.click()
    page.locator("#attended span").nth(3).click()
    top = model.attention(torch.tensor(ids))[-1, -1, 3].topk(4)
    sources = [label(tokenizer, ids[n]) for n in top.indices]
    assert shown(page, "#sources") == list(zip(sources, top.values.tolist(), strict=True))
    expect(page.get_by_text("Routing, not explanation")).to_be_visible()

    open_panel(page, "weights")
    expect(page.locator("#maps canvas")).to_have_count(len(eras(FOLDER)) + 1)
    neighbour = page.locator("#nearest .chip").first.inner_text()
    page.locator("#nearest .bar").first.click()
    expect(page.locator("#centre .chip")).to_have_text(neighbour)


def test_a_slow_answer_never_replaces_a_newer_one(page):
    held = []
    page.route("**/api/candidates", lambda route: held.append(route), times=1)
    page.fill("#prompt", "Slow")
    page.locator("#prompt").press_sequentially(" and quick")
    page.wait_for_timeout(200)  # time for later answers to overtake it, if they could
    with page.expect_response(lambda answer: '"Slow"' in answer.request.post_data):
        held[0].continue_()
    assert shown(page) == library("Slow and quick")


def test_the_launcher_opens_the_page_with_its_key_out_of_sight(lab, chromium):
    with chromium.new_page() as page:  # `visit` would not let a file lead to a server
        page.goto(lab.launcher.as_uri(), wait_until="commit")
        expect(page.locator("#candidates .bar")).to_have_count(8)
        assert page.url == lab.link.partition("#")[0]


def test_keys_work_and_every_panel_fits_a_phone(lab, visit):
    page = visit(lab.link, viewport=PHONE, color_scheme="dark")
    expect(page.locator("#candidates .bar")).to_have_count(8)
    size, ink = "e => parseFloat(getComputedStyle(e).fontSize)", "e => getComputedStyle(e).color"
    before = [page.locator("h1").evaluate(each) for each in (size, ink)]
    page.keyboard.type("pd[/" + "W" * 50 + "1pd")
    page.keyboard.press("Escape")
    assert page.locator("h1").evaluate(size) > before[0]
    assert page.locator("h1").evaluate(ink) != before[1]
    expect(page.locator("#era input").nth(-2)).to_be_checked()
    for number, name in enumerate(PANELS, 1):
        page.keyboard.press(str(number))
        settle(page)
        assert page.is_visible(f"#{name}") and not scrolls_sideways(page), name


def test_it_says_what_is_wrong_and_recovers(lab, visit, complaints):
    lock = DVC_LOCK.read_bytes()
    DVC_LOCK.unlink()
    page = visit(lab.link)
    problem = page.locator("#problem")
    expect(problem).to_contain_text("no trained model yet")
    DVC_LOCK.write_bytes(lock)
    expect(page.locator("#candidates .bar")).to_have_count(8)
    for size in (30_000, 300_000):
        page.fill("#prompt", "word " * (size // 5))
        expect(problem).to_contain_text("far too long" if size > 30_000 else "over 20,000")
    page.fill("#prompt", "")
    for name in PANELS:
        open_panel(page, name)
        expect(problem).to_be_hidden()
    open_panel(page, "predict")
    shutil.rmtree(".dvc/cache")
    page.select_option("#round", "first")
    expect(problem).to_contain_text("not in DVC's cache")
    expect(visit(lab.link.partition("#")[0]).locator("#problem")).to_contain_text(
        "lacks the lab's key"
    )
    assert {re.search(r"status of (\d+)", each)[1] for each in complaints} == {"401", "413", "422"}
    complaints.clear()


def test_live_training_learns_starts_over_and_writes_nothing(page, complaints):
    def files():
        kept = (path for path in Path().rglob("*") if path.parts[0] != ".cache")
        return {path: file_hash(path) for path in kept if path.is_file()}

    def train_an_era():
        page.keyboard.press("Control+Enter")
        expect(page.locator("#advance")).to_have_text("Train era 2 of 6")
        return page.locator("#samples li").all_inner_texts()

    before, others = files(), psutil.Process().children()
    open_panel(page, "train")
    after, untrained = samples = train_an_era()
    losses = [float(re.search(r"([\d.]+) bits", sample)[1]) for sample in samples]
    assert losses[0] < 0.9 * losses[1] and after.split("\n")[-1] != untrained.split("\n")[-1]
    page.click("#reset")
    expect(page.locator("#samples li")).to_have_count(0)
    assert train_an_era() == samples

    # While the worker cannot run at all, the rest of the page still answers.
    (worker,) = (
        p
        for p in psutil.Process().children()
        if p not in others and "spawn_main" in str(p.cmdline())
    )
    worker.suspend()
    try:
        page.click("#advance")
        open_panel(page, "predict")
        page.fill("#prompt", "It was the")
        assert shown(page) == library("It was the")
    finally:
        worker.kill()
    expect(page.locator("#problem")).to_contain_text("training process died")
    assert files() == before
    assert len(complaints) == 1 and "400" in complaints.pop()


def test_a_new_model_arrives_and_markup_stays_text(page, workspace, finished, complaints):
    name, tag = "<b onclick=alert(3)>bold.txt", "<i>round"
    (workspace.essays / name).write_text(f"{essay(99)}\n\n🙂 {MARKUP} (Halpern, 1999).")
    workspace.run("git", "tag", tag)
    workspace.set(
        {
            "tokenizer.kind": "characters",
            "model.shape": "classic",
            "model.context": 128,
            "train.steps": 10,
        }
    )
    workspace.repro("train")
    expect(page.locator("#about")).to_contain_text("a context of 128")
    page.fill("#prompt", prompt := f"🙂 🙂 {MARKUP} (Salpern, 1999)")
    assert shown(page) == library(prompt)

    page.click("#write")
    page.locator("#written mark", has_text=MARKUP).press("Enter")
    expect(page.locator("#origin figcaption")).to_contain_text(f"essays/{name}, paragraph")
    expect(page.locator("#origin mark")).to_contain_text(MARKUP)
    expect(page.locator("#written")).to_contain_text(prompt)
    expect(page.locator("#citations")).to_contain_text("resembles Halpern")
    for panel, text in {
        "confidence": "guessed",
        "attention": "attended",
        "weights": "embedded",
    }.items():
        open_panel(page, panel)
        assert page.text_content(f"#{text}") == prompt
    expect(page.locator("img, main script, [onclick]")).to_have_count(0)

    open_panel(page, "predict")
    page.fill("#prompt", "語 was")
    expect(page.locator("#problem")).to_contain_text("has never seen '語'")
    page.select_option("#round", tag)
    expect(page.locator("#problem")).to_be_hidden()
    assert shown(page) == library("語 was", root=finished.root)
    assert all(
        "status of 400" in each for each in complaints
    )  # the first prompt may be refused too
    complaints.clear()

"""The report in a browser: of a plain run, and of one with planted files and samples."""

import contextlib
import json
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from tests.browser import PHONE, scrolls_sideways
from tests.prose import essay
from tests.provenance.planted import EMAIL, PLANTED, plant
from tests.rounds.commands import wellread
from wellread.corpus.ingest.filelist import Origin, read_origins, write_origins
from wellread.corpus.shards import shards_in
from wellread.disk import read_json, write_json
from wellread.evaluation.exam.marking import Attempt, mark, write_attempts
from wellread.evaluation.exam.questions import Question
from wellread.evaluation.exam.scores import exam_metrics, write_marks
from wellread.evaluation.results import RESULT, Sample, read_result
from wellread.model.stored import Point
from wellread.pipeline import layout
from wellread.pipeline.params import load_params
from wellread.pipeline.stage import source_folder
from wellread.provenance.naming import File
from wellread.provenance.overview import overview
from wellread.provenance.report import report
from wellread.provenance.samples import trace_samples
from wellread.provenance.tracing import Tracer
from wellread.views.report import link, render_report
from wellread.views.report_pages import Axis

MARKUP = "<img src=x onerror=alert(1)>\"'{{ 7 * 7 }}"
CONTROLS = "\x1b[31m\u202e\u2066"
ODD_NAME = f"=1+1 {MARKUP} #2? 100%{CONTROLS}.txt"
SECRET = "Quaxlewood"
SENTENCES = {
    ODD_NAME: "Four badgers catalogued the observatory teaspoons on Sunday.",
    f"{SECRET}_letter.txt": "Eleven otters varnished the municipal harpsichord overnight.",
    "paper.pdf": PLANTED["paper.pdf"][0],
}
CITED = "Boats rise (Halpern, 1998) or sink (Halpern, 2004), say (Zyxwick, 2001)."
RISING = [Point(0, 4, 4), Point(10, 2, 2.5), Point(40, 1, 3)]


def written(workspace):
    with contextlib.chdir(workspace.root):
        run = overview(load_params().scrub)
        roots = {source: source_folder(source) for source in run.corpus["sources"]}
        layout.REPORT.write_text(render_report(report(run, roots)), "utf-8")
    return workspace.root / layout.REPORT


def _set_exam():
    """Forty questions, of which every fourth is answered rightly."""

    def marked(n):
        answer = EMAIL if n % 4 else str(n)
        tried = Attempt(
            text=f" {answer}", answer=answer, accepted=True, correct=False, problem=None
        )
        return mark(1, Question(f"{SECRET} asks {MARKUP} {n}:", (str(n),)), False, [tried])

    write_attempts(layout.ATTEMPTS, list(map(marked, range(40))))
    write_marks(Path("marks.json"), list(map(marked, range(40))))
    write_json(
        layout.EVAL_METRICS, read_json(layout.EVAL_METRICS) | exam_metrics(Path("marks.json"))
    )


@pytest.fixture(scope="module")
def odd(finished, tmp_path_factory):
    """The corpus stages really run. No small model writes what is needed, so samples are put in."""
    odd = finished.copy_to(tmp_path_factory.mktemp("odd") / "copy")
    mixed = odd.folder / "mixed"
    plant(mixed)
    for name in list(SENTENCES)[:2]:
        (mixed / name).write_text(f"{SENTENCES[name]}\n\n{essay(name)}")
    (mixed / "advert.txt").write_text(f"{essay('advert')}\n\nBuy {MARKUP} from {SECRET}, {EMAIL}")
    shutil.copy(mixed / "notes.txt", mixed / "same notes.txt")
    (mixed / f"{MARKUP} {EMAIL}.jpg").write_text("A picture.")
    (mixed / "diary.txt").write_text("Excluded.")
    (odd.folder / "terms.txt").write_text(SECRET)
    odd.set(
        {
            "sources.mixed": {"path": "../mixed", "exclude": ["diary.txt"]},
            "scrub.terms": "../terms.txt",
            "clean.rules.adverts": {"pattern": "^Buy", "action": "drop_block"},
        }
    )
    odd.repro("dedup")
    with contextlib.chdir(odd.root):
        folder = layout.of_seed(layout.EVAL, 1)
        result = read_result(folder)
        result.samples = [
            Sample(
                prompt=f"{MARKUP}{CONTROLS} {SECRET[:4]}", text=f"{SECRET[4:]} {MARKUP}{CONTROLS}"
            ),
            Sample(prompt="So", text=f" {EMAIL} zz {' zz '.join(SENTENCES.values())} zz {CITED}"),
        ]
        result.eras = result.sweep = {0: result.samples[0].text}
        result.history.curve = RISING
        _set_exam()
        (folder / RESULT).write_text(result.model_dump_json(), "utf-8")
        trace_samples({1: result}, Tracer(shards_in(layout.CORPUS), layout.INDEX), layout.TRACE)
    written(odd)
    return odd


@pytest.fixture
def page(odd, visit):
    return visit(odd.root / layout.REPORT)


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def test_the_answer_comes_first_and_needs_no_script(finished, visit):
    page = visit(finished.root / layout.REPORT, java_script_enabled=False, viewport=PHONE)
    scores = finished.json("metrics/eval.json")
    bits = [each["bits_per_byte"] for each in (*scores["baselines"].values(), scores)]
    assert texts(page, "#score tbody td:nth-child(3)") == [f"{each:.3f}" for each in bits]
    widths = [bar.bounding_box()["width"] for bar in page.locator("#score rect").all()]
    assert [w / widths[0] for w in widths] == pytest.approx([b / bits[0] for b in bits], abs=0.01)
    assert ("narrows" in page.inner_text("h1")) == (bits[-1] < min(bits[:-1]))


def test_a_run_shows_every_era_and_temperature(finished, visit):
    page = visit(finished.root / layout.REPORT)
    eras = list((finished.root / "models/seed-1/eras").iterdir())
    assert texts(page, "#eras .written b") == ["The"] * (len(eras) + 1)
    assert len(set(texts(page, "#temperature .written"))) == 4
    assert not page.locator(".overfit, #exam").count()


def test_the_stage_gives_the_same_page_anywhere_and_needs_no_torch(finished, workspace):
    workspace.run("python", "-m", "stages.scan")
    imports = workspace.run("python", "-X", "importtime", "-m", "stages.report")
    assert "jinja2" in imports
    assert "torch" not in imports
    assert workspace.bytes(layout.REPORT) == finished.bytes(layout.REPORT)


def test_a_copied_passage_links_to_its_file_and_page(odd, page):
    found = dict(
        page.eval_on_selector_all("a:has(mark)", "all => all.map(a => [a.innerText, a.href])")
    )
    for name, fragment in (("paper.pdf", "page=2"), (ODD_NAME, "")):
        address = urlsplit(found[SENTENCES[name]])
        assert (address.scheme, address.query, address.fragment) == ("file", "", fragment)
        assert Path(url2pathname(address.path)).samefile(odd.folder / "mixed" / name)
    assert "mixed/paper.pdf, page 2" in page.inner_text("#samples")


def test_a_name_never_becomes_the_start_of_an_address():
    file = File("", "pages 3-4", "s", "javascript:alert(1).pdf")
    assert link({"s": Path()}, file) == "./javascript%3Aalert%281%29.pdf#page=3"
    assert link({"s": Path.cwd()}, file).startswith("file:///")


def test_citations_are_marked_with_their_verdicts(page):
    assert texts(page, "#samples .written .tag") == ["[found]", "[wrong year]", "[invented]"]
    assert texts(page, "cite.invented") == ["Zyxwick, 2001"]


def test_an_exam_lists_some_attempts_of_each_kind(page):
    assert "25.0% right of 40 questions" in page.inner_text("#exam")
    assert texts(page, "#exam .tag") == ["wrong"] * 8 + ["right"] * 8
    assert texts(page, "#exam li")[0] == (
        f"wrong <NAME> asks {MARKUP} 1: <EMAIL> It said <EMAIL>; the answer is 1."
    )


def test_no_scrubbed_value_or_excluded_name_is_there_even_in_a_link(odd, page):
    html = odd.bytes(layout.REPORT).decode().lower()
    for private in (SECRET[:4].lower(), SECRET[4:], "marwick", "diary"):
        assert private not in html
    assert SENTENCES[f"{SECRET}_letter.txt"] in texts(page, "mark")
    assert "mixed/<NAME>_letter.txt" in page.inner_text("#samples")
    assert f"Buy {MARKUP} from <NAME>, <EMAIL>" in texts(page, "#rules del")
    assert texts(page, "#personal ins") == ["<EMAIL>"]


def test_markup_and_controls_stay_text(odd, page):
    assert not page.locator("img, script").count()
    for section in ("#exam", "#rules", "#skipped", "#eras", "#samples", "#temperature"):
        assert MARKUP in page.inner_text(section)
    assert not re.search("[\x1b\u202e\u2066]", odd.bytes(layout.REPORT).decode())


def test_skipped_files_and_duplicates_agree_with_the_audit(odd, page):
    files = {row["path"]: row for row in wellread(odd, "audit", "--files", "--json")}
    copies = {path for path, row in files.items() if row["duplicate_of"] == "notes.txt"}
    assert copies == {"old notes.txt", "same notes.txt"}
    assert set(texts(page, "#duplicates a")) == {f"mixed/{p}" for p in {"notes.txt", *copies}}
    assert f"{files['memo.txt']['reason'][1:]} mixed/memo.txt" in texts(page, "#skipped")[0]


def test_overfitting_is_shaded_from_the_best_step_on(page):
    shade, dot, line = (
        page.locator(f"figure .{name}").evaluate("e => e.getBoundingClientRect().toJSON()")
        for name in ("overfit", "best", "validation")
    )
    assert shade["left"] == pytest.approx(line["left"] + line["width"] / 4, abs=2)
    assert shade["left"] == pytest.approx(dot["left"] + dot["width"] / 2, abs=2)
    assert line["bottom"] == pytest.approx(dot["top"] + dot["height"] / 2, abs=2)


def test_it_fits_a_phone_follows_the_theme_and_prints_light(odd, visit):
    page = visit(odd.root / layout.REPORT, viewport=PHONE, color_scheme="dark")
    paper = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"
    assert not scrolls_sideways(page)
    assert int(page.evaluate(paper)) < 50
    page.emulate_media(media="print")
    assert int(page.evaluate(paper)) == 255


def test_a_file_that_went_since_the_samples_were_traced_has_no_name(odd, tmp_path):
    stopped = odd.copy_to(tmp_path / "stopped")
    write_origins(stopped.root / layout.FILES / "mixed", [])
    with contextlib.chdir(stopped.root):
        passages = overview(load_params().scrub).samples[1].passages
    assert {each.copy.file.path for each in passages if each.copy} == {None}


def test_thirty_thousand_files_make_a_small_page(odd, tmp_path):
    many = odd.copy_to(tmp_path / "many")
    folder = many.root / layout.FILES / "essays"
    known = list(read_origins(folder))
    more = [
        Origin(f"{'long folder name/' * 12}{n}.txt", "", reason=f"cause {n % 1000}")
        if n % 2
        else known[n // 2 % len(known)]._replace(path=f"{'long folder name/' * 12}{n}.txt")
        for n in range(30_000)
    ]
    write_origins(folder, [*known, *more])
    corpus = many.json(layout.CORPUS_METRICS)
    corpus["files"]["skipped"] += 15_000
    (many.root / layout.CORPUS_METRICS).write_text(json.dumps(corpus))
    html = written(many).read_text("utf-8")
    assert len(html) < 300_000
    assert re.findall(r"Not shown: 14,\d{3} (\w+)\. <code>wellread audit", html) == [
        "files",
        "documents",
    ]


@pytest.mark.parametrize("values", [(0, 0), (1.38, 3.14), (-0.031, 0.002), (0, 24_000), (2, 2)])
def test_an_axis_holds_its_values(values):
    axis = Axis.over(*values)
    assert all(0 <= axis.at(value) <= 100 for value in values)
    assert 2 <= len(axis.ticks) <= 6

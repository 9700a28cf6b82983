"""`wellread round`, `rounds`, `compare`, `evaluate` and `ablate`."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from wellread.cli.as_json import AsJson, as_data, print_json
from wellread.cli.place import require_workspace, revision_named
from wellread.errors import UserError, plain

if TYPE_CHECKING:
    from wellread.rounds.ablation import Kind
    from wellread.rounds.history import Row
    from wellread.rounds.round import Round

app = typer.Typer()

REVISION = "A tag, a commit, a DVC experiment or `workspace`."


@app.command("round")
def round_(
    name: Annotated[str, Argument(metavar="NAME", help="The new Git tag.")],
    note: Annotated[str | None, Option("--message", "-m", help="What this round tries.")] = None,
) -> None:
    """Bring everything up to date, then commit and tag it as a round."""
    from wellread.pipeline import revisions
    from wellread.rounds.ancestry import predecessors
    from wellread.rounds.history import history
    from wellread.rounds.recording import record
    from wellread.views.rounds import exam_judgement, judgement
    from wellread.views.verdicts import exam_score, score

    record(name, note)
    rounds = revisions.rounds()
    place = [each.name for each in rounds].index(name)
    row = history([rounds[at] for at in (predecessors(rounds)[place], place) if at is not None])[-1]
    print(plain(f"Recorded {name}: {score(row.summary)} bits per byte."))
    if row.summary.exam:
        print(f"Exam: {exam_score(row.summary)} right.")
    if row.previous:
        in_exam = f" In the exam: {exam_judgement(row)}." if exam_judgement(row) else ""
        print(plain(f"Against {row.previous}: {judgement(row)}.{in_exam}"))
        print(plain(f"For the reasons: wellread compare {row.previous} {name}"))


@app.command()
def rounds(
    markdown: Annotated[bool, Option("--markdown", help="Print Markdown.")] = False,
    html: Annotated[bool, Option("--html", help="Write a page with charts to metrics/.")] = False,
    public: Annotated[
        bool, Option("--public", help="Leave out all text and names of yours, for publishing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the rounds, each with its verdict against the one before."""
    from wellread.pipeline import revisions
    from wellread.rounds.history import history
    from wellread.views.rounds import print_rounds, rounds_markdown

    require_workspace()
    rows = history(revisions.rounds())
    if public:
        from wellread.rounds.publishing import anonymous

        rows = anonymous(rows)
    if as_json:
        print_json([{**as_data(row.summary), **_judged(row, "summary")} for row in rows])
    elif not rows:
        print("No tag's commit holds dvc.lock and metrics/ yet. `wellread round NAME` makes one.")
    elif html:
        print(f"Wrote {_write_page(rows, public=public).as_posix()}")
    elif markdown:
        print(rounds_markdown(rows))
    else:
        print_rounds(rows)


@app.command()
def compare(
    a: Annotated[str, Argument(metavar="A", help=REVISION)],
    b: Annotated[str, Argument(metavar="[B]", help="Another.")] = "workspace",
    rescore: Annotated[
        bool, Option("--rescore", help="If the tests differ, score the older on the newer's.")
    ] = False,
    exam: Annotated[bool, Option("--exam", help="Judge by the exam alone.")] = False,
    files: Annotated[bool, Option("--files", help="Name the files that came and went.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say whether B improved on A, and where the difference comes from."""
    from wellread.rounds import comparison
    from wellread.views.comparison import print_comparison

    first, second = _round(a), _round(b)
    if exam or (first.same_exam(second) and not (first.same_test(second) or rescore)):
        _compare_exams(first, second, asked=exam, as_json=as_json)
        return
    found = comparison.compare(first, second, rescore=rescore)
    if as_json:
        shown = found if files else found._replace(files=None)
        print_json(_judged(shown) | {"exam": found.exam and _judged(found.exam)})
    else:
        print_comparison(found, files=files)


@app.command()
def evaluate(
    name: Annotated[str, Argument(metavar="[ROUND]", help=REVISION)] = "workspace",
    as_json: AsJson = False,
) -> None:
    """Score a round's models on its locked test again. This needs no source files."""
    from wellread.rounds.rescoring import score

    round = _round(name)
    scores, recorded = score(round, round).bits_per_byte.tolist(), round.scores["seeds"]
    seeds, mean = dict(zip(recorded, scores, strict=True)), sum(scores) / len(scores)
    if as_json:
        print_json({"bits_per_byte": mean, "seeds": seeds, "recorded": recorded})
        return
    for seed, bits in seeds.items():
        print(plain(f"{seed}: {bits:.5f} bits per byte (recorded: {recorded[seed]:.5f})"))


@app.command()
def ablate(
    sources: Annotated[bool, Option("--sources", help="Each source (the default).")] = False,
    rules: Annotated[bool, Option("--rules", help="Each cleaning rule.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only say the cost.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Start without asking.")] = False,
    as_json: AsJson = False,
) -> None:
    """Retrain without each source or rule in turn, and rank what they are worth."""
    from wellread.pipeline.params import load_params
    from wellread.rounds.ablation import plan_ablation, ranking, run_pending
    from wellread.rounds.cost import seconds_per_seed
    from wellread.views.ablation import cost, print_ranking

    chosen: dict[Kind, bool] = {"source": sources or not rules, "rule": rules}
    plan = plan_ablation(load_params(), [kind for kind, wanted in chosen.items() if wanted])
    if pending := len(plan.pending()):
        typer.echo(cost(plan, pending, seconds_per_seed(plan.params)), err=as_json)
    if pending and not dry_run:
        if sys.stdin.isatty() and not yes:
            typer.confirm("Start?", default=True, abort=True, err=True)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that DVC is stopped too
        for number, variant in enumerate(run_pending(plan), 1):
            typer.echo(f"\n{number} of {pending}: without {variant.kind} {variant.name}", err=True)
    ranked = ranking(plan)
    if as_json:
        print_json([{**as_data(worth.variant), **_judged(worth, "variant")} for worth in ranked])
    else:
        print_ranking(plan, ranked)
    if not dry_run and (failed := ", ".join(variant.name for variant in plan.pending())):
        raise UserError(f"The runs without these failed, for the reasons above: {failed}.")


def _write_page(rows: "Sequence[Row]", *, public: bool) -> Path:
    """The two pages have different names, so that one is never published for the other."""
    from wellread.corpus.scrub.scrubber import Scrubber
    from wellread.disk import write_text
    from wellread.pipeline.layout import REPORT
    from wellread.pipeline.params import load_params
    from wellread.pipeline.revisions import Revision
    from wellread.rounds.samples import samples_of
    from wellread.views.report_rounds import render_rounds

    if public:
        page, name = render_rounds(rows), "rounds-public.html"
    else:
        scrubber, rounds = Scrubber(load_params().scrub), (row.summary for row in rows)
        samples = {r.name: samples_of(Revision(r.name, r.commit), scrubber) for r in rounds}
        page, name = render_rounds(rows, samples, scrubber.scrub), "rounds.html"
    write_text(REPORT.with_name(name), page)
    return REPORT.with_name(name)


def _compare_exams(a: "Round", b: "Round", *, asked: bool, as_json: bool) -> None:
    """Unless it was asked for, the exam's verdict must not pass for one on bits per byte."""
    from wellread.rounds.marks import compare_exams
    from wellread.rounds.verdicts import Estimate
    from wellread.views.exams import print_exam_comparison

    found = compare_exams(a, b)
    if not as_json:
        print_exam_comparison(found)
    elif asked:
        print_json(_judged(found))
    else:
        print_json(dict.fromkeys(Estimate._fields) | {"exam": _judged(found)})


def _round(name: str) -> "Round":
    from wellread.rounds.round import Round

    return Round(revision_named(name))


def _judged(record: Any, *dropped: str) -> dict[str, Any]:
    """A record with its verdict, difference and interval at the top, even when it has none."""
    from wellread.rounds.verdicts import Estimate

    rest = {key: value for key, value in as_data(record).items() if key not in dropped}
    return {**(rest.pop("estimate") or dict.fromkeys(Estimate._fields)), **rest}

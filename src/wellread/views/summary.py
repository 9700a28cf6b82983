"""The few lines that end a run."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rich.table import Table
from rich.text import Text

from wellread.pipeline import layout
from wellread.provenance.overview import Overview
from wellread.views.exams import exam_lines
from wellread.views.terminal import console, count, plain, size

MOST_LISTED = 4
SAMPLE_CHARACTERS = 300


def print_summary(run: Overview) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for label, text in _rows(run):
        table.add_row(label, Text(plain(text)))
    console.print("", table, "", sep="\n")


def _rows(run: Overview) -> Iterator[tuple[str, str]]:
    corpus, scores = run.corpus, run.scores
    files, sources = count(corpus["files"]["read"], "file"), count(len(corpus["sources"]), "source")
    yield "Read", f"{files} from {sources}, {size(corpus['ingest']['bytes'])} of text"
    reasons = Counter(skipped.reason for skipped in run.skipped).most_common(MOST_LISTED)
    if reasons:
        yield "Skipped", "\n".join(f"{count(n, 'file')}: {reason}" for reason, n in reasons)
    yield "Cleaned", _largest(corpus.get("bytes_removed_by_rule", {}))
    scrubbed = corpus.get("values_scrubbed", {})
    yield "Scrubbed", ", ".join(f"{kind} {n:,}" for kind, n in scrubbed.items()) or "nothing"
    yield "Withheld", _largest(corpus.get("bytes_withheld", {}), most=8)
    yield (
        "Trained",
        (
            f"{count(len(run.histories), 'seed')} of {scores['parameters']:,} weights on "
            f"{size(corpus['dedup']['bytes'])}: {run.training['passes']:.2g} passes, "
            f"{run.training['tokens_per_weight']:.2g} tokens per weight"
        ),
    )
    spread = "" if scores["bits_per_byte_sd"] is None else f" ± {scores['bits_per_byte_sd']:.3f}"
    others = ", ".join(f"{n} {b['bits_per_byte']:.3f}" for n, b in scores["baselines"].items())
    yield (
        "Score",
        (
            f"{scores['bits_per_byte']:.3f}{spread} bits per byte, "
            f"{scores['options_per_guess']:.1f} options per guess\nLower is better: {others}"
        ),
    )
    if "exam" in scores:
        yield "Exam", "\n".join(exam_lines(scores["exam"]))
    prompt, passages = run.samples[0]
    sample = " ".join((prompt + "".join(passage.text for passage in passages)).split())
    yield "Sample", f"{sample[:SAMPLE_CHARACTERS]}..."
    yield "Next", f"{run.advice}\nSee {layout.REPORT.as_posix()} and `wellread audit --files`."


def _largest(sizes: Mapping[str, int], most: int = MOST_LISTED) -> str:
    ranked = Counter(sizes).most_common()
    listed = ", ".join(f"{name} {size(bytes_)}" for name, bytes_ in ranked[:most])
    return (listed or "nothing") + (f" and {len(ranked) - most} more" if ranked[most:] else "")

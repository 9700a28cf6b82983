"""The data card: an audit in Markdown that is safe to hand on.

It has source names, rule names and numbers. It has no text, and no file name unless asked.
"""

from collections.abc import Iterator
from pathlib import Path

from wellread.errors import UserError
from wellread.model.stored import WEIGHTS
from wellread.pipeline import layout
from wellread.provenance.artifacts import LATER_SOURCES, ArtifactAudit, audit_artifact
from wellread.provenance.exports import CLAIM
from wellread.provenance.runs import Run
from wellread.views.markdown import literal, table
from wellread.views.terminal import inline

# These sections hold only numbers and choices. Others may hold a pattern, a prompt or a path.
PUBLIC_SECTIONS = ("dedup", "tokenizer", "model", "train")
REMOVALS = {
    "bytes_removed_by_rule": ("Cleaning rule", "Bytes removed"),
    "values_scrubbed": ("Personal data", "Values replaced"),
    "bytes_withheld": ("Kept out of training", "Bytes"),
}


def data_card(seed: int | None = None, *, names: bool = False) -> str:
    """The card of one of the workspace's models, by default the first seed's."""
    run = Run()
    if not run.seeds:
        raise UserError("There is no model yet. Run `dvc repro` first.")
    model = layout.of_seed(layout.MODELS, run.seeds[0] if seed is None else seed) / WEIGHTS
    return card(run, audit_artifact(run, model), names=names)


def card(run: Run, audit: ArtifactAudit, *, names: bool = False) -> str:
    parts = [*_opening(audit), "## Sources", _sources(audit)]
    if (out := run.output(Path(audit.made_from or audit.artifact))) and (made := run.as_made(out)):
        parts += [*_scores(made, audit), *_removals(made, audit)]
    parts += _settings(audit)
    if names:
        parts += ["## Files", _files(audit)]
    return "\n\n".join(parts) + "\n"


def _opening(audit: ArtifactAudit) -> Iterator[str]:
    yield "# Data card"
    claim = CLAIM.format(output=audit.made_from or audit.artifact, md5=audit.md5)
    yield f"Made with wellread. {claim}"
    if audit.stage.startswith("train"):
        yield "A model can recite what it has read. Share it as you would its sources."
    if audit.base_rounds:
        rounds = ", ".join(map(literal, audit.base_rounds))
        yield f"It was fine-tuned, and the sources include those of the earlier rounds: {rounds}."
    if audit.status == "modified":
        yield "**The file no longer matches that hash, so this card may not describe it.**"
    if LATER_SOURCES in audit.problems:
        yield f"**{LATER_SOURCES}**"


def _sources(audit: ArtifactAudit) -> str:
    rows = (
        (name, f"{each.files:,}" if each.files else "unknown", each.bytes, f"{each.share:.1%}")
        for name, each in audit.sources.items()
    )
    return table(("Source", "Files", "Bytes", "Share"), rows)


def _scores(run: Run, audit: ArtifactAudit) -> Iterator[str]:
    stage, _, seed = audit.stage.partition("@")
    if stage == "train" and run.is_whole("summary") and run.tracked(layout.EVAL_METRICS):
        scores = run.json(layout.EVAL_METRICS)
        rows = [(name, each["bits_per_byte"]) for name, each in scores["baselines"].items()]
        rows += [("this model", bits) for n, bits in scores["seeds"].items() if n == f"seed-{seed}"]
        yield "## Score"
        yield f"It has {scores['parameters']:,} weights. On the locked test, lower being better:"
        yield table(("Guesser", "Bits per byte"), ((name, f"{bits:.3f}") for name, bits in rows))


def _removals(run: Run, audit: ArtifactAudit) -> Iterator[str]:
    if "dedup" in {step.stage for step in (*audit.upstream, audit)}:
        counts = run.json(layout.CORPUS_METRICS)
        yield "## What was taken out"
        for key, headings in REMOVALS.items():
            if key in counts:
                yield table(headings, counts[key].items())


def _settings(audit: ArtifactAudit) -> Iterator[str]:
    params = {key: value for step in (*audit.upstream, audit) for key, value in step.params.items()}
    if rows := [(name, inline(params[name])) for name in PUBLIC_SECTIONS if params.get(name)]:
        yield "## Settings"
        yield table(("Section", "Values"), rows)


def _files(audit: ArtifactAudit) -> str:
    rows = (
        (name, file.path or "unknown", file.sha256 or "", file.bytes, f"{file.share:.2%}")
        for name, source in audit.sources.items()
        for file in source.contents
    )
    return table(("Source", "File", "SHA-256", "Bytes", "Share"), rows)

"""One round, as its dvc.lock and metrics record it."""

from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.pipeline.revisions import Missing, Revision
from wellread.provenance.runs import Run
from wellread.provenance.settings import as_run, edited_since_run
from wellread.rounds.exams import ExamScore, exam_score

# These come after the score.
LATER_STAGES = ("trace", "report")


class Summary(NamedTuple):
    name: str
    commit: str | None
    tokens: int
    steps: int
    passes: float
    seeds: int
    bits_per_byte: float
    bits_per_byte_sd: float | None
    options_per_guess: float | None
    test_hash: str
    tokenizer_hash: str | None
    exam: ExamScore | None = None


class Round:
    def __init__(self, revision: Revision) -> None:
        self.revision, self.name = revision, revision.name
        if "summary" not in revision.stages:
            raise Missing(
                f"'{self.name}' has no score, as the pipeline had not been run to its end. "
                "`wellread round NAME` runs it and records a round."
            )
        self.scores = revision.json(layout.EVAL_METRICS)

    @cached_property
    def params(self) -> dict[str, Any]:
        return as_run(self.revision)

    def section(self, name: str) -> dict[str, Any]:
        return self.params.get(name) or {}

    @property
    def rules(self) -> dict[str, Any]:
        return self.section("clean").get("rules") or {}

    @cached_property
    def corpus(self) -> dict[str, Any]:
        return dict(self.revision.json(layout.CORPUS_METRICS))

    @cached_property
    def exam(self) -> ExamScore | None:
        return exam_score(self.scores["exam"]) if "exam" in self.scores else None

    def summary(self) -> Summary:
        training = self.revision.json(layout.TRAIN_METRICS)
        return Summary(
            self.name,
            self.revision.commit,
            training["corpus_tokens"],
            training["steps"],
            training["passes"],
            len(self.scores["seeds"]),
            self.scores["bits_per_byte"],
            self.scores["bits_per_byte_sd"],
            self.scores["options_per_guess"],
            self.scores["test_hash"],
            self.hash_of(layout.TOKENIZER),
            self.exam,
        )

    def hash_of(self, path: Path) -> str | None:
        return output.md5 if (output := self.revision.output(path)) else None

    def same_test(self, other: "Round") -> bool:
        return bool(self.scores["test_hash"] == other.scores["test_hash"])

    def same_exam(self, other: "Round") -> bool | None:
        """None unless both sat one."""
        return self.exam.hash == other.exam.hash if self.exam and other.exam else None

    def edited_since_run(self) -> bool:
        return bool(edited_since_run(self.revision))

    def require_finished(self) -> None:
        """A run that failed or was stopped leaves an old score beside new params."""
        for stage, _ in Run.of(self.revision).remade_inputs("summary"):
            raise UserError(
                f"The run in '{self.name}' stopped before {stage}, so its score belongs to "
                "earlier settings. `wellread round NAME` finishes a run and records it."
            )

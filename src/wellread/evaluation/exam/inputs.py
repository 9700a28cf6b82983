"""What scan does for an exam: find its mistakes before any training, and notice edits."""

from collections.abc import Callable, Container
from pathlib import Path

from wellread.disk import file_hash, short_hash
from wellread.errors import UserError
from wellread.evaluation.exam.checker import load_checker
from wellread.evaluation.exam.params import ExamParams
from wellread.evaluation.exam.questions import read_questions

MOST_ATTEMPTS = 200_000  # for each seed. All are kept, for the report


def check_exam(params: ExamParams, source_hashes: Container[str | None]) -> None:
    """`source_hashes` are those of the files that the sources would read."""
    if not params.path:
        return
    if len(read_questions(params.path)) * params.attempts > MOST_ATTEMPTS:
        raise UserError(
            f"exam: the questions times exam.attempts come to over {MOST_ATTEMPTS:,}. "
            "Ask fewer questions, or allow fewer attempts."
        )
    load_checker(params)
    if file_hash(params.path) in source_hashes:
        raise UserError(
            f"exam.file: a source holds {params.path} or a copy of it, so the model would read "
            "the answers. Move it, or add it to that source's `exclude`."
        )


def exam_files_hash(params: ExamParams, hashed: Callable[[Path], str] = file_hash) -> str:
    return short_hash([hashed(file) for file in params.files if file.is_file()])


def require_unedited(params: ExamParams, scanned: str) -> None:
    """DVC would otherwise keep the new questions' marks under the old ones' hash."""
    if exam_files_hash(params) != scanned:
        raise UserError(
            "The exam file or its checker was edited during the run. Run `dvc repro` again: "
            "the models are kept."
        )

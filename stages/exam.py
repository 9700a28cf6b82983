"""Put the exam's questions, if there are any, to each seed's model."""

from wellread.evaluation.exam.inputs import require_unedited
from wellread.evaluation.exam.marking import Marked, write_attempts
from wellread.evaluation.exam.params import ExamParams
from wellread.evaluation.exam.scores import write_marks
from wellread.pipeline import layout
from wellread.pipeline.stage import run, snapshot


def main() -> None:
    given = snapshot("exam")
    params = ExamParams(**given["exam"])
    marked = _sit(params, given["seeds"]) if params.file else []
    require_unedited(params, given["exam_files"])
    write_attempts(layout.ATTEMPTS, marked)
    write_marks(layout.MARKS, marked)


def _sit(params: ExamParams, seeds: list[int]) -> list[Marked]:
    from wellread.evaluation.exam.sitting import sit_exam  # imports torch
    from wellread.model.stored import WEIGHTS
    from wellread.pipeline.base import lineage
    from wellread.pipeline.revisions import Revision
    from wellread.tokens.tokenizer import load_tokenizer

    models = {seed: layout.of_seed(layout.MODELS, seed) / WEIGHTS for seed in seeds}
    corpus = [s for round in lineage(Revision()) for s in round.files(layout.CORPUS).values()]
    return list(sit_exam(params, models, load_tokenizer(layout.TOKENIZER), corpus))


if __name__ == "__main__":
    run(main)

"""Average the seeds, and set the baselines beside them."""

from wellread.disk import write_json, write_text
from wellread.evaluation.exam.scores import exam_metrics
from wellread.evaluation.locked import read_test
from wellread.evaluation.results import read_result
from wellread.evaluation.summary import curves, eval_metrics, rounded, train_metrics
from wellread.pipeline import layout
from wellread.pipeline.stage import run, snapshot


def main() -> None:
    seeds = snapshot("summary")["seeds"]
    results = {seed: read_result(layout.of_seed(layout.EVAL, seed)) for seed in seeds}
    histories = [result.history for result in results.values()]
    test = read_test(layout.HOLDOUT, layout.TOKENS)
    exam = rounded(exam_metrics(layout.MARKS))
    write_json(layout.EVAL_METRICS, eval_metrics(results, test, layout.TOKENS) | exam)
    write_json(layout.TRAIN_METRICS, train_metrics(histories))
    write_text(layout.CURVES, curves(histories))


if __name__ == "__main__":
    run(main)

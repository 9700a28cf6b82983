"""Exam scores and verdicts in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from wellread.rounds.marks import ExamComparison
from wellread.rounds.round import Summary
from wellread.views.tables import print_table
from wellread.views.terminal import console, count, plain
from wellread.views.verdicts import edited_after_run, exam_score, value

PROBLEMS = {
    "unspellable": "had a prompt that the character tokenizer cannot spell",
    "no_stop": "never wrote exam.stop: check it, or raise exam.tokens",
    "past_context": "outgrew model.context, and so lost the start of their prompt",
}
WORTH_SAYING = 0.01


def exam_lines(exam: Mapping[str, Any]) -> Iterator[str]:
    """From `exam` in metrics/eval.json."""
    spread = "" if exam["accuracy_sd"] is None else f" ± {100 * exam['accuracy_sd']:.1f}"
    voted = f", by a vote of {exam['attempts']} attempts" if exam["attempts"] > 1 else ""
    yield f"{exam['accuracy']:.1%}{spread} right of {count(exam['questions'], 'question')}{voted}"
    if exam["seen"]:
        rest = exam["accuracy_unseen"]
        others = "" if rest is None else f"; of the others, {rest:.1%} are right"
        yield f"The training text has {exam['seen']:,} of the prompts{others}"
    for kind, share in exam["problems"].items():
        if share >= WORTH_SAYING:
            yield f"{share:.0%} of the attempts {PROBLEMS[kind]}"


def print_exam_comparison(found: ExamComparison) -> None:
    names, sentences = (found.before.name, found.after.name), list(exam_conclusion(found))
    if found.before.test_hash != found.after.test_hash:
        sentences.append("Their locked tests differ, so bits per byte cannot be compared.")
    sentences += edited_after_run(found.unrun)
    console.print(plain("\n".join(sentences)), end="\n\n", soft_wrap=True)
    print_table(("", *names), exam_rows(found.before, found.after), range(1, 3))
    if found.settings:
        console.print()
        rows = ((name, value(before), value(after)) for name, before, after in found.settings)
        print_table(("Setting", *names), rows)


def exam_conclusion(found: ExamComparison) -> Iterator[str]:
    a, b, estimate = found.before.name, found.after.name, found.estimate
    points = f"{100 * estimate.difference:+.1f} points"
    if not estimate.interval:
        yield f"In the exam, {b} differs from {a} by {points}. With one seed, that may be luck."
        return
    low, high = (100 * end for end in estimate.interval)
    how = estimate.verdict.replace("no_clear_difference", "not clearly better or worse")
    yield f"In the exam, {b} is {how} than {a}: {points} (95%: {low:+.1f} to {high:+.1f})."
    yield f"It does better on {count(found.gained, 'question')}, and worse on {found.lost:,}."
    if estimate.verdict == "no_clear_difference":
        by_seeds = (estimate.seed_margin or 0) > (estimate.test_margin or 0)
        yield f"More {'seeds' if by_seeds else 'questions'} would narrow that interval most."


def exam_rows(*rounds: Summary) -> Iterator[tuple[str, ...]]:
    exams = [each.exam for each in rounds if each.exam]
    yield "Exam", *map(exam_score, rounds)
    yield "Attempts", *(str(exam.attempts) for exam in exams)
    yield "Prompts in the training text", *(f"{e.seen:,} of {e.questions:,}" for e in exams)

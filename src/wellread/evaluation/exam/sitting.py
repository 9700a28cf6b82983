"""Each seed's model sits the exam."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from wellread.evaluation.exam.checker import Checker, load_checker
from wellread.evaluation.exam.marking import Attempt, Marked, Problem, mark, pick_answer
from wellread.evaluation.exam.params import ExamParams
from wellread.evaluation.exam.questions import Question, read_questions
from wellread.evaluation.exam.seen import seen_prompts
from wellread.model.dials import Dials
from wellread.model.generation import continuations
from wellread.model.gpt import GPT
from wellread.model.stops import split_at_stop
from wellread.model.weights import load_model
from wellread.tokens.bpe import Bpe
from wellread.tokens.tokenizer import Tokenizer, can_spell

# Each seed has draws of its own, so that the spread between seeds includes the luck of the draw.
DRAWS_PER_SEED = 2**30

Written = tuple[str, Problem | None]


def sit_exam(
    params: ExamParams, models: Mapping[int, Path], tokenizer: Tokenizer, corpus: Iterable[Path]
) -> Iterator[Marked]:
    """`models` are each seed's weights, and `corpus` is every shard that they were trained on."""
    assert params.path
    questions, accepts = read_questions(params.path), load_checker(params)
    prompts = [question.prompt for question in questions]
    seen = seen_prompts(prompts, corpus)
    for seed, weights in models.items():
        # One attempt at every question comes first, so more attempts leave the earlier as they are.
        written = _write(load_model(weights), tokenizer, prompts * params.attempts, params, seed)
        for number, question in enumerate(questions):
            own = written[number :: len(questions)]
            attempts = [_attempt(question, each, params, accepts) for each in own]
            yield mark(seed, question, question.prompt in seen, attempts)


def _write(
    model: GPT, tokenizer: Tokenizer, prompts: Sequence[str], params: ExamParams, seed: int
) -> list[Written]:
    # BPE joins a space to the word after it, so a model has hardly met one that stands alone.
    prompts = [prompt.rstrip(" ") for prompt in prompts] if isinstance(tokenizer, Bpe) else prompts
    spelled = {prompt for prompt in set(prompts) if can_spell(tokenizer, prompt)}
    dials = Dials(
        tokens=params.tokens, temperature=params.chosen_temperature, seed=seed * DRAWS_PER_SEED
    )
    asked = [prompt for prompt in prompts if prompt in spelled]
    texts = iter(continuations(model, tokenizer, asked, dials, params.stop))

    def written(prompt: str) -> Written:
        if prompt not in spelled:
            return "", "unspellable"
        text, stop = split_at_stop(next(texts), params.stop)
        if params.stop and not stop:
            return text, "no_stop"
        fits = len(tokenizer.encode(prompt + text)) <= model.params.context
        return text, None if fits else "past_context"

    return list(map(written, prompts))


def _attempt(question: Question, written: Written, params: ExamParams, accepts: Checker) -> Attempt:
    text, problem = written
    answer = pick_answer(text, params.pattern)
    return Attempt(
        text=text,
        answer=answer,
        accepted=answer is not None and accepts(question.prompt, text),
        correct=answer in question.answers,
        problem=problem,
    )

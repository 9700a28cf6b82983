"""The problems, and three ways to write them down."""

import random
import re
from itertools import combinations_with_replacement

Problem = tuple[int, ...]  # the addends

NUMBERS = range(100, 1000)
END = "\n\n"  # of a problem
PAIR = re.compile(r"\b(\d+)\+(?=(\d+))")


def deal(*counts: int) -> list[list[Problem]]:
    """Hands of pairs. No pair is dealt twice, in either order."""
    draw = random.Random(0)
    pairs = iter(draw.sample(list(combinations_with_replacement(NUMBERS, 2)), sum(counts)))
    return [[tuple(draw.sample(next(pairs), 2)) for _ in range(count)] for count in counts]


def pairs_in(text: str) -> set[Problem]:
    """Every two numbers with a plus between them, both ways round."""
    found = {(int(a), int(b)) for a, b in PAIR.findall(text)}
    return found | {(b, a) for a, b in found}


def prompt(problem: Problem) -> str:
    return "[{}+{}]".format(*problem)


def answer_only(problem: Problem) -> str:
    """[347+285] 632"""
    return f"{prompt(problem)} {sum(problem)}"


def worked(problem: Problem) -> str:
    """[347+285] 7+5+0=12 4+8+1=13 3+2+1=6 so 632"""
    steps, carry = [], 0
    for place in (1, 10, 100):
        a, b = (addend // place % 10 for addend in problem)
        steps.append(f"{a}+{b}+{carry}={a + b + carry}")
        carry = (a + b + carry) // 10
    return f"{prompt(problem)} {' '.join(steps)} so {sum(problem)}"


def with_calculator(problem: Problem) -> str:
    """A turn of the tool loop, the tool's result, and the answer, each on a line."""
    a, b = problem
    return f"{prompt(problem)}\ncalc {a}+{b}\n={a + b}\nanswer {a + b}"

"""Exact arithmetic on + - * / and brackets. The text is parsed, and never run as code."""

import re
from collections import deque
from fractions import Fraction

# With no powers, this bounds the time, the size of the result and the depth of the brackets.
MOST_CHARACTERS = 200
NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
TOKEN = re.compile(rf"{NUMBER.pattern}|\S")


def calculate(expression: str) -> str:
    """A whole number or a fraction. A `ValueError` says what is wrong with the expression."""
    if len(expression) > MOST_CHARACTERS:
        raise ValueError(f"more than {MOST_CHARACTERS} characters")
    tokens = deque([*TOKEN.findall(expression), ""])
    try:
        value = _sum(tokens)
    except ZeroDivisionError:
        raise ValueError("division by zero") from None
    _expect(tokens, "")
    return str(value)


def _sum(tokens: deque[str]) -> Fraction:
    value = _product(tokens)
    while tokens[0] in ("+", "-"):
        value += _product(tokens) if tokens.popleft() == "+" else -_product(tokens)
    return value


def _product(tokens: deque[str]) -> Fraction:
    value = _factor(tokens)
    while tokens[0] in ("*", "/"):
        value *= _factor(tokens) if tokens.popleft() == "*" else 1 / _factor(tokens)
    return value


def _factor(tokens: deque[str]) -> Fraction:
    token = tokens.popleft()
    if token == "-":
        return -_factor(tokens)
    if token == "(":
        value = _sum(tokens)
        _expect(tokens, ")")
        return value
    if not NUMBER.fullmatch(token):
        raise ValueError(f"expected a number, found {_named(token)}")
    return Fraction(token)


def _expect(tokens: deque[str], wanted: str) -> None:
    if (token := tokens.popleft()) != wanted:
        raise ValueError(f"expected {_named(wanted)}, found {_named(token)}")


def _named(token: str) -> str:
    return repr(token) if token else "the end"

"""The user's own names and terms, matched as whole words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import regex

from wellread.corpus.scrub.characters import UNSPACED, plainly
from wellread.corpus.scrub.clues import Clue
from wellread.corpus.scrub.placeholders import PLACEHOLDERS
from wellread.corpus.scrub.spans import Edited, Span, paragraphs
from wellread.errors import UserError
from wellread.readers.record import Unreadable
from wellread.readers.unpack import read_text

# Spaces, hyphens, dots and underscores only separate, so "Ann Lee" is found in ann_lee.pdf.
# A placeholder is one token that no term has; "n't" keeps Don out of "don't".
_TOKEN = regex.compile(
    "|".join(PLACEHOLDERS.values())
    + rf"|(?=[{UNSPACED}])\X|[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+(?:(?<=[nN])['`][tT]\b)?"
    + r"|\d+|[^\s._-]",
    regex.V1,
)
_CHUNK = re.compile(r"\S+")
_HYPHENATION = re.compile(r"-[ \t]*(?:\r?\n){1,2}[ \t]*")


def read_terms(path: Path) -> list[str]:
    try:
        return read_text(path).splitlines()
    except (Unreadable, OSError) as error:
        raise UserError(f"scrub.terms: cannot read {path}: {error}") from None


class Terms:
    """A list of any length, searched at a cost that depends only on the text."""

    def __init__(self, terms: Iterable[str]) -> None:
        keys = (_keys(plainly(term).text) for term in terms)
        self._terms = {key for key in keys if any(map(str.isalnum, "".join(key)))}
        self._terms -= {key for key in self._terms if set(key) & set(PLACEHOLDERS.values())}
        self._openings = {key[:size] for key in self._terms for size in range(1, len(key) + 1)}
        # A term's longest word is likely to be its rarest.
        self._telling = {max(key, key=len) for key in self._terms}
        self._is_telling = lru_cache(2**16)(self._has_telling_word)

    def clues(self, text: str) -> Iterator[Clue]:
        """The words that may be part of a term."""
        for start, paragraph in paragraphs(text):
            if telling := set(filter(self._is_telling, paragraph.split())):
                chunks = (chunk for chunk in _CHUNK.finditer(paragraph) if chunk[0] in telling)
                yield from ((start + chunk.start(), start + chunk.end()) for chunk in chunks)

    def find(self, text: str) -> Iterator[Span]:
        yield from self._matches(text)
        # A hyphen at the end of a line may or may not belong to the word.
        if breaks := [(*match.span(), "") for match in _HYPHENATION.finditer(text)]:
            joined = Edited(text, breaks)
            yield from map(joined.origin, self._matches(joined.text))

    def _has_telling_word(self, chunk: str) -> bool:
        plain = plainly(chunk).text
        return plain.endswith("-") or not self._telling.isdisjoint(_keys(plain))

    def _matches(self, text: str) -> Iterator[Span]:
        tokens = list(_TOKEN.finditer(text))
        keys = tuple(_folded(token[0]) for token in tokens)
        for first in range(len(keys)):
            last = first
            while last < len(keys) and (key := keys[first : last + 1]) in self._openings:
                found = text[tokens[first].start() : tokens[last].end()]
                if key in self._terms and not _is_page_number(found):
                    yield Span(tokens[first].start(), tokens[last].end(), "name")
                last += 1


def _is_page_number(found: str) -> bool:
    """A participant called P12 is not "p. 12"."""
    return found[1:3] == ". " and found[3:].isdigit()


def _keys(text: str) -> tuple[str, ...]:
    return tuple(map(_folded, _TOKEN.findall(text)))


@lru_cache(2**16)
def _folded(token: str) -> str:
    if token in PLACEHOLDERS.values():
        return token
    folded = unicodedata.normalize("NFKD", token).casefold().replace("`", "'")
    return folded.replace("ı", "i").replace("i\u0307", "i")  # Turkish pairs I with ı, İ with i.

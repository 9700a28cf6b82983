"""The user's own names and terms, matched as whole words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, compress, count, pairwise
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
_HYPHENATION = re.compile(r"-(?:[ \t]*(?:\r?\n){1,2}[ \t]*|(?<=[^\W\d]-) ?(?=[^\W\dA-Z]))")
_BROKEN = "-"  # The key of a word that ends with a hyphen. No token is a hyphen.
# A list that is typed on one line, or saved from a spreadsheet, must not pass as one long term.
_BETWEEN_TERMS = re.compile(r"[,;\t，、]|^\s*\d+[.)]\s")
_LIST_MARKS = ' "“”*•'
_ACCENT = re.compile(r"[\u0300-\u036f]")
_PLACEHOLDERS = frozenset(PLACEHOLDERS.values())

Keys = tuple[str, ...]


class Terms:
    """A list of any length, searched at a cost that depends only on the text."""

    def __init__(self, terms: Iterable[str]) -> None:
        listed = (_keys(plainly(term).text) for term in terms)
        self._terms = {
            keys
            for keys in listed
            if any(map(str.isalnum, "".join(keys))) and _PLACEHOLDERS.isdisjoint(keys)
        }
        self._openings = {keys[:size] for keys in self._terms for size in range(1, len(keys) + 1)}
        self._first_words = {keys[0] for keys in self._terms}
        self._lone_words = {keys[0] for keys in self._terms if len(keys) == 1} | {_BROKEN}

    def clues(self, text: str) -> Iterator[Clue]:
        """The paragraphs with a whole term of one word, or the first two words of a longer one."""
        keys: list[str] = []
        for start, paragraph in paragraphs(text):
            keys = keys[-1:]  # A term may have begun in the paragraph before.
            keys += _paragraph_keys(paragraph)
            if (joined := _HYPHENATION.sub("", paragraph)) != paragraph:
                keys += _paragraph_keys(joined)
            if not (
                self._lone_words.isdisjoint(keys) and self._openings.isdisjoint(pairwise(keys))
            ):
                yield start, start + len(paragraph)

    def find(self, text: str) -> Iterator[Span]:
        yield from self._matches(text)
        # A hyphen may or may not belong to the word, even if its line has since been unwrapped.
        if breaks := [(*match.span(), "") for match in _HYPHENATION.finditer(text)]:
            joined = Edited(text, breaks)
            yield from map(joined.origin, self._matches(joined.text))

    def _matches(self, text: str) -> Iterator[Span]:
        tokens = list(_TOKEN.finditer(text))
        keys = tuple([_folded(token[0]) for token in tokens])
        for first in compress(count(), map(self._first_words.__contains__, keys)):
            last = first
            while last < len(keys) and keys[first : last + 1] in self._openings:
                start, end = tokens[first].start(), tokens[last].end()
                if keys[first : last + 1] in self._terms and not _is_page_number(text[start:end]):
                    yield Span(start, end, "name")
                last += 1


def load_terms(path: Path) -> Terms:
    try:
        text = read_text(path)
    except (Unreadable, OSError) as error:
        raise UserError(f"scrub.terms: cannot read {path}: {error}") from None
    if text.startswith(("{\\rtf", "PK\x03\x04")):
        raise UserError(f"scrub.terms: {path} is not plain text; save it as UTF-8 in a .txt file")
    return _terms_in(text)


@lru_cache(1)  # Every shard asks for the same list.
def _terms_in(text: str) -> Terms:
    entries = chain.from_iterable(map(_BETWEEN_TERMS.split, text.splitlines()))
    return Terms(entry.strip(_LIST_MARKS) for entry in entries)


def _is_page_number(found: str) -> bool:
    """A participant called P12 is not "p. 12"."""
    return found[1:3] == ". " and found[3:].isdigit()


def _paragraph_keys(paragraph: str) -> Iterable[str]:
    words = paragraph.split()
    # Without spaces, "words" are long and never come again: remembering them only fills memory.
    keys_of = _word_keys if len(paragraph) < 20 * len(words) else _word_keys.__wrapped__
    return chain.from_iterable(map(keys_of, words))


@lru_cache(2**17)
def _word_keys(word: str) -> Keys:
    plain = word if word.isascii() else plainly(word + "\n").text[:-1]
    if plain.isascii() and plain.isalpha():
        return (plain.lower(),)
    return (*_keys(plain), _BROKEN) if plain[-2:-1].isalpha() and plain[-1] == "-" else _keys(plain)


def _keys(text: str) -> Keys:
    return tuple(map(_folded, _TOKEN.findall(text)))


@lru_cache(2**16)
def _folded(token: str) -> str:
    if token in _PLACEHOLDERS:
        return token
    folded = _ACCENT.sub("", unicodedata.normalize("NFKD", token).casefold())
    return folded.replace("`", "'").replace("ı", "i")  # Turkish pairs I with ı.

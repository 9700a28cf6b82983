"""Undo what the ends of lines did to words, with the document itself as the dictionary."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import filterfalse, pairwise

from wellread.document import Kind
from wellread.readers.words import UNSPACED, word_set

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"[^\W\d_]+$")
_TAIL = re.compile(r"[^\W\d_]+")
_NO_SPACES = re.compile(f"[{UNSPACED}]")
_HYPHENS = "-\u2010\u00ad"
_ADDRESS = re.compile(r"(?i)https?:|ftp:|www\.|doi:|\b10\.\d{4,9}/|^10\.$|\w@|doi\.org")
_ADDRESS_LIKE = re.compile(r"[/_=#%?&@]\w|\w\.\w|^[\w.-]*\d[\w.-]*[.,;)]*$|\w-\w+-\w|/$")
_DOMAIN = re.compile(r"(?:com|org|net|edu|gov|io|ac|co|uk|de|fr|ca|au|html?|pdf|php|aspx?)\b")
_AT_DOMAIN = re.compile(r"@[\w-]+\.\w")
_NEW_ADDRESS = re.compile(r"(?i)[(\[<]|https?:|doi:|\d{1,4}[.)]$")


# These settle only the English words that the document itself does not.
_ENDINGS = word_set("able age ages ally ant ate ing ings less ment ness ship some tion ward wise")
_PREFIXES = word_set("com con dis for inter mis out over per pre pro sub the under with")
_LINKS = word_set("and of the to")  # over-the-counter
_ALWAYS_HEADS = word_set("self well cross half non one two three five twenty thirty single double")
_OFTEN_HEADS = word_set("best fast first full large long low short small third")  # not low-ered
_OFTEN_TAILS = word_set(
    "associated based binding containing controlled dependent derived driven free friendly induced"
    " known level like made making mediated old oriented related scale shaped specific term"
)
_NOTE_NUMBER = re.compile(r"^\d{1,3}(?=[A-Z]|http|www)")
_SYMBOL_BULLET = re.compile("^[\uf020-\uf0ff] ")
_WINDOWS_QUOTE = re.compile("[\x91-\x97]")  # from fonts that map their codes as if Latin-1
_AMISS = re.compile("[\x91-\x97\ud800-\udfff]")


class Vocabulary:
    """The words of one document, and its habits of hyphenation."""

    def __init__(self, texts: Iterable[str]) -> None:
        tokens, broken = _tokens(texts)
        folded = _fold(" ".join(tokens)).replace(",", " ").replace(".", " ").split()
        self.words = set(filter(str.isalpha, folded))
        self.words.update(_WORD.findall(" ".join(filterfalse(str.isalpha, folded))))
        compounds = [word.split("-") for word in self.words if "-" in word]
        self.pairs = {pair for parts in compounds for pair in pairwise(parts)}
        self.heads = Counter(head for head, _ in self.pairs)
        self.tails = Counter(tail for _, tail in self.pairs)
        self.words.update(part for parts in compounds for part in parts)
        self.ordered = sorted(self.words)
        halves = [pair for head, tail in broken if (pair := _halves(head, tail))]
        whole = sum(head + tail in self.words for head, tail in halves)
        real = sum(pair in self.pairs for pair in halves)
        # Word processors and browsers break a line only at a hyphen that was already there.
        self.hyphenates = whole > max(0.1 * len(halves), real / 2) or (
            real < 2 and len(self.words) < 400
        )

    def keeps_hyphen(self, head: str, tail: str) -> bool:
        if (head, tail) in self.pairs:
            return True
        if head + tail in self.words or self._begins_word(head + tail[: max(4, len(tail) - 3)]):
            return False
        if not self.hyphenates or len(head) == 1:
            return True
        if head[-1] == tail[0] and tail[0] in "aiu":
            return True  # intra-abdominal, anti-inflammatory
        if tail in _ENDINGS or head in _PREFIXES or len(tail) < 3:
            return False
        if head in _ALWAYS_HEADS or (head in _OFTEN_HEADS and len(tail) > 5):
            return True
        if tail in _OFTEN_TAILS and len(head) > 3:
            return True
        if self.heads[head] and (tail in self.words or self.heads[head] > 1) and len(head) > 2:
            return True
        both = head in self.words and tail in self.words and len(head + tail) > 7
        return (len(head) > 2 and both) or (len(head) > 3 and self.tails[tail] > 1)

    def _begins_word(self, stem: str) -> bool:
        at = bisect_left(self.ordered, stem)
        return at < len(self.ordered) and self.ordered[at].startswith(stem)


def _tokens(texts: Iterable[str]) -> tuple[set[str], list[tuple[str, str]]]:
    """What stands between spaces; and apart, as no evidence of anything, the broken words."""
    tokens: set[str] = set()
    broken: list[tuple[str, str]] = []
    for text in texts:
        if "-\n" not in text:
            tokens.update(text.split())
            continue
        before, *rest = (part.split() or [""] for part in text.split("-\n"))
        for after in rest:
            broken.append((before.pop() if before else "", after.pop(0)))
            tokens.update(before)
            before = after
        tokens.update(before)
    return tokens, broken


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _halves(before: str, after: str) -> tuple[str, str] | None:
    head, tail = _HEAD.search(before[-40:]), _TAIL.match(after)
    return (_fold(head[0]), _fold(tail[0])) if head and tail else None


def unwrap(text: str, vocabulary: Vocabulary) -> str:
    """The lines of a paragraph as one line."""
    first, *rest = text.replace("\t", " ").split("\n")
    if not rest:
        return first
    parts, word = [first], first.rpartition(" ")[2]
    for line in rest:
        joint = _joint(word, line.partition(" ")[0], vocabulary)
        if joint is None:
            parts[-1], word = parts[-1][:-1], word[:-1]
        parts += [joint or "", line]
        _, space, last = line.rpartition(" ")
        word = last if space or joint else word[-200:] + last
    return "".join(parts)


def _joint(before: str, after: str, vocabulary: Vocabulary) -> str | None:
    """What goes between the words on either side of a line break; None takes the hyphen away."""
    end = before[-1:]
    if before.isalpha() and before.isascii() and after.isascii() and after[0] != "@":
        return " "  # by far the commonest case
    if _ADDRESS.search(before) or ("@" in after and (end in "._-" or _AT_DOMAIN.match(after))):
        return "" if _address_goes_on(before, after) else " "
    if end in _HYPHENS and len(before) > 1:
        return _hyphen_joint(before, after, vocabulary)
    if (end in "–—/" and len(before) > 1) or (after[0] == "—" and len(after) > 1):
        return ""
    return "" if _NO_SPACES.match(end) or _NO_SPACES.match(after) else " "


def _hyphen_joint(before: str, after: str, vocabulary: Vocabulary) -> str | None:
    if before[-1] == "\u00ad":
        return None
    if not (halves := _halves(before[:-1], after)):
        return ""
    if after in ("and", "or", "to", "und", "oder") and "".join(halves) not in vocabulary.words:
        return "" if halves in vocabulary.pairs or "-" in before[:-1] else " "  # pre- and post-war
    chained = "-" in before[:-1] and "".join(halves) not in vocabulary.words
    if after[0].isupper() != before[-2].isupper() or (chained and halves[0] in _LINKS):
        return ""
    return "" if vocabulary.keeps_hyphen(*halves) else None


def _address_goes_on(before: str, after: str) -> bool:
    """Is `after` the rest of a URL, DOI or email address, and not the sentence's next word?"""
    if _NEW_ADDRESS.match(after) and not (after[0].isdigit() and before[-1] in "./-"):
        return False
    if before.endswith(("-", "_", "=", "@", "://", ":", ":/", "www.", "doi.org/", "?", "&", "#")):
        return True
    if before[-1] in ",;)]>":
        return before[-1] == ")" and after[0].isdigit()
    if "@" in after or (after[0] in "/._-?#&=%~" and len(after) > 1):
        return "@" not in before or "@" not in after
    if before[-1] == ".":
        return not after[0].isupper() or (len(after) > 5 and bool(_ADDRESS_LIKE.search(after)))
    if before[-1] == "/" and after.endswith((".", ")", ").")):
        return True
    return bool(_ADDRESS_LIKE.search(after) or (_DOMAIN.match(after) and before[-1] == "/"))


def mend_marker(text: str, kind: Kind) -> str:
    """Part a footnote's number from its first word, and name the bullets of symbol fonts."""
    if kind == "footnote":
        return _NOTE_NUMBER.sub(r"\g<0> ", text)
    return _SYMBOL_BULLET.sub("• ", text)


def mend_characters(text: str) -> str:
    """Name Windows' quotes, and join the halves of characters that pdfium gives as two."""
    if text.isascii() or not _AMISS.search(text):
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _WINDOWS_QUOTE.sub(_from_windows, text)


def _from_windows(match: re.Match[str]) -> str:
    return match[0].encode("latin-1").decode("cp1252")

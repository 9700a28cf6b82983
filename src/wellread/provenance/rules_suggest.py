"""Text that still repeats after the rules have run, each piece with a rule that removes it."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from wellread.corpus.clean.params import BUILT_INS, CleanParams
from wellread.corpus.clean.stage import cleaner_for
from wellread.corpus.scrub.placeholders import PLACEHOLDERS
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.shards import read_shard, shards_in
from wellread.document import Document
from wellread.provenance.files import file_names
from wellread.provenance.rules_examples import Passage
from wellread.provenance.rules_try import ingested_folder

MOST_SHARDS = 6  # of each source: junk that matters shows in a sample
FEWEST_VOTES = 2.5
LONGEST_PIECE = 400
SHORTEST_SENTENCE = 30

HEADING_WEIGHT = 0.1  # a heading that recurs is more often a convention than junk

SENTENCE_BREAK = re.compile(r"((?:[!?]|(?<!\b\w)\.) (?![a-z\d])|[。！？])")
TAG = re.compile(r"\[[^\[\]\n]{1,40}\]|\{[^{}\n]{1,40}\}|<[^<>\n]{1,40}>")
MEASUREMENT_OR_CITATION = re.compile(r"\d\.\d|\D, \d{4}")
NUMBER = re.compile(r"\d+")
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
MONTH = re.compile(rf"(?<=0 )(?:{MONTHS})\b|\b(?:{MONTHS})(?= 0)")
ANY_MONTH = "\x00"
HIDDEN = re.compile("|".join(PLACEHOLDERS.values()))


class Suggestion(NamedTuple):
    name: str
    pattern: str
    rule: str  # the line to paste under clean.rules
    times: int
    documents: int
    bytes: int
    example: str
    source: str
    path: str
    location: str


class _Piece(NamedTuple):
    """A line, a sentence or a bracketed tag."""

    text: str
    number: int  # of its block
    whole_line: bool
    heading: bool


@dataclass
class _Candidate:
    """Pieces that differ only in their numbers and dates."""

    original: Document
    block_text: str
    first: _Piece
    times: int = 0
    size: int = 0
    votes: float = 0
    whole_line: bool = True
    documents: set[str] = field(default_factory=set)

    @property
    def score(self) -> float:
        return self.size * self.votes / self.times * (HEADING_WEIGHT if self.first.heading else 1)

    @property
    def could_be_junk(self) -> bool:
        """A sentence that one author repeats within one text's paragraphs is a refrain."""
        stands_apart = self.whole_line or TAG.fullmatch(self.first.text)
        return self.votes >= FEWEST_VOTES and bool(stands_apart or len(self.documents) > 1)


def suggest_rules(
    sources: Iterable[str], params: CleanParams, scrubber: Scrubber, count: int
) -> list[Suggestion]:
    """Up to `count` suggestions, led by the one that removes the most."""
    pairs = [pair for source in sources for pair in _cleaned(source, params)]
    ranked = sorted(_candidates(pairs), key=lambda each: -each.score)
    taken = {*BUILT_INS, *params.rules}
    chosen: list[tuple[_Candidate, Suggestion]] = []
    for candidate in ranked:
        if len(chosen) == count:
            break
        covered = any(_covers(other, candidate) for other, _ in chosen)
        if not covered and (suggestion := _suggestion(candidate, scrubber, taken)):
            chosen.append((candidate, suggestion))
            taken.add(suggestion.name)
    return [suggestion for _, suggestion in chosen]


def _cleaned(source: str, params: CleanParams) -> Iterator[tuple[Document, Document]]:
    """Documents as ingested, and as the rules now in params.yaml leave them."""
    folder = ingested_folder(source)
    clean, shards = cleaner_for(folder, params.for_source(source)), shards_in(folder)
    for shard in shards[:: math.ceil(len(shards) / MOST_SHARDS)]:
        documents = read_shard(shard)
        yield from zip(documents, (outcome.document for outcome in clean(documents)), strict=True)


def _candidates(pairs: list[tuple[Document, Document]]) -> Iterator[_Candidate]:
    pieces = [_by_shape(cleaned) for _, cleaned in pairs]
    copies = Counter(shape for shapes in pieces for shape in shapes)
    found: dict[str, _Candidate] = {}
    for (original, cleaned), shapes in zip(pairs, pieces, strict=True):
        texts = {block.number: block.text for block in cleaned.blocks}
        whole = sum(map(len, shapes))
        own = sum(len(shape) / copies[shape] for shape in shapes)
        for shape, alike in shapes.items():
            if len(shape) <= LONGEST_PIECE and (copies[shape] > 1 or len(alike) > 1):
                first = _Candidate(original, texts[alike[0].number], alike[0])
                # Drafts repeat one another, so they share a vote, as for `repeated-lines`.
                weight = (own - len(shape) / copies[shape] + 1) / (whole - len(shape) + 1)
                _count(found.setdefault(shape, first), alike, original.id, weight)
    return (candidate for candidate in found.values() if candidate.could_be_junk)


def _count(candidate: _Candidate, pieces: list[_Piece], id: str, weight: float) -> None:
    candidate.times += len(pieces)
    candidate.size += sum(len(piece.text.encode()) for piece in pieces)
    candidate.votes += weight * len(pieces)
    candidate.whole_line &= all(piece.whole_line for piece in pieces)
    candidate.documents.add(id)


def _by_shape(document: Document) -> dict[str, list[_Piece]]:
    shapes = defaultdict(list)
    for block in document.blocks:
        if block.kind not in ("code", "table"):
            for line in block.text.split("\n"):
                for text in _pieces(line.strip()):
                    piece = _Piece(text, block.number, text == line, block.kind == "heading")
                    shapes[_shape(text)].append(piece)
    return shapes


def _pieces(line: str) -> Iterator[str]:
    tags = TAG.findall(line)
    yield from (tag for tag in tags if not MEASUREMENT_OR_CITATION.search(tag))
    *parts, last = SENTENCE_BREAK.split(line)
    if tags != [line] and (len(line) <= LONGEST_PIECE or not parts):
        yield line
    if parts:
        sentences = [*map(str.__add__, parts[::2], parts[1::2]), last]
        yield from (each.strip() for each in sentences if len(each) >= SHORTEST_SENTENCE)


def _shape(text: str) -> str:
    shape, numbers = NUMBER.subn("0", text)
    return MONTH.sub(ANY_MONTH, shape) if numbers else shape


def _covers(chosen: _Candidate, other: _Candidate) -> bool:
    """Whether the other is a part of the chosen one, and seldom seen without it."""
    inside = _shape(other.first.text) in _shape(chosen.first.text)
    return inside and other.times <= 1.2 * chosen.times


def _suggestion(candidate: _Candidate, scrubber: Scrubber, taken: set[str]) -> Suggestion | None:
    original, piece = candidate.original, candidate.first
    at = next(at for at, block in enumerate(original.blocks) if block.number == piece.number)
    passage = Passage.around(original, at)
    example = _safe_form(piece.text, passage.scrubbed(candidate.block_text, scrubber), scrubber)
    if example is None or not is_worth_a_rule(example):
        return None
    name, pattern = rule_name(example, taken), rule_pattern(example, candidate.whole_line)
    return Suggestion(
        name,
        pattern,
        rule_line(name, pattern),
        candidate.times,
        len(candidate.documents),
        candidate.size,
        example,
        original.source,
        scrubber.scrub(file_names(original.source).get(original.id, "")),
        scrubber.scrub(passage.location),
    )


def _safe_form(text: str, scrubbed_block: str, scrubber: Scrubber) -> str | None:
    """None if the block hides something in the piece that the piece alone does not give away."""
    scrubbed = scrubber.scrub(text)
    return scrubbed if scrubbed in scrubbed_block else None


def is_worth_a_rule(example: str) -> bool:
    """Not a one-word heading, a speaker's name, or a line with nothing but personal data."""
    rest = HIDDEN.sub("", example)
    if rest != example:
        return sum(map(str.isalpha, rest)) >= 8
    words = example.rstrip(":.")
    return bool(words) and not (words.isalpha() and len(words.encode()) < 18)


def rule_line(name: str, pattern: str) -> str:
    quoted = pattern.replace("'", "''")
    return f"{name}: {{pattern: '{quoted}', action: remove}}"


def rule_pattern(example: str, whole_line: bool) -> str:
    parts = [_literal(_shape(part)) for part in HIDDEN.split(example)]
    if whole_line:
        return f"^{'.+'.join(parts)}$"
    return ".{1,80}?".join(parts) + (r"(?!\S)" if len(parts) > 1 else "")


def _literal(shape: str) -> str:
    escaped = re.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", shape).replace("0", r"\d+")
    escaped = escaped.replace(ANY_MONTH, r"\p{L}+")
    return "".join(c if c.isprintable() else rf"\U{ord(c):08x}" for c in escaped)


def rule_name(example: str, taken: set[str]) -> str:
    stem = "-".join(re.findall(r"[a-z]{4,}", HIDDEN.sub("", example).lower())[:3])
    if len(stem) < 6:  # YAML would read a name such as `no` or `null` as a value
        stem = f"junk-{stem or ('numbers' if NUMBER.search(example) else 'marks')}"
    names = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)

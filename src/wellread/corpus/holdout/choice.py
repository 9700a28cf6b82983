"""Which text to lock. The choice depends on the text and the settings alone."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.holdout.params import HoldoutParams
from wellread.corpus.holdout.pieces import SPLITS, Piece, cut_out
from wellread.corpus.shards import find_documents, read_documents, read_sizes, shards_in
from wellread.corpus.shingles import shingles
from wellread.document import SEPARATOR, Document
from wellread.errors import UserError

FEW_DOCUMENTS = 10
LONG_DOCUMENT_BYTES = 20_000
SECTIONS_PER_SPLIT = 16
SHORTEST_SECTION_BYTES = 500
SHORTEST_TAIL_CHARACTERS = 100

# A piece with more than the first share of its shingles already locked would count text twice.
# The second is for documents that all fill in one form.
MOST_SHARED = (0.1, 0.8)
# Candidates are read for this many times the text that is needed, as some will be refused.
SPARE = 4

Choice = dict[str, list[Piece]]


class Candidate(NamedTuple):
    piece: Piece
    size: int


def choose(folders: Sequence[Path], params: HoldoutParams) -> Choice:
    """Pieces for each split, from the scrubbed shards of the sources to hold out from."""
    if params.split == "tail":
        return dict.fromkeys(SPLITS, _tails(read_documents(*folders), params.fraction))
    wholes = {folder: _whole_documents(folder) for folder in folders}
    total = sum(each.size for candidates in wholes.values() for each in candidates)
    if not total:
        raise UserError("The corpus is empty. `wellread audit --files` says why, for each file.")
    budget = min(params.max_bytes, params.fraction * total)
    queue = _queue(wholes, budget, params)
    if len(queue) <= len(SPLITS):
        raise UserError(
            f"holdout: {total:,} bytes of text do not divide into training, validation and test. "
            "Add documents, or set holdout.split to section for a long one, or to tail for one "
            "with no paragraphs."
        )
    pieces = _front(queue[:-1], budget)  # the last is never locked, so some text is left
    texts = cut_out(pieces, documents_of(pieces, folders))
    return _deal(list(zip(pieces, texts, strict=True)), budget)


def documents_of(pieces: Iterable[Piece], folders: Sequence[Path]) -> list[Document]:
    ids = {piece.document for piece in pieces}
    return [document for folder in folders for document in find_documents(folder, ids)]


def _whole_documents(folder: Path) -> list[Candidate]:
    rows = (row for shard in shards_in(folder) for row in read_sizes(shard))
    return [Candidate(Piece(source, id), size) for id, source, size in rows]


def _queue(
    wholes: dict[Path, list[Candidate]], budget: float, params: HoldoutParams
) -> list[Candidate]:
    """Every piece, shuffled. Those that would crowd out the rest come last, smallest first."""
    longest = max(budget / 4, min(2 * budget, LONG_DOCUMENT_BYTES), 2 * SHORTEST_SECTION_BYTES)
    section = max(SHORTEST_SECTION_BYTES, budget / SECTIONS_PER_SPLIT)
    ranked = []
    for folder, candidates in wholes.items():
        auto = params.split == "auto" and _has_many_short([c.size for c in candidates], longest)
        if not auto and params.split != "document":
            candidates = [c for each in read_documents(folder) for c in _sections(each, section)]
        for place, each in _shuffled(candidates, params.version):
            ranked.append((max(each.size, longest), place, each.piece.id, each))
    return [candidate for *_, candidate in sorted(ranked)]


def _has_many_short(sizes: list[int], longest: float) -> bool:
    short = [size for size in sizes if size <= longest]
    return len(short) >= FEW_DOCUMENTS and sum(short) >= sum(sizes) / 4


def _sections(document: Document, target: float) -> Iterator[Candidate]:
    """Runs of blocks of about `target` bytes, or the whole document if it is no longer."""
    blocks, start, size = document.blocks, 0, 0
    for stop, block in enumerate(blocks, 1):
        size += block.size
        if size >= target or stop == len(blocks):
            span = () if stop - start == len(blocks) else (blocks[start].number, block.number)
            yield Candidate(Piece(document.source, document.id, *span), size)
            start, size = stop, 0


def _shuffled(candidates: list[Candidate], version: int) -> Iterator[tuple[float, Candidate]]:
    """Spread a source's pieces over 0 to 1 by size: merged, sources keep their proportions."""
    candidates.sort(key=lambda c: hashlib.sha256(f"{version} {c.piece.id}".encode()).digest())
    ends = list(accumulate(candidate.size for candidate in candidates))
    for candidate, end in zip(candidates, ends, strict=True):
        yield (end - candidate.size / 2) / ends[-1], candidate


def _front(queue: list[Candidate], budget: float) -> list[Piece]:
    starts = accumulate((candidate.size for candidate in queue), initial=0)
    enough = SPARE * len(SPLITS) * max(budget, queue[0].size)
    return [each.piece for each, start in zip(queue, starts, strict=False) if start <= enough]


def _deal(queue: list[tuple[Piece, Document]], budget: float) -> Choice:
    for most_shared in MOST_SHARED:
        dealt, least = _in_turn(queue, budget, most_shared)
        if least >= budget / 2:
            break
    if not least:
        raise UserError("holdout: the documents are all nearly the same text. Add other documents.")
    return dealt


def _in_turn(
    queue: list[tuple[Piece, Document]], budget: float, most_shared: float
) -> tuple[Choice, int]:
    """Give each piece to the emptier split until both are full. Also the bytes in the emptier."""
    dealt: Choice = {split: [] for split in SPLITS}
    filled = dict.fromkeys(SPLITS, 0)
    locked: set[int | str] = set()
    for piece, document in queue:
        split = min(SPLITS, key=filled.__getitem__)
        if filled[split] >= budget:
            break
        own = set(shingles(document.text).tolist() or [document.text])  # a short post has none
        if len(own & locked) <= most_shared * len(own):
            dealt[split].append(piece)
            filled[split] += document.size
            locked |= own
    return dealt, min(filled.values())


def _tails(documents: Iterable[Document], fraction: float) -> list[Piece]:
    long = (d for d in documents if fraction * len(d.text) >= SHORTEST_TAIL_CHARACTERS)
    tails = {document.id: _tail(document, fraction) for document in long}
    if not tails:
        raise UserError("holdout.split: no document is long enough to have a tail. Use auto.")
    return list(tails.values())


def _tail(document: Document, fraction: float) -> Piece:
    skip = int((1 - fraction) * len(document.text))
    for block in document.blocks:
        if skip < len(block.text):
            break
        skip = max(0, skip - len(block.text) - len(SEPARATOR))
    return Piece(document.source, document.id, block.number, document.blocks[-1].number, skip)

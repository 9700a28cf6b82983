"""Which text to lock. The choice depends on the text and the version alone."""

import hashlib
from collections.abc import Iterator, Mapping
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.holdout.params import HoldoutParams
from wellread.corpus.holdout.pieces import SPLITS, Piece
from wellread.corpus.shards import read_documents
from wellread.corpus.shingles import shingles
from wellread.document import SEPARATOR, Document
from wellread.errors import UserError

FEW_DOCUMENTS = 10
LONG_DOCUMENT_BYTES = 20_000
SECTIONS_PER_SPLIT = 16
SHORTEST_SECTION_BYTES = 500

# A piece with more than this share of its shingles already locked would count the same text twice.
MOST_SHARED = 0.1
# Candidates are fetched for this many times the text that is needed, as some will be refused.
SPARE = 4


class Candidate(NamedTuple):
    piece: Piece
    size: int


def choose(folders: Mapping[str, Path], params: HoldoutParams) -> dict[str, list[Piece]]:
    """Pieces for each split, from the scrubbed shards of the sources to hold out from."""
    if params.split == "tail":
        tails = [_tail(document, params.fraction) for document in read_documents(*folders.values())]
        return dict.fromkeys(SPLITS, tails)
    sizes = [[document.size for document in read_documents(f)] for f in folders.values()]
    total = sum(map(sum, sizes))
    budget = min(params.max_bytes, params.fraction * total)
    queue: list[tuple[float, Candidate]] = []
    for folder, source_sizes in zip(folders.values(), sizes, strict=True):
        queue += _shuffled(list(_candidates(folder, source_sizes, budget, params)), params.version)
    if len(queue) <= len(SPLITS):
        raise UserError(
            f"holdout: {total:,} bytes in {len(queue)} pieces is too little text to divide into "
            "training, validation and test. Add documents, or see what was skipped with "
            "`wellread audit --files`."
        )
    queue.sort(key=lambda item: (item[0], item[1].piece.id))
    return _deal([candidate for _, candidate in queue[:-1]], folders, budget)


def _candidates(
    folder: Path, sizes: list[int], budget: float, params: HoldoutParams
) -> Iterator[Candidate]:
    """Whole documents where enough of them are short enough, and sections otherwise."""
    longest = max(budget / 4, min(2 * budget, LONG_DOCUMENT_BYTES))
    short = [size for size in sizes if size <= longest]
    plenty = len(short) >= FEW_DOCUMENTS and sum(short) >= sum(sizes) / 4
    whole = params.split == "document" or (params.split == "auto" and plenty)
    for document in read_documents(folder):
        if not whole:
            yield from _sections(document, max(SHORTEST_SECTION_BYTES, budget / SECTIONS_PER_SPLIT))
        elif document.size <= longest or not plenty:
            yield Candidate(Piece(document.source, document.id), document.size)


def _sections(document: Document, target: float) -> Iterator[Candidate]:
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


def _deal(
    queue: list[Candidate], folders: Mapping[str, Path], budget: float
) -> dict[str, list[Piece]]:
    """Give each piece in turn to the emptier split, until both are full."""
    starts = accumulate((candidate.size for candidate in queue), initial=0)
    enough = SPARE * len(SPLITS) * max(budget, queue[0].size)
    pieces = [c.piece for c, start in zip(queue, starts, strict=False) if start <= enough]
    dealt: dict[str, list[Piece]] = {split: [] for split in SPLITS}
    filled = dict.fromkeys(SPLITS, 0)
    locked: set[int] = set()
    for piece, document in zip(pieces, fetch(pieces, folders), strict=True):
        split = min(SPLITS, key=filled.__getitem__)
        if filled[split] >= budget:
            break
        own = set(shingles(document.text).tolist())
        if len(own & locked) <= MOST_SHARED * len(own):
            dealt[split].append(piece)
            filled[split] += document.size
            locked |= own
    if not all(dealt.values()):
        raise UserError("holdout: the documents are all nearly the same text. Add other documents.")
    return dealt


def _tail(document: Document, fraction: float) -> Piece:
    skip = int((1 - fraction) * len(document.text))
    for block in document.blocks:
        if skip < len(block.text):
            break
        skip = max(0, skip - len(block.text) - len(SEPARATOR))
    return Piece(document.source, document.id, block.number, document.blocks[-1].number, skip)


def fetch(pieces: list[Piece], folders: Mapping[str, Path]) -> list[Document]:
    """The text of each piece, from whichever source has its document. Missing ones are left out."""
    wanted = {piece.document for piece in pieces}
    found = {(d.source, d.id): d for d in read_documents(*folders.values()) if d.id in wanted}
    anywhere = {document.id: document for document in found.values()}
    return [
        piece.cut(found.get((piece.source, piece.document), anywhere[piece.document]))
        for piece in pieces
        if piece.document in anywhere
    ]

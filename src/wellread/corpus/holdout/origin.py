"""The way back from a seal to the sources: are its documents there, and can they be cut again?"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wellread.corpus.clean.params import CleanParams
from wellread.corpus.holdout.pieces import Piece, cut_out
from wellread.corpus.holdout.seal import Seal, Texts
from wellread.corpus.ledger import Entry, Outcome
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.scrub.stage import scrub_document
from wellread.corpus.shards import find_documents, read_ids, read_texts, shards_in
from wellread.corpus.shingles import shingles
from wellread.corpus.tables import read_rows
from wellread.document import Document

# An edited file has a new id. It still counts as a sealed one if it has this much of a piece.
RECOGNISED_SHARE = 0.5


class Inputs(NamedTuple):
    ingested: Mapping[str, Path]  # each source's folder of shards
    scrubbed: Mapping[str, Path]
    clean_ledger: Path  # it has a folder for each source
    clean: CleanParams
    scrub: ScrubParams


def rules_that_acted(pieces: Sequence[Piece], inputs: Inputs) -> CleanParams:
    """No other rule need go into Git for good, or can stand in the way of a rebuild."""
    sealed = {(piece.source, piece.document) for piece in pieces}
    tables = chain(*(shards_in(inputs.clean_ledger / source) for source in dict(sealed)))
    entries = (entry for table in tables for entry in read_rows(table, Entry))
    acted = {entry.reason for entry in entries if (entry.source, entry.id) in sealed}
    return CleanParams(rules={n: rule for n, rule in inputs.clean.rules.items() if n in acted})


def rebuild(seal: Seal, inputs: Inputs) -> Texts:
    """Cut the sealed pieces again, under the sealed settings and today's list of terms."""
    clean = CleanParams.model_validate(seal.clean)
    scrubber = Scrubber(ScrubParams.model_validate({**seal.scrub, "terms": inputs.scrub.terms}))
    documents = [
        scrub_document(scrubber, outcome.document, original).document
        for original, outcome in _cleaned(seal.all_pieces, inputs.ingested, clean)
    ]
    return {split: cut_out(pieces, documents) for split, pieces in seal.pieces.items()}


def _cleaned(
    pieces: Sequence[Piece], ingested: Mapping[str, Path], clean: CleanParams
) -> Iterator[tuple[Document, Outcome]]:
    """The pieces' documents, before and after cleaning, as if still in their sealed source."""
    from wellread.corpus.clean.stage import cleaner_for  # only a rebuild needs the rules

    for source in {piece.source for piece in pieces}:
        wanted = {piece.document for piece in pieces if piece.source == source}
        for name in sorted(ingested, key=source.__ne__):
            if found := [d._replace(source=source) for d in find_documents(ingested[name], wanted)]:
                cleaner = cleaner_for(ingested[name], clean.for_source(source))
                yield from zip(found, cleaner(found), strict=True)
                wanted -= {document.id for document in found}


def still_in_sources(seal: Seal, texts: Texts, inputs: Inputs) -> bool:
    """Whether any sealed document is there: by its id or, given the locked text, by its words."""
    sealed = {piece.document for piece in seal.all_pieces}
    if any(sealed.intersection(read_ids(shard)) for shard in _shards(inputs.ingested)):
        return True
    pieces = [shingles(document.text) for document in chain(*texts.values())]
    if not pieces:
        return False
    locked = np.concatenate(pieces)
    seen = np.zeros(len(locked), bool)
    for rows in map(read_texts, _shards(inputs.scrubbed)):
        seen |= np.isin(locked, shingles("\n".join(text for _, _, text in rows)))
    by_piece = np.split(seen, np.cumsum(list(map(len, pieces)))[:-1])
    return any(each.sum() > RECOGNISED_SHARE * len(each) for each in by_piece)


def _shards(folders: Mapping[str, Path]) -> Iterator[Path]:
    return chain.from_iterable(map(shards_in, folders.values()))

"""Lock the validation and test text once, and from then on check that it is the same."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from wellread.corpus.clean.params import CleanParams
from wellread.corpus.clean.stage import clean_source
from wellread.corpus.holdout.choice import choose, fetch
from wellread.corpus.holdout.params import HoldoutParams
from wellread.corpus.holdout.pieces import SPLITS
from wellread.corpus.holdout.seal import (
    Seal,
    read_locked,
    read_seals,
    split_file,
    text_hash,
    write_seals,
)
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.scrub.stage import scrub_source
from wellread.corpus.shards import read_documents, read_texts, shards_in, write_shard
from wellread.disk import remove, replacing
from wellread.document import Document
from wellread.errors import UserError

Texts = dict[str, list[Document]]

# An edited file has a new id. It still counts as the sealed one if this much of the text is there.
RECOGNISED_SHARE = 0.1


class Inputs(NamedTuple):
    ingested: Mapping[str, Path]  # each source's folder of shards
    scrubbed: Mapping[str, Path]
    clean: CleanParams
    scrub: ScrubParams


def hold_out(inputs: Inputs, params: HoldoutParams, folder: Path, seal_file: Path) -> Texts:
    seals, version = read_seals(seal_file), params.version
    anew = f"To lock new text, set holdout.version to {max(seals.versions, default=version) + 1}"
    anew += " in params.yaml; scores from before and after cannot be compared."
    present = read_locked(folder)
    exists = any(split_file(folder, split).exists() for split in SPLITS)
    seal = seals.versions.get(version)

    if seal is None:
        if exists and not seals.versions:
            raise UserError(
                f"{folder} is locked, but {seal_file} is gone. Restore it with "
                f"`git checkout {seal_file}`, or delete {folder} too to lock new text."
            )
        seals.versions[version], texts = _lock(inputs, params)
        remove(folder)  # from here on, an interrupted run is mended by rebuilding from the seal
        write_seals(seal_file, seals)
        return _write(folder, texts)

    intact = seal.matches(present)
    if exists and not any(other.matches(present) for other in seals.versions.values()):
        raise UserError(
            f"{folder} does not match {seal_file}: one of them has been changed. Restore them with "
            f"`git checkout {seal_file}` and `dvc checkout --force {folder}`, or delete {folder} "
            "to rebuild it from the seal."
        )
    if not _still_in_sources(seal, present if intact else {}, inputs):
        raise UserError(f"None of the locked test's documents is in any source any more. {anew}")
    texts = present if intact else _rebuild(seal, inputs)
    if not seal.matches(texts):
        raise UserError(
            f"The locked text cannot be rebuilt, as its documents have changed since {seal_file} "
            f"was written. Get it with `dvc checkout {folder}` or `dvc pull {folder}`. {anew}"
        )
    if kinds := _exposed(texts, inputs.scrub):
        raise UserError(f"scrub would now hide something ({kinds}) in the locked text. {anew}")
    return texts if intact else _write(folder, texts)


def _lock(inputs: Inputs, params: HoldoutParams) -> tuple[Seal, Texts]:
    if unknown := sorted(set(params.sources) - inputs.scrubbed.keys()):
        raise UserError(
            f"holdout.sources names '{unknown[0]}', which is not a source. "
            "Name your own sources there, or write [] for all of them."
        )
    folders = {name: inputs.scrubbed[name] for name in sorted(params.sources or inputs.scrubbed)}
    pieces = choose(folders, params)
    texts = {split: fetch(pieces[split], folders) for split in SPLITS}
    if not all(texts.values()):
        raise UserError("holdout: no text is left to lock. See `wellread audit --files`.")
    seal = Seal(
        hashes={split: text_hash(texts[split]) for split in SPLITS},
        pieces=pieces,
        clean=inputs.clean.model_dump(mode="json", by_alias=True),
        scrub=inputs.scrub.model_dump(mode="json"),
    )
    return seal, texts


def _rebuild(seal: Seal, inputs: Inputs) -> Texts:
    """Cut the sealed pieces again, under the settings that they were first cut under."""
    clean, scrub = CleanParams.model_validate(seal.clean), ScrubParams.model_validate(seal.scrub)
    if (clean, scrub) == (inputs.clean, inputs.scrub):
        texts = {split: fetch(seal.pieces[split], inputs.scrubbed) for split in SPLITS}
        if seal.matches(texts):
            return texts
    with tempfile.TemporaryDirectory() as scratch:
        cleaned, scrubbed, ledger = (Path(scratch, name) for name in ("clean", "scrub", "ledger"))
        for name, ingested in inputs.ingested.items():
            clean_source(ingested, cleaned / name, ledger, clean.for_source(name))
            scrub_source(ingested, cleaned / name, scrubbed / name, ledger, scrub)
        folders = {name: scrubbed / name for name in inputs.ingested}
        return {split: fetch(seal.pieces[split], folders) for split in SPLITS}


def _still_in_sources(seal: Seal, texts: Texts, inputs: Inputs) -> bool:
    sealed = {piece.document for pieces in seal.pieces.values() for piece in pieces}
    shards = [shard for folder in inputs.ingested.values() for shard in shards_in(folder)]
    if any(id in sealed for shard in shards for id, _, _ in read_texts(shard)):
        return True
    locked = {block.text for split in texts.values() for d in split for block in d.blocks}
    documents = read_documents(*inputs.scrubbed.values())
    found = {block.text for d in documents for block in d.blocks if block.text in locked}
    return sum(map(len, found)) > RECOGNISED_SHARE * sum(map(len, locked))


def _exposed(texts: Texts, params: ScrubParams) -> str:
    """The kinds of personal data that today's settings find in the locked text."""
    scrubber = Scrubber(params)
    blocks = (block for split in texts.values() for d in split for block in d.blocks)
    return ", ".join(sorted({span.kind for block in blocks for span in scrubber.find(block.text)}))


def _write(folder: Path, texts: Texts) -> Texts:
    remove(folder)
    with replacing(folder) as scratch:
        for split in SPLITS:
            write_shard(split_file(scratch, split), texts[split])
    return texts

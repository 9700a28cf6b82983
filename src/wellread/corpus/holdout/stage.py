"""Lock the validation and test text once, and from then on check that it is the same."""

from itertools import chain
from pathlib import Path

from pydantic import ValidationError

from wellread.corpus.holdout.choice import choose, documents_of
from wellread.corpus.holdout.origin import Inputs, rebuild, rules_that_acted, still_in_sources
from wellread.corpus.holdout.params import HoldoutParams
from wellread.corpus.holdout.pieces import SPLITS, cut_out
from wellread.corpus.holdout.seal import (
    Seal,
    Seals,
    Texts,
    damaged,
    read_locked,
    read_seals,
    split_file,
    text_hash,
    write_seals,
)
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.shards import write_shard
from wellread.disk import remove, replacing
from wellread.errors import UserError


def hold_out(inputs: Inputs, params: HoldoutParams, folder: Path, seal_file: Path) -> Texts:
    """The text of `params.version`, which is then in `folder`. A refusal changes no file."""
    seals = read_seals(seal_file)
    present = {s: text for s, text in read_locked(folder).items() if split_file(folder, s).exists()}
    if present and not seals.versions:
        raise UserError(
            f"{folder} is locked, but {seal_file} is gone. Restore it with "
            f"`git checkout {seal_file}`, or delete {folder} too to lock new text."
        )
    if (seal := seals.versions.get(params.version)) is None:
        seals.versions[params.version], texts = _lock(inputs, params)
        remove(folder)  # from here on, an interrupted run is mended by rebuilding from the seal
        write_seals(seal_file, seals)
        return _write(folder, texts)

    _refuse_tampering(present, seals, folder, seal_file)
    intact = {split: text for split, text in present.items() if seal.holds(split, text)}
    anew = _how_to_lock_anew(seals, params, inputs)
    get = _how_to_get(folder, another_version=intact.keys() < present.keys())
    if not still_in_sources(seal, intact, inputs):
        edited = "" if intact else f" If they were only edited, {get}."
        raise UserError(f"None of the locked documents is in any source any more.{edited} {anew}")
    texts = _completed(intact, seal, inputs, seal_file)
    if not all(seal.holds(split, texts.get(split, [])) for split in SPLITS):
        raise UserError(
            "The locked text cannot be rebuilt: its documents, scrub.terms or wellread itself "
            f"have changed. To get it back, {get}. {anew}"
        )
    if kinds := _exposed(texts, inputs.scrub):
        raise UserError(f"scrub would now hide something ({kinds}) in the locked text. {anew}")
    return texts if texts is intact else _write(folder, texts)


def _lock(inputs: Inputs, params: HoldoutParams) -> tuple[Seal, Texts]:
    if unknown := sorted(set(params.sources) - inputs.scrubbed.keys()):
        raise UserError(
            f"holdout.sources names '{unknown[0]}', which is not a source. "
            "Name your own sources there, or write [] for all of them."
        )
    folders = [inputs.scrubbed[name] for name in sorted(set(params.sources or inputs.scrubbed))]
    pieces = choose(folders, params)
    both = list(chain(*pieces.values()))
    documents = documents_of(both, folders)
    texts = {split: cut_out(pieces[split], documents) for split in SPLITS}
    seal = Seal(
        hashes={split: text_hash(texts[split]) for split in SPLITS},
        pieces=pieces,
        clean=rules_that_acted(both, inputs).model_dump(mode="json", by_alias=True),
        scrub=inputs.scrub.model_dump(mode="json", exclude={"terms"}),
    )
    return seal, texts


def _refuse_tampering(present: Texts, seals: Seals, folder: Path, seal_file: Path) -> None:
    """Text of another version is no tampering: `holdout.version` has just been changed."""
    for split, text in present.items():
        if not any(seal.holds(split, text) for seal in seals.versions.values()):
            raise UserError(
                f"{split_file(folder, split)} does not match {seal_file}: one of them has been "
                f"changed. Restore them with `git checkout {seal_file}` and `dvc checkout -f "
                f"{folder}`, or delete {folder} to rebuild it from the seal."
            )


def _how_to_get(folder: Path, another_version: bool) -> str:
    if another_version:  # dvc.lock names the one that is here, so a pull would bring it again
        return f"delete {folder} and run `dvc get . {folder} --rev ROUND -o {folder}`"
    return f"run `dvc pull {folder}`"


def _how_to_lock_anew(seals: Seals, params: HoldoutParams, inputs: Inputs) -> str:
    stale = " and holdout.sources to []" if set(params.sources) - inputs.scrubbed.keys() else ""
    return (
        f"To lock new text, set holdout.version to {max(seals.versions) + 1}{stale} in "
        "params.yaml; scores from before and after cannot be compared."
    )


def _completed(intact: Texts, seal: Seal, inputs: Inputs, seal_file: Path) -> Texts:
    try:
        return intact if len(intact) == len(SPLITS) else rebuild(seal, inputs) | intact
    except ValidationError:
        raise damaged(seal_file) from None


def _exposed(texts: Texts, params: ScrubParams) -> str:
    """The kinds of personal data that today's settings find in the locked text."""
    scrubber = Scrubber(params)
    blocks = (block for document in chain(*texts.values()) for block in document.blocks)
    return ", ".join(sorted({span.kind for block in blocks for span in scrubber.find(block.text)}))


def _write(folder: Path, texts: Texts) -> Texts:
    with replacing(folder) as scratch:
        for split in SPLITS:
            write_shard(split_file(scratch, split), texts[split])
        remove(folder)
    return texts

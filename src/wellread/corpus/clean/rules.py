"""From the rules that params.yaml names to rules that run."""

from collections.abc import Iterator, Sequence

from wellread.corpus.clean.edits import Change, Rule
from wellread.corpus.clean.own import OwnRule
from wellread.corpus.clean.params import CleanParams
from wellread.document import Block


def _drop_furniture(blocks: Sequence[Block], suspects: Sequence[int]) -> Iterator[Change]:
    return ((at, "") for at in suspects if blocks[at].kind == "furniture")


BUILT_IN = {"furniture": Rule(_drop_furniture)}


def build_rules(params: CleanParams) -> dict[str, Rule]:
    return {
        name: Rule(OwnRule(name, r)) if r.pattern else BUILT_IN[name]
        for name, r in params.active().items()
        if r.pattern or name in BUILT_IN
    }

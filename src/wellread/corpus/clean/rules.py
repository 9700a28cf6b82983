"""From the rules that params.yaml names to rules that run."""

from collections.abc import Iterator, Sequence

from wellread.corpus.clean.addresses import PICTURE_NAMES, URLS
from wellread.corpus.clean.captions import CAPTIONS
from wellread.corpus.clean.citations import CITATIONS
from wellread.corpus.clean.edits import Change, Rule
from wellread.corpus.clean.gutenberg import GUTENBERG
from wellread.corpus.clean.labels import CONTENTS, FURNITURE, PANEL_LABELS, SLIDE_LABELS
from wellread.corpus.clean.mojibake import MOJIBAKE
from wellread.corpus.clean.notices import COPYRIGHT
from wellread.corpus.clean.own import OwnRule
from wellread.corpus.clean.params import CleanParams
from wellread.corpus.clean.references import REFERENCES
from wellread.corpus.clean.repeated import repeated_rule
from wellread.document import Block, Kind


def build_rules(params: CleanParams, repeated: frozenset[int] = frozenset()) -> dict[str, Rule]:
    """The rules in order. `repeated` is what `repeated_lines` found in the whole source."""
    built_in = {
        "furniture": FURNITURE,
        "gutenberg": GUTENBERG,
        "references": REFERENCES,
        "captions": CAPTIONS,
        "contents": CONTENTS,
        "copyright": COPYRIGHT,
        "repeated-lines": repeated_rule(repeated),
        "mojibake": MOJIBAKE,
        "urls": URLS,
        "picture-names": PICTURE_NAMES,
        "slide-labels": SLIDE_LABELS,
        "panel-labels": PANEL_LABELS,
        "citations": CITATIONS,
    }
    return {
        name: Rule(OwnRule(name, rule)) if rule.pattern else _limited(built_in[name], rule.kinds)
        for name, rule in params.active().items()
        if repeated or name != "repeated-lines"
    }


def _limited(rule: Rule, kinds: tuple[Kind, ...] | None) -> Rule:
    """The rule still reads every block, since a heading can tell where a list starts."""

    def edit(blocks: Sequence[Block], suspects: Sequence[int]) -> Iterator[Change]:
        changes = rule.edit(blocks, suspects)
        return ((at, text) for at, text in changes if blocks[at].kind in (kinds or ()))

    return rule._replace(edit=edit) if kinds else rule

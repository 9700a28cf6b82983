"""The line for clean.rules that would remove a traced passage."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from wellread.corpus.clean.cleaner import clean_documents
from wellread.corpus.clean.edits import Rule
from wellread.corpus.clean.params import BUILT_INS, CleanParams
from wellread.corpus.clean.rules import build_rules
from wellread.document import Document
from wellread.pipeline import layout
from wellread.pipeline.revisions import Missing, Revision
from wellread.provenance.explain import Explanation, in_context
from wellread.provenance.suffixes import Place
from wellread.provenance.tracing import Tracer
from wellread.provenance.words import without_marks, words_removed

NEIGHBOURS = 20  # blocks on each side, by which a rule knows a reference list or a licence
MOST_SPANS = 10
MOSTLY = 0.6


def with_rules(explained: Explanation, tracer: Tracer, revision: Revision) -> Explanation:
    """A built-in rule that is off, where one would do. Else a pattern, for junk traced alone."""
    spans = list(explained.spans)
    found = tracer.find([span.text for span in spans[:MOST_SPANS]])
    for number, (span, (_, (place, *_))) in enumerate(zip(explained.spans, found, strict=False)):
        passage, on = in_context(place, span.text)[1], _rules_on(revision, place.source)
        pointed_at = len(span.text) >= MOSTLY * len(explained.text)
        rule = _built_in(passage, place, on) or (_own(passage, on) if pointed_at else None)
        spans[number] = replace(span, rule=rule)
    return replace(explained, spans=spans)


def _rules_on(revision: Revision, source: str) -> Collection[str]:
    with suppress(Missing):
        return list(revision.json(layout.SCAN / f"clean-{source}.json")["clean"]["rules"])
    return ()


def _built_in(passage: str, place: Place, on: Collection[str]) -> str | None:
    """Of the rules that would remove it, the first to run."""
    off = build_rules(CleanParams(rules={name: True for name in BUILT_INS if name not in on}))
    document = place.part.around(place, NEIGHBOURS)
    for name, rule in off.items():
        left = _left_of(place, document, rule)
        words = Counter(without_marks(passage))
        gone = words & words_removed(place.block.text, left)
        if passage not in left and _letters(gone) >= MOSTLY * _letters(words) > 0:
            return f"{name}: true"
    return None


def _letters(words: Counter[str]) -> int:
    return sum(map(len, words.elements()))


def _left_of(place: Place, document: Document, rule: Rule) -> str:
    ((cleaned, _),) = clean_documents([document], {"": rule})
    return "".join(block.text for block in cleaned.blocks if block.number == place.block.number)


def _own(passage: str, on: Collection[str]) -> str | None:
    from wellread.provenance import rules_suggest as suggest

    line = max(passage.split("\n"), key=len)
    if len(line) > suggest.LONGEST_PIECE or not suggest.is_worth_a_rule(line):
        return None
    name = suggest.rule_name(line, {*BUILT_INS, *on})
    return suggest.rule_line(name, suggest.rule_pattern(line, whole_line=False))

"""Rules applied in order to a batch of documents, with an account of every byte."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from wellread.corpus.clean.edits import Rule
from wellread.corpus.ledger import Entry, Outcome
from wellread.document import Block, Document


class Draft:
    """A document while it is being edited. A block is known by its place in the original."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.blocks: dict[int, Block] = dict(enumerate(document.blocks))
        self.edited: set[int] = set()
        self.entries: list[Entry] = []

    def apply(self, name: str, rule: Rule, hinted: Iterable[int]) -> None:
        # Hints were sought in the original text, so they say nothing of a block edited since.
        flagged = self.edited.union(hinted)
        places, blocks = list(self.blocks), list(self.blocks.values())
        suspects = [at for at, place in enumerate(places) if place in flagged]
        for at, text in dict(rule.edit(blocks, suspects)).items():
            if text != blocks[at].text:
                self._change(name, places[at], text)

    def _change(self, name: str, place: int, text: str) -> None:
        old = self.blocks[place]
        removed = old.size
        if text.strip():
            self.blocks[place] = new = old._replace(text=text)
            self.edited.add(place)
            removed -= new.size
        else:
            del self.blocks[place]
            self.edited.discard(place)
        self.entries.append(
            Entry(self.document.source, self.document.id, name, removed, old.number)
        )

    def outcome(self) -> Outcome:
        return Outcome(self.document.with_blocks(self.blocks.values()), self.entries)


def clean_documents(documents: Sequence[Document], rules: Mapping[str, Rule]) -> list[Outcome]:
    hinted = _find_hints(documents, rules)
    return [_clean(document, rules, hinted[row]) for row, document in enumerate(documents)]


def _clean(document: Document, rules: Mapping[str, Rule], hinted: dict[str, list[int]]) -> Outcome:
    draft = Draft(document)
    kinds = {block.kind for block in document.blocks}
    for name, rule in rules.items():
        if rule.hint is None and rule.kind is None:
            draft.apply(name, rule, draft.blocks)
            continue
        places = hinted.get(name, [])
        if rule.kind in kinds:
            places += [at for at, block in enumerate(document.blocks) if block.kind == rule.kind]
        if places or draft.edited:
            draft.apply(name, rule, places)
    return draft.outcome()


def _find_hints(
    documents: Sequence[Document], rules: Mapping[str, Rule]
) -> dict[int, dict[str, list[int]]]:
    """By document and rule, the blocks that hold the rule's hint."""
    found: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    hints = {name: rule.hint for name, rule in rules.items() if rule.hint}
    owners = [(row, at) for row, each in enumerate(documents) for at in range(len(each.blocks))]
    texts = pa.array([block.text for each in documents for block in each.blocks], pa.large_string())
    # Mixed with the others, the hints about a line's start make RE2 four times as slow.
    opening = {name: hint for name, hint in hints.items() if re.match(r"\(\?\w+\)\^", hint)}
    anywhere = {name: hint for name, hint in hints.items() if name not in opening}
    for group in filter(None, (opening, anywhere)):
        for name, index in _matches(texts, group):
            row, at = owners[index]
            found[row][name].append(at)
    return found


def _matches(texts: pa.Array, hints: Mapping[str, str]) -> Iterator[tuple[str, int]]:
    """RE2 reads many times faster than Python's patterns, and one pass clears most prose."""
    flagged = _holding(texts, "|".join(f"(?:{hint})" for hint in hints.values()))
    texts = texts.take(flagged)
    for name, hint in hints.items():
        yield from ((name, index) for index in flagged.take(_holding(texts, hint)).to_pylist())


def _holding(texts: pa.Array, hint: str) -> pa.Array:
    return pc.indices_nonzero(pc.match_substring_regex(texts, hint))

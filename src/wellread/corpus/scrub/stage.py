"""The scrub stage: one source's cleaned shards, without their personal data."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby
from pathlib import Path

from wellread.corpus.ledger import Entry, Outcome, write_outcomes
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.placeholders import PLACEHOLDERS
from wellread.corpus.scrub.remnants import remnants
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.corpus.scrub.spans import Span, hidden, merged
from wellread.corpus.shards import read_shard, shards_in
from wellread.document import SEPARATOR, Block, Document
from wellread.workers import parallel_map

Found = dict[int, list[Span]]  # by Block.number


def scrub_source(
    ingested: Path, cleaned: Path, scrubbed: Path, ledger: Path, params: ScrubParams
) -> None:
    """Write a scrubbed shard and a ledger for each shard in `cleaned`, under the same name."""
    for folder in (scrubbed, ledger):
        folder.mkdir(parents=True, exist_ok=True)
    work = partial(_scrub_shard, ingested, scrubbed, ledger, params)
    list(parallel_map(work, shards_in(cleaned)))


def _scrub_shard(
    ingested: Path, scrubbed: Path, ledger: Path, params: ScrubParams, shard: Path
) -> None:
    scrubber = Scrubber(params)
    originals = {document.id: document for document in read_shard(ingested / shard.name)}
    outcomes = [scrub_document(scrubber, each, originals[each.id]) for each in read_shard(shard)]
    write_outcomes(scrubbed / shard.name, ledger / shard.name, outcomes)


def scrub_document(scrubber: Scrubber, document: Document, original: Document) -> Outcome:
    """Hide what can be seen now, and what could be seen before cleaning."""
    found = _find(scrubber, document.blocks)
    for number, span in _seen_before(scrubber, document, original):
        found[number].insert(0, span)  # It was whole then, so its kind is the surer.
    removed: Counter[tuple[int, str]] = Counter()
    times: Counter[tuple[int, str]] = Counter()
    while found:
        blocks = list(document.blocks)
        for index, block in enumerate(blocks):
            if spans := merged(found.get(block.number, ())):
                blocks[index] = block._replace(text=hidden(block.text, spans).text)
            for start, end, kind in spans:
                lost = len(block.text[start:end].encode()) - len(PLACEHOLDERS[kind])
                removed[block.number, kind] += lost
                times[block.number, kind] += 1
        document = document.with_blocks(blocks)
        found = _find(scrubber, blocks)
    entries = [
        Entry(document.source, document.id, kind, removed[number, kind], number, count)
        for (number, kind), count in sorted(times.items())
    ]
    return Outcome(document, entries)


def _find(scrubber: Scrubber, blocks: Sequence[Block]) -> Found:
    """Values in neighbouring blocks. One that lies in two blocks is a span in each."""
    found: Found = defaultdict(list)
    spans = scrubber.find(SEPARATOR.join([block.text for block in blocks]), across=True)
    sizes = (len(block.text) + len(SEPARATOR) for block in blocks if spans)
    starts = list(accumulate(sizes, initial=0))
    for span in spans:
        for index in range(bisect_right(starts, span.start) - 1, bisect_right(starts, span.end)):
            start, end, kind = span.moved(-starts[index])
            start, end = max(0, start), min(end, len(blocks[index].text))
            if start < end:
                found[blocks[index].number].append(Span(start, end, kind))
    return found


def _seen_before(
    scrubber: Scrubber, document: Document, original: Document
) -> Iterator[tuple[int, Span]]:
    """Values that a rule has cut into, or parted from the words that gave them away."""
    if document.blocks == original.blocks:
        return
    now = {block.number: block.text for block in document.blocks}
    for passage in _disturbed(original.blocks, now):
        found = _find(scrubber, passage)
        for block in passage:
            if block.number in found and block.number in now:
                for span in remnants(block.text, found[block.number], now[block.number]):
                    yield block.number, span


def _disturbed(blocks: Sequence[Block], now: dict[int, str]) -> Iterator[list[Block]]:
    """Runs of ingested blocks that lie both near a change and near text that was kept."""
    changed = {i for i, block in enumerate(blocks) if now.get(block.number) != block.text}
    wanted = {
        near
        for index in changed
        for near in range(max(0, index - 1), min(index + 2, len(blocks)))
        if any(block.number in now for block in blocks[max(0, near - 1) : near + 2])
    }
    for _, run in groupby(enumerate(sorted(wanted)), lambda pair: pair[1] - pair[0]):
        yield [blocks[index] for _, index in run]

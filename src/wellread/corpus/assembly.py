"""The training corpus: every source's scrubbed text, less the locked text and the duplicates."""

from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path

from wellread.corpus.dedup.params import DedupParams
from wellread.corpus.dedup.stage import deduplicate
from wellread.corpus.holdout.pieces import Withhold
from wellread.corpus.holdout.seal import Seal, read_locked
from wellread.corpus.ledger import Entry
from wellread.corpus.shards import count_documents, read_documents, shards_in, write_documents
from wellread.corpus.tables import write_rows
from wellread.document import Document
from wellread.workers import Progress, silently


def assemble(
    scrubbed: Mapping[str, Path],
    left_out: set[str],
    holdout: Path,
    seal: Seal,
    params: DedupParams,
    corpus: Path,
    ledger: Path,
    progress: Progress = silently,
) -> None:
    """A source that is left out takes no part, so it cannot displace another's copy of a text."""
    entries: dict[str, list[Entry]] = {source: [] for source in scrubbed}
    withhold = Withhold(seal.pieces)
    locked = {document.id: document for document in chain(*read_locked(holdout).values())}
    shards = [s for name, f in scrubbed.items() if name not in left_out for s in shards_in(f)]

    def kept() -> Iterator[Document]:
        total = sum(map(count_documents, shards))
        outcomes = deduplicate(shards, list(locked.values()), withhold, params)
        for done, (document, changes) in enumerate(outcomes, 1):
            progress(done, total, "documents")
            entries[document.source] += changes
            yield document

    write_documents(corpus, kept())
    for document in read_documents(*(scrubbed[source] for source in sorted(left_out))):
        rest, changes = withhold(document)
        entries[rest.source] += [*changes, Entry(rest.source, rest.id, "weight-0", rest.size)]
    for source, rows in entries.items():
        write_rows(ledger / source / "part-00000.parquet", Entry, rows)

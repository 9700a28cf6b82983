"""A corpus and its index, made straight from text."""

from wellread.corpus.shards import shards_in, write_shard
from wellread.document import Block, Document
from wellread.provenance.tracing import Tracer


def document(id, text, kind="paragraph"):
    """Each paragraph is a page."""
    paragraphs = enumerate(text.split("\n\n"))
    return Document(id, "notes", tuple(Block(p, kind, f"page {n + 1}", n) for n, p in paragraphs))


def tracer_of(folder, *documents):
    """A shard for each, so that five or more make an index of several parts."""
    for number, each in enumerate(documents):
        made = document(f"d{number}", each) if isinstance(each, str) else each
        write_shard(folder / "corpus" / f"part-{number:05}.parquet", [made])
    return Tracer(shards_in(folder / "corpus"), folder / "index")

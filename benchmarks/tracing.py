"""How long the index takes to build, and `wellread trace` to answer, on 80 MB of Wikipedia.

Usage: python benchmarks/tracing.py DATA [FOLDER]

DATA holds wiki/enwiki-*.jsonl.gz and science/. The workspace is made in FOLDER, or else in a
temporary one. The corpus is written directly, with no pipeline, and one process builds the index.
"""

import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from wellread.corpus.ingest.filelist import Origin, write_origins
from wellread.corpus.shards import read_texts, shards_in, write_documents
from wellread.disk import remove
from wellread.document import Block, Document
from wellread.pipeline import layout
from wellread.pipeline.revisions import Revision
from wellread.pipeline.workspace import create
from wellread.provenance.explain import Explainer
from wellread.provenance.index import SHARDS_PER_PART, open_index

WORDS = 300
QUERIES = 20
# A child starts with its parent's peak, so a small process of its own has to do the measuring.
PEAK = (
    "import resource, subprocess, sys; "
    "subprocess.check_output(sys.argv[1:]); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def write_corpus(wiki: Path) -> None:
    origins = []

    def documents() -> Iterator[Document]:
        for file in sorted(wiki.glob("enwiki-*.jsonl.gz")):
            with gzip.open(file) as lines:
                for number, line in enumerate(lines, 1):
                    paragraphs = filter(str.strip, json.loads(line)["text"].split("\n"))
                    blocks = (
                        Block(text, "paragraph", f"paragraph {n + 1}", n)
                        for n, text in enumerate(paragraphs)
                    )
                    id = f"{len(origins):016x}"
                    origins.append(Origin(file.name, None, f"record {number}", id))
                    yield Document(id, "wiki", tuple(blocks))

    write_documents(layout.CORPUS, documents())
    write_origins(layout.FILES / "wiki", origins)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def time_building() -> None:
    """Parts are kept, so each row adds to the one before."""
    remove(layout.INDEX)
    shards, total, size = shards_in(layout.CORPUS), 0.0, 0
    for first in range(0, len(shards), SHARDS_PER_PART):
        stop = first + SHARDS_PER_PART
        total += seconds(open_index, shards[:stop], layout.INDEX)
        size += sum(len(row[2].encode()) for s in shards[first:stop] for row in read_texts(s))
        print(f"Build {size / 1e6:5.1f} MB  {total:5.1f} s  {size / 1e6 / total:.1f} MB/s")
    stored = sum(file.stat().st_size for file in layout.INDEX.glob("*/*"))
    print(f"Index {stored / 1e6:.0f} MB, {stored / size:.1f} bytes for each byte of text")


def queries(science: Path) -> dict[str, list[str]]:
    draw = random.Random(0)
    inside = " ".join(row[2] for row in read_texts(shards_in(layout.CORPUS)[-2])).split()
    outside = max(science.glob("*.txt"), key=lambda f: f.stat().st_size).read_text().split()

    def run(words: list[str], length: int) -> str:
        start = draw.randrange(len(words) - length)
        return " ".join(words[start : start + length])

    def stitched() -> str:
        return " ".join(run(inside, 10) for _ in range(WORDS // 10)) + " (Salpern, 1998)"

    return {
        "new text": [run(outside, WORDS) for _ in range(QUERIES)],
        "one copied passage": [run(inside, WORDS) for _ in range(QUERIES)],
        "30 passages and a citation": [stitched() for _ in range(QUERIES)],
    }


def as_command(*command: str) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    started = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", PEAK, *command])
    return time.perf_counter() - started, int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def time_tracing(kinds: dict[str, list[str]]) -> None:
    imports = "import wellread.cli.main, wellread.provenance.remedies"
    print(
        "Python and the imports alone: {:.2f} s and {:.0f} MB".format(
            *as_command(sys.executable, "-c", imports)
        )
    )
    explainer = Explainer(Revision())
    for kind, texts in kinds.items():
        explainer.explain(texts[0])
        times = [1000 * seconds(explainer.explain, text) for text in texts[1:]]
        whole, peaks = zip(
            *(as_command("wellread", "trace", "--", t) for t in texts[:3]), strict=True
        )
        print(
            f"{kind:<27} once open {median(times):3.0f} ms (slowest {max(times):.0f}), "
            f"as a command {median(whole):.2f} s and {max(peaks):.0f} MB"
        )


def main(data: Path, folder: Path) -> None:
    os.environ["WELLREAD_WORKERS"] = "1"
    create(folder, {"wiki": data / "wiki"}, "default")
    os.chdir(folder)
    write_corpus(data / "wiki")
    time_building()
    time_tracing(queries(data / "science"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path([*sys.argv, scratch][2]))

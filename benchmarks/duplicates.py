"""Deduplication: what it removes, what it loses, and how fast it is beside its peers.

    python benchmarks/duplicates.py DATA [PART]...

DATA holds drafts.jsonl.gz, science/, science-editions/ and wiki/. Results are scored with plain
sets of words, which share no code with the stage. datatrove is timed if it is installed, with
spaCy and xxhash below version 4.
"""

import argparse
import gzip
import json
import random
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from datasketch import MinHash

from wellread.corpus.dedup.minhash import PERMUTATIONS, signature
from wellread.corpus.dedup.params import DedupParams
from wellread.corpus.dedup.stage import deduplicate
from wellread.corpus.ledger import Outcome
from wellread.corpus.shards import shards_in, write_documents
from wellread.corpus.shingles import shingles
from wellread.document import Block, Document
from wellread.readers.formats import read, reader_for
from wellread.readers.params import ReadParams


def drafts(data: Path) -> None:
    """Times read: each draft's distinct shingles, summed, over each paper's distinct shingles."""
    path = data / "drafts.jsonl.gz"
    rows = list(json_lines(path))
    before = [
        Document(row["id"], row["paper"], blocks)
        for row, blocks in zip(rows, blocks_in(path), strict=True)
    ]
    after = [outcome.document for outcome in run(before)]
    print(f"{len(before)} drafts, {sum(bool(d.blocks) for d in after)} kept whole or in part")
    print(f"times read: {times_read(before):.3f} before, {times_read(after):.3f} after")
    report_loss(before, after)


def locked(data: Path) -> None:
    """Lock the last draft of every fifth paper, and look for it in what is left of the rest."""
    path = data / "drafts.jsonl.gz"
    documents = [Document(str(n), "drafts", blocks) for n, blocks in enumerate(blocks_in(path))]
    test = documents[4::25]
    before = [each for each in documents if each not in test]
    after = [outcome.document for outcome in run(before, test)]
    for words in (8, 13):
        wanted = {found for each in test for found in word_runs(each.text, words)}
        had, has = (
            len(wanted & {found for each in side for found in word_runs(each.text, words)})
            for side in (before, after)
        )
        print(f"of {len(wanted)} locked runs of {words} words, training had {had} and has {has}")


def template(data: Path) -> None:
    """Documents that are 70% template, laid out in several ways."""
    source = (words for words in wiki_paragraphs(data) if len(words) >= 70)
    for name, shared, own, join in [
        ("in paragraphs of their own", 70, 30, lambda *parts: list(parts)),
        ("inside the template's paragraphs", 70, 30, lambda *parts: [" ".join(parts)]),
        ("in 15-word answers", 35, 15, lambda *parts: [" ".join(parts)]),
        ("in 9-word gaps of sentences", 21, 9, lambda form, own: [f"{form[:-1]} {own}."]),
    ]:
        form = [" ".join(words[:shared]).rstrip(".") + "." for words in islice(source, 7)]
        answers = [[" ".join(words[:own]) for words in islice(source, 7)] for _ in range(200)]
        before = [
            document(n, [part for pair in zip(form, texts, strict=True) for part in join(*pair)])
            for n, texts in enumerate(answers)
        ]
        after = [outcome.document.text for outcome in run(before)]
        kept = sum(a in text for texts, text in zip(answers, after, strict=True) for a in texts)
        left = sum(part[:-1] in text for text in after for part in form) / len(form)
        print(f"own text {name}: {kept / 1400:.1%} intact; {left:.1f} of 200 templates left")


def edits(data: Path) -> None:
    """One paragraph, with words replaced at random, in two otherwise distinct documents."""
    for rate in (0.02, 0.05, 0.1):
        source, rng = (w for w in wiki_paragraphs(data) if 60 <= len(w) <= 200), random.Random(1)
        before = []
        for n in range(300):
            shared, *others = islice(source, 7)
            edited = [f"x{rng.randrange(10**6)}" if rng.random() < rate else w for w in shared]
            before.append(document(f"{n}a", map(" ".join, [shared, *others[:5]])))
            before.append(document(f"{n}b", map(" ".join, [edited, others[5]])))
        pairs = list(zip(before, run(before), strict=True))[1::2]
        left = sum(b.size for _, after in pairs for b in after.document.blocks if b.number == 0)
        total = sum(original.blocks[0].size for original, _ in pairs)
        print(f"{rate:.0%} of words replaced: {1 - left / total:.1%} of the edited copies removed")


def editions(data: Path) -> None:
    paths = sorted([*data.glob("science/*"), *data.glob("science-editions/*")])
    before = [Document(path.name, "books", sum(blocks_in(path), ())) for path in paths]
    outcomes = run(before)
    for original, (after, entries) in zip(before, outcomes, strict=True):
        whole = [f"{e.overlap:.0%} in {e.other_id}" for e in entries if e.block is None]
        print(f"{original.id:50} {after.size / original.size:6.1%} kept", *whole)
    after = [outcome.document for outcome in outcomes]
    print(f"times read: {times_read(before):.3f} before, {times_read(after):.3f} after")
    report_loss(before, after)


def signatures(data: Path) -> None:
    """From text to a signature over 8-word shingles. The best of three tries."""
    texts = [row["text"] for row in islice(json_lines(data / "drafts.jsonl.gz"), 0, None, 5)]
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    signers = {"wellread": lambda text: signature(shingles(text)), **peers()}
    seconds = defaultdict(list)
    for name, sign in list(signers.items()) * 3:
        seconds[name].append(cpu_seconds(list, map(sign, texts)))
    for name, tries in seconds.items():
        ratio = min(tries) / min(seconds["wellread"])
        print(f"{name:24} {megabytes / min(tries):6.1f} MB per CPU second; {ratio:5.1f}x the time")


def crowd(data: Path) -> None:
    """Documents that all have one paragraph in common: twice as many should take twice as long."""
    common, *others = map(
        " ".join, islice((w for w in wiki_paragraphs(data) if len(w) > 50), 32001)
    )
    for count in (2000, 8000, 32000):
        documents = [document(n, [common, own]) for n, own in enumerate(others[:count])]
        print(f"{len(documents):6} documents: {cpu_seconds(run, documents):5.1f} CPU seconds")


def peers() -> dict[str, Callable[[str], object]]:
    blank = MinHash(num_perm=PERMUTATIONS)

    def datasketch(text: str) -> None:
        words = text.lower().encode().split()
        blank.copy().update_batch(map(b" ".join, zip(*(words[i:] for i in range(8)), strict=False)))

    if not find_spec("datatrove"):
        return {"datasketch update_batch": datasketch}
    from datatrove.pipeline.dedup.minhash import MinhashConfig, MinhashDedupSignature

    config = MinhashConfig(n_grams=8, num_buckets=PERMUTATIONS // 8, hashes_per_bucket=8)
    step = MinhashDedupSignature("memory://unused", config)
    return {
        "datasketch update_batch": datasketch,
        "datatrove": lambda text: step.get_signature(step.get_shingles(text)),
    }


def run(documents: list[Document], test: Sequence[Document] = ()) -> list[Outcome]:
    with TemporaryDirectory() as name:
        write_documents(Path(name), documents)
        plans = deduplicate(shards_in(Path(name)), test, keep, DedupParams())
        return [outcome for plan in plans for outcome in plan.outcomes(keep)]


def keep(document: Document) -> Outcome:
    return Outcome(document, [])


def times_read(documents: list[Document]) -> float:
    total, by_source = 0, defaultdict(set)
    for each in documents:
        found = set(word_runs(each.text))
        total += len(found)
        by_source[each.source] |= found
    return total / sum(map(len, by_source.values()))


def report_loss(before: list[Document], after: list[Document]) -> None:
    """An edit makes eight new shingles, so also count the words that no kept shingle covers."""
    kept = {run for each in after for run in word_runs(each.text)}
    distinct, new = set(), set()
    for each in before:
        runs = word_runs(each.text)
        distinct.update(runs)
        marks = "".join("k" if run in kept else "-" for run in runs)
        for gap in re.finditer("-{8,}", marks):
            new.update(runs[gap.start() + 7 : gap.end()])
    lost = len(distinct - kept) / len(distinct)
    print(
        f"lost: {lost:.1%} of distinct shingles, {len(new) / len(distinct):.1%} of distinct words"
    )


def word_runs(text: str, length: int = 8) -> list[int]:
    words = re.findall(r"\w+", text.lower())
    return list(map(hash, zip(*(words[i:] for i in range(length)), strict=False)))


def blocks_in(path: Path) -> Iterator[tuple[Block, ...]]:
    for record in read(path, reader_for(path), ReadParams()):
        blocks = (block for block in record.blocks if block.kind != "furniture")
        yield tuple(block._replace(number=n) for n, block in enumerate(blocks))


def json_lines(path: Path) -> Iterator[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def wiki_articles(data: Path) -> Iterator[Document]:
    rows = (row for path in sorted(data.glob("wiki/*.jsonl.gz")) for row in json_lines(path))
    return (document(n, filter(str.strip, row["text"].split("\n"))) for n, row in enumerate(rows))


def wiki_paragraphs(data: Path) -> Iterator[list[str]]:
    return (block.text.split() for article in wiki_articles(data) for block in article.blocks)


def document(id: object, texts: Iterable[str]) -> Document:
    return Document(str(id), "made", tuple(Block(text, number=n) for n, text in enumerate(texts)))


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


if __name__ == "__main__":
    parts = {p.__name__: p for p in (drafts, locked, template, edits, editions, signatures, crowd)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts), help=f"any of: {', '.join(parts)}")
    arguments = parser.parse_intermixed_args()
    for part in arguments.parts:
        print(f"\n{part}")
        parts[part](arguments.data)

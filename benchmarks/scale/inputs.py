"""Sources of any size, made from the 80 MB of articles in DATA/wiki."""

import gzip
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

FILE_BYTES = 10_000_000
SHAPE = re.compile(r"(?:([A-Z])|[a-z])[a-z]+([.,]?)")
KEPT_WORDS = 40  # the commonest of each shape: "the", "of", "was"
BAND = 30


def text(data: Path, megabytes: int, folder: Path) -> None:
    """JSON Lines files, of one size and an even number, which suits a peer with two tasks."""
    folder.mkdir()
    files = max(2, megabytes * 10**6 // FILE_BYTES)
    articles = _endless(data)
    for number in range(files):
        with (folder / f"{number:03}.jsonl").open("wb") as file:
            while file.tell() < megabytes * 10**6 / files:
                row = json.dumps({"text": next(articles)}, ensure_ascii=False)
                file.write(f"{row}\n".encode())


def small_files(data: Path, files: int, folder: Path) -> None:
    """A long paragraph in each, and a hundred to a folder."""
    paragraphs = (p for each in _articles(data) for p in each.split("\n\n") if len(p) > 500)
    for number, paragraph in enumerate(islice(paragraphs, files)):
        file = folder / f"{number // 100:03}" / f"{number}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(paragraph.encode())


def documents(data: Path, copies: int, folder: Path) -> None:
    """Every Word file and slide deck in DATA, and every PDF several times, as drafts would be."""
    folder.mkdir()
    found = sorted(f for f in data.rglob("*") if f.suffix in (".pdf", ".docx", ".pptx"))
    for number, file in enumerate(found):
        for copy in range(copies if file.suffix == ".pdf" else 1):
            # A new hash, so that each copy has to be parsed.
            (folder / f"{number}-{copy}{file.suffix}").write_bytes(file.read_bytes() + b"\n" * copy)


def _articles(data: Path) -> Iterator[str]:
    for path in sorted(data.glob("wiki/*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from (json.loads(line)["text"] for line in lines)


def _endless(data: Path) -> Iterator[str]:
    """The articles, and then copies in which words have changed places with words as common.

    A copy keeps the paragraphs, punctuation and word frequencies of prose, but few of its phrases.
    """
    yield from _articles(data)
    articles = list(_articles(data))
    bands = list(_bands(Counter(word for article in articles for word in article.split(" "))))
    for draw in map(random.Random, count()):
        swaps = {a: b for w in bands for a, b in zip(w, draw.sample(w, len(w)), strict=True)}
        for article in articles:
            words = article.split(" ")
            yield " ".join(map(swaps.get, words, words))


def _bands(counts: Counter[str]) -> Iterator[list[str]]:
    by_shape = defaultdict(list)
    for word, _ in counts.most_common():
        if shape := SHAPE.fullmatch(word):
            by_shape[bool(shape[1]), shape[2]].append(word)
    for words in by_shape.values():
        yield from (words[start : start + BAND] for start in range(KEPT_WORDS, len(words), BAND))

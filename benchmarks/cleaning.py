"""What the default rules take from real papers and slides, and what they leave of plain prose.

    python benchmarks/cleaning.py DATA [--misses]

Only what a reader extracted is counted, so these figures judge the rules and not the readers.
"""

import argparse
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from wellread.corpus.clean.params import CleanParams
from wellread.corpus.clean.stage import clean_source
from wellread.corpus.shards import read_documents, write_documents
from wellread.document import Block, Document
from wellread.readers.formats import read, reader_for
from wellread.readers.params import ReadParams

ADDRESS = re.compile(r"(?:https?://|www\.|\b10\.\d{4,5}/)\S*")
LABEL = re.compile(r"(?:Figure|Table|Video|Appendix|Author response|Box|Scheme).{0,50}\d\.?")
FLOATS = ("fig", "table-wrap", "supplementary-material", "tbl", "suppl")
HEADING = re.compile(r"references(?: cited)?:?", re.IGNORECASE)
YEAR = re.compile(r"\b(?:19|20)\d\d\b")
RAISED = re.compile("[¹²³⁴-⁹]")
CREDIT = re.compile("©|CC image|on Flickr|rights reserved", re.IGNORECASE)
PROSE = ["science/*", "anne/*", "shakespeare/*", "wiki/*00*"]
DEFAULTS, ONLY_GUTENBERG = CleanParams(), CleanParams(rules={"gutenberg": True})


class Truth(NamedTuple):
    entries: list[str]
    body: list[str]
    other: str = ""  # text outside the list, which may quote an entry's words


def from_xml(path: Path, _: Document) -> Truth:
    """The publisher's own marking of references and body paragraphs."""
    xml = next(path.parent.parent.glob(f"*truth/{path.stem}.xml"))
    root = etree.parse(xml, etree.XMLParser(resolve_entities=False)).getroot()
    entries = [" ".join(ref.itertext()) for ref in root.xpath("//ref | //refgrp/bibl")]
    etree.strip_elements(root, "ref-list", "refgrp", with_tail=False)
    other = " ".join(root.itertext())
    etree.strip_elements(root, *FLOATS, with_tail=False)
    return Truth(entries, ["".join(p.itertext()) for p in root.xpath("body//p | bdy//p")], other)


def from_heading(_: Path, document: Document) -> Truth:
    """With no XML: the blocks after "References", and the paragraphs of 20 words before it."""
    blocks = [block for block in document.blocks if block.kind != "furniture"]
    headings = (at for at, b in enumerate(blocks) if HEADING.fullmatch(b.text))
    start = next(headings, len(blocks))
    end = next((at for at in range(start + 1, len(blocks)) if _ends_list(blocks[at])), None)
    entries = [block.text for block in blocks[start + 1 : end] if block.kind != "caption"]
    rest = [*blocks[:start], *(blocks[end:] if end else [])]
    return Truth(entries, list(_paragraphs(rest)), " ".join(block.text for block in rest))


def from_slides(_: Path, document: Document) -> Truth:
    """Entries are dated lines on a slide headed "References", and lines after a raised number."""
    titled = {block.location for block in document.blocks if HEADING.fullmatch(block.text)}
    entries, rest = [], []
    for block in document.blocks:
        listed = block.location in titled and block.kind == "paragraph"
        for line in block.text.split("\n"):
            if (listed and YEAR.search(line)) or RAISED.match(line):
                entries.append(line)
            elif block.kind != "furniture":
                rest.append(block._replace(text=line))
    body = [block.text for block in rest if not CREDIT.search(block.text)]
    return Truth(entries, body, " ".join(block.text for block in rest))


def _ends_list(block: Block) -> bool:
    return block.kind == "heading" or block.text.isalpha()


def _paragraphs(blocks: list[Block]) -> Iterator[str]:
    """Leaves out notices, and eLife's legends, which run from a label to a DOI."""
    legend: set[int] = set()
    for at, block in enumerate(blocks):
        if LABEL.fullmatch(block.text):
            closing = (n for n, b in enumerate(blocks[at : at + 6]) if b.text.startswith("DOI:"))
            legend.update(range(at, at + next(closing, 0)))
        notice = re.search("©|retain copyright", block.text)
        prose = block.kind in ("paragraph", "note") and len(block.text.split()) >= 20
        if prose and at not in legend and not notice:
            yield block.text


def phrases(text: str) -> set[tuple[str, ...]]:
    """Every run of four words that does not touch an address."""
    runs = (re.findall(r"[^\W_]+", part.lower()) for part in ADDRESS.split(text))
    return {tuple(words[at : at + 4]) for words in runs for at in range(len(words) - 3)}


def score(before: Document, after: str, truth: Truth, show: Callable[..., None]) -> Counter[str]:
    """An entry has gone only if none of its own four-word phrases is left."""
    extracted, left, elsewhere = phrases(before.text), phrases(after), phrases(truth.other)
    tally: Counter[str] = Counter()
    for entry in truth.entries:
        if own := (phrases(entry) & extracted) - elsewhere:
            tally.update(entries=1, entries_gone=not own & left)
            if own & left:
                show("entry stayed:", entry[:200])
    for paragraph in truth.body:
        own = phrases(paragraph) & extracted
        tally.update(body=len(own), body_kept=len(own & left))
        if len(own - left) > 8:
            show(f"prose lost ({len(own - left)} of {len(own)}):", paragraph[:200])
    addresses = len(ADDRESS.findall(before.text))
    tally.update(addresses=addresses, addresses_gone=addresses - len(ADDRESS.findall(after)))
    return tally


def documents_of(paths: Iterable[Path]) -> Iterator[Document]:
    for path in paths:
        for number, record in enumerate(read(path, reader_for(path), ReadParams())):
            blocks = (block._replace(number=at) for at, block in enumerate(record.blocks))
            yield Document(f"{path.name}#{number}", "benchmark", tuple(blocks))


def cleaned(documents: list[Document], params: CleanParams = DEFAULTS) -> dict[str, Document]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_documents(folder / "in", documents)
        clean_source(folder / "in", folder / "out", folder / "ledger", params)
        return {each.id: each for each in read_documents(folder / "out")}


def without_heading(document: Document) -> Document:
    return document.with_blocks(b for b in document.blocks if not HEADING.fullmatch(b.text))


def paper_sets(data: Path) -> dict[str, tuple[list[Path], Callable[[Path, Document], Truth]]]:
    def marked(pdfs: str, truth: str) -> list[Path]:
        found = (data / pdfs / f"{xml.stem}.pdf" for xml in (data / truth).glob("*.xml"))
        return sorted(path for path in found if path.exists())

    elife, jose = (sorted(data.glob(f"papers/{name}/*")) for name in ("elife", "jose-pdf"))
    return {
        "two-column PDF": (marked("papers/two-column-pdf", "papers/two-column-truth"), from_xml),
        "eLife": (elife[::2], from_heading),
        "JOSE PDF": (jose[::2], from_heading),
        "Word": (sorted(data.glob("papers/docx/*")), from_heading),
        "slides": (sorted(data.glob("slides/*/*.pptx")), from_slides),
        "set aside: journal PDF": (marked("documents/pdf", "documents/truth"), from_xml),
        "set aside: eLife": (elife[1::2], from_heading),
        "set aside: JOSE PDF": (jose[1::2], from_heading),
    }


def report_papers(data: Path, only: str, misses: bool) -> None:
    for name, (paths, truth_of) in paper_sets(data).items():
        if not re.search(only, name):
            continue
        documents = list(documents_of(paths))
        truths = list(map(truth_of, paths, documents))
        for label, given in (
            ("", documents),
            ("no heading", list(map(without_heading, documents))),
        ):
            after = cleaned(given)
            tally: Counter[str] = Counter()
            for document, truth in zip(given, truths, strict=True):
                show = print if misses else lambda *_: None
                tally += score(document, after[document.id].text, truth, show)
            shares = (
                f"{part} {tally[part] / max(tally[whole], 1):7.2%} of {tally[whole]:<7,}"
                for part in ("entries_gone", "addresses_gone", "body_kept")
                for whole in [part.partition("_")[0]]
            )
            print(f"{label or name:>22} {len(paths):3} files", *shares)


def report_prose(data: Path) -> None:
    for pattern in PROSE:
        documents = list(documents_of(sorted(data.glob(pattern))))
        documents = list(cleaned(documents, ONLY_GUTENBERG).values())
        after = cleaned(documents)
        size = sum(document.size for document in documents) / 1e6
        kept = sum(document.size for document in after.values()) / 1e6 / size
        print(f"{pattern:>22} {kept:8.3%} of {size:.1f} MB kept")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="", help="a pattern that picks sets of papers by name")
    parser.add_argument("--misses", action="store_true", help="print what was got wrong")
    arguments = parser.parse_args()
    report_papers(arguments.data, arguments.only, arguments.misses)
    if not arguments.only:
        report_prose(arguments.data)

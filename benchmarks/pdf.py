"""Measure the PDF reader's speed, memory and faithfulness.

Usage: python benchmarks/pdf.py PDF_FOLDER [--xml FOLDER]

With --xml, each NAME.pdf that has a NAME.xml there (JATS, or BioMed Central's) is
compared with its body paragraphs.
"""

import argparse
import gc
import logging
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import pdfplumber
import pypdfium2 as pdfium
from pdfplumber.utils.exceptions import PdfminerException

from wellread.readers.params import PdfParams, ReadParams
from wellread.readers.pdf.reader import read
from wellread.readers.record import Unreadable

NOT_PROSE = {
    "fig",
    "tbl",
    "table",
    "table-wrap",
    "suppl",
    "list",
    "disp-formula",
    "supplementary-material",
    "st",
}

Extractor = Callable[[Path], list[str]]

# A child's ru_maxrss starts at its parent's size, so the child reads its own high-water mark.
PEAK_MEMORY = """
import re, sys
from pathlib import Path
from wellread.readers.params import ReadParams
from wellread.readers.pdf.reader import read
next(read(Path(sys.argv[1]), ReadParams()))
print(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def with_wellread(path: Path, columns: bool = True) -> list[str]:
    record = next(read(path, ReadParams(pdf=PdfParams(columns=columns))))
    return [block.text for block in record.blocks if block.kind != "furniture"]


def with_pdfium(path: Path) -> list[str]:
    with pdfium.PdfDocument(path) as pdf:
        return [page.get_textpage().get_text_range().replace("\ufffe", "") for page in pdf]


def with_pdfplumber(path: Path) -> list[str]:
    with pdfplumber.open(path) as pdf:
        return [page.extract_text() for page in pdf.pages]


def is_readable(path: Path) -> bool:
    try:
        pdfplumber.open(path).close()
        return bool(with_wellread(path))
    except (Unreadable, PdfminerException):
        return False


def speed(paths: list[Path]) -> None:
    extractors = {"wellread": with_wellread, "pdfium": with_pdfium, "pdfplumber": with_pdfplumber}
    seconds = dict.fromkeys(extractors, 0.0)
    for path in paths:  # by turns, so that all meet the same load on the machine
        for name, extract in extractors.items():
            gc.collect()  # or one would pay for the garbage of another
            start = time.process_time()
            extract(path)
            seconds[name] += time.process_time() - start
    pages = sum(len(pdfium.PdfDocument(path)) for path in paths)
    print(f"{len(paths)} files, {pages} pages")
    for name, spent in seconds.items():
        ratio = seconds["pdfplumber"] / spent
        print(f"  {name:<12}{pages / spent:6.1f} pages per CPU second, {ratio:4.1f}x pdfplumber")


def memory(paths: list[Path]) -> None:
    longest = max((pdfium.PdfDocument(path) for path in paths), key=len)
    with tempfile.TemporaryDirectory() as folder:
        for pages in (100, 1000):
            book, path = pdfium.PdfDocument.new(), Path(folder, "book.pdf")
            while (missing := pages - len(book)) > 0:
                book.import_pages(longest, list(range(min(missing, len(longest)))))
            book.save(path)
            kilobytes = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, path])
            print(f"  {pages:>5} pages: peak memory {int(kilobytes) / 1024:.0f} MB")


def words(text: str) -> str:
    """Words and their hyphens. Citation marks and punctuation differ between PDF and XML."""
    text = unicodedata.normalize("NFKC", text).replace("\u2010", "-")
    return " ".join(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*", text))


def true_paragraphs(xml: Path) -> list[str]:
    root = ElementTree.parse(xml).getroot()
    for element in list(root.iter()):
        if element.tag in NOT_PROSE:
            tail = element.tail
            element.clear()
            element.tail = tail
    paragraphs = [*root.iterfind(".//body//p"), *root.iterfind(".//bdy//p")]
    texts = (words("".join(paragraph.itertext())) for paragraph in paragraphs)
    return [text for text in texts if text.count(" ") >= 10]


def faithfulness(paths: list[Path], folder: Path) -> None:
    xmls = {path: folder / f"{path.stem}.xml" for path in paths}
    truth = {path: true_paragraphs(xml) for path, xml in xmls.items() if xml.exists()}
    total = sum(map(len, truth.values()))
    print(f"{len(truth)} files with XML, {total} paragraphs")
    extractors: dict[str, Extractor] = {
        "wellread": with_wellread,
        "columns: false": lambda path: with_wellread(path, columns=False),
        "pdfium": with_pdfium,
    }
    for name, extract in extractors.items():
        intact = exact = 0
        for path, paragraphs in truth.items():
            blocks = [text for block in extract(path) if (text := words(block))]
            text = " ".join(blocks)
            intact += sum(paragraph in text for paragraph in paragraphs)
            exact += sum(paragraph in blocks for paragraph in paragraphs)
        print(f"  {name:<16}{intact / total:6.1%} word for word, {exact / total:6.1%} as one block")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--xml", type=Path)
    args = parser.parse_args()
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    paths = [path for path in sorted(args.folder.glob("*.pdf")) if is_readable(path)]
    if not paths:
        parser.error(f"{args.folder} holds no readable PDF")
    if args.xml:
        faithfulness(paths, args.xml)
        return
    speed(paths)
    if sys.platform == "linux":
        memory(paths)


if __name__ == "__main__":
    main()

"""Office files per CPU second beside markitdown, and the speed of the text readers.

Usage: python benchmarks/office.py DATA

Every readable .docx and .pptx under DATA is timed. markitdown is measured if it is installed
(pip install 'markitdown[docx,pptx]'). Imports and a first pass are left out for both.
"""

import importlib.util
import sys
import time
from collections.abc import Callable
from pathlib import Path

from wellread.readers import formats
from wellread.readers.params import ReadParams
from wellread.readers.record import Unreadable

PASSES = 3


def wellread(path: Path) -> int:
    records = formats.read(path, formats.reader_for(path), ReadParams())
    return sum(block.size for record in records for block in record.blocks)


def is_readable(path: Path) -> bool:
    try:
        return wellread(path) > 0
    except Unreadable:
        return False


def cpu_seconds(read: Callable[[Path], object], files: list[Path]) -> float:
    """The best of a few passes, after one that warms imports and the disk cache."""
    times = []
    for _ in range(1 + PASSES):
        start = time.process_time()
        for file in files:
            read(file)
        times.append(time.process_time() - start)
    return min(times[1:])


def compare_office(data: Path) -> None:
    readers: dict[str, Callable[[Path], object]] = {"wellread": wellread}
    if importlib.util.find_spec("markitdown"):
        from markitdown import MarkItDown

        readers["markitdown"] = MarkItDown().convert
    files = {kind: list(filter(is_readable, data.rglob(f"*.{kind}"))) for kind in ("docx", "pptx")}
    totals = dict.fromkeys(readers, 0.0)
    for kind, group in files.items():
        seconds = {name: cpu_seconds(read, group) for name, read in readers.items()}
        totals = {name: totals[name] + seconds[name] for name in readers}
        report(kind, len(group), seconds)
    report("both", sum(map(len, files.values())), totals)


def report(kind: str, count: int, seconds: dict[str, float]) -> None:
    if not count:
        return
    rates = ", ".join(f"{name} {count / spent:.1f}" for name, spent in seconds.items())
    ratio = f"; {seconds['markitdown'] / seconds['wellread']:.1f}x" if len(seconds) > 1 else ""
    print(f"{kind}, {count} files, per CPU second: {rates}{ratio}")


def time_text(data: Path) -> None:
    for pattern in ("*.txt", "*.jsonl.gz", "*.htm*"):
        if files := list(filter(is_readable, data.rglob(pattern))):
            megabytes = sum(map(wellread, files)) / 1e6
            rate = megabytes / cpu_seconds(wellread, files)
            print(f"{pattern}, {megabytes:.0f} MB of text: {rate:.0f} MB per CPU second")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    compare_office(Path(sys.argv[1]))
    time_text(Path(sys.argv[1]))

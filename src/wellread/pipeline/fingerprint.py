"""A hash of the code that a stage runs, since DVC follows no imports and sees no versions."""

import ast
import hashlib
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from wellread.disk import Memo, short_hash
from wellread.pipeline import layout

PACKAGE = Path(__file__).parents[1]
IMPORTS = layout.CACHE / "imports.json"

# These show progress, print errors, name paths or start a stage, here or on a cluster.
# They decide no output, except that the views decide the report.
NEUTRAL = ("wellread.errors", "wellread.pipeline.layout", "wellread.pipeline.stage")
VIEWS = "wellread.views"

# Libraries that are installed under another name than they are imported by.
DISTRIBUTIONS = {
    "bs4": "beautifulsoup4",
    "dateutil": "python-dateutil",
    "docx": "python-docx",
    "markdown_it": "markdown-it-py",
    "PIL": "pillow",
    "pptx": "python-pptx",
    "ruamel": "ruamel.yaml",
    "stdnum": "python-stdnum",
    "yaml": "pyyaml",
}


class Fingerprints(Memo):
    """Parsing is most of the cost, so each file's imports are remembered by its hash."""

    def of(self, script: Path, *, views: bool = False) -> dict[str, Any]:
        """The hash of a script and all of wellread that it can import; its libraries' versions."""
        digests, libraries, pending = {}, set(), [(script.stem, script)]
        left_out = NEUTRAL if views else (*NEUTRAL, VIEWS)
        while pending:
            name, file = pending.pop()
            if name in digests:
                continue
            digests[name], imports = self._read(file)
            for module in imports:
                top = module.partition(".")[0]
                if top == "wellread" and not module.startswith(left_out):
                    pending += [(module, found) for found in _files(module)]
                elif top != "wellread" and top not in sys.stdlib_module_names:
                    libraries.add(top)
        return {
            "hash": short_hash(sorted(digests.items())),
            "libraries": {library: _version(library) for library in sorted(libraries)},
        }

    def _read(self, file: Path) -> tuple[str, list[str]]:
        content = file.read_bytes().replace(b"\r\n", b"\n")
        digest = hashlib.sha256(content).hexdigest()
        return digest, self.recall(digest, lambda: sorted(set(_imports(content, file))))


def _imports(content: bytes, file: Path) -> Iterator[str]:
    """Every name that might be a module, wherever in the file its import stands."""
    if file.suffix != ".py":
        return
    for node in ast.walk(ast.parse(content, file)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@cache
def _files(module: str) -> list[Path]:
    file = PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")
    # Where file names ignore case, the class `section.Section` must not pass for a module.
    return [file] if module.islower() and file.is_file() else []


@cache
def _version(library: str) -> str | None:
    try:
        # The local part names the build, as in torch's "+cpu", and differs between platforms.
        return metadata.version(DISTRIBUTIONS.get(library, library)).partition("+")[0]
    except metadata.PackageNotFoundError:
        return None

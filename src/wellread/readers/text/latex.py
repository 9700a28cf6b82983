"""LaTeX sources: the prose, without the preamble, drawings, citation keys or labels."""

import logging
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from wellread.document import Block, Kind
from wellread.readers.normalise import plain_characters
from wellread.readers.params import ReadParams
from wellread.readers.record import Record
from wellread.readers.unpack import read_text

_BODY = re.compile(r"^[^%\n]*?\\begin\{document\}", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n\s*\n")
_STRANDED_SPACE = re.compile(r"\s?\x04+")  # U+0004 stands where a citation was

_HEADINGS: tuple[str, ...] = (
    "part",
    "chapter",
    "section",
    "subsection",
    "subsubsection",
    "paragraph",
    "title",
)
_HEADINGS += ("subparagraph", "frametitle")
_CITATIONS = ["cite", "citep", "citet", "parencite", "textcite", "autocite", "ref", "eqref", "cref"]
_CITATIONS += ["Cref", "autoref", "pageref", "includegraphics", "bibliographystyle", "bibliography"]
_CITATIONS += [
    "citealt",
    "citealp",
    "citeauthor",
    "citeyear",
    "footcite",
    "nocite",
    "input",
    "include",
]
# pylatexenc knows that these take an argument, and would drop it.
_WRAPPERS = ("href", "url", "texttt", "textsf", "textup", "textmd", "mbox", "keywords")
_NOT_PROSE = ("tikzpicture", "picture", "tabular", "tabularx", "thebibliography", "comment")
# Each marks the start of a block of its kind in the converted text.
_MARKS: dict[str, Kind] = {"\x01": "heading", "\x02": "caption", "\x03": "footnote"}

# Its warnings quote the document.
logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    source = plain_characters(read_text(path))  # so it holds none of the marks
    source = _BODY.split(source, maxsplit=1)[-1].partition("\n\\end{document}")[0]
    source += "\n%"  # pylatexenc reads past the end after a last \verb
    notes: list[str] = []
    text = _converter(notes).latex_to_text(source, latex_context=_grammar())
    parts = (" ".join(part.split()) for part in (*_BLANK_LINE.split(text), *notes))
    yield Record([Block(_STRANDED_SPACE.sub("", p), _MARKS.get(p[:1], "paragraph")) for p in parts])


class _Forgiving(latex2text.LatexNodes2Text):  # type: ignore[misc]
    """A command that lacks an argument, or an empty matrix, costs only itself."""

    def node_to_text(self, node: Any, *args: Any, **options: Any) -> Any:
        try:
            return super().node_to_text(node, *args, **options)
        except (LookupError, ValueError, TypeError, AttributeError):
            return ""


def _grammar() -> Any:
    """The arguments that each command takes: a star, [optional] and {required} ones."""
    arguments = {**dict.fromkeys((*_HEADINGS, "caption"), "*[{"), "href": "{{"}
    arguments |= dict.fromkeys(_CITATIONS, "*[[{")
    grammar = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, spec) for name, spec in arguments.items()]
    grammar.add_context_category("prose", macros=macros, prepend=True)
    return grammar


def _argument(node: Any, l2tobj: Any) -> str:
    """A command's last one. pylatexenc passes itself to a parameter with that name."""
    return str(l2tobj.nodelist_to_text(node.nodeargd.argnlist[-1:])) if node.nodeargd else ""


def _opening(mark: str, end: str = "\n\n") -> Callable[[Any, Any], str]:
    return lambda node, l2tobj: f"\n\n{mark}{_argument(node, l2tobj)}{end}"


def _converter(notes: list[str]) -> Any:
    def footnote(node: Any, l2tobj: Any) -> str:
        notes.append("\x03" + _argument(node, l2tobj))
        return ""

    replacements = {
        **dict.fromkeys(_HEADINGS, _opening("\x01")),
        **dict.fromkeys(_CITATIONS, "\x04"),
        **dict.fromkeys(_WRAPPERS, _argument),
        "caption": _opening("\x02"),
        "footnote": footnote,
        "item": _opening("", end=" "),
        "verb": lambda node: getattr(node.nodeargd, "verbatim_text", ""),
        "maketitle": "",
    }
    meanings = latex2text.get_default_latex_context_db()
    meanings.add_context_category(
        "prose",
        macros=[latex2text.MacroTextSpec(name, text) for name, text in replacements.items()],
        environments=[latex2text.EnvironmentTextSpec(name, discard=True) for name in _NOT_PROSE],
        prepend=True,
    )
    return _Forgiving(meanings)

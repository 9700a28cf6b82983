"""Web pages, and the markup that Markdown, EPUB and the exports are read through."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from bs4.dammit import EncodingDetector
from lxml import etree, html
from lxml.html import HtmlElement

from wellread.document import Block, Kind
from wellread.readers import limits
from wellread.readers.grid import table_blocks
from wellread.readers.normalise import raised
from wellread.readers.params import ReadParams
from wellread.readers.record import Record
from wellread.readers.text.unwrap import paragraphs
from wellread.readers.unpack import decode, read_bytes

_NOT_TEXT = {"title", "script", "style", "template", "noscript", "noembed", "noframes"}
_NOT_TEXT |= {"svg", "canvas", "iframe", "object", "audio", "video", "rt", "rp", "annotation"}
_NOT_TEXT |= {"button", "select", "textarea", "dialog", "del", "annotation-xml", "xml"}
_INVISIBLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
# Markers of notes and printed pages, which would end up glued to a word.
_MARKERS = {"noteref", "backlink", "pagebreak", "pagenum", "footnote-ref", "footnote-backref"}
_MARKERS |= {"sr-only", "screen-reader-text", "visually-hidden", "headerlink", "mw-editsection"}

_BLOCKS = {"p", "div", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "address", "center", "hr"}
_BLOCKS |= {"body", "main", "article", "section", "aside", "header", "footer", "hgroup", "figure"}
_BLOCKS |= {"form", "fieldset", "legend", "details", "summary", "tr", "td", "th"}
# By tag, ARIA role, EPUB type or class.
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("caption", "figcaption"), "caption"),
    **dict.fromkeys(("footnote", "footnotes", "endnote", "endnotes"), "footnote"),
    **dict.fromkeys(("nav", "navigation", "banner", "contentinfo", "toc"), "furniture"),
}
# Old editors leave these open, nesting each paragraph in the last; and browsers read past the end.
_IGNORED_TAGS = re.compile(r"<(?:/?(?:font|b|i|u)|/body|/html)(?:\s[^<>]*)?>", re.IGNORECASE)
_OUTSIDE_CELLS = etree.XPath(
    "(. | thead | tbody | tfoot)/node()[not(self::tr | self::thead | self::tbody | self::tfoot"
    " | self::caption[parent::table])][normalize-space()]"
    " | (tr | */tr)/node()[not(self::td | self::th)][normalize-space()]"
)
_MISDECLARED = re.compile(r"iso-?8859-1|latin-?1|utf-?16|unicode")
_SPACES = re.compile(r"[ \t\n\r\f]+")
_BLANK_LINE = re.compile(r"\n[ \xa0]*\n")


def read(path: Path, params: ReadParams) -> Iterator[Record]:
    yield Record(blocks(load(read_bytes(path))))


def is_page(data: bytes) -> bool:
    """By its first character, after any byte order mark."""
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def load(data: bytes, declared: str | None = None) -> HtmlElement:
    declared = declared or EncodingDetector.find_declared_encoding(data, is_html=True) or ""
    # Browsers disbelieve these, and pages that say Latin-1 rely on Windows-1252 for their quotes.
    return parse(decode(data, None if _MISDECLARED.fullmatch(declared) else declared))


def parse(markup: str) -> HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    markup = _IGNORED_TAGS.sub("", markup)
    root = etree.fromstring(markup.encode(errors="ignore"), parser)
    if any("depth" in error.message for error in parser.error_log):
        raise limits.too_deep()
    return html.Element("html") if root is None else root


def blocks(root: HtmlElement) -> list[Block]:
    """The text a browser would show. What surrounds a page's `main` is furniture."""
    main = root.xpath("(.//main[not(@hidden)] | .//*[@role='main'])[normalize-space()]")
    return _Page(set(main)).blocks(root, "furniture" if main else "paragraph", 0)


class _Page:
    """A walk that gathers inline text until an element ends the block."""

    def __init__(self, main: set[HtmlElement]) -> None:
        self.main = main
        self.found: list[Block] = []
        self.pieces: list[str] = []

    def blocks(self, element: HtmlElement, kind: Kind, depth: int) -> list[Block]:
        self.content(element, kind, depth)
        self.end_block(kind)
        return self.found

    def content(self, element: HtmlElement, kind: Kind, depth: int) -> None:
        if depth > limits.MAX_NESTING:
            raise limits.too_deep()
        self.add(element.text)
        for child in element:
            self.visit(child, kind, depth + 1)
            self.add(child.tail)

    def visit(self, element: HtmlElement, kind: Kind, depth: int) -> None:
        tag, labels = element.tag, _labels(element)
        if _is_unseen(element, labels):
            return
        if tag == "br":
            self.pieces.append(" " if kind == "heading" else "\n")
        elif tag == "sup" and not len(element):
            self.add(raised(element.text or ""))
        elif tag in _BLOCKS or tag in _KINDS or tag in ("table", "pre") or element in self.main:
            self.end_block(kind)
            inner = "paragraph" if element in self.main else _kind(element, labels, kind)
            self.block(element, inner, depth)
        else:
            self.content(element, kind, depth)

    def block(self, element: HtmlElement, kind: Kind, depth: int) -> None:
        if element.tag == "table" and kind != "furniture":
            self.table(element, kind, depth)
        elif element.tag == "pre" and kind != "furniture":
            self.found += _preformatted(element)
        else:
            self.blocks(element, kind, depth)

    def table(self, table: HtmlElement, kind: Kind, depth: int) -> None:
        if _OUTSIDE_CELLS(table):
            self.blocks(table, kind, depth)
            return
        for caption in table.findall("caption"):
            self.visit(caption, kind, depth)
        rows = map(_seen, _seen(table.xpath("./tr | ./*/tr")))
        # Each table costs several frames of the stack.
        cells = [[_Page(self.main).blocks(cell, kind, depth + 3) for cell in row] for row in rows]
        self.found += table_blocks(cells)

    def add(self, text: str | None) -> None:
        if text:
            self.pieces.append(_SPACES.sub(" ", text))

    def end_block(self, kind: Kind) -> None:
        if (text := "".join(self.pieces)).strip():
            self.found += (Block(part, kind) for part in _BLANK_LINE.split(text))
        self.pieces.clear()


def _labels(element: HtmlElement) -> list[str]:
    labels = " ".join(element.get(name, "") for name in ("role", "epub:type", "class"))
    return [label.removeprefix("doc-") for label in labels.split()]


def _seen(elements: Iterable[HtmlElement]) -> list[HtmlElement]:
    return [element for element in elements if not _is_unseen(element, [])]


def _is_unseen(element: HtmlElement, labels: list[str]) -> bool:
    return (
        not isinstance(element.tag, str)
        or element.tag in _NOT_TEXT
        or element.get("hidden") is not None
        or not _MARKERS.isdisjoint(labels)
        # A script shows a hidden body once the page has loaded.
        or (element.tag != "body" and bool(_INVISIBLE.search(element.get("style", ""))))
    )


def _kind(element: HtmlElement, labels: list[str], outer: Kind) -> Kind:
    if outer == "furniture" or element.tag == "body":
        return outer
    if element.tag in ("header", "footer") and _belongs_to_site(element):
        return "furniture"
    return next((_KINDS[name] for name in (element.tag, *labels) if name in _KINDS), outer)


def _belongs_to_site(edge: HtmlElement) -> bool:
    """Whether a header or footer is the site's, and not a text's own title or attribution."""
    inside = next(edge.iterancestors("article", "section", "main", "blockquote"), None) is not None
    titles = edge.find(".//h1") is not None and edge.find(".//a") is None
    return not (inside or titles)


def _preformatted(element: HtmlElement) -> list[Block]:
    """Code, or else plain text pasted into the page."""
    parts = element.xpath(".//text()[not(parent::script | parent::style)] | .//br")
    text = "".join(part if isinstance(part, str) else "\n" for part in parts)
    return paragraphs(text) if element.find(".//code") is None else [Block(text, "code")]

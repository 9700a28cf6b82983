"""Markup that Word and PowerPoint share: alternative content, equations and SmartArt."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from wellread.document import Block
from wellread.readers.normalise import raised
from wellread.readers.office.package import Element, Part

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
DIAGRAM = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}"
COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_ALTERNATIVES = f"{COMPATIBILITY}AlternateContent"
_DATA_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}dm"

# Without its sign, one half would read as twelve.
_MATH_SIGNS = {f"{MATH}den": "/", f"{MATH}sup": "^", f"{MATH}sub": "_", f"{MATH}rad": "√"}
_MATH_GROUPS = {f"{MATH}{name}" for name in ("num", "den", "sup", "sub", "rad")}

# The Symbol font is stored as private-use characters, at U+F000 plus the key that types each.
_SYMBOL_KEYS = "abcdefghijklmnopqrstuvwxyzDFGLPQSWXY£³±´¸°¹»®¬¥Öå¢·-+=<>"
_SYMBOL_SIGNS = "αβχδεφγηιϕκλμνοπθρστυϖωξψζΔΦΓΛΠΘΣΩΞΨ≤≥±×÷°≠≈→←∞√∑′•−+=<>"
_SYMBOL = {0xF000 + ord(key): sign for key, sign in zip(_SYMBOL_KEYS, _SYMBOL_SIGNS, strict=True)}
_TYPED_ARROWS = {0xF0DF: "←", 0xF0E0: "→", 0xF0E8: "→"}  # Office autocorrects --> to Wingdings
_PRIVATE_USE = re.compile("[\uf000-\uf0ff]")


def outermost(
    holder: Element, tags: tuple[str, ...], skip: Callable[[Element], bool] = lambda _: False
) -> Iterator[Element]:
    """The nearest elements with these tags, through links, controls and any other wrapper."""
    for child in holder:
        if child.tag in tags:
            yield child
        elif child.tag == _ALTERNATIVES:  # the same content for different versions of Office
            branches = (list(outermost(branch, tags, skip)) for branch in child)
            yield from next(filter(None, branches), ())
        elif len(child) and not skip(child):
            yield from outermost(child, tags, skip)


def paragraphs(holder: Element) -> list[Block]:
    return [Block(paragraph_text(paragraph)) for paragraph in holder.iter(f"{A}p")]


def paragraph_text(paragraph: Element) -> str:
    return "".join(map(_inline, paragraph))


def _inline(element: Element) -> str:
    if element.tag == f"{A}br":
        return "\n"
    if element.tag in (f"{A}r", f"{A}fld"):
        text = symbols(element.findtext(f"{A}t", ""), element)
        baseline = element[0].get("baseline", "0") if len(element) else "0"
        return text if baseline.startswith(("0", "-")) else raised(text)
    return "".join(map(equation, element.iter(f"{MATH}oMath")))


def symbols(text: str, run: Element) -> str:
    """Greek and signs from the Symbol font, so that 5 μm is not 5 m. Dingbats become spaces."""
    if text.isascii() or not _PRIVATE_USE.search(text):
        return text
    if any("Symbol" in element.attrib.values() for element in run.iter()):
        text = text.translate(_SYMBOL)
    return _PRIVATE_USE.sub(" ", text.translate(_TYPED_ARROWS))


def equation(element: Element) -> str:
    """An equation on one line, as someone would type it."""
    if element.tag == f"{MATH}t":
        return element.text or ""
    text = "".join(equation(child) for child in element if not str(child.tag).endswith("}del"))
    if element.tag == f"{MATH}d":
        return f"{_setting(element, 'begChr', '(')}{text}{_setting(element, 'endChr', ')')}"
    if element.tag == f"{MATH}nary":
        return _setting(element, "chr", "∫") + text
    if text and element.tag in _MATH_GROUPS:
        return _MATH_SIGNS.get(element.tag, "") + (text if text.isalnum() else f"({text})")
    return text


def _setting(element: Element, name: str, default: str) -> str:
    setting = element.find(f"*/{MATH}{name}")
    return default if setting is None else str(setting.get(f"{MATH}val", default))


def smart_art(reference: Element, part: Part) -> Iterator[Block]:
    """A diagram's text in outline order, which its links give and its list of points does not."""
    if not (diagram := part.linked(reference.get(_DATA_LINK))):
        return
    points = {point.get("modelId"): point for point in diagram.root.iter(f"{DIAGRAM}pt")}
    children = _children(diagram.root)
    pending = sorted(points, key=lambda name: points[name].get("type") != "doc")[::-1]
    while pending:
        if (point := points.pop(name := pending.pop(), None)) is not None:
            yield from paragraphs(point)
            pending += reversed(children[name])


def _children(data: Element) -> dict[str, list[str]]:
    children = defaultdict(list)
    for link in sorted(
        data.iter(f"{DIAGRAM}cxn"), key=lambda link: link.get("srcOrd", "").zfill(9)
    ):
        if link.get("type", "parOf") == "parOf":
            children[link.get("srcId")].append(link.get("destId"))
    return children

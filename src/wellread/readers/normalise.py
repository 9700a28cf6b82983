"""One spelling for text that formats and editors store in different ways."""

import re
import unicodedata
from collections.abc import Iterable

from wellread.document import Block


def _span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


# The joiners U+200C and U+200D are not here: Persian, Indic scripts and emoji need them.
_INVISIBLE = (
    _span(0x00, 0x08)
    + _span(0x0E, 0x1F)
    + _span(0x7F, 0x9F)
    + _span(0x202A, 0x202E)  # direction marks
    + _span(0x2060, 0x2069)  # word joiner, invisible operators, direction isolates
    + _span(0xD800, 0xDFFF)  # lone surrogates
    + "\xad\u200b\u200e\u200f\ufeff\ufffc\ufffe\uffff"
)
_REPLACEMENTS = {
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys("\xa0\u202f\u205f" + _span(0x2000, 0x200A), " "),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\u2010\u2011", "-"),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in _span(0xFB00, 0xFB06)},
}
_TERMINAL_COLOUR = r"\x1b\[[\d;]*[A-Za-z]"
_ODD = re.compile(f"{_TERMINAL_COLOUR}|[{''.join(_REPLACEMENTS)}]")
# Bytes that were taken for Latin-1, in which they are control characters or a soft hyphen.
_INVISIBLE_MOJIBAKE = re.compile(r"[Â-ô][\xa0-¿]?[\x80-\x9f]|Ã\xad|[\x91-\x97]")
_PLAIN_ASCII = bytes(range(0x20, 0x7F)) + b"\n\t"
_SUPERSCRIPTS = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")


def raised(text: str) -> str:
    """A superscript, so that 10⁵ is not read as 105. One with letters stays as it is."""
    return text if any(map(str.isalpha, text)) else text.translate(_SUPERSCRIPTS)


def normalise(blocks: Iterable[Block]) -> list[Block]:
    """Tidy blocks, none empty. One that has no location is given its place among them."""
    kept: list[Block] = []
    for raw, kind, location, number in blocks:
        if text := _spaced(plain_characters(raw), keep_layout=kind in ("code", "table")):
            kept.append(Block(text, kind, location or f"paragraph {len(kept) + 1}", number))
    return kept


def plain_characters(text: str) -> str:
    """Composed, with ordinary spaces and line ends, and nothing invisible."""
    # Most bytes are plain ASCII, and deleting them is far quicker than searching among them.
    rest = text.encode(errors="surrogatepass").translate(None, _PLAIN_ASCII)
    if not rest:
        return text
    if _ODD.search(rest.decode(errors="surrogatepass")):
        text = _mended(unicodedata.normalize("NFC", text)).replace("\r\n", "\n")
        text = _ODD.sub(lambda odd: _REPLACEMENTS.get(odd[0], ""), text)
    return unicodedata.normalize("NFC", text)


def _mended(text: str) -> str:
    """Most mojibake is left to its rule, but this kind could not be mended once it was tidied."""
    if not _INVISIBLE_MOJIBAKE.search(text):
        return text
    import ftfy

    return ftfy.fix_encoding(text)


def _spaced(text: str, keep_layout: bool) -> str:
    if keep_layout:
        return "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")
    if "\n" in text or "\t" in text or "  " in text:
        return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
    return text.strip()

"""How one token is shown by itself, where a space or half a character would otherwise vanish."""

import unicodedata

from wellread.tokens.tokenizer import Tokenizer

SIGNS = {" ": "·", "\n": "↵", "\t": "→"}
ESCAPED_BYTES = range(0xDC80, 0xDD00)  # what `surrogateescape` makes of bytes that are not UTF-8


def label(tokenizer: Tokenizer, id: int) -> str:
    """Never empty, on one line, and with nothing that a terminal would obey."""
    if not (piece := tokenizer.pieces[id]):
        return "‹document›" if id == tokenizer.boundary else "‹unused›"
    text = piece.decode(errors="surrogateescape")
    # A lone accent would sit on whatever is printed before it.
    return "◌" * unicodedata.category(text[0]).startswith("M") + "".join(map(_visible, text))


def in_text(tokenizer: Tokenizer, id: int) -> str:
    """For a token among its neighbours: spaces stay spaces, and a line break breaks the line."""
    text = tokenizer.pieces[id].decode(errors="surrogateescape")
    return text if text and text.isprintable() else label(tokenizer, id) + "\n" * (text == "\n")


def _visible(character: str) -> str:
    if (code := ord(character)) in ESCAPED_BYTES:
        return f"‹{code & 0xFF:02X}›"
    return SIGNS.get(character, character if character.isprintable() else f"‹U+{code:04X}›")

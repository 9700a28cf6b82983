"""Text that was once decoded with the wrong encoding, such as "cafÃ©", put right."""

import re

from wellread.corpus.clean.edits import Rule, each_block

# UTF-8's continuation bytes as Latin-1 and Windows-1252 show them.
CONTINUATION = "[\u0080-¿ŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]"
# Then the commonest wrecks from Mac Roman, Windows-1251 and code page 437.
WRECK = f"[Â-ô]{CONTINUATION}|[ÂÃ] |‚Ä|√[©®†°≠≥±º∂§ß]|вЂ|Р[°µѕЅ]|Г[©Ё]|ΓÇ|├[⌐í│▒╝]"
SUSPECT = re.compile(WRECK)
# Windows-1252 has no character for the last byte of a closing quotation mark, so it is often lost.
CUT_QUOTE = re.compile(f"â€(?!{CONTINUATION})\ufffd?")


def mend(text: str) -> str:
    if not SUSPECT.search(text):
        return text
    import ftfy

    return ftfy.fix_encoding(CUT_QUOTE.sub("â€\x9d", text))


MOJIBAKE = Rule(each_block(mend, spare=()), hint=WRECK)

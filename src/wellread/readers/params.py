"""The settings that change what a reader gives."""

from pydantic import Field

from wellread.section import Section


class PdfParams(Section):
    columns: bool = True


class TextParams(Section):
    verbatim: bool = False


class ReadParams(Section):
    pdf: PdfParams = PdfParams()
    text: TextParams = TextParams()
    text_column: str | None = Field(None, min_length=1)

"""Write the demo's sample source: a few files that give every stage something to do.

Usage: python examples/sample/make.py src/wellread/sample

The contact details are made up, from ranges that are reserved for examples.
"""

import sys
from pathlib import Path

import docx
import pptx
from reportlab.lib.pagesizes import letter
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

TEXT = Path(__file__).parent
CONTACT = "Send corrections to editor@example.org, or telephone (202) 555-0143."


def paragraphs(name: str) -> list[str]:
    text = (TEXT / name).read_text(encoding="utf-8")
    return [" ".join(part.split()) for part in text.split("\n\n")]


def two_column_pdf(path: Path) -> None:
    def furniture(canvas: Canvas, _: object) -> None:
        canvas.setFont("Times-Italic", 9)
        canvas.drawString(72, 750, "Notes on Public Papers, volume 1")
        canvas.drawCentredString(306, 40, str(canvas.getPageNumber()))

    styles = getSampleStyleSheet()
    body = styles["BodyText"].clone("body", fontSize=12, leading=17, spaceAfter=8, alignment=4)
    story = [
        Paragraph(text.lstrip("# "), styles["Heading2"] if text.startswith("#") else body)
        for text in paragraphs("article.txt")
    ]
    columns = [Frame(left, 72, 225, 650) for left in (72, 315)]
    page = PageTemplate(frames=columns, onPage=furniture)
    BaseDocTemplate(str(path), pagesize=letter, pageTemplates=[page], invariant=True).build(story)


def drafts(folder: Path) -> None:
    """Each draft is a paragraph longer than the last, and the early ones have other wording."""
    title, *body = paragraphs("essay.txt")
    for number in range(1, 6):
        draft = docx.Document()
        draft.add_heading(title, 1)
        for text in body[: len(body) - 5 + number]:
            draft.add_paragraph(text.replace("the minutes", "the notes") if number < 3 else text)
        if number == 5:
            draft.add_paragraph(CONTACT)
        draft.save(str(folder / f"essay-draft-{number}.docx"))


def slide_deck(path: Path) -> None:
    deck = pptx.Presentation()
    for text in (TEXT / "slides.txt").read_text(encoding="utf-8").split("\n\n"):
        title, *points, note = text.splitlines()
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = "\n".join(points)
        slide.notes_slide.notes_text_frame.text = note
    deck.save(str(path))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    two_column_pdf(folder / "article.pdf")
    drafts(folder)
    slide_deck(folder / "lesson.pptx")
    (folder / "reminder.txt").write_text("Return the library books.\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

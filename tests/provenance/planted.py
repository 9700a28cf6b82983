"""A source with a sentence planted in each format, in documents that every stage must edit."""

import json

import docx
import pptx
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

from tests.prose import essay, paragraphs
from tests.readers.samples import write_zip

EMAIL = "odile.marwick@example.org"
SHARED = paragraphs("shared", 1)[0]
PLANTED = {
    "paper.pdf": ("Seven marmots audited the lighthouse accounts before breakfast.", "page 2"),
    "thesis.docx": ("A walrus proofread every footnote with enormous patience.", "paragraph 5"),
    "talk.pptx": ("Nine herons rehearsed the overture inside a greenhouse.", "slide 5"),
    "export.zip": ("My tortoise has finally mastered the bassoon this winter.", "post 2"),
}
JUNK = "Concept 15.2C of the Harbour Syllabus"
ODD_NAME = "[bold]_é_ ![a](b).txt"


def body(name):
    """Before the sentence: a block for cleaning, one for scrubbing and one for dedup."""
    own = paragraphs(name, 4)
    return [
        f"https://example.org/{name.partition('.')[0]}/index",
        f"{own[0]} Write to {EMAIL} or see https://example.org/{EMAIL} today.",
        SHARED,
        own[1],
        f"{PLANTED[name][0]} {own[2]}",
        own[3],
    ]


def write_pdf(path):
    story = [Paragraph(text, getSampleStyleSheet()["BodyText"]) for text in body(path.name)]
    SimpleDocTemplate(str(path), invariant=True).build([*story[:4], PageBreak(), *story[4:]])


def write_docx(path):
    file = docx.Document()
    for text in body(path.name):
        file.add_paragraph(text)
    file.save(str(path))


def write_pptx(path):
    deck = pptx.Presentation()
    for text in body(path.name):
        deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = text
    deck.save(str(path))


def write_export(path):
    posts = [{"data": [{"post": text}]} for text in ("Hello, all.", "\n\n".join(body(path.name)))]
    write_zip(path, {"posts/your_posts_1.json": json.dumps(posts)})


def plant(folder):
    folder.mkdir()
    for name, write in zip(PLANTED, (write_pdf, write_docx, write_pptx, write_export), strict=True):
        write(folder / name)
    notes = f"{SHARED}\n\n{essay('notes', 14)}\n\n{JUNK}\n\nBoats rise (Halpern, 1998) at noon."
    (folder / "notes.txt").write_text(notes)  # the longest, so it keeps the shared paragraph
    (folder / "old notes.txt").write_text(essay("notes", 12))
    (folder / "memo.txt").write_text("Too short.")
    (folder / ODD_NAME).write_text(essay("odd"))

"""Random files that keep enough of their format's structure to get deep into its reader."""

import copy
import io
import json
from functools import cache

import docx
import pptx
from lxml import etree
from pptx.util import Inches

from tests.readers.office.test_word import BOX, CASES, NAMESPACES
from tests.readers.samples import members, write_zip

SPACING = [" ", " ", "\n", "\n", "\n\n", "\t", "   ", "\r\n", "\xa0", "\f", "\0", "\u2028", "\xad"]
WORDS = ["tide", "The moon", "ebb and flow of the sea at Dover", "潮汐", "é", "12", ".", ",", "-"]
TAGS = "p div table tr td th caption pre code sup main li h1 br span footer b svg nav figure"

# The pieces of each format's syntax, parted by bars.
SYNTAX = {
    ".txt": "- |1. |ANNE: |====|----|-\n|—|(a) |x = 1|{|}|>>> |:|“| = Title = \n| @-@ ",
    ".md": "# |> |- |1. |*|**|`|```|[|]|](|)|[^1]|[^1]: |$|$$|---|<div>|<!--|-->|[[|]]|![|\\"
    "|{#|a: |<",
    ".html": "|".join(f"<{tag}>|</{tag}>" for tag in TAGS.split()) + "|<|>|&|&#0;|<p hidden>|<b ",
    ".tex": r"\section|\caption|\footnote|\item|\cite|\href|\verb|\url|\frac|\sqrt|\'|\title|\emph"
    r"|{|}|[|]|$|$$|%|\\|\begin{itemize}|\end{itemize}|\begin{verbatim}|\begin{|\begin{document}"
    r"|\begin{pmatrix}|\end{pmatrix}|\textcolor|\input|&|\[|\newcommand",
    ".vtt": "\n0:01 --> 0:02\n|\n\n7\n99:59:59,9 --> 0:0\n|<v Ann>|<|>|[|]|(|)|{\\"
    "|Ann: |>> |NOTE |&",
    ".csv": 'text,date\n|text;id\n|"|""|,|;|\n|2024-02-30|1700000000|March|1e999|99999999999',
    ".jsonl": '{"text": "|"}\n|{|}|[|]|"|\\|\\ud800|, "date": |null|1e999|{"text": ["a"]}\n'
    '|{"text": " = Title = \\n"}\n|{"id": 1}\n',
    ".raw": ' = Title = \n|= |= = | =| = = Part = = \n|" | "| @-@ |( | .',
}


def soup(rng, suffix, most=60):
    pieces = SYNTAX[suffix].split("|")
    kinds = rng.choices([pieces, WORDS, SPACING], [3, 2, 2], k=rng.randint(1, most))
    return rng.choice(pieces[:2]) + "".join(map(rng.choice, kinds))


def json_tree(rng, depth=4):
    """The keys that readers look for, holding values of any type."""
    keys = ["text", "date", "data", "post", "timestamp", "status_updates"]
    keys += ["cells", "cell_type", "source"]
    shape = rng.randrange(3) if depth else 2
    if shape == 0:
        return {key: json_tree(rng, depth - 1) for key in rng.sample(keys, 4)}
    if shape == 1:
        return [json_tree(rng, depth - 1) for _ in range(rng.randrange(3))]
    return rng.choice([None, True, 7, 1e300, "", "markdown", "Ã\x85 \ud800", "10000-01-01", *WORDS])


def json_text(rng):
    return json.dumps(json_tree(rng))


@cache
def word_parts():
    document = docx.Document()
    document.add_heading("Tides")
    document.save(stream := io.BytesIO())
    parts = {name: data for name, data in members(stream).items() if "Effects" not in name}
    styled = '<w:p><w:pPr><w:pStyle w:val="a"/></w:pPr><w:r><w:t>Styled</w:t></w:r></w:p>'
    body = styled + "".join(xml for xml, _ in CASES.values()) + f"<w:p><w:r>{BOX}</w:r></w:p>"
    style = '<w:name w:val="b"/><w:basedOn w:val="a"/><w:rPr><w:vanish w:val="0"/></w:rPr>'
    style = f'<w:style w:styleId="a">{style}</w:style>'
    return parts | {
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {NAMESPACES}>{style}</w:styles>",
    }


@cache
def deck_parts():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[3])
    for shape in slide.placeholders:
        shape.text = "Ebb and\nflow"
    group = slide.shapes.add_group_shape()
    for top in (1, 7):
        group.shapes.add_textbox(*map(Inches, (1, top, 2, 1))).text = "Neap"
    table = slide.shapes.add_table(2, 2, *map(Inches, (1, 4, 4, 1))).table
    table.cell(0, 0).merge(table.cell(0, 1))
    table.cell(0, 0).text = table.cell(1, 1).text = "Spring"
    slide.shapes.add_textbox(*map(Inches, (1, 7, 2, 1))).text = "1"
    slide.notes_slide.notes_text_frame.text = "Slack water"
    deck.save(stream := io.BytesIO())
    return members(stream)


ODD_VALUES = ["", "-1", "0", "1", "1.5", "2in", "true", "x", "9" * 30, "rId1", "../..", "begin"]
MUTATED = ("/document.xml", "/styles.xml", "/presentation.xml", "slide1.xml", "Slide1.xml")
MUTATED += ("slide1.xml.rels", "slideLayout4.xml")


def mutated_office(rng, path):
    """Elements dropped, copied and moved, and attributes dropped or given odd values."""
    parts = dict(word_parts() if path.suffix == ".docx" else deck_parts())
    name = rng.choice([name for name in parts if name.endswith(MUTATED)])
    root = etree.fromstring(parts[name])
    for _ in range(rng.choice([1, 5, 40])):
        if elements := list(root.iter())[1:]:
            _mutate(rng, rng.choice(elements), rng.choice([root, *elements]))
    return write_zip(path, parts | {name: etree.tostring(root)})


def _mutate(rng, element, other):
    action = rng.randrange(6)
    if action == 0:
        element.getparent().remove(element)
    elif action == 1:
        other.append(copy.deepcopy(element))
    elif action == 2:
        element.attrib.clear()
    elif element.attrib:
        element.set(rng.choice(element.keys()), rng.choice(ODD_VALUES))

import docx
import pytest
from docx.oxml.ns import nsdecls

from tests.readers.samples import blocks, members, records, texts, write, write_zip
from wellread.readers.record import Unreadable

NAMESPACES = (
    nsdecls("w", "m") + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def para(*content):
    return "<w:p>" + "".join(c if c.startswith("<") else run(c) for c in content) + "</w:p>"


def row(*cells, properties=""):
    return f"<w:tr>{properties}" + "".join(f"<w:tc>{para(c)}</w:tc>" for c in cells) + "</w:tr>"


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def links(**targets):
    each = (f'<Relationship Id="{k}" Type="{LINK}/{k}" Target="{t}"/>' for k, t in targets.items())
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(each)}</Relationships>'


def document(folder, body, **parts):
    return write_zip(
        folder / "a.docx",
        {
            "_rels/.rels": links(officeDocument="word/document.xml"),
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": links(image="NULL", **{n: f"{n}.xml" for n in parts}),
            **{f"word/{n}.xml": f"<w:{n} {NAMESPACES}>{xml}</w:{n}>" for n, xml in parts.items()},
        },
    )


BOX = f"<w:pict><w:txbxContent>{para('Boxed')}</w:txbxContent></w:pict>"
CASES = {
    "tracked changes": (
        para("The ", f"<w:del>{run('old')}</w:del><w:ins>{run('new')}</w:ins>", " tide")
        + para(f"<w:moveFrom>{run('Moved')}</w:moveFrom>")
        + para(f"<w:moveTo>{run('Moved')}</w:moveTo>"),
        ["The new tide", "Moved"],
    ),
    "deleted paragraph mark": (
        para("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", "The tide ") + para("turns"),
        ["The tide turns"],
    ),
    "hidden text": (
        para(run("Answer", "<w:vanish/>"), run("Question", '<w:vanish w:val="0"/>')),
        ["Question"],
    ),
    "nested fields": (
        para(
            *(mark("begin"), "<w:r><w:instrText>IF</w:instrText></w:r>"),
            *(mark("begin"), mark("separate"), "inner", mark("end")),
            *(mark("separate"), "Result", mark("end"), " stays"),
        ),
        ["Result stays"],
    ),
    "wrappers": (
        "<w:sdt><w:sdtContent>"
        + para("In ", f"<w:smartTag><w:hyperlink>{run('Dover')}</w:hyperlink></w:smartTag>")
        + "</w:sdtContent></w:sdt><w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>"
        + f"<w:sdtContent>{para('Click here')}</w:sdtContent></w:sdt>",
        ["In Dover"],
    ),
    "text box": (
        para(
            "Before ",
            f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice>"
            f"<mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>",
            "after",
        ),
        ["Before after", "Boxed"],
    ),
    "table": (
        f"{para('Above')}<w:tbl>{row('Port', 'Time')}"
        f"{row('Gone', 'x', properties='<w:trPr><w:del/></w:trPr>')}{row('Dover', '6')}</w:tbl>",
        ["Above", "Port\tTime\nDover\t6"],
    ),
    "characters": (
        para("5", '<w:r><w:noBreakHyphen/><w:sym w:font="Symbol" w:char="F06D"/></w:r>', "m")
        + para("a", "<w:r><w:softHyphen/></w:r>", "b", "<w:r><w:br/></w:r>", "c"),
        ["5-μm", "ab\nc"],
    ),
    "emoji": (
        para(
            "Sun ",
            "<w:r><mc:AlternateContent><mc:Choice/>"
            "<mc:Fallback><w:t>☀</w:t></mc:Fallback></mc:AlternateContent></w:r>",
        ),
        ["Sun ☀"],
    ),
    "drop cap": (
        para('<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>', "T") + para("he tide"),
        ["The tide"],
    ),
    "superscript": (para("10", run("-5", '<w:vertAlign w:val="superscript"/>')), ["10⁻⁵"]),
    "equation": (
        para(
            "<m:oMath><m:f><m:num><m:r><m:t>a+1</m:t></m:r></m:num>"
            "<m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"
        ),
        ["(a+1)/2"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_text_as_word_shows_it(tmp_path, case):
    body, expected = CASES[case]
    assert texts(document(tmp_path, body)) == expected


def test_notes_follow_in_the_order_cited(tmp_path):
    cite = '<w:r><w:footnoteReference w:id="{}"/></w:r>'.format
    body = para("Text", cite(3), f"<w:del>{cite(2)}</w:del>", cite(1))
    notes = "".join(f'<w:footnote w:id="{n}">{para(f"Note {n}")}</w:footnote>' for n in (1, 2, 3))
    assert [block[:3] for block in blocks(document(tmp_path, body, footnotes=notes))] == [
        ("Text", "paragraph", "paragraph 1"),
        ("Note 3", "footnote", "paragraph 2"),
        ("Note 1", "footnote", "paragraph 3"),
    ]


def test_styles_are_inherited(tmp_path):
    style = '<w:style w:styleId="{0}"><w:name w:val="{1}"/><w:basedOn w:val="{2}"/>{3}</w:style>'
    styles = (
        style.format("Titre1", "heading 1", "Mine", "")
        + style.format("Mine", "Mine", "Titre1", "")
        + style.format("TM1", "toc 1", "Missing", "")
        + style.format("Key", "Key", "", "<w:rPr><w:vanish/></w:rPr>")
    )
    names = ("Mine", "TM1", "Key", "Missing")
    body = "".join(para(f'<w:pPr><w:pStyle w:val="{name}"/></w:pPr>', name) for name in names)
    read = blocks(
        document(tmp_path, body + para(run("x", '<w:rStyle w:val="Key"/>')), styles=styles)
    )
    assert [b[:2] for b in read] == [
        ("Mine", "heading"),
        ("TM1", "furniture"),
        ("Missing", "paragraph"),
    ]


def test_strict_ooxml_without_headers_or_comments(tmp_path):
    made = docx.Document()
    made.add_comment(made.add_paragraph("Ebb").runs, "A remark")
    made.sections[0].header.add_paragraph("Running head")
    made.save(tmp_path / "a.docx")
    parts = members(tmp_path / "a.docx")
    for family in (b"wordprocessingml", b"officeDocument"):
        old, new = (
            b"schemas.openxmlformats.org/%s/2006/" % family,
            b"purl.oclc.org/ooxml/%s/" % family,
        )
        parts = {name: xml.replace(old, new) for name, xml in parts.items()}
    assert texts(write_zip(tmp_path / "strict.docm", parts)) == ["Ebb"]


def test_faults_are_named(tmp_path):
    old = b"\xd0\xcf\x11\xe0" + bytes(600)
    for content, reason in [
        (old + "EncryptedPackage".encode("utf-16-le"), "password"),
        (old, "old"),
    ]:
        with pytest.raises(Unreadable, match=reason):
            texts(write(tmp_path / "b.docx", content))
    for body, reason in [("<w:p>", "damaged"), ("<w:sdt>" * 300 + "</w:sdt>" * 300, "nested")]:
        with pytest.raises(Unreadable, match=reason):
            texts(document(tmp_path, body))
    with pytest.raises(Unreadable, match="not a PowerPoint deck"):
        texts(document(tmp_path, "").rename(tmp_path / "a.pptx"))


def merging(folder, content):
    """A document that has another file merged in between its two paragraphs."""
    chunk = f'<w:altChunk xmlns:r="{LINK}" r:id="aFChunk"/>'
    parts = members(document(folder, para("Before") + chunk + para("After")))
    parts["word/_rels/document.xml.rels"] = links(aFChunk="/word/afchunk.dat")
    return write_zip(folder / "b.docx", parts | ({"word/afchunk.dat": content} if content else {}))


@pytest.mark.parametrize(
    "content",
    [
        "<html><p>Café</p></html>",
        "<p>Café</p>".encode("utf-16"),
        "MIME-Version: 1.0\nContent-Type: text/html; charset=utf-8\n"
        "Content-Transfer-Encoding: quoted-printable\n\n<p>Ca=\nf=C3=A9</p>",
        "Café",
    ],
)
def test_a_merged_page_or_text_is_read_in_its_place(tmp_path, content):
    assert texts(merging(tmp_path, content)) == ["Before", "Café", "After"]


def test_a_merged_document_is_read_in_its_place(tmp_path):
    inner = document(tmp_path, para("Within")).read_bytes()
    assert texts(merging(tmp_path, inner)) == ["Before", "Within", "After"]


@pytest.mark.parametrize(("content", "cause"), [(None, "missing"), (b"PK\3\4", "damaged")])
def test_a_merged_file_that_cannot_be_read_is_noted(tmp_path, content, cause):
    (record,) = records(merging(tmp_path, content))
    assert [block.text for block in record.blocks] == ["Before", "After"]
    assert f"left out: it is {cause}" in record.note


def test_a_field_that_is_never_closed_hides_no_later_paragraph(tmp_path):
    assert texts(document(tmp_path, para("One", mark("begin")) + para("Two"))) == ["One", "Two"]

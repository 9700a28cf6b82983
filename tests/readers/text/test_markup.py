import pytest

from tests.readers.samples import blocks, texts, write, write_epub
from wellread.readers.record import Unreadable


def kinds(path):
    return [block[:2] for block in blocks(path)]


def test_a_page_gives_what_a_browser_shows(tmp_path):
    page = """<title>Site</title><style>p {}</style><nav><a>Home</a></nav><div>Subscribe</div>
    <main><h1>Ti<b>des</b></h1><script>track()</script><!-- draft -->
    <p>Salt &amp; <a href="x">water</a><a role="doc-noteref">1</a>.<p hidden>Old
    <p style="display: none">Older<div>One<br>two<br><br>Three</div>
    <ul><li>Ebb<ul><li>Slack</ul></ul><pre><code>if a:\n    b()</code></pre>
    <figure><img alt="photo.jpg"><figcaption>Dover</figcaption></figure>
    <table><tr><th>Port<th>Time<tr><td>Dover<td>06:10</table></main><footer>Legal</footer>"""
    assert kinds(write(tmp_path / "a.html", page)) == [
        ("Home", "furniture"),
        ("Subscribe", "furniture"),
        ("Tides", "heading"),
        ("Salt & water.", "paragraph"),
        ("One\ntwo", "paragraph"),
        ("Three", "paragraph"),
        ("Ebb", "paragraph"),
        ("Slack", "paragraph"),
        ("if a:\n    b()", "code"),
        ("Dover", "caption"),
        ("Port\tTime\nDover\t06:10", "table"),
        ("Legal", "furniture"),
    ]


def test_prose_in_a_layout_table_is_prose(tmp_path):
    long = "Tides turn." * 40
    page = f"<table><tr><td>Menu<td><p>{long}<p>End</table>"
    assert kinds(write(tmp_path / "a.html", page)) == [
        (t, "paragraph") for t in ("Menu", long, "End")
    ]


def test_unclosed_tags_lose_nothing(tmp_path):
    assert texts(write(tmp_path / "a.html", "<p><font>Tide" * 400)) == ["Tide"] * 400


def test_text_after_the_end_tag_is_kept(tmp_path):
    page = "<html><body><p>Ebb</p></body></html><p>Flood</p>"
    assert texts(write(tmp_path / "a.html", page)) == ["Ebb", "Flood"]


def test_a_declared_encoding_is_used(tmp_path):
    page = '<meta charset="windows-1251"><p>Прилив и отлив'.encode("cp1251")
    assert texts(write(tmp_path / "a.html", page)) == ["Прилив и отлив"]


def test_markdown_loses_its_marks(tmp_path):
    text = (
        "# Tides\n\nSee **the**\n[table](http://x.test)[^1] ![alt](a.png) for $5 or $6.\n\n"
        "- ebb\n\n```\nx  = 1\n```\n\n|a|b|\n|-|-|\n|1|2|\n\n[^1]: In metres.\n"
    )
    assert kinds(write(tmp_path / "a.md", text)) == [
        ("Tides", "heading"),
        ("See the table for $5 or $6.", "paragraph"),
        ("ebb", "paragraph"),
        ("x  = 1", "code"),
        ("a\tb\n1\t2", "table"),
        ("In metres.", "footnote"),
    ]


def test_a_tag_named_in_markdown_prose_swallows_nothing(tmp_path):
    text = "Put a <title> on List<String> in <em>bold</em>.\n\nThe end."
    assert texts(write(tmp_path / "a.md", text)) == [
        "Put a <title> on List<String> in bold.",
        "The end.",
    ]


def test_an_opening_rule_is_not_front_matter(tmp_path):
    assert texts(write(tmp_path / "a.md", "---\n\nEbb.\n\n---\n\nFlood.")) == ["Ebb.", "Flood."]


def test_latex_gives_its_prose(tmp_path):
    source = r"""\usepackage{x}\begin{document}\section*{Tides}\label{s} % draft
    The \emph{caf\'e} floods~\citep[p.~2]{key}.\footnote{Twice.} See
    \href{http://x.test}{this}, with $\alpha$.
    \begin{figure}\includegraphics[width=2cm]{a.png}\caption{Dover}\end{figure}\end{document}"""
    assert kinds(write(tmp_path / "a.tex", source)) == [
        ("Tides", "heading"),
        ("The café floods. See this, with α.", "paragraph"),
        ("Dover", "caption"),
        ("Twice.", "footnote"),
    ]


def test_an_epub_is_read_in_spine_order(tmp_path):
    book = write_epub(tmp_path / "a.epub", ['<p><a id="x"/>Ebb</p>', "<p>Flood</p>"])
    assert [(b.text, b.location) for b in blocks(book)] == [
        ("Ebb", "section 1"),
        ("Flood", "section 2"),
    ]


def test_an_epub_is_locked_only_if_its_pages_are(tmp_path):
    def book(locked):
        listing = {"META-INF/encryption.xml": f'<e><CipherReference URI="{locked}"/></e>'}
        return write_epub(tmp_path / "a.epub", ["Ebb"], listing)

    assert texts(book("OPS/font.otf")) == ["Ebb"]
    with pytest.raises(Unreadable, match="DRM"):
        texts(book("OPS/page%201.xhtml"))


def test_the_markup_of_note_taking_apps_goes_but_not_from_code(tmp_path):
    note = (
        "# Tides {#tides}\n> [!NOTE]\n> See [[Moon|it]] ![[a.png]] & [[Sun]].\n- [x] Run `a[[1]]`"
    )
    assert texts(write(tmp_path / "a.md", note)) == ["Tides", "See it & Sun.", "Run a[[1]]"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<table>Ebb<tr><td>flood</td></tr></table>"),
        ("a.html", "<table><td>Ebb</td><td>flood</td></table>"),
        ("a.html", "<table><h2>Ebb</h2><tr><td>flood</td><td hidden>x</td></tr></table>"),
        ("a.html", "<nav>Home</nav><app-root role=main>Ebb flood</app-root>"),
        ("a.html", "<main></main><p>Ebb flood"),
        ("a.html", "<body style='visibility: hidden'>Ebb flood"),
        ("a.tex", r"\verb|Ebb| \textup{flood}\citeauthor{key}"),
        ("a.tex", r"\begin{description}\item[Ebb] flood\end{description}"),
        ("a.vtt", "WEBVTT\n\n0:01 --> 0:02\nEbb\n\nflood\n\nNOTE by\nme\n\ncue\n0:03 --> 0:04\n"),
    ],
)
def test_loose_markup_loses_no_text(tmp_path, name, content):
    assert " ".join(texts(write(tmp_path / name, content))) == "Ebb flood"

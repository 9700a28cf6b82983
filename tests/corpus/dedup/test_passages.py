import pytest

from tests.corpus.dedup.corpora import document, run, texts


@pytest.fixture
def left_of(writer):
    """What stays of some blocks, in a distinct essay, when a longer book holds `shared`."""

    def trim(shared, *blocks, **params):
        book = document(*writer.paragraphs(20), shared)
        essay = document(*writer.paragraphs(4), *blocks, writer.paragraph())
        kept, trimmed = run([book, essay], **params)
        assert kept == (book, [])
        return texts(trimmed)[4:-1]

    return trim


@pytest.mark.parametrize("every", [100, 25, 12])
def test_a_lightly_edited_paragraph_goes(writer, left_of, every):
    shared = writer.paragraph()
    assert left_of(shared, writer.edited(shared, every)) == []


def test_a_rewritten_paragraph_stays(writer, left_of):
    shared = writer.paragraph()
    rewritten = writer.edited(shared, 4)
    assert left_of(shared, rewritten) == [rewritten]


def test_a_new_sentence_in_a_repeated_paragraph_stays(writer, left_of):
    start, end, new = writer.paragraph(), writer.paragraph(), writer.sentence(6)
    assert left_of(f"{start} {end}", f"{start} {new} {end}") == [new]


def test_a_passage_goes_from_inside_a_block_and_takes_its_own_quotes(writer, left_of):
    shared, before, after = writer.paragraphs(3)
    block = f"({before}) “{writer.edited(shared, 20)}” ‘{after}’"
    assert left_of(shared, block) == [f"({before}) ‘{after}’"]


def test_a_passage_goes_from_text_with_no_punctuation(writer, left_of):
    shared, before, after = (writer.words(80) for _ in range(3))
    assert left_of(shared, f"{before} {writer.edited(shared, 20)} {after}") == [f"{before} {after}"]


def test_a_quotation_stays_in_its_paragraph(writer, left_of):
    quotation = writer.paragraph(2)
    block = f"{writer.sentence()} {quotation} {writer.sentence()}"
    assert left_of(quotation, block) == [block]
    assert quotation not in left_of(quotation, block, passage_words=30)[0]


def test_a_short_paragraph_goes_only_if_it_is_verbatim(writer, left_of):
    shared = writer.words(12)
    assert left_of(shared, shared) == []
    assert left_of(shared, f"{shared} too") == [f"{shared} too"]
    assert left_of(shared, f"{shared} too", paragraph_words=12) == []


def test_short_lines_go_together_but_a_common_heading_stays(writer, left_of):
    lines = [writer.words(4) for _ in range(12)]
    assert left_of("\n".join(lines), *lines) == []
    assert left_of("\n".join(lines), lines[0]) == [lines[0]]


def test_a_refrain_within_one_document_stays(writer, left_of):
    refrain = writer.paragraph()
    assert left_of(writer.paragraph(), refrain, refrain) == [refrain, refrain]

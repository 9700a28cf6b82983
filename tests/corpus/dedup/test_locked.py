import pytest

from tests.corpus.dedup.corpora import Writer, document, run, runs, texts
from wellread.corpus.ledger import Entry, Outcome


@pytest.mark.parametrize("enabled", [True, False])
def test_a_later_draft_of_the_test_goes(writer, enabled):
    paragraphs = writer.paragraphs(8)
    test = document(*paragraphs, source="papers")
    draft = document("Second try", *(writer.edited(text, 20) for text in paragraphs))
    [(left, [entry])] = run([draft], [test], enabled=enabled, shingle_words=40)
    assert not left.blocks
    assert (entry.reason, entry.block, entry.other_id) == ("overlaps-locked", None, test.id)


def test_a_template_shared_with_the_test_costs_no_distinct_text(writer):
    template, own = writer.paragraphs(20), writer.paragraph()
    [outcome] = run([document(*template, own)], [document(*template, writer.paragraph())])
    assert texts(outcome) == [own]


def test_a_locked_passage_goes_from_a_file_that_is_one_block(writer):
    before, passage, after = writer.paragraph(200), writer.paragraph(), writer.paragraph(200)
    [outcome] = run([document(f"{before} {passage} {after}")], [document(passage)])
    assert texts(outcome) == [f"{before} {after}"]


@pytest.mark.parametrize(("words", "stays"), [(8, True), (12, True), (13, False)])
def test_a_stock_phrase_stays_and_a_longer_run_goes(writer, words, stays):
    phrase, before, after = writer.words(words), writer.words(10), writer.words(10)
    block = f"{before} {phrase} {after}."
    [outcome] = run([document(block)], [document(f"{writer.words(20)} {phrase}.")])
    assert texts(outcome) == [block if stays else f"{before} {after}."]


@pytest.mark.parametrize("words", [3, 9])
def test_a_copy_of_a_short_locked_post_goes(writer, words):
    post = writer.sentence(words)
    assert texts(run([document(post, source="other")], [document(post)])[0]) == []


def test_withheld_text_is_accounted_for_first(writer):
    section, shared, own = writer.paragraphs(3)
    book = document(section, shared, section + " " + own)
    essay = document(*writer.paragraphs(5), shared)

    def withhold(each):
        if each.id != book.id:
            return Outcome(each, [])
        entry = Entry(each.source, each.id, "test", each.blocks[0].size, 0)
        return Outcome(each.with_blocks(each.blocks[1:]), [entry])

    outcome, _ = run([book, essay], [book.with_blocks(book.blocks[:1])], withhold)
    assert texts(outcome) == [own]
    assert [e.reason for e in outcome.entries] == ["test", "overlaps-locked", "repeated-paragraph"]


@pytest.mark.parametrize("seed", range(10))
def test_no_run_of_thirteen_locked_words_is_left(seed):
    writer = Writer(seed)
    test = document(*writer.paragraphs(30))
    words = test.text.split(" ")

    def patchwork():
        starts = writer.sample(range(len(words)), 6)
        quotes = (" ".join(words[start : start + writer.randint(5, 60)]) for start in starts)
        text = " ".join(f"{quote} {writer.words(writer.randint(1, 40))}" for quote in quotes)
        return document(*text.split("\n\n"))

    before = [patchwork() for _ in range(15)]
    leaks = runs(test.text, 13)
    assert any(leaks & runs(each.text, 13) for each in before)
    assert not any(leaks & runs(after.text, 13) for after, _ in run(before, [test]))

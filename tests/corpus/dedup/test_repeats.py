import pytest

from tests.corpus.dedup.corpora import document, run, runs, texts


def test_a_half_written_draft_goes_and_names_the_paper(writer):
    paragraphs = writer.paragraphs(100)
    draft, paper = document(*paragraphs[:9], writer.paragraph()), document(*paragraphs)
    dropped, kept = run([draft, paper])
    assert kept == (paper, [])
    [entry] = dropped.entries
    assert (entry.reason, entry.other_id) == ("duplicate", paper.id)
    assert entry.overlap == len(runs(draft.text) & runs(paper.text)) / len(runs(draft.text))


@pytest.mark.parametrize("text", ["Thanks!", "🎉", "word " * 500])
def test_one_of_several_exact_copies_survives(text):
    outcomes = run([document(text, source=source) for source in ("c", "a", "b")])
    assert [texts(outcome) for outcome in outcomes] == [[], [text], []]


def test_formats_may_cut_and_punctuate_the_same_text_differently(writer):
    paragraphs = writer.paragraphs(6)
    words = " ".join(paragraphs).upper().replace(".", " —").split()
    lines = [" ".join(words[start : start + 5]) for start in range(0, len(words), 5)]
    outcomes = run([document(*paragraphs), document(" ".join(paragraphs), "1"), document(*lines)])
    assert sum(bool(texts(outcome)) for outcome in outcomes) == 1


def test_a_document_is_not_dropped_for_resembling_a_dropped_one(writer):
    p = writer.paragraphs(30)
    first, second, third = document(*p[:20]), document(*p[10:22]), document(*p[17:22])
    assert [texts(o) for o in run([first, second, third])] == [p[:20], [], p[20:22]]


def test_copies_of_a_trimmed_document_go_whole(writer):
    shared, own = writer.paragraphs(5), writer.paragraphs(4)
    book, essay = document(*shared, *writer.paragraphs(20)), document(*shared, *own)
    draft = document(*shared, *own[:3], writer.sentence())
    _, trimmed, dropped = run([book, essay, draft])
    assert texts(trimmed) == own
    assert [(entry.reason, entry.other_id) for entry in dropped.entries] == [
        ("duplicate", essay.id)
    ]


def test_a_patchwork_of_kept_documents_is_a_duplicate(writer):
    one, two = writer.paragraphs(5), writer.paragraphs(5)
    *_, patchwork = run([document(*one), document(*two), document(*one[:2], two[0])])
    [entry] = patchwork.entries
    assert (entry.reason, entry.other_id, entry.overlap) == ("duplicate", document(*one).id, 2 / 3)


@pytest.mark.parametrize(("count", "shared"), [(3, 7), (40, 7), (40, 30)])
@pytest.mark.parametrize("one_block", [False, True])
def test_documents_on_one_template_keep_their_own_text(writer, count, shared, one_block):
    template, owns = writer.paragraphs(shared), [writer.paragraphs(3) for _ in range(count)]
    parts = [[*template[:4], own[0], *template[4:], *own[1:]] for own in owns]
    outcomes = run([document(" ".join(p)) if one_block else document(*p) for p in parts])
    left = [" ".join(texts(outcome)) for outcome in outcomes]
    assert all(
        text in (" ".join(o), " ".join(p)) for text, o, p in zip(left, owns, parts, strict=True)
    )
    assert sum(template[0] in text for text in left) == 1


@pytest.mark.parametrize("count", [3, 40])
@pytest.mark.parametrize("per_block", [1, 5])
def test_answers_in_the_gaps_of_a_form_stay(writer, count, per_block):
    form = [writer.words(21) for _ in range(10)]

    def filled_in():
        lines = [f"{opening} {writer.words(9)}." for opening in form]
        return document(*(" ".join(lines[n : n + per_block]) for n in range(0, 10, per_block)))

    forms = [filled_in() for _ in range(count)]
    assert [outcome.document for outcome in run(forms)] == forms


def test_many_saves_of_one_essay_leave_one(writer):
    essay = writer.paragraphs(10)
    saves = [document(f"Save {n}", *essay[:-1], writer.edited(essay[-1], 30)) for n in range(40)]
    assert sum(bool(texts(outcome)) for outcome in run(saves)) == 1


def test_short_posts_are_not_merged(writer):
    greeting, sign_off = writer.words(12), writer.sentence(30)
    posts = [document(f"{greeting} {writer.words(1)}") for _ in range(10)]
    posts += [document(f"{writer.sentence(5)} {sign_off}") for _ in range(10)]
    posts += [document(writer.words(30)) for _ in range(50)]
    posts += [document(text) for text in ("👍", "👎", "Got an A+", "Got an A-", "...")]
    assert [outcome.document for outcome in run(posts)] == posts


@pytest.mark.parametrize(
    ("first", "last", "stop"), [(0x4E00, 0x9000, "。"), (0x3041, 0x3094, "。"), (0xE01, 0xE2F, " ")]
)
def test_text_without_spaces(writer, first, last, stop):
    def prose(sentences):
        letters = [chr(code) for code in range(first, last)]
        return "".join("".join(writer.choices(letters, k=80)) + stop for _ in range(sentences))

    shared, own = prose(6), prose(6).strip()
    book = document(prose(20), shared, prose(20))
    _, excerpt, essay = run([book, document(shared), document(shared + own)])
    assert texts(excerpt) == []
    # One made-up word may lie across the seam.
    assert essay.document.text.endswith(own) and len(essay.document.text) < len(own) + 10


def test_switched_off_it_keeps_duplicates(writer):
    paragraphs = writer.paragraphs(3)
    copies = [document(*paragraphs, source=source) for source in "ab"]
    assert run(copies, enabled=False) == [(copy, []) for copy in copies]


def test_the_thresholds_are_params(writer):
    paragraphs, own = writer.paragraphs(20), writer.paragraphs(4)
    pair = [document(*paragraphs), document(*paragraphs[:6], *own)]
    assert texts(run(pair)[1]) == own
    assert texts(run(pair, containment=0.5, shingle_words=5)[1]) == []

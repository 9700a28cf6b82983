import random

import psutil
import pytest

from tests.provenance.corpora import tracer_of
from wellread.provenance.explain import in_context
from wellread.provenance.suffixes import Suffixes

# Few words, some of which start others, so that there are many near misses.
WORDS = ["a", "ab", "abc", "b", "é", "日", ",", "."]


def passages(tracer, text, **options):
    return [text[match.start : match.stop] for match in tracer.trace(text, **options)]


def brute_force(documents, query):
    padded = [f" {' '.join(words)} " for words in documents]

    def run_from(first):
        stop = first
        while stop < len(query) and any(
            f" {' '.join(query[first : stop + 1])} " in text for text in padded
        ):
            stop += 1
        return stop - first

    return [run_from(first) for first in range(len(query))]


def count_of(passage, documents):
    return sum(
        words[at : at + len(passage)] == passage for words in documents for at in range(len(words))
    )


@pytest.mark.parametrize("seed", range(25))
def test_longest_matches_equal_brute_force(tmp_path, seed):
    draw = random.Random(seed)
    common = draw.choices(WORDS, k=40)  # so that long runs overlap, and differ between parts
    documents = [
        draw.choices(WORDS, k=draw.randint(1, 60))
        + common[draw.randint(0, 20) : draw.randint(20, 40)]
        + draw.choices(WORDS, k=draw.randint(0, 60))
        for _ in range(draw.randint(1, 10))
    ]
    gaps = [" "] * 8 + ["\n", "\n\n"]
    texts = ("".join(word + draw.choice(gaps) for word in each).strip() for each in documents)
    tracer = tracer_of(tmp_path, *texts)
    end_to_end, query = [word for words in documents for word in words], []
    for _ in range(5):
        start = draw.randrange(len(end_to_end))
        query += end_to_end[start : start + draw.randint(1, 90)]
        query += draw.choice([[], ["unseen"], common])

    runs = brute_force(documents, query)
    assert tracer.longest_runs(query) == runs

    text = " ".join(query)
    matches = tracer.trace(text, fewest_words=3)
    found = [text[match.start : match.stop].split() for match in matches]
    assert max(map(len, found)) == max(runs)
    assert [match.occurrences for match in matches] == [count_of(p, documents) for p in found]
    assert [match.occurrences for match in matches] == sorted(m.occurrences for m in matches)
    placed = [(p, at.id) for p, m in zip(found, matches, strict=True) for at in m.places]
    assert all(count_of(p, [documents[int(id[1:])]]) for p, id in placed)
    covered = [at for match in matches for at in range(match.start, match.stop)]
    assert len(covered) == len(set(covered))


def test_a_match_never_crosses_documents(tmp_path):
    tracer = tracer_of(tmp_path, "one two three", "four five six")
    assert tracer.longest_runs(["two", "three", "four", "five"]) == [2, 1, 2, 1]
    assert tracer.longest_runs(["three", "\xff", "four"]) == [1, 0, 1]
    assert tracer.longest_runs(["three", "\udcff", "four"]) == [1, 0, 1]


@pytest.mark.parametrize(
    "text",
    [
        "It’s late, said “the keeper”.",
        'It\'s late, said "the keeper".',
        "It’s\r\n   late ,said\t“the\n\nkeeper” .",
    ],
)
def test_spacing_and_the_curl_of_quotes_do_not_matter(tmp_path, text):
    assert passages(tracer_of(tmp_path, "Well. It’s late, said “the keeper”. Yes"), text) == [text]


def test_matches_are_of_whole_words_in_any_script(tmp_path):
    tracer = tracer_of(tmp_path, "the cathedral", "किताब पढ़ो", "今日は晴れです")
    assert passages(tracer, "the cat", fewest_words=1) == ["the"]
    assert passages(tracer, "किताबें पढ़ो", fewest_words=1) == ["पढ़ो"]
    assert passages(tracer, "明日は晴れです") == ["日は晴れです"]


def test_the_shorter_of_two_overlapping_passages_is_cut_and_not_lost(tmp_path):
    tracer = tracer_of(tmp_path, "a b c d e f g", "f g h i j k l m n")
    assert passages(tracer, "a b c d e f g h i j k l m n") == ["f g h i j k l m n", "a b c d e"]


def test_a_passage_is_placed_at_its_first_word(tmp_path):
    tracer = tracer_of(tmp_path, "The end.\n\nA new  page starts here, and goes on.")
    text = "Something else. A new page starts here"
    ((start, stop, _, (place,)),) = tracer.trace(text)
    assert place.block.location == "page 2"
    passage = text[start:stop]
    assert in_context(place, passage) == ("", "A new  page starts here", ", and goes on.")


def test_a_long_copy_is_not_searched_again_from_every_word(tmp_path, monkeypatch):
    text = " ".join(map(str, range(20_000)))
    tracer, searches, longest = tracer_of(tmp_path, text), [], Suffixes.longest
    monkeypatch.setattr(Suffixes, "longest", lambda *given: searches.append(1) or longest(*given))
    assert passages(tracer, f"{text} and more") == [text]
    assert len(searches) < 30


def test_only_the_changed_part_is_built_again_and_the_old_one_goes(tmp_path):
    def parts():
        return {part.name: part.stat().st_ino for part in (tmp_path / "index").iterdir()}

    assert tracer_of(tmp_path, *"abcd", "withdrawn").known(["withdrawn"])
    before = parts()
    assert not tracer_of(tmp_path, *"abcd", "replaced").known(["withdrawn"])
    assert len(parts()) == 2
    assert len(before.items() & parts().items()) == 1


@pytest.mark.parametrize("name", ["text", "suffixes", "blocks", "stamp.json"])
def test_a_damaged_part_is_built_again(tmp_path, name):
    assert tracer_of(tmp_path, "The tide turns.").known(["tide"])
    (file,) = tmp_path.glob(f"index/*/{name}")
    file.write_bytes(file.read_bytes()[:4])
    assert tracer_of(tmp_path, "The tide turns.").find(["turns"])[0][0] == 1


def test_an_index_may_have_more_files_than_a_process_starts_out_allowed(tmp_path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (psutil.Process().num_fds() + 20, limits[1]))
    try:
        assert tracer_of(tmp_path, *map(str, range(40))).known(["39"])
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)

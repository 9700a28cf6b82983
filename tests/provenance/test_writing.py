import pytest

from tests.provenance.corpora import document, tracer_of
from wellread.corpus.shards import shards_in
from wellread.evaluation.draws import Draw
from wellread.provenance.writing import copying, every_rule, excerpts, junk, writing_metrics

COPIED = "The tide came in and the boats rose with it"
CORPUS = f"{COPIED} (Halpern, 1998). Don’t wait, said LEAR."


def test_copying_counts_characters_of_long_passages(tmp_path):
    texts = [f"Yes {COPIED} too", "Then the boats sank"]
    assert copying(texts, tracer_of(tmp_path, CORPUS)) == {
        "longest": len(COPIED),
        "longest_per_sample": (len(COPIED) + len("the boats")) / 2,
        "share": len(COPIED) / len("".join(texts)),
    }


def test_junk_is_counted_in_words_for_every_rule(tmp_path):
    banner = "Brought to you by the Harbour Trust"
    letters = [f"{banner}\n\n{' '.join([name] * 30)}" for name in ("ab", "cd", "ef", "gh", "ij")]
    tracer = tracer_of(tmp_path, document("head", "Tide Notes", "furniture"), *letters)
    own = {"slogan": {"pattern": "buy now", "action": "remove"}}
    rules = every_rule(own, shards_in(tmp_path / "corpus"))
    texts = [
        "Boats rise (Lee, 2001), says www.example.org/a today, so buy now or buy now.",
        f"Tide Notes\n\n{banner}\n\nThe Tide Notes are wet.",
    ]
    counts = junk(texts, rules, tracer)
    assert {name: count for name, count in counts.items() if count} == {
        "furniture": 2,
        "repeated-lines": 7,
        "urls": 4,
        "citations": 2,
        "slogan": 4,
    }
    assert counts["references"] == 0


def test_each_era_and_temperature_is_measured_apart(tmp_path):
    main = " the tide rose (Halpern, 1998) and blorp (Zyx, 2001) came."  # ten words and numbers
    draws = [
        Draw(None, None, main),
        Draw(0, None, " xq tide zzv qq boa"),
        Draw(9, None, " Lear said don't Wait."),
        Draw(None, 0.2, " the tide and the tide and the tide and the tide."),
    ]
    human = [document("h", "— The boats came home.")]
    metrics = writing_metrics(draws, human, tracer_of(tmp_path, CORPUS), {})
    assert metrics["words"] == 10
    assert metrics["real_words"] == {"step-0": 1 / 4, "step-9": 1, "model": 6 / 8, "human": 3 / 4}
    assert metrics["loops"]["at-0.2"]["distinct_words"] == pytest.approx(3 / 11)
    assert metrics["copying"]["human"]["longest"] == len("boats")
    verdicts = {"found": 100, "wrong_year": 0, "near_miss": 0, "invented": 100}
    assert metrics["citations_per_thousand_words"] == verdicts


def test_human_text_is_cut_like_the_samples():
    human = [document("d", "abcdefghijkl")]
    assert excerpts(human, [2, 3]) == ["ab", "ghi"]
    assert excerpts(human, [5, 4, 5]) == ["abcde", "fghi"]
    assert excerpts(human, [50, 50]) == ["abcdefghijkl"]

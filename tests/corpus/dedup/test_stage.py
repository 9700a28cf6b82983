import pytest

from tests.corpus.dedup.corpora import Writer, document, run, runs, texts
from wellread.corpus.dedup import index, minhash, passages


def families(writer):
    """Drafts, excerpts and mixtures, from a common stock of paragraphs."""
    stock = [writer.paragraph(writer.randint(4, 6)) for _ in range(80)]
    documents = {}
    for _ in range(30):
        start = writer.randrange(len(stock))
        chosen = stock[start : start + writer.randint(1, 14)]
        for extra in writer.sample([*stock, *writer.paragraphs(40)], writer.randint(0, 2)):
            if extra not in chosen:
                chosen.insert(writer.randint(0, len(chosen)), extra)
        made = document(*chosen, source=writer.choice("ab"))
        documents[made.source, made.id] = made
    return list(documents.values())


def messy(writer):
    """The same, edited, run together, and strewn with blocks that have few words or none."""

    def roughen(each):
        parts = [writer.edited(block.text, writer.randint(5, 60)) for block in each.blocks]
        seams = writer.choices([" ", "\n", "|", "|* * *|", "|“Part 二”|", " 😀 "], k=len(parts))
        text = "".join(seam + part for seam, part in zip(seams, parts, strict=True))
        return document(*filter(None, text.split("|")), source=each.source)

    return [roughen(each) for each in families(writer)]


def brute_force(documents):
    """Compare every pair with plain sets, longest first, and keep each paragraph once."""
    kept, seen, left = [], set(), {}
    for each in sorted(documents, key=lambda d: (-len(d.text.split()), d.source, d.id)):
        mine = runs(each.text)
        contained = any(len(mine & theirs) / len(mine) >= 0.8 for theirs in kept)
        left[each] = [] if contained else [b.text for b in each.blocks if b.text not in seen]
        if left[each]:
            kept.append(mine)
            seen.update(left[each])
    return [left[each] for each in documents]


@pytest.mark.parametrize("seed", range(15))
def test_it_agrees_with_brute_force(seed):
    documents = families(Writer(seed))
    outcomes = run(documents)
    assert [texts(outcome) for outcome in outcomes] == brute_force(documents)
    assert {e.reason for o in outcomes for e in o.entries} == {"duplicate", "repeated-paragraph"}


@pytest.mark.parametrize("seed", range(8))
def test_order_shards_and_batch_sizes_change_nothing(seed, monkeypatch):
    writer = Writer(seed)
    *documents, test, validation = messy(writer)
    expected = run(documents, [test, validation])
    monkeypatch.setattr(index, "BATCH", 3000)
    monkeypatch.setattr(minhash, "LSH_ENTRIES", 100)
    writer.shuffle(documents)
    assert sorted(run(documents, [validation, test], per_shard=7)) == sorted(expected)


def test_workers_change_nothing(writer, monkeypatch):
    *documents, test = messy(writer)
    expected = run(documents, [test], per_shard=5)
    monkeypatch.setenv("WELLREAD_WORKERS", "2")
    assert run(documents, [test], per_shard=5) == expected


def test_a_common_paragraph_proposes_no_pairs(writer, monkeypatch):
    proposed = []

    def spy(signatures, suspects):
        found = minhash.candidates(signatures, suspects)
        proposed.extend(map(len, found.values()))
        return found

    monkeypatch.setattr("wellread.corpus.dedup.repeats.candidates", spy)
    common, owns = writer.paragraph(), writer.paragraphs(200)
    run([document(common, own, ending) for own in owns for ending in ("End", "The end")])
    assert proposed == [1] * 200


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_look_passes_over_nothing_that_would_go(seed, monkeypatch):
    *documents, test = messy(Writer(seed))
    expected = run(documents, [test])
    monkeypatch.setattr(passages, "_worth_judging", lambda *given: True)
    assert run(documents, [test]) == expected


def test_no_documents():
    assert run([]) == []

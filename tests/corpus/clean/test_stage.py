import random
from collections import Counter

import pytest

from tests.corpus.clean.samples import BODY, LISTS, PROSE, document, params
from tests.corpus.clean.test_rules import EDITS
from wellread.corpus import shards
from wellread.corpus.clean.cleaner import clean_documents
from wellread.corpus.clean.params import BUILT_INS
from wellread.corpus.clean.rules import build_rules
from wellread.corpus.clean.stage import clean_source
from wellread.corpus.ledger import Entry
from wellread.corpus.tables import read_rows
from wellread.document import Block

BANNER = "Harbour College, Department of Shores"
TEXTS = [
    *PROSE,
    *(text for cases in EDITS.values() for text in cases),
    *(text for heading, entries in LISTS.items() for text in (heading, *entries)),
]
OWN = {
    "longer": {"pattern": "[Tt]ide", "action": "replace", "with": "marée 🌊"},
    "numbers": {"pattern": r"\d+", "action": "remove", "kinds": ["note"]},
    "block": {"pattern": "Anne", "action": "drop_block"},
    "whole": {"pattern": "Washington", "action": "drop_document"},
}


def run(folder, documents, rules=None):
    shards.write_documents(folder / "in", documents)
    clean_source(folder / "in", folder / "out", folder / "ledger", params(rules))
    ledgers = shards.shards_in(folder / "ledger")
    entries = [entry for path in ledgers for entry in read_rows(path, Entry)]
    return list(shards.read_documents(folder / "out")), entries


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def random_documents(rng):
    def block(number):
        text = rng.choice(" \n").join(rng.choices(TEXTS, k=rng.randint(1, 3)))
        kind = rng.choice(["paragraph"] * 6 + ["heading", "note", "caption", "furniture", "table"])
        return Block(text, kind, f"slide {number}")

    return [document(*map(block, range(rng.randint(1, 12))), id=str(n)) for n in range(40)]


@pytest.mark.parametrize("seed", range(8))
def test_the_ledger_accounts_for_every_byte_of_every_block(tmp_path, seed):
    rng = random.Random(seed)
    rules = [*dict.fromkeys(BUILT_INS, True).items(), *OWN.items()]
    before = random_documents(rng)
    after, entries = run(tmp_path, before, dict(rng.sample(rules, len(rules))))

    left = {(each.id, block.number): block for each in after for block in each.blocks}
    removed = Counter()
    for entry in entries:
        removed[entry.id, entry.block] += entry.removed
    assert left and len({entry.reason for entry in entries}) > 8
    for each in before:
        for block in each.blocks:
            now = left.get((each.id, block.number), block._replace(text=""))
            assert (
                len(block.text.encode()) - len(now.text.encode()) == removed[each.id, block.number]
            )
            assert now[1:] == block[1:]


@pytest.mark.parametrize("seed", range(4))
def test_hints_only_save_time(seed):
    documents = random_documents(random.Random(seed))
    rules = build_rules(params(dict.fromkeys(BUILT_INS, True)))
    unhinted = {name: rule._replace(hint=None, kind=None) for name, rule in rules.items()}
    assert clean_documents(documents, rules) == clean_documents(documents, unhinted)


@pytest.mark.parametrize("documents", [[], [document(*PROSE)]])
def test_untouched_text_gives_identical_shards(tmp_path, documents):
    assert run(tmp_path, documents) == (documents, [])
    assert files(tmp_path / "out") == files(tmp_path / "in")


def essays(count, *shared):
    return [document(*shared, f"Essay {n}. {BODY * 4}", id=str(n)) for n in range(count)]


def test_shards_and_workers_do_not_change_the_result(tmp_path, monkeypatch):
    whole = run(tmp_path / "whole", essays(8, BANNER))
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 500)
    monkeypatch.setenv("WELLREAD_WORKERS", "2")
    assert run(tmp_path / "split", essays(8, BANNER)) == whole
    assert len(files(tmp_path / "split" / "out")) == 4
    assert [entry.reason for entry in whole[1]] == ["repeated-lines"] * 8


def test_a_line_in_few_documents_stays(tmp_path):
    assert run(tmp_path, essays(3, BANNER))[1] == []


def test_headings_greetings_and_dialogue_may_repeat(tmp_path):
    common = "Materials and methods", "To the Members of the Board:", "“I do not know,” she said."
    documents = [
        each.with_blocks([*each.blocks, Block(each.id * 2000, number=9)])
        for each in essays(9, *common)
    ]
    assert run(tmp_path, documents)[1] == []


def test_drafts_of_one_essay_keep_their_lines(tmp_path):
    lines = [f"This is sentence {n} of an essay that grows." for n in range(60)]
    drafts = [document(*lines[: 30 + n], f"Draft {n}. {BODY}", id=str(n)) for n in range(30)]
    assert run(tmp_path, drafts) == (drafts, [])

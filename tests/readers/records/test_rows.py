import datetime
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.readers.samples import records, texts, write
from wellread.readers import unpack
from wellread.readers.record import Unreadable
from wellread.readers.records.dates import to_date

DAY = datetime.date(2023, 11, 14)


def test_a_bad_line_loses_only_itself(tmp_path):
    lines = '{"text": "Ebb", "date": "2023-11-14"}\n{"text": "cut\n\n{"text": "a\u2028b"}\n[1]\n'
    first, second, note = records(write(tmp_path / "a.jsonl", lines))
    assert (first.name, first.date, first.blocks[0].text) == ("record 1", DAY, "Ebb")
    assert (second.name, second.date, second.blocks[0].text) == ("record 3", None, "a\nb")
    assert note.note == "2 of 4 records could not be read, the first being record 2"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_records_are_whole_across_batches(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(unpack, "BATCH", 64)
    said = [f"Café number {number}" for number in range(50)]
    lines = "".join(f'{{"text": "{text}"}}\r\n' for text in said)
    assert texts(write(tmp_path / "a.jsonl", lines.encode(encoding))) == said


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(["Ebb", "Flood"]),
        json.dumps({"version": 1, "data": [{"body": "Ebb"}, {"body": "Flood"}]}, indent=1),
        '[\n{"text": "Ebb"},\n{"text": "Flood"}\n]',
        '{"posts": [\n{"text": "Ebb"},\n{"text": "Flood"}\n]}',
        '{"text": "Ebb"}\n{"text": "Flood"}',
    ],
)
def test_json_in_its_usual_layouts(tmp_path, content):
    assert texts(write(tmp_path / "a.json", content)) == ["Ebb", "Flood"]


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,"Ebb, then"\n2,Flood\n',
        'id, Text \r\n1, "Ebb, then"\r\n,\r\n\r\n2,Flood,\r\n',
        "sep=;\nid;text\n1;Ebb, then\n2;Flood\n",
        "My posts\n\nid\ttext\tlikes\n1\tEbb, then\t3\n2\tFlood\n",
        'Content\n\nid,text\n1,"Ebb, then"\n2,Flood\n',
        "text\nEbb, then\nFlood",
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, content):
    assert texts(write(tmp_path / "a.csv", content)) == ["Ebb, then", "Flood"]


def test_a_stray_quote_swallows_no_rows(tmp_path):
    path = write(tmp_path / "a.tsv", 'id\ttext\n1\t"Ebb\n2\t"Why?" she said\n3\tFlood\n')
    assert texts(path) == ['"Ebb', '"Why?" she said', "Flood"]


def test_an_unclear_text_column_must_be_named(tmp_path):
    path = write(tmp_path / "a.csv", "body,content,Answer\na,b,c\n")
    with pytest.raises(Unreadable, match=r"ingest\.text_column"):
        texts(path)
    assert texts(path, text_column="answer") == ["c"]


def test_an_ambiguous_date_is_told_and_not_guessed(tmp_path):
    row, note = records(write(tmp_path / "a.csv", "date,text\n01/02/2024,Ebb\n"))
    assert row.date is None
    assert "1 of 1 records had no clear date" in note.note


@pytest.mark.parametrize(
    "written",
    [1700000000, "1700000000000", "2023-11-14T22:13:20Z", "14 Nov 2023", "11/14/2023", "20231114"],
)
def test_clear_dates(written):
    assert to_date(written) == DAY


@pytest.mark.parametrize("written", [None, "", "2023", "November 2023", "2023-13-45", 7, "soon"])
def test_unclear_dates(written):
    assert to_date(written) is None


def test_parquet_rows_are_dated(tmp_path):
    times = pa.array([1700000000 * 10**9 + 1, None], pa.timestamp("ns"))
    pq.write_table(
        pa.table({"content": ["Ebb", None], "created_at": times}), tmp_path / "a.parquet"
    )
    assert [(r.name, r.date) for r in records(tmp_path / "a.parquet")] == [("record 1", DAY)]


def test_wikitext_with_a_row_for_each_line_is_split_into_articles(tmp_path):
    lines = ["", " = Tide = \n", "", " It turns . \n", "", " = Moon = \n"]
    pq.write_table(pa.table({"text": lines}), tmp_path / "a.parquet")
    read = [[block.text for block in r.blocks] for r in records(tmp_path / "a.parquet")]
    assert read == [["Tide", "It turns."], ["Moon"]]


def test_a_later_shard_of_wikitext_may_start_inside_an_article(tmp_path):
    lines = [" It turns at mid @-@ day . \n", "", " = Moon = \n"]
    pq.write_table(pa.table({"text": lines}), tmp_path / "a.parquet")
    read = [[block.text for block in r.blocks] for r in records(tmp_path / "a.parquet")]
    assert read == [["It turns at mid-day."], ["Moon"]]

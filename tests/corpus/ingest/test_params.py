import datetime

import pytest
from pydantic import ValidationError

from tests.readers.samples import write
from wellread.corpus.ingest.params import Period, Source
from wellread.errors import UserError

URL = "https://example.org/a.txt"


def test_a_source_may_be_a_bare_path_or_list_of_urls():
    assert Source.model_validate("essays") == Source(path="essays")
    assert Source.model_validate([URL]) == Source(urls=URL)
    assert Source(path=2019, exclude=[2020]) == Source(path="2019", exclude="2020")


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({}, "either a `path` or"),
        ({"path": "a", "urls": [URL]}, "either a `path` or"),
        ({"path": URL}, "goes in `urls`"),
        ({"urls": ["file:///a.txt"]}, "'http' or 'https'"),
        ({"path": "a", "exclude": "~/Documents/marks"}, "relative to the source"),
        ({"path": "a", "exclude": "C:\\Users\\marks"}, "relative to the source"),
        ({"path": "a", "include": "!"}, "is no pattern"),
        ({"path": "a", "include": "[z-a]"}, "is no pattern"),
        ({"path": "a", "since": "01/02/2024"}, "write a year, or a date"),
        ({"path": "a", "since": 2024, "until": 2023}, "swap them"),
    ],
)
def test_mistakes_say_what_to_write(given, advice):
    with pytest.raises(ValidationError, match=advice):
        Source(**given)


def test_a_period_includes_both_ends_and_whatever_has_no_date():
    days = ("2020-12-31", "2021-01-01", "2021-12-31", "2022-01-01")
    dates = [*map(datetime.date.fromisoformat, days), None]
    assert list(map(Period(since=2021, until=2021).covers, dates)) == [0, 1, 1, 0, 1]
    assert list(map(Period(until="2021-01-01").covers, dates)) == [1, 1, 0, 0, 1]


def test_the_home_folder_and_variables_are_expanded(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "DRIVE"):
        monkeypatch.setenv(name, str(tmp_path))
    file = write(tmp_path / "a.txt", "Ebb").resolve()
    assert Source(path="~/a.txt").locate("a") == Source(path="$DRIVE/a.txt").locate("a") == file


@pytest.mark.parametrize("path", ["no/such/folder", "~nobody-at-all/essays"])
def test_a_missing_path_names_its_setting(path):
    with pytest.raises(UserError, match=r"sources\.essays\.path: .* does not exist"):
        Source(path=path).locate("essays")

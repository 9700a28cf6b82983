"""Files as a page names them: scrubbed like the text, since people name files after people."""

from functools import cache
from typing import NamedTuple

from wellread.corpus.holdout.pieces import document_of
from wellread.corpus.ingest.filelist import Origin, first_origins, read_origins
from wellread.corpus.scrub.scrubber import Scrubber
from wellread.pipeline import layout

LONGEST_NAME = 200


class File(NamedTuple):
    name: str  # the source and the path, to be shown
    location: str
    source: str
    path: str | None  # to be opened; None if that would give away what `name` hides


class Names:
    def __init__(self, scrubber: Scrubber) -> None:
        self.scrubber, self.hide = scrubber, scrubber.scrub
        self.origins = cache(lambda source: list(read_origins(layout.FILES / source)))
        self.first = cache(lambda source: first_origins(self.origins(source)))

    def document(self, source: str, id: str, location: str = "") -> File:
        if origin := self.first(source).get(document_of(id)):
            return self.file(source, origin, location)
        return File("a file that is no longer read", location, source, None)  # in a stopped run

    def file(self, source: str, origin: Origin, location: str = "") -> File:
        path, where = self.hide(origin.path), ", ".join(filter(None, (origin.record, location)))
        name, where = _short(f"{self.hide(source)}/{path}"), _short(self.hide(where))
        return File(name, where, source, path if path == origin.path else None)


def _short(name: str) -> str:
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[:half]}…{name[-half:]}"

"""A text explained: the file and page of each passage and citation that it shares."""

from dataclasses import astuple, dataclass
from itertools import islice

from wellread.corpus.ingest.filelist import Origin
from wellread.document import SEPARATOR, Block
from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.pipeline.revisions import Revision
from wellread.provenance.citations import Cited, cited_in
from wellread.provenance.runs import Run
from wellread.provenance.suffixes import Place
from wellread.provenance.tracing import FEWEST_WORDS, Match, Tracer
from wellread.provenance.words import WORD, leading_marks, without_marks
from wellread.provenance.works import Verdict, Works
from wellread.readers.normalise import normalise

MOST_CHARACTERS = 1_000_000
FEWEST_WITHOUT_MARKS = 3
CONTEXT = 60  # characters shown on each side of a passage


@dataclass(frozen=True)
class Where:
    source: str
    path: str | None  # None where the file lists are missing, as after `dvc pull`
    location: str


@dataclass(frozen=True)
class Span:
    text: str
    start: int
    stop: int
    occurrences: int
    source: str
    path: str | None
    location: str
    before: str
    after: str
    also: list[Where]  # a few of the other occurrences
    rule: str | None = None  # a line for clean.rules that would remove it


@dataclass(frozen=True)
class Citation:
    text: str
    start: int
    stop: int
    verdict: Verdict
    resembles: str | None
    years: list[str]
    nearest: str | None  # the closest citation in the training text, and where that is
    source: str | None = None
    path: str | None = None
    location: str | None = None


@dataclass(frozen=True)
class Explanation:
    text: str  # tidied as documents are. Positions count its characters.
    spans: list[Span]
    citations: list[Citation]
    base: str | None = None  # the round that the model was fine-tuned from. It was not searched.


class Explainer:
    """Keep one open to explain many texts."""

    def __init__(self, revision: Revision) -> None:
        shards = revision.files(layout.CORPUS).items()
        self.tracer = Tracer(
            (stored for name, stored in shards if name.suffix == ".parquet"),
            layout.ROUND_INDEX if revision.commit else layout.INDEX,
        )
        self._works = Works(self.tracer.parts)
        self._run = Run.of(revision)
        self._base = (self._run.scanned("base").get("base") or {}).get("round")

    def explain(self, text: str, fewest_words: int | None = None) -> Explanation:
        if len(text) > MOST_CHARACTERS:
            raise UserError(f"Trace at most {MOST_CHARACTERS:,} characters at a time.")
        text = SEPARATOR.join(block.text for block in normalise(map(Block, text.split(SEPARATOR))))
        matches = self.tracer.trace(text, fewest_words) if fewest_words else self._telling(text)
        spans = [self._span(text, match) for match in matches]
        return Explanation(text, spans, list(map(self._citation, cited_in(text))), self._base)

    def _telling(self, text: str) -> list[Match]:
        """The whole text, however short, or else passages that are not mostly punctuation."""
        matches = self.tracer.trace(text, max(1, min(FEWEST_WORDS, len(WORD.findall(text)))))
        fewest = min(FEWEST_WITHOUT_MARKS, len(without_marks(text)))
        return [m for m in matches if len(without_marks(text[m.start : m.stop])) >= fewest]

    def _span(self, text: str, match: Match) -> Span:
        passage = text[match.start : match.stop]
        first, *others = dict.fromkeys(map(self._where, match.places))
        before, _, after = in_context(match.places[0], passage)
        where = first.source, first.path, first.location
        return Span(passage, *match[:3], *where, before[-CONTEXT:], after[:CONTEXT], others)

    def _citation(self, cited: Cited) -> Citation:
        verdict, work, resembles, years = self._works.judge(cited)
        judged = cited.text, cited.start, cited.stop, verdict, resembles, list(years)
        if not work:
            return Citation(*judged, None)
        return Citation(*judged, work.text, *astuple(self._where(work.place)))

    def _where(self, place: Place) -> Where:
        origin = self._run.origin(place.source, place.id)
        return Where(place.source, origin and origin.path, location_in(origin, place.block))


def location_in(origin: Origin | None, block: Block) -> str:
    return ", ".join(filter(None, (origin and origin.record, block.location)))


def in_context(place: Place, passage: str) -> tuple[str, str, str]:
    """The block in which a passage starts: before it, the passage as written there, and after."""
    words = WORD.findall(passage)
    first, text = place.words_before - leading_marks(words), place.block.text
    inside = list(islice(WORD.finditer(text), max(0, first), first + len(words)))
    start, stop = inside[0].start(), inside[-1].end()
    return text[:start], text[start:stop], text[stop:]

"""The corpus stages run in one process, on texts held in memory."""

import hashlib
import random
import shutil
import string

from wellread.corpus.accounts import Ledgers, corpus_metrics
from wellread.corpus.assembly import assemble
from wellread.corpus.clean.params import CleanParams
from wellread.corpus.clean.stage import clean_source
from wellread.corpus.dedup.params import DedupParams
from wellread.corpus.holdout.origin import Inputs
from wellread.corpus.holdout.params import HoldoutParams
from wellread.corpus.holdout.seal import read_seals
from wellread.corpus.holdout.stage import hold_out
from wellread.corpus.ingest.filelist import Origin, write_origins
from wellread.corpus.scrub.params import ScrubParams
from wellread.corpus.scrub.stage import scrub_source
from wellread.corpus.shards import read_documents, write_documents
from wellread.document import Block, Document


def paragraph(seed, words=40):
    """Random words, so that two paragraphs share no phrase by chance."""
    letters = "".join(random.Random(seed).choices(string.ascii_lowercase, k=5 * words))
    return " ".join(letters[at : at + 5] for at in range(0, len(letters), 5)).capitalize() + "."


def text(seed, paragraphs=4):
    return "\n\n".join(paragraph(f"{seed} {number}") for number in range(paragraphs))


def texts(count, paragraphs=4, name="essay"):
    return [text(f"{name} {number}", paragraphs) for number in range(count)]


def document_of(source, text):
    blocks = (Block(part, number=number) for number, part in enumerate(text.split("\n\n")))
    return Document(hashlib.sha256(text.encode()).hexdigest()[:16], source, tuple(blocks))


class Flow:
    """Change `sources` or a section of settings, then run again."""

    def __init__(self, root, **sources):
        self.sources = sources
        self.clean, self.scrub, self.holdout, self.dedup = {}, {}, {}, {}
        self.made, self.folder, self.seal = root / "made", root / "holdout", root / "seal.json"

    def lock(self):
        """Run as far as the holdout, and return each split's documents."""
        shutil.rmtree(self.made, ignore_errors=True)
        clean, scrub = CleanParams(**self.clean), ScrubParams(**self.scrub)
        for name in self.sources:
            self._prepare(name, clean.for_source(name), scrub)
        folders = self._folders("ingest"), self._folders("scrub"), self.ledgers().clean
        inputs = Inputs(*folders, clean, scrub)
        return hold_out(inputs, HoldoutParams(**self.holdout), self.folder, self.seal)

    def run(self, left_out=()):
        """Run every stage, and return the locked documents and the training documents."""
        locked = self.lock()
        seal = read_seals(self.seal).versions[self.holdout.get("version", 1)]
        inputs = self._folders("scrub"), set(left_out), self.folder, seal
        assemble(*inputs, DedupParams(**self.dedup), self.made / "dedup", self.made / "dedup-log")
        return locked, self.documents("dedup")

    def documents(self, stage):
        folder = self.made / stage
        return list(read_documents(folder, *(folder / name for name in self.sources)))

    def metrics(self):
        return corpus_metrics(self.ledgers(), self.sources)

    def ledgers(self):
        return Ledgers(*(self.made / f"{name}-log" for name in Ledgers._fields))

    def files(self):
        return {path.name: path.read_bytes() for path in [self.seal, *self.folder.glob("*")]}

    def _folders(self, stage):
        return {name: self.made / stage / name for name in self.sources}

    def _prepare(self, name, clean, scrub):
        ingested, cleaned, scrubbed = (self.made / s / name for s in ("ingest", "clean", "scrub"))
        logs = Ledgers(*(folder / name for folder in self.ledgers()))
        documents = [document_of(name, text) for text in dict.fromkeys(self.sources[name])]
        write_documents(ingested, documents)
        write_origins(logs.files, (Origin(d.id, d.id, id=d.id, size=d.size) for d in documents))
        clean_source(ingested, cleaned, logs.clean, clean)
        scrub_source(ingested, cleaned, scrubbed, logs.scrub, scrub)

"""How the models write, measured against the corpus: the numbers in metrics/writing.json."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Any, get_args

from wellread.corpus.clean.cleaner import clean_documents
from wellread.corpus.clean.edits import Rule
from wellread.corpus.clean.params import BUILT_INS, CleanParams
from wellread.corpus.clean.repeated import repeated_lines
from wellread.corpus.clean.rules import build_rules
from wellread.document import SEPARATOR, Block, Document
from wellread.evaluation.draws import Draw
from wellread.evaluation.habits import loops, whole_words
from wellread.provenance.citations import cited_in
from wellread.provenance.tracing import Tracer
from wellread.provenance.words import WORD, without_marks, words_removed
from wellread.provenance.works import Verdict, Works

COPIED_WORDS = 8  # counting punctuation marks, a run that is seldom shared by chance


def writing_metrics(
    draws: Iterable[Draw], human: Sequence[Document], tracer: Tracer, rules: Mapping[str, Rule]
) -> dict[str, Any]:
    """`human` is text that the model never read. The seeds' samples are pooled."""
    texts = defaultdict(list)
    for step, temperature, text in draws:
        texts[step, temperature].append(text)
    main = texts[None, None]
    writers = {"model": main, "human": excerpts(human, list(map(len, main)))}
    eras = {f"step-{step}": each for (step, _), each in texts.items() if step is not None}
    sweep = {f"at-{heat}": each for (_, heat), each in texts.items() if heat is not None}
    words = sum(len(without_marks(text)) for text in main)
    return {
        "samples": len(main),
        "words": words,
        "copying": {name: copying(each, tracer) for name, each in writers.items()},
        "real_words": {name: real_words(each, tracer) for name, each in (eras | writers).items()},
        "loops": {name: loops(each) for name, each in (sweep | writers).items()},
        "junk_per_thousand_words": _per_thousand(junk(main, rules, tracer), words),
        "citations_per_thousand_words": _per_thousand(verdicts(main, tracer), words),
    }


def every_rule(own: Mapping[str, Any], shards: Sequence[Path]) -> dict[str, Rule]:
    """Built-in rules, on or off. The repeated lines are those that reached the corpus."""
    params = CleanParams(rules={**dict.fromkeys(BUILT_INS, True), **own})
    return build_rules(params, repeated_lines(shards) | {0})  # with no line it would be left out


def excerpts(documents: Sequence[Document], lengths: Sequence[int]) -> list[str]:
    """Evenly spaced pieces of these lengths, or as many as there is room for."""
    text = SEPARATOR.join(document.text for document in documents)
    stride = max(*lengths, len(text) // len(lengths))
    starts = range(0, max(1, len(text) - stride + 1), stride)
    return [text[start : start + length] for start, length in zip(starts, lengths, strict=False)]


def copying(texts: Sequence[str], tracer: Tracer) -> dict[str, float]:
    """Lengths are in characters."""
    longest, copied = [], 0
    for text in texts:
        passages = [text[start:stop] for start, stop in tracer.passages(text, fewest_words=1)]
        longest.append(max(map(len, passages), default=0))
        copied += sum(len(each) for each in passages if len(WORD.findall(each)) >= COPIED_WORDS)
    return {
        "longest": max(longest),
        "longest_per_sample": fmean(longest),
        "share": copied / max(1, sum(map(len, texts))),
    }


def junk(texts: Sequence[str], rules: Mapping[str, Rule], tracer: Tracer) -> dict[str, int]:
    """The words that each rule would remove or rewrite if it ran alone."""
    documents = _as_documents(texts, tracer)
    return {
        name: sum(
            words_removed(before.text, after.text).total()
            for before, (after, entries) in zip(
                documents, clean_documents(documents, {name: rule}), strict=True
            )
            if entries
        )
        for name, rule in rules.items()
    }


def verdicts(texts: Sequence[str], tracer: Tracer) -> dict[str, int]:
    works = Works(tracer.parts)
    found = Counter(works.judge(cited).verdict for text in texts for cited in cited_in(text))
    return {verdict: found[verdict] for verdict in get_args(Verdict)}


def real_words(texts: Sequence[str], tracer: Tracer) -> float:
    """The share that the corpus has, in small letters, in capitals or capitalised."""
    words = [word for text in texts for word in whole_words(text)]
    spellings = {word: {word, word.lower(), word.capitalize(), word.upper()} for word in set(words)}
    known = tracer.known(chain(*spellings.values()))
    return sum(bool(spellings[word] & known) for word in words) / max(1, len(words))


def _as_documents(texts: Sequence[str], tracer: Tracer) -> list[Document]:
    """Some rules go by kind. A paragraph that repeats a running head is one, and so on."""
    split = [list(filter(None, map(str.strip, text.split(SEPARATOR)))) for text in texts]
    places = (place for _, places in tracer.find(list(chain(*split))) for place in places)
    kinds = {place.block.text: place.block.kind for place in places}
    blocks = ((Block(p, kinds.get(p, "paragraph")) for p in paragraphs) for paragraphs in split)
    return [Document("", "", tuple(each)) for each in blocks]


def _per_thousand(counts: Mapping[str, int], words: int) -> dict[str, float]:
    return {name: 1000 * count / max(1, words) for name, count in counts.items()}

"""Raw text to tokens in datatrove: `python with_datatrove.py SOURCE OUT CORES`.

It mends encodings, removes URLs, hides personal data, holds out a test, removes what overlaps it,
near-duplicates and repeated paragraphs, learns 2,048 pieces from a sample, and encodes. It is given
its quick settings: `str.split` in place of spaCy, forked workers, and no compression or shuffling.
"""

import re
import sys
from itertools import islice
from pathlib import Path

import numpy as np
from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline import dedup
from datatrove.pipeline.decont import NGramsDecontConfig, NGramsDecontFilter
from datatrove.pipeline.dedup.minhash import MinhashConfig
from datatrove.pipeline.formatters import FTFYFormatter, PIIFormatter
from datatrove.pipeline.formatters.base import BaseFormatter
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.tokens import DocumentTokenizer
from datatrove.pipeline.writers import JsonlWriter
from datatrove.utils.hashing import create_hash_func
from datatrove.utils.text import ngrams, simplify_text
from datatrove.utils.word_tokenizers import WordTokenizer
from tokenizers import ByteLevelBPETokenizer

LOCKED_DOCUMENTS = 30
SAMPLE_DOCUMENTS = 700  # about 13 MB, as wellread takes
URL = re.compile(r"https?://\S+")
MINHASH = MinhashConfig(n_grams=8)
LEAKS = NGramsDecontConfig(n_grams=13)
PARAGRAPHS = dedup.SentDedupConfig(
    n_sentences=1, split_sentences=False, min_words_to_remove_span=8, min_num_sentences=0
)


class Split(WordTokenizer):
    def word_tokenize(self, text):
        return text.split()

    sent_tokenize = span_tokenize = None


class WithoutUrls(BaseFormatter):
    def format(self, text):
        return URL.sub("", text)


def lock(source: str) -> None:
    """datatrove's own indexer needs lighteval, and would write the same file."""
    texts = (document.text for document in islice(JsonlReader(source)(), LOCKED_DOCUMENTS))
    runs = (run for text in texts for run in ngrams(simplify_text(text).split(), LEAKS.n_grams))
    hashes = set(map(create_hash_func(LEAKS.hash_config), map(" ".join, runs)))
    Path(at("locked")).mkdir(parents=True)
    np.array(list(hashes), LEAKS.hash_config.np_descr).tofile(at("locked/test.index.hashes"))


def learn_pieces() -> None:
    tokenizer, sample = (
        ByteLevelBPETokenizer(),
        islice(JsonlReader(at("corpus"))(), SAMPLE_DOCUMENTS),
    )
    tokenizer.train_from_iterator((d.text for d in sample), 2048, special_tokens=["</s>"])
    tokenizer.save(at("tokenizer.json"))


def run(*steps, tasks: int) -> None:
    logs = at(f"logs/{type(steps[-1]).__name__}-{type(steps[1 % len(steps)]).__name__}")
    LocalPipelineExecutor(list(steps), tasks, min(tasks, CORES), logs, start_method="fork").run()


def at(name: str) -> str:
    return str(Path(OUT, name))


def main() -> None:
    words = {"language": Split()}
    lock(SOURCE)
    run(
        JsonlReader(SOURCE),
        FTFYFormatter(),
        WithoutUrls(),
        PIIFormatter(),
        NGramsDecontFilter(at("locked"), LEAKS, **words),
        JsonlWriter(at("clean"), compression=None),
        dedup.MinhashDedupSignature(at("signatures"), MINHASH, **words),
        tasks=CORES,
    )
    buckets = dedup.MinhashDedupBuckets(at("signatures"), at("pairs"), config=MINHASH)
    run(buckets, tasks=MINHASH.num_buckets)
    run(dedup.MinhashDedupCluster(at("pairs"), at("duplicates"), MINHASH), tasks=1)
    run(
        JsonlReader(at("clean")),
        dedup.MinhashDedupFilter(at("duplicates")),
        JsonlWriter(at("distinct"), compression=None),
        dedup.SentenceDedupSignature(at("paragraphs"), config=PARAGRAPHS, **words),
        tasks=CORES,
    )
    run(dedup.SentenceFindDedups(at("paragraphs"), at("repeats"), config=PARAGRAPHS), tasks=1)
    run(
        JsonlReader(at("distinct")),
        dedup.SentenceDedupFilter(at("repeats"), PARAGRAPHS, **words),
        JsonlWriter(at("corpus"), compression=None),
        tasks=CORES,
    )
    learn_pieces()
    # One task, since the tokenizers library spreads a batch over the cores itself.
    encode = DocumentTokenizer(
        at("tokens"),
        at("tokenizer.json"),
        eos_token="</s>",
        batch_size=100,
        shuffle_documents=False,
    )
    run(JsonlReader(at("corpus")), encode, tasks=1)


if __name__ == "__main__":
    SOURCE, OUT, CORES = sys.argv[1], sys.argv[2], int(sys.argv[3])
    main()

"""Where things are in a workspace, relative to its root. dvc.yaml names the same paths."""

from pathlib import Path

PARAMS = Path("params.yaml")
MARK = Path("stages/scan.py")
SEAL = Path("seal.json")
PINS = Path("pins.json")

SCAN = Path("data/scan")
DOWNLOADS = Path("data/downloads")
INGEST = Path("data/ingest")
FILES = Path("data/files")
CLEAN = Path("data/clean")
CLEAN_LEDGER = Path("data/ledger/clean")
SCRUB = Path("data/scrub")
SCRUB_LEDGER = Path("data/ledger/scrub")
HOLDOUT = Path("data/holdout")
CORPUS = Path("data/corpus")
DEDUP_LEDGER = Path("data/ledger/dedup")
TOKENS = Path("data/tokens")
ENCODE_LEDGER = Path("data/ledger/encode")
EVAL = Path("data/eval")
ATTEMPTS = Path("data/exam/attempts.jsonl")
MARKS = Path("data/exam/marks.json")
TRACE = Path("data/trace.json")

MODELS = Path("models")
BASE = Path("models/base")
BASE_TOKENIZER = BASE / "tokenizer"
TOKENIZER = Path("models/tokenizer")

CORPUS_METRICS = Path("metrics/corpus.json")
TRAIN_METRICS = Path("metrics/train.json")
EVAL_METRICS = Path("metrics/eval.json")
WRITING_METRICS = Path("metrics/writing.json")
CURVES = Path("metrics/curves.csv")
REPORT = Path("metrics/report.html")

# Unknown to Git and DVC, and safe to delete between runs.
CACHE = Path(".cache")
EXTRACTED = CACHE / "extracted"
RESUME = CACHE / "resume"
ROOTS = CACHE / "roots.json"
LOCK = CACHE / "stage.lock"
INDEX = CACHE / "index"
ROUND_INDEX = CACHE / "round-index"  # of the earlier round that was traced last

LEDGERS = (FILES, CLEAN_LEDGER, SCRUB_LEDGER, DEDUP_LEDGER)
PER_SOURCE = (DOWNLOADS, INGEST, FILES, CLEAN, CLEAN_LEDGER, SCRUB, SCRUB_LEDGER)
PER_SEED = (MODELS, EVAL, RESUME)


def in_workspace() -> bool:
    """Other DVC projects have a params.yaml too."""
    return PARAMS.is_file() and MARK.is_file()


def of_seed(folder: Path, seed: int | str) -> Path:
    return folder / f"seed-{seed}"

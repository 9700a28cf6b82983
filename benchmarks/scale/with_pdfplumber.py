"""Documents to tokens as a plain script does it: `python with_pdfplumber.py SOURCE OUT CORES`."""

import re
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import docx
import numpy as np
import pdfplumber
import pptx
import sentencepiece
from datasketch import MinHash, MinHashLSH

JUNK = re.compile(r"https?://\S+|\b[\w.+-]+@[\w.-]+")


def read(file: Path) -> str:
    if file.suffix == ".docx":
        return "\n".join(paragraph.text for paragraph in docx.Document(str(file)).paragraphs)
    if file.suffix == ".pptx":
        shapes = (shape for slide in pptx.Presentation(str(file)).slides for shape in slide.shapes)
        return "\n".join(shape.text for shape in shapes if shape.has_text_frame)
    with pdfplumber.open(file) as pdf:
        return "\n".join(page.extract_text() for page in pdf.pages)


def prepare(file: Path) -> tuple[str, MinHash]:
    try:
        text = JUNK.sub("", read(file))
    except Exception:  # encrypted or damaged
        text = ""
    sketch, words = MinHash(), text.lower().encode(errors="replace").split()
    sketch.update_batch(map(b" ".join, zip(*(words[n:] for n in range(8)), strict=False)))
    return text, sketch


def main(source: Path, out: Path, cores: int) -> None:
    lsh, lines = MinHashLSH(threshold=0.8), []
    with ProcessPoolExecutor(cores) as pool:
        for number, (text, sketch) in enumerate(pool.map(prepare, sorted(source.iterdir()))):
            if len(text) >= 400 and not lsh.query(sketch):
                lsh.insert(number, sketch)
                lines += text.splitlines()
    out.mkdir()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines), model_prefix=out / "bpe", model_type="bpe", vocab_size=2048
    )
    encoded = sentencepiece.SentencePieceProcessor(str(out / "bpe.model")).encode(lines)
    np.array([id for ids in encoded for id in ids], np.uint16).tofile(out / "tokens.bin")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))

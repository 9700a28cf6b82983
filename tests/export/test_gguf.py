import json
import os
import shutil
import subprocess

import numpy as np
import pytest
from gguf import GGUFReader

from tests.models import AWKWARD, SHAPES, full_logits, jumble, random_model, tokenizer_of
from wellread.export.gguf import export_gguf
from wellread.model.dials import Dials
from wellread.model.generation import generate

PROMPT = "The  café 🙂\n<EMAIL> 日本"

needs_llama = pytest.mark.skipif(not shutil.which("llama-simple"), reason="needs llama.cpp")


def exported(path, kind, shape="modern"):
    tokenizer = tokenizer_of(kind)
    model = random_model(len(tokenizer.pieces), **SHAPES[shape])
    export_gguf(model, tokenizer, path, "The card.")
    return model, tokenizer


def llama(tool, path, *options, text=""):
    command = [f"llama-{tool}", "-m", path, *options]
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(command, input=text.encode(), capture_output=True, env=one_thread)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.gguf"


def test_the_file_holds_the_card(path):
    exported(path, "bpe")
    assert GGUFReader(path).fields["general.description"].contents() == "The card."


@needs_llama
@pytest.mark.parametrize("kind", ["bpe", "characters"])
def test_ids_match(path, kind):
    _, tokenizer = exported(path, kind)
    text = "".join([*AWKWARD, *map(jumble, range(50))])
    ids = json.loads(llama("tokenize", path, "--stdin", "--ids", "--no-escape", text=text))
    # llama.cpp writes each space as U+2581 before it merges, and cannot tell them apart again.
    assert ids == tokenizer.encode(text.replace("▁", " ") if kind == "bpe" else text).tolist()


@needs_llama
@pytest.mark.parametrize("kind", ["bpe", "characters"])
@pytest.mark.parametrize("shape", SHAPES)
def test_logits_match(path, kind, shape):
    model, tokenizer = exported(path, kind, shape)
    in_fp32 = ["-ctk", "f32", "-ctv", "f32", "-fa", "off"]
    llama(
        "debug", path, *in_fp32, "--save-logits", "--logits-output-dir", path.parent, "-p", PROMPT
    )
    theirs = np.fromfile(path.parent / "llamacpp-model.bin", np.float32)
    ours = full_logits(model, tokenizer.encode(PROMPT))[-1].numpy()
    # llama.cpp reads GELU from a table of 16-bit numbers.
    np.testing.assert_allclose(theirs[: len(ours)], ours, atol=0.02 if "classic" in shape else 1e-4)
    assert theirs.argmax() == ours.argmax()


@needs_llama
@pytest.mark.parametrize("kind", ["bpe", "characters"])
@pytest.mark.parametrize("shape", ["grouped", "classic-untied"])
def test_greedy_text_matches(path, kind, shape):
    model, tokenizer = exported(path, kind, shape)
    ours = [t for _, t in generate(model, tokenizer, [PROMPT], Dials(tokens=20, temperature=0))]
    text = PROMPT.encode() + b"".join(tokenizer.pieces[token] for token in ours)
    assert llama("simple", path, "-n", "20", PROMPT) == text + b"\n"

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from tests.models import AWKWARD, SHAPES, full_logits, jumble, random_model, tokenizer_of
from wellread.export.hf import export_hf
from wellread.model.dials import Dials
from wellread.model.generation import generate


def exported(folder, kind, shape="modern"):
    tokenizer = tokenizer_of(kind)
    model = random_model(len(tokenizer.pieces), **SHAPES[shape])
    export_hf(model, tokenizer, folder, "The card.")
    return model, tokenizer, AutoTokenizer.from_pretrained(folder, local_files_only=True)


@pytest.mark.parametrize("kind", ["bpe", "characters"])
@pytest.mark.parametrize("shape", ["modern", "classic"])
def test_ids_match_and_decode_to_the_same_text(tmp_path, kind, shape):
    _, ours, theirs = exported(tmp_path, kind, shape)
    assert len(theirs) == len(ours.pieces)
    for text in ["", *AWKWARD, *map(jumble, range(200))]:
        ids = theirs(text).input_ids
        assert ids == ours.encode(text).tolist()
        assert theirs.decode(ids, skip_special_tokens=True) == text


@pytest.mark.parametrize("kind", ["bpe", "characters"])
@pytest.mark.parametrize("shape", SHAPES)
def test_logits_and_greedy_text_match(tmp_path, kind, shape):
    model, tokenizer, their_tokenizer = exported(tmp_path, kind, shape)
    theirs, loading = AutoModelForCausalLM.from_pretrained(
        tmp_path, local_files_only=True, output_loading_info=True
    )
    assert not any(loading.values())
    assert type(theirs).__name__.startswith("GPT2" if "classic" in shape else "Qwen3")

    ids = tokenizer.encode(jumble(0)).tolist()[: model.params.context]
    logits = theirs(torch.tensor([ids])).logits[0]
    torch.testing.assert_close(logits, full_logits(model, ids), atol=1e-4, rtol=0)

    prompt = their_tokenizer("The river", return_tensors="pt")
    ours = generate(model, tokenizer, ["The river"], Dials(tokens=30, temperature=0))
    assert theirs.generate(**prompt, max_new_tokens=30)[0, -30:].tolist() == [t for _, t in ours]


def test_prompts_of_different_lengths_can_be_padded(tmp_path):
    model, tokenizer, their_tokenizer = exported(tmp_path, "bpe")
    prompts = ["The", "The old river follows"]
    batch = their_tokenizer(prompts, padding=True, return_tensors="pt")
    logits = AutoModelForCausalLM.from_pretrained(tmp_path)(**batch).logits[:, -1]
    expected = torch.stack([full_logits(model, tokenizer.encode(p))[-1] for p in prompts])
    torch.testing.assert_close(logits, expected, atol=1e-4, rtol=0)


def test_an_unseen_character_is_not_dropped(tmp_path):
    *_, theirs = exported(tmp_path, "characters")
    with pytest.raises(Exception, match="not found in the vocabulary"):
        theirs("The Ж")

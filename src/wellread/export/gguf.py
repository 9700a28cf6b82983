"""One file that llama.cpp runs as a stock Qwen3 or GPT-2, in fp32."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import gguf
import torch
from gguf import GGUFWriter, TokenType

from wellread.export.destination import new_file
from wellread.export.tensors import stock_tensors
from wellread.export.vocabulary import BOUNDARY, Token, vocabulary
from wellread.model.gpt import GPT, ROPE_BASE
from wellread.model.kernels import EPSILON, LAYER_NORM_EPSILON
from wellread.model.params import ModelParams
from wellread.tokens.bpe import SPACE_MARK
from wellread.tokens.tokenizer import Tokenizer

TOKEN_TYPES = {
    "text": TokenType.NORMAL,
    "byte": TokenType.BYTE,
    "placeholder": TokenType.USER_DEFINED,
    "control": TokenType.CONTROL,
}
END = Token(BOUNDARY, "control")


def export_gguf(model: GPT, tokenizer: Tokenizer, path: Path, card: str) -> None:
    architecture = gguf.MODEL_ARCH.QWEN3 if model.params.modern else gguf.MODEL_ARCH.GPT2
    tokens = list(vocabulary(tokenizer))
    if END not in tokens:
        tokens.append(END)  # or llama.cpp would stop at token 2, an ordinary character
    with (
        new_file(path) as scratch,
        closing(GGUFWriter(scratch, gguf.MODEL_ARCH_NAMES[architecture])) as writer,
    ):
        writer.add_name("wellread")
        writer.add_description(card)
        _add_shape(writer, model.params)
        _add_tokens(writer, tokens)
        _add_tensors(writer, model, architecture, len(tokens))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()


def _add_shape(writer: GGUFWriter, params: ModelParams) -> None:
    writer.add_file_type(gguf.LlamaFileType.ALL_F32)
    writer.add_block_count(params.layers)
    writer.add_context_length(params.context)
    writer.add_embedding_length(params.width)
    writer.add_feed_forward_length(params.hidden_width)
    writer.add_head_count(params.heads)
    writer.add_head_count_kv(params.key_heads)
    if params.modern:
        writer.add_layer_norm_rms_eps(EPSILON)
        writer.add_rope_freq_base(ROPE_BASE)
    else:
        writer.add_layer_norm_eps(LAYER_NORM_EPSILON)


def _add_tokens(writer: GGUFWriter, tokens: Sequence[Token]) -> None:
    if Token(SPACE_MARK, "text") in tokens:
        # Only characters have this token. llama.cpp tells it from a space if both are verbatim.
        both = (" ", SPACE_MARK)
        tokens = [Token(t.name, "placeholder") if t.name in both else t for t in tokens]
    writer.add_tokenizer_model("llama")  # its name for sentencepiece BPE
    writer.add_token_list([n.replace(" ", SPACE_MARK) if k == "text" else n for n, k in tokens])
    writer.add_token_types([TOKEN_TYPES[token.kind] for token in tokens])
    # The best score merges first. With equal scores the leftmost pair would, giving other ids.
    writer.add_token_scores([-float(id) for id in range(len(tokens))])
    writer.add_bos_token_id(tokens.index(END))
    writer.add_eos_token_id(tokens.index(END))
    writer.add_add_bos_token(False)
    writer.add_add_space_prefix(False)


def _add_tensors(
    writer: GGUFWriter, model: GPT, architecture: gguf.MODEL_ARCH, vocab_size: int
) -> None:
    names = gguf.get_tensor_name_map(architecture, model.params.layers)
    for stock_name, tensor in stock_tensors(model).items():
        name = names.get_name(stock_name, try_suffixes=(".weight", ".bias"))
        assert name, stock_name
        if name in ("token_embd.weight", "output.weight") and len(tensor) < vocab_size:
            # The added token's logit is the mean of the others, so it is never the best.
            tensor = torch.cat([tensor, tensor.mean(0, keepdim=True)])
        writer.add_tensor(name, tensor.numpy())

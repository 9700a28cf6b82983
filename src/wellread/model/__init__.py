"""The tokenizer, the GPT and its training."""

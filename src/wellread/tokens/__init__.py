"""Text to tokens: the tokenizer, and the encoded corpus."""

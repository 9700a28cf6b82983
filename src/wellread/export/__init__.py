"""A model and its tokenizer, in the formats of other tools."""

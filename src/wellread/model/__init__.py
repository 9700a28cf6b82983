"""The GPT: its shape, its training and writing with it."""

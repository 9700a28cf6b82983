"""`wellread play`: a model writing in the terminal, a token at a time."""

"""Folders of documents in; a clean corpus and a small, scored GPT out."""

"""Validation and test text, cut once and locked."""

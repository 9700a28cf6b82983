"""Scores on the locked test."""

"""The wellread command."""

"""Rounds: recorded, compared, explained, and taken apart by ablation."""

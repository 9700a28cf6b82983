"""Text that would be read twice, or that overlaps the locked text, is removed."""

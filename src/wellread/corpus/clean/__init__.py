"""Named rules that edit or drop blocks."""

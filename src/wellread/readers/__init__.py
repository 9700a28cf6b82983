"""Files to blocks of text: one reader per format."""

"""PDF: from glyphs placed on pages back to the paragraphs that their author wrote."""

"""Sources to documents, with every file accounted for."""

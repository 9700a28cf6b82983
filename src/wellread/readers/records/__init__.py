"""Files that hold many documents: tables of text, and social network exports."""

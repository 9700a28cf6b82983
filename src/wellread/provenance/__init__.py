"""Where things came from."""

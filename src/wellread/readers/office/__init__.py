"""Word and PowerPoint files, and what LibreOffice can turn into them."""

"""Raw documents to the pieces of text that a parser takes."""

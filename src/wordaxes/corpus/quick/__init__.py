"""Parse a sample of the text, and tag and lemmatise the rest by what that teaches."""

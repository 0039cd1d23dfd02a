"""Search the corpus for what a user typed: text, entries, themes, or a pattern in CQL."""

"""Read what a run has stored: its words, documents, tokens and sentences."""

"""The questions that a model answers."""

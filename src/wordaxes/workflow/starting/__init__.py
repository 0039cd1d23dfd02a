"""A new project: a look at its corpus, and its first config."""

"""Scores on rated word pairs."""

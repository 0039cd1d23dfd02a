"""Counts to PPMI."""

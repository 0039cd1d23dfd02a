"""The `wordaxes` command."""

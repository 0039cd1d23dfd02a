"""The formats of raw text. Each is one file that says how it is known and how it is read."""

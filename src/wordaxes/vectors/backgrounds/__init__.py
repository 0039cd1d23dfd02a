"""A background: general knowledge of the language, which says what a corpus's words are like."""

"""The word2vec vectors that guide the search."""

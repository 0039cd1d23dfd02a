"""The public `Model` and `Corpus`, which hand their arguments to the questions."""

"""One matcher for each type of check."""

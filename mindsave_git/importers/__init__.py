"""`import` and `export`, with one parser for each source format."""

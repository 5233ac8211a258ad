"""Search entries by their text."""

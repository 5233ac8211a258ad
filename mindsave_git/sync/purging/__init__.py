"""Remove entries and text from the history of a store."""

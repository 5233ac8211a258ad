"""Translate `code` checks to ast-grep rules, and run them."""

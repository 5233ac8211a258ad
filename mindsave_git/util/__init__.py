"""General-purpose helpers that know nothing about entries or git."""

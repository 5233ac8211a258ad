"""The SQLite index of a store: a cache of its entries at one commit."""

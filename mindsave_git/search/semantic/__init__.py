"""Search by meaning, with the local embedding model of the `semantic` extra."""

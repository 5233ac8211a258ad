"""The agent clients: one module each, behind one protocol."""

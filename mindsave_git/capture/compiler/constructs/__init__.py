"""Compile the built-in checks, identifiers and imports that an instruction names."""

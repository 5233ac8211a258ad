"""Find, create, edit and retire entries, and read their history."""

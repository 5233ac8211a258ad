"""The entry model: types, validation, ids, serialization and merging. No I/O."""

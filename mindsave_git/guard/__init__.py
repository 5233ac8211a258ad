"""The guard: check commands, edits, diffs and plans for rejected approaches."""

"""Save, select, verify and expire snapshots of the current task."""

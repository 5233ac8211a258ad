"""Agent sessions and the task board."""

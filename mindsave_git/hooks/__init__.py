"""The entry points that agent clients and git run, and the background jobs that they start."""

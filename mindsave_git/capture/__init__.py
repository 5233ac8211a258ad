"""Detect, in what the user and the agent write, knowledge that should be recorded."""

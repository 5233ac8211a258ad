"""Render the current task and its rules as text for an agent, within a token budget."""

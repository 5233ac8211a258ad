"""The working copy: memory as Markdown files in `.ai_state/`, for agents that can only read and edit files."""

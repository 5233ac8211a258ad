"""Parse the files of an `.ai_state/` directory, for `import` and for the working copy."""

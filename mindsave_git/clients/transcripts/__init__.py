"""Read the user's prompts and the memory files that each client keeps. One module per client."""

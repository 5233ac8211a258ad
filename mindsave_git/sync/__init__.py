"""Exchange memory with remotes."""

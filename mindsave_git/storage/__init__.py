"""The project, private and global stores: reading them as one, and committing to them."""

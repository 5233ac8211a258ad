"""Determine what a shell command or a file edit would install, import, run or write. This package does no I/O."""

"""Git-native memory for AI coding agents. `Memory` is the public API."""

lazy from mindsave_git.errors import BadInput, GitFailed, MindsaveError
lazy from mindsave_git.memory import Memory

__all__ = ["BadInput", "GitFailed", "Memory", "MindsaveError"]
__version__ = "0.1.0"

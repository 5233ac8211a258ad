"""Compile patterns on first use, and define the fragments that several detectors share."""

import re
from functools import cache

# The size of the caches of the classification functions. Labels and values repeat within a large text.
CACHE_SIZE = 1024
UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"


@cache
def compile_pattern(pattern: str) -> re.Pattern[str]:
    """Compile `pattern` with `re.ASCII`, so that a Chinese character next to a secret is a word boundary."""
    return re.compile(pattern, re.ASCII)


def matches_fully(pattern: str, text: str) -> bool:
    return compile_pattern(pattern).fullmatch(text) is not None


def contains_match(pattern: str, text: str) -> bool:
    return compile_pattern(pattern).search(text) is not None

"""Expand the alternatives in braces, as a shell does."""

lazy import math
lazy import re

# A text with at most this many combinations is expanded in full.
MAX_COMBINATIONS = 64

_MAX_EXPANSION_STEPS = MAX_COMBINATIONS


def count_combinations(text: str) -> int:
    return math.prod(body.count(",") + 1 for body in re.findall(r"\{([^{}]*)\}", text))


def expand_braces(text: str) -> list[str]:
    """Return `a.js` and `a.ts` for `a.{js,ts}`. After `_MAX_EXPANSION_STEPS`, the other braces stay literal."""
    pending_texts = [text]
    expanded_texts = []
    for _ in range(_MAX_EXPANSION_STEPS):
        if not pending_texts:
            break
        current_text = pending_texts.pop(0)
        head, closing_brace, suffix = current_text.partition("}")
        prefix, opening_brace, body = head.rpartition("{")
        if opening_brace and closing_brace and "," in body:
            pending_texts += [prefix + choice + suffix for choice in body.split(",", _MAX_EXPANSION_STEPS)]
        else:
            expanded_texts.append(current_text)
    return expanded_texts + pending_texts[:_MAX_EXPANSION_STEPS]

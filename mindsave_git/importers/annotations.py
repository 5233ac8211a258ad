"""The annotations in generated Markdown: comments, and the label, such as `(scope: private)`, of non-project text."""

import re

# Starts a one-line comment that the working copy generates and the parsers ignore.
GENERATED_COMMENT_PREFIX = "<!-- mindsave:"
# The key of a statement's label. `import` removes it before it applies the statement.
SCOPE_LABEL_KEY = "scope_label"
# The label of a project snapshot that waits in the private store until its branch is pushed.
UNPUSHED_LABEL = "unpushed"

_GENERATED_COMMENT = rf"(?m)^{GENERATED_COMMENT_PREFIX}[^>\n]*-->[ \t]*$"
_SCOPE_LABEL = re.compile(rf"(?i) ?[(（]scope ?[:：] ?(private|global|{UNPUSHED_LABEL})[)）]")


def remove_generated_comments(text: str) -> str:
    """Line indexes do not change."""
    if GENERATED_COMMENT_PREFIX not in text:
        return text
    return re.sub(_GENERATED_COMMENT, "", text)


def add_scope_label(text: str, label: str) -> str:
    """Append `label`, unless it is empty, to the first line of `text`."""
    if not label:
        return text
    first_line, newline, other_lines = text.partition("\n")
    return f"{first_line} (scope: {label}){newline}{other_lines}"


def find_scope_label(*texts: str) -> str:
    """Return the first label in `texts`, or an empty string."""
    for text in texts:
        if "(" not in text and "（" not in text:
            continue
        match = _SCOPE_LABEL.search(text)
        if match:
            return match[1].lower()
    return ""


def remove_scope_label(line: str) -> str:
    """Remove the last label. An earlier one is part of the entry's text."""
    matches = list(_SCOPE_LABEL.finditer(line))
    if not matches:
        return line
    return (line[: matches[-1].start()] + line[matches[-1].end() :]).strip()

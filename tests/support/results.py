"""Accessors for the results that tests compare."""


def get_sorted_ids(entries):
    return sorted(entry["id"] for entry in entries)


def get_additional_context(response):
    """Return the text that a hook `response` adds to the model's context."""
    if not response:
        return ""
    return response.get("hookSpecificOutput", response)["additionalContext"]

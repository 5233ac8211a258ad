"""Classify and describe the constraints that were captured automatically."""

lazy from mindsave_git.entries.types import Capture, CaptureSource, FieldMapping

# The sources whose text is the user's own words.
USER_SOURCES: tuple[CaptureSource, ...] = ("prompt", "transcript")
# The sources that only suggest a rule, which therefore has no checks.
SUGGESTION_SOURCES: tuple[CaptureSource, ...] = ("commit", "dependency", "adr")
CAPTURE_SOURCES: tuple[CaptureSource, ...] = (*USER_SOURCES, "file", "memory", *SUGGESTION_SOURCES)
# After this many agent sessions have repeated a denied action, a provisional rule loses its checks.
MAX_OVERRIDE_COUNT = 3

_SHORT_COMMIT_LENGTH = 10


def is_captured(entry: FieldMapping) -> bool:
    """Capture writes only to the private store, so `captured` has no meaning in another scope."""
    return entry["kind"] == "constraint" and bool(entry["captured"]) and entry.get("scopes", ["private"]) == ["private"]


def is_provisional(entry: FieldMapping) -> bool:
    """Return whether `entry` denies an action once in each agent session."""
    return is_captured(entry) and bool(entry["checks"]) and entry["required_by"] != "user"


def describe_capture(capture: Capture) -> str:
    """Return an unescaped noun phrase for the origin, such as `AGENTS.md:12` or `the user's prompt`."""
    source = capture["source"]
    if source in USER_SOURCES:
        repeat_count = capture.get("repeat_count", 1)
        return "the user's prompt" if repeat_count == 1 else f"{repeat_count} of the user's prompts"
    if source == "memory":
        return "a client's own memory"
    if capture.get("commit"):
        return f"commit {capture['commit'][:_SHORT_COMMIT_LENGTH]}"
    path = capture.get("path", "a rule file")
    return f"{path}:{capture['line']}" if capture.get("line") else path

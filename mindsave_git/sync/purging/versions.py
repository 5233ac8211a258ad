"""Read the versions of the files in an exported history, which may be invalid or of an unknown kind."""

import re
from collections.abc import Iterator
from datetime import datetime

from mindsave_git.entries.ids import ENTRY_PATH_PATTERN, MANIFEST_PATH
from mindsave_git.entries.serialization import MAX_ENTRY_BYTES
from mindsave_git.entries.types import Fields
from mindsave_git.errors import BadInput
from mindsave_git.git.rewrite import ExportedCommit
from mindsave_git.util.clock import format_timestamp, is_supported_timestamp
from mindsave_git.util.text import decode_text
from mindsave_git.util.yaml_text import convert_plain_scalars, parse_yaml

_CREATED_LINE = re.compile(rb"""(?m)^created: *['"]?([\w:.+ -]+)""")
_REPLACEMENT_SUBJECT = b"A change that touched a purged entry\n\n"


def iter_versions(commits: list[ExportedCommit]) -> Iterator[tuple[ExportedCommit, str, bytes]]:
    """Yield the commit, path and content of each version, oldest first. Omit the manifest."""
    for commit in commits:
        for path, version in list(commit.files.items()):
            if version.content is not None and path != MANIFEST_PATH:
                yield commit, path, version.content


def split_entry_path(path: str) -> tuple[str, str]:
    """Return the kind and id in `path`, even for an unknown kind. Both are empty for any other file."""
    match = ENTRY_PATH_PATTERN.fullmatch(path)
    return (match["kind"], match["id"]) if match else ("", "")


def parse_fields(content: bytes) -> Fields:
    """Return the fields without validating them, or no fields if `content` is not a YAML mapping."""
    if len(content) > MAX_ENTRY_BYTES:
        return {}
    try:
        fields = convert_plain_scalars(parse_yaml(decode_text(content, "file"), "file"))
    except BadInput:
        return {}
    return fields if isinstance(fields, dict) else {}


def read_creation_time(content: bytes) -> str:
    """Return the `created` field, or an empty string. Parsing every version as YAML would be much slower."""
    match = _CREATED_LINE.search(content)
    return normalize_timestamp(match[1].decode().strip()) if match else ""


def normalize_timestamp(text: str) -> str:
    """Return an empty string if `text` is not a supported time."""
    try:
        timestamp = format_timestamp(datetime.fromisoformat(text))
    except ValueError, OverflowError:
        return ""
    return timestamp if is_supported_timestamp(timestamp) else ""


def replace_commit_summary(commit: ExportedCommit) -> None:
    """Keep only the trailers, because the subject and body quote the changed values, possibly truncated."""
    trailers = re.findall(rb"(?m)^(?:Branch|Code-Commit|Agent): .*\n", commit.message)
    commit.set_message(b"".join([_REPLACEMENT_SUBJECT, *trailers]))

"""Decide which text in a file is the user's own. The working copy never changes that text."""

import json
import re

from mindsave_git.ai_state.state import SESSION_FILE_NAME
from mindsave_git.ai_state.versions import FileVersion
from mindsave_git.importers.ai_state_files.layout import FileLayout, split_file
from mindsave_git.importers.annotations import remove_scope_label
from mindsave_git.util.redact import redact_text

_HEADING_LINE = r"(?m)^#{1,6} "


def split_by_owner(text: str, file_name: str, versions: list[FileVersion], is_committed: bool) -> FileLayout:
    """Like `split_file`, but also recognize a generated file that has no stamp: 0.1.0 wrote it, or an edit removed it.

    `is_committed` says that `text` comes from a checkout or a pull, and so is not an edit of one of `versions`.
    """
    layout = split_file(text, file_name)
    if layout.is_marked:
        return layout
    is_blank = not text.strip("\ufeff \t\r\n")
    is_known_version = any(version["text"] == text for version in versions)
    if is_blank or is_known_version or (not is_committed and _may_be_edit_of_latest(text, file_name, versions)):
        return FileLayout(generated_text=text)
    return layout


def _may_be_edit_of_latest(text: str, file_name: str, versions: list[FileVersion]) -> bool:
    if not versions or not versions[0]["text"] or "user_text" in versions[0]:
        return False
    if file_name == SESSION_FILE_NAME:
        return json.loads(versions[0]["text"])["session_id"] in text
    return True


def select_retained_text(layout: FileLayout, versions: list[FileVersion], rendered_text: str) -> FileLayout:
    """Return the user text to keep from a file that was all generated, now that `rendered_text` replaces it.

    Appended sections, or a text that replaced the whole file, are kept unless `rendered_text` has each of their lines.
    """
    retained_layout = FileLayout()
    heading_match = re.search(_HEADING_LINE, layout.text_after)
    if heading_match:
        retained_layout = FileLayout(text_after=layout.text_after[heading_match.start() :])
    elif not layout.is_marked and _is_replacement(layout.generated_text, versions):
        retained_layout = FileLayout(text_before=layout.generated_text)
    user_text = retained_layout.user_text
    if user_text and not _collect_lines(redact_text(user_text)) <= _collect_lines(rendered_text):
        return retained_layout
    return FileLayout()


def _is_replacement(text: str, versions: list[FileVersion]) -> bool:
    """Return whether `text` is none of `versions`, and has at most headings in common with them."""
    if any(version["text"] == text for version in versions):
        return False
    body_lines = {line for line in _collect_lines(text) if not line.startswith("#")}
    return all(body_lines.isdisjoint(_collect_lines(version["text"])) for version in versions)


def _collect_lines(text: str) -> set[str]:
    lines = {remove_scope_label(line).rstrip() for line in text.removeprefix("\ufeff").split("\n")}
    return lines - {""}

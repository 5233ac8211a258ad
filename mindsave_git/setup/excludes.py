"""Maintain the marked section of `.git/info/exclude` that lists the files which `init` created."""

import os
import re
from collections.abc import Iterable

from mindsave_git.git.repository import Repository
from mindsave_git.util.files import read_file, write_atomically

_BEGIN_MARKER = "# git mindsave: begin\n"
_END_MARKER = "# git mindsave: end\n"
# If the end marker has been deleted, the lines after the begin marker may be the user's.
_SECTION_PATTERN = re.compile(rf"(?s){_BEGIN_MARKER}(?:(?!{_BEGIN_MARKER}).)*?{_END_MARKER}")


def write_excluded_paths(repository: Repository, paths: Iterable[str]) -> None:
    """Replace the section with `paths`, which are relative to the root. Remove it if there are none."""
    exclude_path = os.path.join(repository.common_directory, "info", "exclude")
    old_text = os.fsdecode(read_file(exclude_path))
    text_before = old_text
    text_after = ""
    match = _SECTION_PATTERN.search(old_text)
    if match:
        text_before = old_text[: match.start()]
        text_after = old_text[match.end() :]
    section = "".join(sorted(f"/{path}\n" for path in paths))
    if section:
        section = _BEGIN_MARKER + section + _END_MARKER
        # The section goes before an unterminated last line, so that removing it restores the original bytes.
        last_line = text_before.rpartition("\n")[2]
        text_before = text_before.removesuffix(last_line)
        text_after = last_line + text_after
    new_text = text_before + section + text_after
    if new_text != old_text:
        write_atomically(exclude_path, os.fsencode(new_text))

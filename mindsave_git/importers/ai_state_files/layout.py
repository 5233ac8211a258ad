"""Separate the text that the working copy generated from the user's own text in the same file.

Generated text ends with a stamp. If the file also has user text, the generated text starts with `BEGIN_MARKER`.
"""

import json
import re
from typing import NamedTuple

from mindsave_git.errors import BadInput
from mindsave_git.importers.ai_state_files.file_roles import get_file_role
from mindsave_git.importers.annotations import GENERATED_COMMENT_PREFIX

BEGIN_MARKER = f"{GENERATED_COMMENT_PREFIX} begin. Generated: the entries that are new or differ from your text. -->"
# The key of the stamp in `session.lock`, which is JSON.
STAMP_KEY = "mindsave"

_STAMP_TEXT = r"revision (?P<revision>\d{1,15}) of (?P<origin>\w{1,20}); checksums(?P<checksums>[0-9a-z ]*?)"
_BLOCK_END_WORD = "end. "
# Each match includes the line break that separates the comment from the text before it.
_BEGIN_LINE = re.compile(rf"(?m)(?:\r?\n|^\ufeff?){GENERATED_COMMENT_PREFIX} begin\b[^>\n]*-->[ \t]*(?:\r?\n|\Z)")
_STAMP_LINE = re.compile(
    rf"(?m)(?:\r?\n|^){GENERATED_COMMENT_PREFIX} (?P<block_end>{_BLOCK_END_WORD})?{_STAMP_TEXT} ?-->[ \t]*(?:\r?\n|\Z)"
)
_STAMP_MEMBER = re.compile(rf'"{STAMP_KEY}"\s*:\s*"{_STAMP_TEXT}"')


class Stamp(NamedTuple):
    """Says what a file showed when it was written, so that its edits can be found however old the editor's copy is."""

    revision: int
    origin: str  # Identifies the working copy that wrote the file.
    checksum_text: str

    @property
    def checksums(self) -> list[str]:
        return self.checksum_text.split()

    def format_text(self) -> str:
        return f"revision {self.revision} of {self.origin}; checksums {self.checksum_text}".rstrip()


class FileLayout(NamedTuple):
    """The parts of a file, without the marker and the stamp. A file with neither is all `text_before`."""

    text_before: str = ""
    generated_text: str = ""
    text_after: str = ""
    stamp: Stamp | None = None
    has_begin_marker: bool = False

    @property
    def is_marked(self) -> bool:
        return self.has_begin_marker or self.stamp is not None

    @property
    def user_text(self) -> str:
        if self.text_before and self.text_after and not self.text_before.endswith("\n"):
            return f"{self.text_before}\n{self.text_after}"
        return self.text_before + self.text_after

    def merge_appended_text(self) -> FileLayout:
        """In a file that is all generated, text after the stamp continues the last section."""
        if self.has_begin_marker or not self.text_after:
            return self
        generated_text = self.generated_text.removesuffix("\n")
        return self._replace(generated_text=f"{generated_text}\n{self.text_after}", text_after="")


def split_file(text: str, file_name: str) -> FileLayout:
    if get_file_role(file_name) == "session":
        return _split_session_file(text)
    if GENERATED_COMMENT_PREFIX not in text:
        return FileLayout(text)
    stamp_matches = list(_STAMP_LINE.finditer(text))
    if len(stamp_matches) > 1:
        raise BadInput(f"{file_name}: has several `revision` comments. Resolve the merge conflict, and keep only one.")
    if not stamp_matches:
        return _split_at_begin_marker(text) or FileLayout(text)
    match = stamp_matches[0]
    text_before_stamp = text[: match.start()]
    text_after = text[match.end() :]
    layout = _split_at_begin_marker(text_before_stamp)
    if not layout and match["block_end"]:
        # Without the marker, the start of the generated text is unknown.
        return FileLayout(text_before_stamp + text_after)
    layout = layout or FileLayout(generated_text=text_before_stamp)
    return layout._replace(text_after=text_after, stamp=_parse_stamp(match))


def _split_at_begin_marker(text: str) -> FileLayout | None:
    match = _BEGIN_LINE.search(text)
    if not match:
        return None
    return FileLayout(text[: match.start()], text[match.end() :], has_begin_marker=True)


def _split_session_file(text: str) -> FileLayout:
    match = _STAMP_MEMBER.search(text)
    if not match:
        return FileLayout(text)
    return FileLayout(generated_text=text, stamp=_parse_stamp(match))


def _parse_stamp(match: re.Match[str]) -> Stamp:
    return Stamp(int(match["revision"]), match["origin"], match["checksums"].strip())


def join_markdown_file(text_before: str, generated_text: str, text_after: str, stamp: Stamp) -> str:
    """Invert `split_file`. The generated lines get the line endings of the user's text."""
    if not text_before and not text_after:
        return f"{generated_text}\n{GENERATED_COMMENT_PREFIX} {stamp.format_text()} -->\n"
    stamp_line = f"{GENERATED_COMMENT_PREFIX} {_BLOCK_END_WORD}{stamp.format_text()} -->"
    block = f"{BEGIN_MARKER}\n{generated_text}\n{stamp_line}\n"
    if text_before:
        block = f"\n{block}"
    if "\r\n" in (text_before or text_after):
        block = block.replace("\n", "\r\n")
    return text_before + block + text_after


def join_session_file(generated_text: str, stamp: Stamp) -> str:
    values = {**json.loads(generated_text), STAMP_KEY: stamp.format_text()}
    return json.dumps(values, ensure_ascii=False, indent=2) + "\n"

"""Build the text of one file within its size limits, and record the line at which each entry starts."""

import textwrap
from collections.abc import Iterable

from mindsave_git.ai_state.versions import FileVersion
from mindsave_git.entries.ids import derive_entry_id
from mindsave_git.entries.types import Entry, Fields, Note
from mindsave_git.importers.ai_state_files.headings import get_heading_text
from mindsave_git.importers.ai_state_files.records import WHOLE_FILE_LINE_INDEX
from mindsave_git.importers.ai_state_files.syntax import add_block_quote, normalize_markup
from mindsave_git.importers.annotations import GENERATED_COMMENT_PREFIX, UNPUSHED_LABEL, add_scope_label
from mindsave_git.importers.markdown_parser import is_valid_section_body
from mindsave_git.importers.targets import are_equivalent, is_described_by
from mindsave_git.util.text import truncate_to_line

MAX_ENTRY_LENGTH = 16_000
MAX_FILE_LENGTH = 40_000


class Page:
    def __init__(self, language: str, user_statements: list[Fields] | None = None) -> None:
        """`user_statements` are those of the user's text in the file, if it has any. The page omits them."""
        self.language = language
        self.text = ""
        self.has_user_text = user_statements is not None
        # The number of entries that belong in this file and exceed one of its limits.
        self.omitted_count = 0
        self._line_count = 0
        self._entry_ids_by_line: dict[str, str] = {}
        self._pending_heading = ""
        self._user_snapshot_fields: Fields = {}
        self._user_statements_by_id: dict[str, list[Fields]] = {}
        for statement in user_statements or ():
            if statement["kind"] == "snapshot":
                self._user_snapshot_fields = statement
            else:
                entry_id = derive_entry_id(statement["kind"], statement)
                self._user_statements_by_id.setdefault(entry_id, []).append(statement)

    def get_label(self, heading_key: str) -> str:
        return get_heading_text(heading_key, self.language)

    def is_in_user_text(self, entry: Entry) -> bool:
        if not self._user_statements_by_id:
            return False
        statements = self._user_statements_by_id.get(derive_entry_id(entry["kind"], entry), ())
        return any(is_described_by(entry, statement) for statement in statements)

    def is_field_in_user_text(self, field: str, value: object) -> bool:
        """Return whether the user's text shows this `value` for the snapshot's `field`."""
        return self.has_user_text and are_equivalent(self._user_snapshot_fields.get(field, ""), value)

    def add_block(self, text: str) -> None:
        """Append `text` and a newline."""
        self._start_block(text)
        self._append_line(text)

    def add_entry(self, entry: Entry, text: str) -> None:
        """Append `text` with the scope label of `entry`, unless it or the page is too long."""
        if self.is_in_user_text(entry):
            return
        if len(text) > MAX_ENTRY_LENGTH or len(self.text) > MAX_FILE_LENGTH:
            self.omitted_count += 1
            return
        self._start_block(text)
        self._entry_ids_by_line[str(self._line_count)] = entry["id"]
        self._append_line(add_scope_label(text, get_scope_label(entry)))

    def add_title(self, heading_key: str) -> None:
        """Beside user text, the page has no title."""
        if not self.has_user_text:
            self.add_block(format_heading(self.get_label(heading_key), level=1))

    def add_heading(self, title: str, scope_label: str = "") -> None:
        """Start a section. Beside user text, an empty section is omitted."""
        heading = add_scope_label(format_heading(title), scope_label)
        if self.has_user_text:
            self._pending_heading = heading
        else:
            self.add_block(heading)

    def add_note(self, note: Note, level: int) -> None:
        heading = format_heading(truncate_to_line(note["title"]), level)
        self.add_entry(note, format_section(heading, note["content"]).rstrip())

    def set_snapshot_id(self, snapshot_id: str) -> None:
        self._entry_ids_by_line[str(WHOLE_FILE_LINE_INDEX)] = snapshot_id

    def has_entry(self, entry_id: str) -> bool:
        return entry_id in self._entry_ids_by_line.values()

    def create_version(self) -> FileVersion:
        """Return the finished file, which ends with a comment if entries were omitted."""
        text = self.text
        if self.omitted_count > 0:
            text += f"\n{GENERATED_COMMENT_PREFIX} {self.omitted_count} more; see `git mindsave list` or `recall` -->\n"
        return {"text": text, "ids": self._entry_ids_by_line}

    def _start_block(self, text: str) -> None:
        heading = self._pending_heading
        self._pending_heading = ""
        if heading and not text.startswith(("# ", "## ")):
            self.add_block(heading)
        if text.startswith("#") and self.text:
            self._append_line("")

    def _append_line(self, text: str) -> None:
        self.text += f"{text}\n"
        self._line_count += text.count("\n") + 1


def get_scope_label(entry: Entry) -> str:
    """Return an empty string if `entry` is only in project memory. Otherwise its text may come from another store."""
    if entry["kind"] == "snapshot" and entry["waiting"]:
        return UNPUSHED_LABEL
    if entry["scopes"] == ["project"]:
        return ""
    return "global" if entry["scopes"] == ["global"] else "private"


def format_heading(title: str, level: int = 2) -> str:
    return f"{'#' * level} {title}"


def format_section(heading: str, body: str) -> str:
    """Put `body` in a block quote if the parser would otherwise not return it unchanged."""
    if _requires_block_quote(body):
        body = add_block_quote(body)
    return f"{heading}\n{body}"


def _requires_block_quote(body: str) -> bool:
    if len(body) > MAX_ENTRY_LENGTH:
        # Parsing a long body is slow, and a note of this length is omitted anyway.
        return False
    return body.startswith(">") or normalize_markup(body) != body or not is_valid_section_body(body)


def format_list_item(first_line: str, details: str = "") -> str:
    indented_details = textwrap.indent(details, "  ")
    return f"- {first_line}\n{indented_details}".rstrip()


def sort_oldest_first[E: Entry](entries: Iterable[E]) -> list[E]:
    return sorted(entries, key=lambda entry: entry["created"])

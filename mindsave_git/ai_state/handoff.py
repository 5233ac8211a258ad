"""`handoff`: store a message for the next agent or person, and render it with the current state."""

from collections.abc import Sequence

from mindsave_git.ai_state.renderer import render_markdown_file
from mindsave_git.ai_state.state import HANDOFF_FILE_NAME, read_language
from mindsave_git.entries.types import Note, Scope
from mindsave_git.git.worktree import is_trackable
from mindsave_git.importers.ai_state_files.headings import get_heading_text
from mindsave_git.importers.annotations import find_scope_label
from mindsave_git.records.create import record_entry
from mindsave_git.storage.reader import EntryReader
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.user_files import STANDARD_STREAM, is_stdout_shared, write_output_text

_MAX_SEARCHED_NOTES = 10


def create_handoff(stores: StoreSet, message: str, output: str | None, scopes: Sequence[Scope]) -> str:
    """Return the handoff, and write it if `output` names a file.

    A file that git can track gets only project memory, and so does standard output unless it is a terminal.
    A non-blank `message` is stored in `scopes`, and replaces the previous message of the current branch.
    """
    language = read_language(stores.context.require_repository())
    if message.strip():
        fields = {"title": get_heading_text("handoff", language), "content": message, "category": HANDOFF_FILE_NAME}
        record_entry(stores, "note", fields, scopes, replaced=_find_previous_message(stores.reader))
    output_path = None if output == STANDARD_STREAM else output
    text = render_markdown_file(stores.reader, HANDOFF_FILE_NAME, language)["text"]
    is_shared = is_trackable(output_path) if output_path else is_stdout_shared()
    if is_shared:
        text = _restrict_to_project(stores.reader, language, text)
    if output_path:
        write_output_text(output_path, text)
    return text


def _restrict_to_project(reader: EntryReader, language: str, complete_text: str) -> str:
    if find_scope_label(complete_text):
        reader.context.notices.add(
            "this handoff omits private, global and unpushed memory, because its output may be committed. "
            "To include it, run this in a terminal, or use --output with a file that git ignores."
        )
    return render_markdown_file(reader.restrict_to_scopes("project"), HANDOFF_FILE_NAME, language)["text"]


def _find_previous_message(reader: EntryReader) -> Note | None:
    for note in reader.find_notes_by_category(HANDOFF_FILE_NAME, _MAX_SEARCHED_NOTES):
        if note["branch"] == reader.context.branch:
            return note
    return None

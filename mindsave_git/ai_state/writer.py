"""Write one file of the working copy: the generated text and its stamp, beside the user's own text."""

from dataclasses import dataclass

from mindsave_git.ai_state.checksums import list_checksums
from mindsave_git.ai_state.ownership import select_retained_text, split_by_owner
from mindsave_git.ai_state.purged_texts import redact_purged_texts
from mindsave_git.ai_state.renderer import render_markdown_file, render_session_file
from mindsave_git.ai_state.state import MAX_FILE_BYTES, SESSION_FILE_NAME, get_file_path
from mindsave_git.ai_state.versions import FileVersion, VersionHistory, get_version_stamp, parse_version
from mindsave_git.entries.types import Fields
from mindsave_git.errors import BadInput
from mindsave_git.git.repository import Repository
from mindsave_git.importers.ai_state_files.layout import FileLayout, Stamp, join_markdown_file, join_session_file
from mindsave_git.importers.ai_state_files.parser import parse_imported_file
from mindsave_git.importers.ai_state_files.session import SCOPE_KEY_SUFFIX
from mindsave_git.importers.annotations import find_scope_label
from mindsave_git.importers.result import ParseResult
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.util.files import get_stat_signature, read_file, remove_file, write_atomically
from mindsave_git.util.text import decode_text, strip_ansi_and_nbsp


@dataclass(frozen=True)
class _UserText:
    redacted_text: str
    credential_kinds: list[str]
    statements: list[Fields]
    checksums: list[str]


class FileWriter:
    def __init__(
        self,
        stores: StoreSet,
        history: VersionHistory,
        language: str,
        origin: str,
        is_shared: bool,
        preserve_committed: bool,
    ) -> None:
        """A directory that `is_shared` through git gets only project memory, and no `session.lock`.

        With `preserve_committed`, a file without uncommitted changes is rewritten only to remove unshared memory.
        """
        self._stores = stores
        self._repository = stores.context.require_repository()
        self._reader = stores.reader.restrict_to_scopes("project") if is_shared else stores.reader
        self._history = history
        self._language = language
        self._origin = origin
        self._is_shared = is_shared
        self._preserve_committed = preserve_committed

    def write_file(self, file_name: str, expected_signature: str, is_committed: bool) -> str:
        """Update the file, and return the signature to record for it. Raise `BadInput` if it cannot be read."""
        path = get_file_path(self._repository, file_name)
        old_text = _read_exact_text(path)
        layout = split_by_owner(old_text, file_name, self._history.list_versions(file_name), is_committed)
        if file_name == SESSION_FILE_NAME:
            version, new_text = self._build_session_file(layout)
        else:
            version, new_text = self._build_markdown_file(file_name, layout)
        if get_stat_signature(path) != expected_signature:
            # The file was edited during this operation. The next operation applies that edit.
            return expected_signature
        self._history.add_version(file_name, version)
        if is_committed and self._preserve_committed and not _may_show_unshared_memory(layout, file_name):
            # Git refuses to switch branches over a modified file.
            return expected_signature
        if not new_text:
            remove_file(path)
        elif new_text != old_text:
            write_atomically(path, new_text.encode())
        return get_stat_signature(path)

    def _build_session_file(self, layout: FileLayout) -> tuple[FileVersion, str]:
        version: FileVersion = {"text": "", "ids": {}}
        if layout.user_text:
            # This file belongs to an agent that uses only the files.
            _add_user_text(version, _parse_user_text(self._repository, layout.user_text, SESSION_FILE_NAME))
            return version, layout.user_text
        if not self._is_shared:
            version = render_session_file(self._stores, self._language)
        if not version["text"]:
            return version, ""
        stamp = self._add_stamp(SESSION_FILE_NAME, version, layout, user_checksums=[])
        return version, join_session_file(version["text"], stamp)

    def _build_markdown_file(self, file_name: str, layout: FileLayout) -> tuple[FileVersion, str]:
        user_layout = layout
        is_all_generated = not layout.has_begin_marker and not layout.text_before
        if is_all_generated or not layout.user_text.strip():
            version = render_markdown_file(self._reader, file_name, self._language)
            user_layout = select_retained_text(layout, self._history.list_versions(file_name), version["text"])
        user_checksums = []
        if user_layout.user_text:
            user_text = _parse_user_text(self._repository, user_layout.user_text, file_name)
            version = render_markdown_file(self._reader, file_name, self._language, user_text.statements)
            _add_user_text(version, user_text)
            user_checksums = user_text.checksums
        stamp = self._add_stamp(file_name, version, layout, user_checksums)
        return version, join_markdown_file(user_layout.text_before, version["text"], user_layout.text_after, stamp)

    def _add_stamp(self, file_name: str, version: FileVersion, layout: FileLayout, user_checksums: list[str]) -> Stamp:
        """Set and return the stamp of `version`. The revision advances only if the content has changed."""
        versions = self._history.list_versions(file_name)
        latest_stamp = get_version_stamp(versions[0]) if versions else None
        is_unchanged = versions and all(versions[0].get(key) == version.get(key) for key in ("text", "user_text"))
        if latest_stamp and is_unchanged:
            # This saves parsing the text.
            checksum_text = latest_stamp.checksum_text
        else:
            records = parse_version(version, file_name, ParseResult(""))
            checksum_text = " ".join(list_checksums(records, "generated") + user_checksums)
        if layout.stamp and self._is_shared and layout.stamp.checksum_text == checksum_text:
            # A tracked file that another clone wrote stays unmodified.
            stamp = layout.stamp
        elif latest_stamp and is_unchanged:
            stamp = latest_stamp
        else:
            stamp = Stamp(self._history.allocate_revision(), self._origin, checksum_text)
        version["stamp"] = stamp
        return stamp


def _may_show_unshared_memory(layout: FileLayout, file_name: str) -> bool:
    """Generated text without a stamp can be from release 0.1.0, which wrote no scope labels."""
    if not layout.stamp:
        return bool(layout.generated_text.strip())
    if file_name == SESSION_FILE_NAME:
        return f'{SCOPE_KEY_SUFFIX}":' in layout.generated_text
    return bool(find_scope_label(layout.generated_text))


def _read_exact_text(path: str) -> str:
    """Return the text of `path` with its byte order mark and line endings."""
    content = read_file(path)
    if len(content) > MAX_FILE_BYTES:
        raise BadInput(f"{path} is over the limit of {MAX_FILE_BYTES // 2**20} MiB. Split it up.")
    decode_text(content, path)
    return content.decode()


def _parse_user_text(repository: Repository, exact_text: str, file_name: str) -> _UserText:
    text = strip_ansi_and_nbsp(decode_text(exact_text.encode(), file_name))
    text = redact_purged_texts(repository, text)
    redactor = ParseResult("").redactor
    redacted_text = redactor.redact_markdown(text)
    result = ParseResult("")
    records = parse_imported_file(text, file_name, result)
    statements = result.statements + [record.create_statement() for record in records]
    return _UserText(redacted_text, redactor.credential_kinds, statements, list_checksums(records, "user"))


def _add_user_text(version: FileVersion, user_text: _UserText) -> None:
    version["user_text"] = user_text.redacted_text
    version["user_credential_kinds"] = user_text.credential_kinds

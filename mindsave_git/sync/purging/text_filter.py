"""Replace a purged text throughout a history: in files, file names, ids and commit messages."""

import hmac
import re

from mindsave_git.entries.ids import ID_DIGEST_LENGTH, MANIFEST_PATH, compute_digest
from mindsave_git.entries.kinds import IDENTITY_FIELDS, KINDS
from mindsave_git.entries.types import Fields
from mindsave_git.git.rewrite import ExportedCommit
from mindsave_git.sync.purging.text_pattern import TextPattern
from mindsave_git.sync.purging.versions import iter_versions, parse_fields, replace_commit_summary, split_entry_path
from mindsave_git.util.yaml_text import dump_yaml

_SHARD_LENGTH = 2
_STATEMENT_DIGEST = re.compile(r"[0-9a-f]{10}")


class TextFilter:
    def __init__(self, text: str, id_key: bytes) -> None:
        """`id_key` derives the new ids. Every clone computes the same one from `text`, and it is never stored."""
        self.pattern = TextPattern(text)
        self._id_key = id_key

    def redact_history(self, commits: list[ExportedCommit], directory: str = "") -> set[str]:
        """Modify the files of `commits` under `directory`, and the messages. Return the changed files' new paths."""
        new_paths = self._plan_renames(commits, directory)
        renamed_ids = {split_entry_path(path)[1] for path in new_paths}
        changed_paths = set(new_paths)
        for commit, path, content in iter_versions(commits):
            if path.startswith(directory):
                redacted_content = self._redact_file(path, content, path in new_paths, renamed_ids)
                if redacted_content != content:
                    commit.set_content(path, redacted_content)
                    changed_paths.add(path)
        for commit in commits:
            if not changed_paths.isdisjoint(commit.files):
                replace_commit_summary(commit)
            commit.set_message(self.pattern.redact_bytes(commit.message))
            for path in [path for path in commit.files if path in new_paths]:
                commit.rename_file(path, new_paths[path])
        return {new_paths.get(path, path) for path in changed_paths}

    def _plan_renames(self, commits: list[ExportedCommit], directory: str) -> dict[str, str]:
        """Return the new path by old path. Only a file's first version decides, because every clone has that one."""
        first_contents: dict[str, bytes] = {}
        for _, path, content in iter_versions(commits):
            if path.startswith(directory):
                first_contents.setdefault(path, content)
        new_paths = {}
        for path, content in first_contents.items():
            kind, entry_id = split_entry_path(path)
            if kind and (self.pattern.is_in_id(entry_id) or self._is_in_identity_fields(kind, content)):
                new_id = self._derive_id(entry_id)
                new_paths[path] = f"{kind}s/{compute_digest(new_id, _SHARD_LENGTH)}/{new_id}.yaml"
            elif not kind and path != MANIFEST_PATH and self.pattern.find_match(path):
                new_paths[path] = self._derive_id(path)
        return new_paths

    def _is_in_identity_fields(self, kind: str, content: bytes) -> bool:
        """An id has a prefix and a fast digest of these fields, which would let someone test guesses of the text."""
        if kind not in KINDS or not self.pattern.may_be_in_file(content):
            return False
        fields = parse_fields(content)
        redacted_fields = self.pattern.redact_fields(fields)
        return any(fields.get(field) != redacted_fields.get(field) for field in IDENTITY_FIELDS[kind])

    def _derive_id(self, old_name: str) -> str:
        digest = hmac.digest(self._id_key, old_name.encode(errors="surrogateescape"), "sha256")
        return f"redacted-{digest.hex()[:ID_DIGEST_LENGTH]}"

    def _redact_file(self, path: str, content: bytes, is_renamed: bool, renamed_ids: set[str]) -> bytes:
        has_text = self.pattern.is_in_file(content)
        if not has_text and not is_renamed and b"replaced_by" not in content:
            return content
        _, entry_id = split_entry_path(path)
        fields = parse_fields(content)
        new_fields = self._redact_fields(fields) if has_text else dict(fields)
        if is_renamed and "id" in fields:
            new_fields["id"] = self._derive_id(entry_id)
        successor_id = fields.get("replaced_by")
        if successor_id and (str(successor_id) in renamed_ids or self.pattern.is_in_id(str(successor_id))):
            new_fields["replaced_by"] = self._derive_id(str(successor_id))
        if fields and new_fields == fields and not has_text:
            return content
        serialized_content = _serialize_fields(new_fields)
        if serialized_content:
            return serialized_content
        if is_renamed and entry_id:
            content = content.replace(entry_id.encode(), self._derive_id(entry_id).encode())
        return self.pattern.redact_bytes(content)

    def _redact_fields(self, fields: Fields) -> Fields:
        """Also remove the `stated` digests, which are fast hashes of the original values."""
        redacted_fields = self.pattern.redact_fields(fields)
        stated_items = redacted_fields.get("stated")
        if isinstance(stated_items, list) and all(_STATEMENT_DIGEST.fullmatch(str(item)) for item in stated_items):
            del redacted_fields["stated"]
        return redacted_fields


def _serialize_fields(fields: Fields) -> bytes | None:
    """Return None if there are no `fields`, or if one has a lone surrogate."""
    try:
        return dump_yaml(fields).encode() if fields else None
    except UnicodeError:
        return None

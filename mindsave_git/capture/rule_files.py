"""Make the captured rules match the project's rule files."""

import os
lazy from collections.abc import Iterable

from mindsave_git.capture.rule_file_paths import find_scope_directory
from mindsave_git.capture.rule_file_reader import read_rule_file
from mindsave_git.errors import BadInput
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.capture.document_directives import is_rule_statement
lazy from mindsave_git.capture.rule_file_parser import find_statements
lazy from mindsave_git.capture.rule_file_state import RuleFileState
lazy from mindsave_git.capture.rules import stage_captured_rule
lazy from mindsave_git.entries.captured import USER_SOURCES
lazy from mindsave_git.entries.ids import compute_digest, derive_entry_id
lazy from mindsave_git.entries.types import Capture, Constraint
lazy from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.storage.store_set import StoreSet
lazy from mindsave_git.storage.transaction import Transaction
lazy from mindsave_git.util.globs import list_excluded_globs, list_included_globs

MAX_RULE_FILE_COUNT = 200
MAX_RULE_COUNT = 500
MAX_TOTAL_CHARACTERS = 2**20
MAX_TOTAL_LINES = 20_000


class _StatedRule:
    def __init__(self, text: str, path: str, line_number: int, globs: list[str]) -> None:
        self.text = text
        self.capture: Capture = {"source": "file", "path": path, "line": line_number}
        self.globs = globs

    def add_globs(self, globs: list[str]) -> None:
        """Extend the rule to the `globs` of another file that states it. Only a common exclusion remains."""
        included_globs = []
        if list_included_globs(self.globs) and list_included_globs(globs):
            included_globs = list(dict.fromkeys(list_included_globs(self.globs + globs)))
        excluded_globs = [f"!{glob}" for glob in list_excluded_globs(self.globs) if f"!{glob}" in globs]
        self.globs = included_globs + excluded_globs


class RuleFileUpdate:
    """Reads the files in `signatures`. Call `stage_changes`, commit the transaction, and then call `write_state`."""

    def __init__(self, stores: StoreSet, state: RuleFileState, signatures: dict[str, str]) -> None:
        self._context = stores.context
        self._state = state
        self._signatures = signatures
        self._stored_rules = [rule for rule in stores.reader.list_captured_rules(["file"]) if not rule["retired"]]
        self._unreadable_paths: set[str] = set()
        self._rule_digests: set[str] = set()
        self._stated_rules = self._read_rules()
        self.removed_rules: list[Constraint] = []

    @property
    def has_rules(self) -> bool:
        """If False, there is nothing to stage, and the caller need not import the modules that write."""
        return bool(self._stated_rules or self._stored_rules)

    def stage_changes(self, transaction: Transaction, project: ProjectFacts, *, is_automatic: bool) -> list[str]:
        """Return the ids of the rules that the files state. With `is_automatic`, a purged rule is not learned again."""
        other_digests = self._state.read_other_worktree_digests()
        stated_rules = self._merge_duplicates(transaction)
        excluded_digests = self._list_excluded_digests(transaction.stores.reader)
        if is_automatic:
            stored_digests = {_compute_rule_digest(rule["text"]) for rule in self._stored_rules}
            excluded_digests |= other_digests.union(self._state.rule_digests) - stored_digests
        staged_ids = []
        for digest, rule in stated_rules.items():
            if digest in excluded_digests:
                self._rule_digests.add(digest)
                continue
            entry_id = self._stage_rule(transaction, project, rule)
            if entry_id:
                self._rule_digests.add(digest)
                staged_ids.append(entry_id)
        for stored_rule in self._stored_rules:
            if _compute_rule_digest(stored_rule["text"]) not in stated_rules and stored_rule["id"] not in staged_ids:
                self._remove_rule(transaction, stored_rule, other_digests)
            elif stored_rule["id"] not in staged_ids:
                # The rule has moved to another file or has other globs, and so has another id.
                transaction.delete_entry("private", stored_rule["id"])
        return staged_ids

    def _list_excluded_digests(self, reader: EntryReader) -> set[str]:
        """Return the digests of the rules that the user has forgotten, or has stated before any file did."""
        rules = reader.list_captured_rules(["file", *USER_SOURCES])
        digests = {_compute_rule_digest(rule["text"]) for rule in rules}
        return digests - {_compute_rule_digest(rule["text"]) for rule in self._stored_rules}

    def write_state(self) -> None:
        self._state.write_state(self._signatures, self._rule_digests)

    def _read_rules(self) -> list[_StatedRule]:
        rules: list[_StatedRule] = []
        character_count = 0
        line_count = 0
        for file_index, path in enumerate(_sort_paths(self._context.root, self._signatures)):
            if (
                file_index >= MAX_RULE_FILE_COUNT
                or character_count > MAX_TOTAL_CHARACTERS
                or line_count > MAX_TOTAL_LINES
            ):
                self._context.notices.add(
                    f"{path} and later rule files were not read: the limit is {MAX_RULE_FILE_COUNT} files, "
                    f"{MAX_TOTAL_LINES:,} lines and {MAX_TOTAL_CHARACTERS:,} characters."
                )
                break
            try:
                text, globs = read_rule_file(self._context.root, path)
            except BadInput as error:
                self._context.notices.add(f"skipped a rule file: {error}")
                self._unreadable_paths.add(path)
                continue
            character_count += len(text)
            line_count += text.count("\n")
            if text.strip():
                statements = [item for item in find_statements(text) if is_rule_statement(item.text)]
                rules += [_StatedRule(item.text, path, item.line_number, globs) for item in statements]
        return rules

    def _merge_duplicates(self, transaction: Transaction) -> dict[str, _StatedRule]:
        """Return the first statement of each rule, sanitized, by its digest."""
        rules_by_digest: dict[str, _StatedRule] = {}
        for rule in self._stated_rules:
            rule.text = transaction.sanitize_input(rule.text)
            digest = _compute_rule_digest(rule.text)
            if digest in rules_by_digest:
                rules_by_digest[digest].add_globs(rule.globs)
            elif len(rules_by_digest) < MAX_RULE_COUNT:
                rules_by_digest[digest] = rule
            else:
                self._context.notices.add(f"only the first {MAX_RULE_COUNT} rules of the rule files were learned.")
        return rules_by_digest

    def _stage_rule(self, transaction: Transaction, project: ProjectFacts, rule: _StatedRule) -> str:
        """Return the id of `rule`, or "" if it is invalid or already recorded."""
        try:
            return stage_captured_rule(transaction, project, rule.text, rule.capture, rule.globs)
        except BadInput as error:
            self._context.notices.add(f"skipped {rule.capture['path']}:{rule.capture['line']}: {error}")
            return ""

    def _remove_rule(self, transaction: Transaction, rule: Constraint, other_digests: set[str]) -> None:
        """Delete `rule`, unless its file could not be read or another worktree still states it."""
        digest = _compute_rule_digest(rule["text"])
        if rule["captured"].get("path") in self._unreadable_paths:
            self._rule_digests.add(digest)
        elif digest in other_digests:
            self._context.notices.add(f"{rule['id']} is kept, because a rule file in another worktree states it.")
        else:
            transaction.delete_entry("private", rule["id"])
            self.removed_rules.append(rule)


def _compute_rule_digest(text: str) -> str:
    """Identify a rule by its text alone. Its id also depends on its file and globs."""
    return compute_digest(derive_entry_id("constraint", {"text": text}))


def _sort_paths(root: str, paths: Iterable[str]) -> list[str]:
    """Order the files by which is the best source for a rule that several state: outer, then regular, then shallow."""

    def build_sort_key(path: str) -> tuple[bool, bool, int, bool, str]:
        is_link = os.path.islink(os.path.join(root, path))
        return bool(find_scope_directory(path)), is_link, path.count("/"), path.startswith("."), path.lower()

    return sorted(sorted(paths), key=build_sort_key)

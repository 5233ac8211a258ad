"""The `path` check: an action creates, modifies, deletes, reads or commits a file that matches a glob."""

lazy from collections.abc import Iterator
lazy from fnmatch import fnmatchcase

from mindsave_git.analysis.model import SourceLocation
from mindsave_git.matchers.action_keys import ANY_ACTION, ANY_READ, build_word_key
from mindsave_git.matchers.checks.path_globs import parse_path_globs
from mindsave_git.matchers.model import RuleMatch
from mindsave_git.matchers.path_keys import build_implicit_path_key
lazy from mindsave_git.analysis.model import ActionAnalysis
lazy from mindsave_git.entries.types import Check
lazy from mindsave_git.errors import BadInput
lazy from mindsave_git.matchers.checks.affected_paths import AffectedPath, PathResolver
lazy from mindsave_git.matchers.checks.path_globs import PathGlob
lazy from mindsave_git.matchers.model import CheckedAction

_DEFAULT_ACTIONS = ("create", "modify", "delete")
_VERBS_BY_ACTION = {
    "create": "creates",
    "modify": "modifies",
    "delete": "deletes",
    "read": "reads",
    "commit": "commits",
}
_MAX_MATCHES_PER_CHECK = 100


class _PathCheck:
    """A `check` with its globs parsed and its default actions applied."""

    def __init__(self, check: Check) -> None:
        self.check = check
        self.actions: set[str] = set(check.get("actions") or _DEFAULT_ACTIONS)
        self.globs = parse_path_globs([check["path"]])
        self._exempt_globs = parse_path_globs([glob.removeprefix("!") for glob in check.get("unless", [])])

    def matches_path(self, path: str, is_read: bool = False) -> bool:
        if not any(glob.matches_path(path, is_read) for glob in self.globs):
            return False
        return not any(glob.matches_path(path, is_read) for glob in self._exempt_globs)


def list_keys(check: Check) -> set[str]:
    path_check = _PathCheck(check)
    check_keys = set(map(build_implicit_path_key, path_check.actions))
    for glob in path_check.globs:
        token = glob.select_index_token()
        check_keys.add(build_word_key(token) if token else ANY_ACTION)
    if "read" in path_check.actions:
        check_keys.add(ANY_READ)
    return check_keys


def find_matches(checks: list[Check], action: CheckedAction) -> Iterator[RuleMatch]:
    path_checks = [_PathCheck(check) for check in checks]
    if action.analysis.is_commit:
        for path_check in path_checks:
            yield from _find_commit_matches(path_check, action.analysis)
        return
    resolver = PathResolver(action, set().union(*(path_check.actions for path_check in path_checks)))
    affected_paths = list(resolver.list_affected_paths())
    for path_check in path_checks:
        yield from _find_action_matches(path_check, affected_paths, resolver)


def validate_check(check: Check) -> None:
    path_check = _PathCheck(check)
    glob_text = check["path"].strip()
    if glob_text.startswith("!"):
        raise BadInput(f"path '{glob_text}' is negated. Give the protected glob, and list exempt globs in `unless`.")
    if not glob_text.strip("./") or ".." in glob_text.split("/"):
        raise BadInput(f"path '{glob_text}' can match no file. Give a glob relative to the root, such as 'gen/**'.")
    if glob_text.startswith("^") or glob_text.endswith("$") or "|" in glob_text or "\\." in glob_text:
        raise BadInput(f"path '{glob_text}' is a regular expression. Give a glob, such as '*.{{js,ts}}'.")
    if glob_text in check.get("unless", []):
        raise BadInput(f"`unless` exempts all of path '{glob_text}'. Remove that glob from `unless`.")
    is_restricted = check.get("unless") or check.get("paths") or path_check.actions <= {"create", "delete"}
    if glob_text in ("*", "**", "**/*") and not is_restricted:
        raise BadInput(f"path '{glob_text}' matches every file. Narrow the glob, or list exempt globs in `unless`.")


def _find_action_matches(
    path_check: _PathCheck, affected_paths: list[AffectedPath], resolver: PathResolver
) -> list[RuleMatch]:
    matches_by_path: dict[str, RuleMatch] = {}
    for affected_path in affected_paths:
        actions = [action for action in affected_path.actions if action in path_check.actions]
        if not actions:
            continue
        for path in _list_candidate_paths(affected_path, path_check.globs, resolver):
            if path not in matches_by_path and path_check.matches_path(path, is_read=actions == ["read"]):
                location = SourceLocation(path, 0, affected_path.excerpt)
                evidence = f"{_VERBS_BY_ACTION[actions[0]]} {path}"
                matches_by_path[path] = RuleMatch(location, check=path_check.check, evidence=evidence)
        if len(matches_by_path) >= _MAX_MATCHES_PER_CHECK:
            break
    return list(matches_by_path.values())


def _list_candidate_paths(affected_path: AffectedPath, globs: list[PathGlob], resolver: PathResolver) -> list[str]:
    """Return the path itself, and the paths that `globs` spell out if its pattern or its directory includes them."""
    path = affected_path.path
    candidate_paths = [path]
    if not affected_path.is_pattern and not affected_path.includes_descendants:
        return candidate_paths
    for glob in globs:
        literal_path = glob.literal_prefix or glob.literal_path
        if affected_path.is_pattern:
            is_included = _matches_shell_glob(literal_path, path)
        else:
            is_below = not path or literal_path.startswith(f"{path}/")
            is_included = is_below and (resolver.has_path(literal_path) or not resolver.has_path(path))
        if literal_path and is_included:
            candidate_paths.append(literal_path)
    return candidate_paths


def _matches_shell_glob(path: str, shell_glob: str) -> bool:
    """A shell's wildcard matches neither `/` nor a leading dot."""
    if path.count("/") != shell_glob.count("/"):
        return False
    for name, pattern in zip(path.split("/"), shell_glob.split("/"), strict=True):
        if not fnmatchcase(name, pattern) or (name.startswith(".") and not pattern.startswith(".")):
            return False
    return True


def _find_commit_matches(path_check: _PathCheck, analysis: ActionAnalysis) -> Iterator[RuleMatch]:
    """A generator may have made a committed change, so only a check with the `commit` action is certain."""
    has_commit_action = "commit" in path_check.actions
    for path, action in _list_committed_changes(analysis).items():
        is_checked = action in path_check.actions or (has_commit_action and action != "delete")
        if is_checked and path_check.matches_path(path):
            evidence = f"commits a change to {path}"
            match = RuleMatch(SourceLocation(path, 0, ""), check=path_check.check, evidence=evidence)
            match.is_uncertain = not has_commit_action
            yield match


def _list_committed_changes(analysis: ActionAnalysis) -> dict[str, str]:
    """Return the action on each path. Without file accesses, it is inferred from the texts of the edits."""
    actions_by_path: dict[str, str] = {}
    for edit in analysis.edits:
        if not edit.new_text:
            actions_by_path[edit.path] = "delete"
        else:
            actions_by_path[edit.path] = "modify" if edit.old_text else "create"
    return actions_by_path | {access.path: access.action for access in analysis.file_accesses}

"""Compute the index keys that the file operations of an action share with `path` checks."""

from mindsave_git.analysis.file_operations import has_wildcard, list_file_operations
lazy from mindsave_git.analysis.model import ActionAnalysis

_ACTIONS_BY_OPERATION_TYPE = {"write": ["create", "modify"], "apply": ["create", "modify", "delete"], "unstage": []}


def build_implicit_path_key(path_action: str) -> str:
    """Match a `path_action` on files that are not spelled out: a glob, a directory tree or a patch file."""
    return f"implicit:{path_action}"


def list_implicit_path_keys(analysis: ActionAnalysis) -> set[str]:
    path_actions: set[str] = set()
    if not analysis.is_commit and any(access.action == "delete" for access in analysis.file_accesses):
        # A tool can delete or move a directory.
        path_actions.add("delete")
    for operation in list_file_operations(analysis.commands):
        path = operation.path + operation.source_name
        is_pattern = has_wildcard(path) or "{" in path or bool(operation.name_pattern)
        if is_pattern or operation.descendants != "none" or operation.type == "apply":
            path_actions.update(_ACTIONS_BY_OPERATION_TYPE.get(operation.type, [operation.type]))
    return set(map(build_implicit_path_key, path_actions))

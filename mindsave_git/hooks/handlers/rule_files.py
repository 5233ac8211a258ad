"""At session start and after an edit: learn from the rule files if they have changed."""

lazy from contextlib import closing

lazy from mindsave_git.capture.learn import learn_rule_files
lazy from mindsave_git.capture.rule_file_paths import is_rule_file
lazy from mindsave_git.capture.rule_file_state import RuleFileState
lazy from mindsave_git.clients.event import HookEvent
lazy from mindsave_git.hooks.handlers.tool_paths import resolve_repository_path
lazy from mindsave_git.storage.error_log import log_hook_error
lazy from mindsave_git.storage.store_set import StoreSet

# The path of every rule file contains one of these, in some letter case.
_PATH_FRAGMENTS = (".md", "rules")


def update_file_rules(stores: StoreSet, event: HookEvent) -> None:
    """Handle a `start` or `after_tool` event. An error is only logged, so that the hook's other work continues."""
    try:
        if event.type == "start":
            _learn_changed_files(stores, [])
        elif event.tool.changes_files:
            paths = _list_edited_rule_files(stores, event)
            if paths:
                _learn_changed_files(stores, paths)
        elif _may_name_rule_file(event.tool.shell_command):
            _learn_changed_files(stores, [])
    except Exception as error:
        log_hook_error(event.cwd, "rule files", error)


def _may_name_rule_file(text: str) -> bool:
    return any(fragment in text.lower() for fragment in _PATH_FRAGMENTS)


def _list_edited_rule_files(stores: StoreSet, event: HookEvent) -> list[str]:
    tool = event.tool
    tool_paths = filter(_may_name_rule_file, [*tool.paths, *tool.written_paths, *tool.deleted_paths])
    paths = [resolve_repository_path(stores.context, path) for path in tool_paths]
    return [path for path in paths if path and is_rule_file(path)]


def _learn_changed_files(stores: StoreSet, edited_paths: list[str]) -> None:
    repository = stores.context.repository
    if not repository or not repository.root or not stores.has_state():
        return
    state = RuleFileState(repository)
    # Another branch can have rule files in other subdirectories.
    is_other_branch = state.branch != repository.refs.current_branch
    signatures = state.read_signatures(edited_paths, search_project=is_other_branch)
    if signatures == state.signatures and not is_other_branch:
        return
    # If the hook times out while it learns, this keeps the next session start from timing out too.
    state.write_state(signatures, state.rule_digests)
    if signatures == state.signatures:
        return
    # The indexes of `stores` are read again after the write. Its notices would be shown as warnings.
    stores.close()
    try:
        with closing(StoreSet(stores.context.cwd, repository=repository)) as writable_stores:
            learn_rule_files(writable_stores, signatures)
    except Exception:
        state.write_state(state.signatures, state.rule_digests)
        raise

"""Compute the keys by which the index finds the checks that an action could match."""

from collections import Counter

from mindsave_git.matchers.terms import tokenize_text
lazy from mindsave_git.analysis.model import ActionAnalysis
lazy from mindsave_git.matchers.path_keys import list_implicit_path_keys

# Every action has `ANY_ACTION`. The others mark a command, a write, a package reference, a commit and a read.
ANY_ACTION = "any"
ANY_COMMAND = "command"
ANY_EDIT = "edit"
ANY_PACKAGE = "package"
ANY_COMMIT = "commit"
ANY_READ = "read"


def build_word_key(token: str) -> str:
    """Match a token of `tokenize_text` in a command, its input or directory, a path, a message or an added line."""
    return f"word:{token}"


def build_program_key(program: str) -> str:
    """Match the normalized name of a program, at any level of wrapping."""
    return f"program:{program}"


def build_package_key(package_key: str) -> str:
    """Match one of the keys of `get_package_keys`."""
    return f"package:{package_key}"


def list_action_keys(analysis: ActionAnalysis, package_keys: set[str]) -> set[str]:
    action_keys = {ANY_ACTION, *map(build_package_key, package_keys)}
    texts = [access.path for access in analysis.file_accesses]
    texts += [message.text for message in analysis.messages]
    for command in analysis.commands:
        action_keys.update(build_program_key(invocation.program) for invocation in command.invocations)
        texts += [*command.words, command.stdin, command.directory]
        texts += [redirection.target for redirection in command.redirections]
        texts += command.input_paths
    for edit in analysis.edits:
        texts.append(edit.path)
        texts += _list_added_lines(edit.old_text, edit.new_text)
    action_keys.update(map(build_word_key, tokenize_text("\n".join(texts))))
    sources_by_key = {
        ANY_COMMAND: analysis.commands,
        ANY_EDIT: analysis.edits,
        ANY_PACKAGE: analysis.package_references,
        ANY_READ: any(access.action == "read" for access in analysis.file_accesses),
        ANY_COMMIT: analysis.is_commit,
    }
    action_keys.update(key for key, source in sources_by_key.items() if source)
    if analysis.commands or analysis.file_accesses:
        action_keys |= list_implicit_path_keys(analysis)
    return action_keys


def _list_added_lines(old_text: str, new_text: str) -> list[str]:
    """Return the lines that occur more often in `new_text`."""
    return list(Counter(new_text.split("\n")) - Counter(old_text.split("\n")))

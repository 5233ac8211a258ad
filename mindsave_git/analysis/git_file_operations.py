"""Determine the files that a git command changes, prints, stages or commits."""

lazy from collections.abc import Iterator

from mindsave_git.analysis.arguments import split_arguments
from mindsave_git.analysis.file_programs import (
    ROOT_PATHSPEC,
    FileOperation,
    build_operations,
    has_option,
    list_copy_operations,
    list_patch_operations,
)
lazy from mindsave_git.analysis.file_programs import Descendants
lazy from mindsave_git.analysis.invocations import Invocation

_VALUE_OPTIONS_BY_SUBCOMMAND = {
    "commit": "-m -F -C -c -t --message --file --author --date --fixup --squash --trailer --template",
    "restore": "-s --source",
    "checkout": "-b -B --orphan",
}
_EXCLUSION_PREFIXES = (":!", ":^", ":(exclude)")


def list_git_operations(invocation: Invocation) -> Iterator[FileOperation]:
    if not invocation.arguments:
        return
    subcommand, *arguments = invocation.arguments
    options, operands = split_arguments(arguments, _VALUE_OPTIONS_BY_SUBCOMMAND.get(subcommand, "").split())
    if subcommand in ("add", "stage", "rm", "mv") and has_option(options, "n"):
        return
    if subcommand in ("add", "stage"):
        yield from _list_add_operations(options, operands)
    elif subcommand == "commit":
        yield from _list_commit_operations(options, operands)
    elif subcommand == "rm":
        yield from build_operations("unstage" if "--cached" in options else "delete", operands, "all")
    elif subcommand == "mv":
        yield from list_copy_operations("mv", arguments, operands)
    elif subcommand == "reset":
        yield from build_operations("unstage", [path for path in operands if path != "HEAD"] or [ROOT_PATHSPEC])
    elif subcommand == "restore":
        is_index_only = has_option(options, "S", "--staged") and not has_option(options, "W", "--worktree")
        yield from build_operations("unstage" if is_index_only else "modify", operands)
    elif subcommand == "checkout":
        yield from build_operations("modify", _list_checkout_paths(arguments, options, operands))
    elif subcommand in ("show", "cat-file"):
        yield from build_operations("read", [operand.partition(":")[2] for operand in operands])
    elif subcommand == "apply" and not has_option(options, "", "--check", "--stat", "--numstat"):
        yield from list_patch_operations(invocation.stdin)
        yield from build_operations("apply", operands)


def _list_add_operations(options: list[str], operands: list[str]) -> Iterator[FileOperation]:
    pathspecs = []
    for operand in operands:
        if operand.startswith(_EXCLUSION_PREFIXES):
            yield FileOperation("unstage", operand.removeprefix(":(exclude)").lstrip(":!^"))
        else:
            pathspecs.append(operand)
    descendants: Descendants = "unignored"
    if has_option(options, "up", "--update", "--patch"):
        descendants = "modified"
    elif has_option(options, "f", "--force"):
        descendants = "forced"
    if not pathspecs and (operands or has_option(options, "Aup", "--all", "--update", "--patch")):
        pathspecs = [ROOT_PATHSPEC]
    yield from build_operations("commit", pathspecs, descendants)


def _list_commit_operations(options: list[str], operands: list[str]) -> Iterator[FileOperation]:
    yield from build_operations("commit", operands, "modified")
    # The letters after `m` in a group are the message.
    flags = [option if option.startswith("--") else option.partition("m")[0] for option in options]
    if has_option(flags, "a", "--all"):
        yield FileOperation("commit", ROOT_PATHSPEC, "modified")
    if not operands or has_option(flags, "i", "--include"):
        yield FileOperation("commit", ROOT_PATHSPEC, "staged")


def _list_checkout_paths(arguments: list[str], options: list[str], operands: list[str]) -> list[str]:
    """Without `--`, the first operand is taken as a revision unless it has a file extension."""
    if "--" in arguments:
        return arguments[arguments.index("--") + 1 :]
    if not operands or has_option(options, "bBt", "--orphan", "--track"):
        return []
    _, separator, extension = operands[0].rpartition(".")
    return operands if separator and extension.isalpha() else operands[1:]

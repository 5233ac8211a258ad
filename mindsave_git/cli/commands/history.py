"""The commands that read, revert and review the history of memory."""

from mindsave_git.cli.command import CommandGroup, CommandResult
from mindsave_git.cli.format import format_changes
from mindsave_git.cli.parameters import (
    POSITIVE_INTEGER_TYPE,
    add_argument,
    add_entry_argument,
    add_option,
    add_scope_filter_option,
    create_choice_type,
)
from mindsave_git.cli.table import Row, format_table
from mindsave_git.cli.terminal import style_dim, style_id
from mindsave_git.entries.kinds import parse_author_name
from mindsave_git.memory import Memory
from mindsave_git.util.clock import format_age
from mindsave_git.util.text import format_count, truncate_to_line
lazy from mindsave_git.analysis.patches import parse_diff
lazy from mindsave_git.entries.results import LogItem
lazy from mindsave_git.git.worktree import read_range_diff
lazy from mindsave_git.guard.waivers import Waiver, list_new_waivers
lazy from mindsave_git.report.pr_comment import render_pr_comment
lazy from mindsave_git.storage.store_set import StoreSet

_DEFAULT_COMMIT_LIMIT = 50
_SHORT_COMMIT_LENGTH = 10
_MAX_AUTHOR_LENGTH = 24

group = CommandGroup()


@group.command("log", example="log tailwind")
@add_entry_argument(required=False, help="Show only the commits that changed this entry.")
@add_scope_filter_option
@add_option(
    "-n",
    "--limit",
    default=_DEFAULT_COMMIT_LIMIT,
    type=POSITIVE_INTEGER_TYPE,
    metavar="N",
    help=f"The maximum number of commits. Default: {_DEFAULT_COMMIT_LIMIT}.",
)
def show_log(memory: Memory, reference: str | None, scope: str | None, limit: int) -> CommandResult:
    """List the memory commits, newest first."""
    log_items = memory.log(reference, scope=scope, limit=limit)
    return CommandResult(log_items, lambda: _format_log(log_items))


def _format_log(log_items: list[LogItem]) -> str:
    if not log_items:
        return "No history yet."
    return format_table([_build_log_row(log_item) for log_item in log_items])


def _build_log_row(log_item: LogItem) -> Row:
    commit = style_id(log_item["commit"][:_SHORT_COMMIT_LENGTH])
    age = style_dim(format_age(log_item["time"]))
    author = truncate_to_line(parse_author_name(log_item["author"]), _MAX_AUTHOR_LENGTH)
    if log_item["agent"]:
        author += f" via {truncate_to_line(log_item['agent'], _MAX_AUTHOR_LENGTH)}"
    subject = truncate_to_line(log_item["subject"])
    if log_item["scope"] != "project":
        subject += style_dim(f" [{log_item['scope']}]")
    return commit, age, author, subject


@group.command("diff", example="diff --branch feature/auth --format markdown")
@add_argument(
    "revisions",
    metavar="[A..B]",
    required=False,
    help="A range of memory commits, in which HEAD is the newest. Default: the latest change.",
)
@add_option("--branch", metavar="NAME", help="Show the changes that were recorded on this code branch.")
@add_option(
    "--range",
    "code_range",
    metavar="A..B",
    help="Also list the waivers that code commit B added since it diverged from A. Not included in --json.",
)
@add_option(
    "--format",
    "output_format",
    type=create_choice_type("text", "markdown"),
    default="text",
    help="Use markdown for a pull request comment. Default: text.",
)
@add_scope_filter_option
def show_diff(
    memory: Memory,
    revisions: str | None,
    branch: str | None,
    code_range: str | None,
    output_format: str,
    scope: str | None,
) -> CommandResult:
    """Show the memory changes in a commit range or on a branch."""
    if output_format == "markdown":
        # The comment is for other people, so another scope has to be requested.
        scope = scope or "project"
    changes = memory.diff(revisions, branch=branch, scope=scope)
    waivers = []
    if code_range:
        repository = StoreSet(memory.path).context.require_repository()
        waivers = list_new_waivers(parse_diff(read_range_diff(repository, code_range)))
    if output_format == "markdown":
        return CommandResult(changes, render_pr_comment(changes, branch, waivers))
    lines = [format_changes(changes), *map(_format_waiver, waivers)]
    return CommandResult(changes, "\n".join(lines).strip() or "No changes.")


def _format_waiver(waiver: Waiver) -> str:
    return truncate_to_line(f"! new waiver of {waiver.rule_id} at {waiver.location.path}:{waiver.location.line}")


@group.command("revert", example="revert HEAD")
@add_argument("revision", metavar="REV", help="A memory commit, as listed by `log`. HEAD is the newest.")
@add_scope_filter_option
def revert_commit(memory: Memory, revision: str, scope: str | None) -> CommandResult:
    """Undo one memory commit, and keep the later changes."""
    changes = memory.revert(revision, scope=scope)
    return CommandResult(changes, format_changes(changes) or "Nothing to undo.")


@group.command("accept", example="accept feature/auth")
@add_argument("branch", help="The code branch on which the entries were recorded.")
@add_option("--into", metavar="BASE", help="The branch that it was merged into. The default is the trunk.")
def accept_branch(memory: Memory, branch: str, into: str | None) -> CommandResult:
    """Mark the entries of a branch as reviewed.

    They then apply to the whole team. If BASE is not the trunk, they apply on BASE until BASE itself is accepted.
    """
    entries = memory.accept(branch, into=into)
    if not entries:
        return CommandResult(entries, f"Nothing from {branch} awaits review.")
    destination = f" into {into}" if into else ""
    return CommandResult(entries, f"Accepted {format_count(len(entries), 'entry')} from {branch}{destination}.")

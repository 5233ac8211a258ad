"""The commands that list, confirm and test rules, and list the built-in checks."""

import click

from mindsave_git.cli.command import CommandGroup, CommandResult
from mindsave_git.cli.parameters import POSITIVE_INTEGER_TYPE, add_argument, add_entry_argument, add_option
from mindsave_git.cli.table import Row, format_table
from mindsave_git.cli.terminal import style_dim, style_id
from mindsave_git.memory import Memory
from mindsave_git.util.text import format_count, truncate_to_line
lazy from mindsave_git.entries.results import BuiltinCheck, Replayed, RuleStatus
lazy from mindsave_git.guard.messages import describe_enforcement

_DEFAULT_COMMIT_LIMIT = 100
_SHORT_COMMIT_LENGTH = 10
_MAX_TEXT_LENGTH = 100
_MAX_DETAILS_LENGTH = 300
_DETAILS_INDENT = " " * 13


class _RulesGroup(CommandGroup):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Run `list` if there is no subcommand."""
        if args in ([], ["--json"]) and not ctx.resilient_parsing:
            args = ["list", *args]
        return super().parse_args(ctx, args)


group = CommandGroup()
_rules_group = _RulesGroup("rules", help="List, confirm or test rules, or list the built-in checks.")
group.add_command(_rules_group)


@_rules_group.command("list", example="rules")
def list_rules(memory: Memory) -> CommandResult:
    """List the failures and constraints, with how each is enforced.

    This is the default subcommand.
    """
    statuses = memory.rules()
    if not statuses:
        return CommandResult(statuses, "No rules yet. Record one with `git mindsave reject` or `remember`.")
    return CommandResult(statuses, lambda: "\n".join(_format_status(status) for status in statuses))


def _format_status(status: RuleStatus) -> str:
    text = status["name"] if status["kind"] == "failure" else status["text"]
    details = [status["source"]]
    if status["scopes"] != ["project"]:
        details.append(" and ".join(status["scopes"]))
    if status["block_count"]:
        details.append(f"blocked {format_count(status['block_count'], 'time')}")
    if status["enforcement_reason"]:
        details.append(status["enforcement_reason"])
    if status["missing_paths"]:
        details.append(f"missing paths: {', '.join(status['missing_paths'])}")
    heading = f"{status['enforcement']:<11}  {style_id(status['id'])}  {truncate_to_line(text, _MAX_TEXT_LENGTH)}"
    return f"{heading}\n{_DETAILS_INDENT}{style_dim(truncate_to_line('; '.join(details), _MAX_DETAILS_LENGTH))}"


@_rules_group.command("confirm", example="rules confirm lodash")
@add_entry_argument(help="The rule's id or name.")
def confirm_rule(memory: Memory, reference: str) -> CommandResult:
    """Adopt a provisional rule, or an agent's, a test's or an unreviewed one, so that it blocks.

    A captured rule is private. Confirming it replaces it with a project rule, which the team can read.
    """
    rule = memory.confirm_rule(reference)
    return CommandResult(rule, f"Confirmed {style_id(rule['id'])}. {describe_enforcement(rule)}")


@_rules_group.command("test", example="rules test lodash --limit 500")
@add_entry_argument(help="The rule's id or name.")
@add_option(
    "-n",
    "--limit",
    type=POSITIVE_INTEGER_TYPE,
    default=_DEFAULT_COMMIT_LIMIT,
    metavar="N",
    help=f"The number of commits to check. Default: {_DEFAULT_COMMIT_LIMIT}.",
)
def test_rule(memory: Memory, reference: str, limit: int) -> CommandResult:
    """Show the lines of recent commits that a rule matches.

    Merge commits are skipped. The exit code is 0 even if there are matches.
    """
    result = memory.test_rule(reference, limit=limit)
    return CommandResult(result, lambda: _format_replay(result))


def _format_replay(result: Replayed) -> str:
    rows: list[Row] = []
    for finding in result["findings"]:
        location = f"{finding['path']}:{finding['line']}" if finding["line"] else finding["path"]
        location = truncate_to_line(location, _MAX_TEXT_LENGTH)
        excerpt = truncate_to_line(finding["excerpt"], _MAX_TEXT_LENGTH)
        rows.append((style_id(finding["commit"][:_SHORT_COMMIT_LENGTH]), location, excerpt))
    line_count = format_count(len(rows), "line")
    summary = f"{result['id']} matches {line_count} in the last {format_count(result['commit_count'], 'commit')}."
    return f"{format_table(rows)}\n{summary}" if rows else summary


@_rules_group.command("builtins", example="rules builtins python")
@add_argument("query", metavar="[QUERY]", nargs=-1, help="Words of a name or a description, in English or Chinese.")
def list_builtin_checks(memory: Memory, query: tuple[str, ...]) -> CommandResult:
    """List the built-in checks that a rule can name.

    With --json, each also has its definition and examples.
    """
    builtins = memory.builtin_checks(" ".join(query))
    if not builtins:
        return CommandResult(builtins, "No built-in check matches. Run `git mindsave rules builtins` to list all.")
    return CommandResult(builtins, lambda: _format_builtins(builtins))


def _format_builtins(builtins: list[BuiltinCheck]) -> str:
    return format_table([(style_id(builtin["name"]), builtin["description"]) for builtin in builtins])

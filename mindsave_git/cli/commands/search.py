"""The commands that search memory and run the guard."""

from mindsave_git.cli.command import CommandGroup, CommandResult
from mindsave_git.cli.parameters import add_argument, add_kind_filter_option, add_option
from mindsave_git.cli.terminal import style_dim, style_id, style_text
from mindsave_git.memory import Memory
lazy from mindsave_git.cli.format import format_entry_title
lazy from mindsave_git.entries.results import Finding
lazy from mindsave_git.entries.types import Entry
lazy from mindsave_git.guard.check import MAX_PLAN_LENGTH
lazy from mindsave_git.guard.findings import has_blocking_finding
lazy from mindsave_git.guard.messages import FINDING_LABELS, format_findings_for_terminal
lazy from mindsave_git.util.user_files import STANDARD_STREAM, read_input_text

_DEFAULT_RESULT_LIMIT = 10
_BYPASS_COMMAND = "git -c mindsave.guard=off …"
_COLORS_BY_FINDING_LEVEL = {"block": "red", "warn": "yellow"}

group = CommandGroup()


# A query word can look like an option, such as `--force`.
@group.command("recall", example='recall "refresh token"', context_settings={"ignore_unknown_options": True})
@add_argument("query", nargs=-1, required=True, help="The words to search for, in English or Chinese.")
@add_kind_filter_option
@add_option("--category", help="Show only entries in this category.")
@add_option(
    "--limit",
    default=_DEFAULT_RESULT_LIMIT,
    metavar="N",
    help=f"The maximum number of results. Default: {_DEFAULT_RESULT_LIMIT}.",
)
def recall_entries(
    memory: Memory, query: tuple[str, ...], kind: str | None, category: str | None, limit: int
) -> CommandResult:
    """Search the entries of all kinds and scopes."""
    entries = memory.recall(" ".join(query), kind=kind, category=category, limit=limit)
    if not entries:
        return CommandResult(entries, "Nothing found.")
    return CommandResult(entries, lambda: "\n".join(_format_search_result(entry) for entry in entries))


def _format_search_result(entry: Entry) -> str:
    title = format_entry_title(entry)
    text = f"{title}  {style_dim(entry['kind'])} {style_id(entry['id'])}"
    if not title.startswith(entry["snippet"]):
        text += f"\n    {entry['snippet']}"
    return text


@group.command("check", example='check --command "npm install tailwindcss"')
@add_argument("plan", metavar="[TEXT]", required=False, help="The text of a plan, or - to read it from standard input.")
@add_option("--command", metavar="CMD", help="Check this shell command.")
@add_option("--staged", is_flag=True, help="Check the staged changes.")
@add_option("--range", "revision_range", metavar="A..B", help="Check the lines that B added since it diverged from A.")
def check_subject(
    memory: Memory, plan: str | None, command: str | None, staged: bool, revision_range: str | None
) -> CommandResult:
    """Check a plan, a command or a diff for rejected approaches.

    Exits with code 1 if a finding blocks, and with code 0 if there are only warnings.
    """
    # Without a plan, the module of `STANDARD_STREAM` is not imported.
    if plan and plan == STANDARD_STREAM:
        plan = read_input_text(STANDARD_STREAM, MAX_PLAN_LENGTH)
    findings = memory.check(plan, command=command, staged=staged, range=revision_range)
    if not findings:
        return CommandResult(findings, "No rejected approach found.")
    return CommandResult(findings, lambda: _format_findings(findings), has_finding=has_blocking_finding(findings))


def _format_findings(findings: list[Finding]) -> str:
    styled_labels = {}
    for level, label in FINDING_LABELS.items():
        styled_labels[level] = style_text(label, color=_COLORS_BY_FINDING_LEVEL[level], bold=True)
    return format_findings_for_terminal(findings, _BYPASS_COMMAND, styled_labels)

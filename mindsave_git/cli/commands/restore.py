"""The `load` command. It runs in every agent session, so its module builds no other command."""

from mindsave_git.cli.command import CommandGroup, CommandResult
from mindsave_git.cli.parameters import add_entry_argument, add_option
from mindsave_git.memory import Memory
from mindsave_git.restore.render import DEFAULT_TOKEN_BUDGET

group = CommandGroup()


@group.command("load", example="load --verify")
@add_entry_argument(kind="snapshot", required=False, help="An older snapshot to restore, with the current rules.")
@add_option(
    "--verify", is_flag=True, help="Compare the active files with the working tree. Exit with code 1 if there is drift."
)
@add_option(
    "--budget",
    "token_budget",
    default=DEFAULT_TOKEN_BUDGET,
    metavar="N",
    help=f"The maximum number of tokens to print. Default: {DEFAULT_TOKEN_BUDGET}.",
)
def load_snapshot(memory: Memory, reference: str | None, verify: bool, token_budget: int) -> CommandResult:
    """Print the current snapshot and the highest-ranked rules."""
    restore = memory.load(reference, verify=verify, budget=token_budget)
    return CommandResult(restore, restore["text"], has_finding=bool(restore.get("drift")))

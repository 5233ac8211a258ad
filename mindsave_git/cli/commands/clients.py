"""The commands that agent clients run."""

from mindsave_git.cli.command import CommandGroup, CommandResult
from mindsave_git.cli.parameters import add_argument, add_option
from mindsave_git.cli.terminal import handle_output_error
from mindsave_git.memory import Memory
lazy from mindsave_git.clients.registry import CLIENT_NAMES, get_client
lazy from mindsave_git.hooks.agent import run_agent_hook
lazy from mindsave_git.mcp.server import run_server

group = CommandGroup()


def _format_client_help() -> str:
    client_names = [name for name in CLIENT_NAMES if get_client(name).has_hooks]
    return f"One of: {', '.join(client_names)}."


@group.command("hook", example="hook claude < payload.json")
@add_argument("client", help=_format_client_help)
@add_option("--global", "is_user_level", is_flag=True, help="Run as a user-level hook, in any repository.")
def handle_hook_event(memory: Memory, client: str, is_user_level: bool) -> CommandResult:
    """Handle one hook event of an agent client.

    Reads the event's payload from standard input, and exits with code 0, unless the client reads a denial from the
    exit code. `init` adds this command to the client's settings.
    """
    # `__main__` normally calls this function directly, without importing click.
    level_options = ["--global"] if is_user_level else []
    run_agent_hook(["hook", client, *level_options])
    return CommandResult(None, "")


@group.command("mcp", example="mcp")
@add_option(
    "--repository",
    "directory",
    metavar="DIRECTORY",
    help="The repository to serve. The fallbacks are the working directory and then $CLAUDE_PROJECT_DIR.",
)
def serve_mcp(memory: Memory, directory: str | None) -> CommandResult:
    """Run the MCP server on standard input and output."""
    try:
        run_server(directory)
    except OSError as error:
        handle_output_error(error)
    return CommandResult(None, "")

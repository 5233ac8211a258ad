"""The commands that set up a clone and report its state."""

lazy from importlib.resources import files

from mindsave_git.cli.command import CommandGroup, CommandResult
from mindsave_git.cli.parameters import add_argument, add_option, create_choice_type
from mindsave_git.cli.terminal import style_dim, style_text
from mindsave_git.memory import Memory
from mindsave_git.util.clock import format_age
from mindsave_git.util.text import format_count, truncate_to_line
lazy from mindsave_git.capture.learn_report import summarize_learned_rules
lazy from mindsave_git.cli.format import format_entry_title
lazy from mindsave_git.cli.table import Row, format_table
lazy from mindsave_git.clients.registry import CLIENT_NAMES
lazy from mindsave_git.entries.results import Check, Setup, Status
lazy from mindsave_git.records.ordering import format_recorded_age

_INDENT = "  "
_MIN_FILES_FOR_BRACE_LIST = 3
_MAX_STATUS_VALUE_LENGTH = 300
_MAX_CHECK_DETAIL_LENGTH = 400

group = CommandGroup()


def _format_agent_help() -> str:
    return f"A client to configure: {', '.join(CLIENT_NAMES)}, or none. Repeatable. Default: the detected clients."


@group.command("init", example="init --agent claude --agent codex")
@add_option("--global", "user_level", is_flag=True, help="Configure only the agent clients, for every repository.")
@add_option("--agent", "client_names", multiple=True, metavar="NAME", help=_format_agent_help)
@add_option("--ci", type=create_choice_type("github"), help="Write the pull request workflow for this CI service.")
@add_option(
    "--source",
    metavar="URL",
    help="The pip source from which the workflow installs this package. Default: the source of the installed copy.",
)
@add_option("--ai-state", is_flag=True, help="Maintain a working copy of memory in .ai_state/.")
@add_option(
    "--branch-mode", is_flag=True, help="Push memory to the branch `mindsave`, for hosts that refuse other refs."
)
@add_option("--semantic", is_flag=True, help="Download an embedding model, and search by meaning. Needs the extra.")
def initialize_clone(
    memory: Memory,
    client_names: tuple[str, ...],
    ci: str | None,
    source: str | None,
    ai_state: bool,
    branch_mode: bool,
    user_level: bool,
    semantic: bool,
) -> CommandResult:
    """Configure syncing, the git hooks and the agent clients.

    Also learns the rules in rule files such as AGENTS.md. Running the command again is safe.
    """
    result = memory.init(
        agents=client_names,
        ci=ci,
        source=source,
        ai_state=ai_state,
        branch_mode=branch_mode,
        user_level=user_level,
        semantic=semantic,
    )
    files_heading = "Files written (new agent files are hidden from git by .git/info/exclude):"
    if user_level:
        files_heading = "Files written:"
    return CommandResult(result, _format_setup_result(result, files_heading))


@group.command("uninstall", example="uninstall")
@add_option("--global", "user_level", is_flag=True, help="Revert `init --global` instead.")
def uninstall_from_clone(memory: Memory, user_level: bool) -> CommandResult:
    """Revert the changes of `init`, and keep the stored entries."""
    result = memory.uninstall(user_level=user_level)
    return CommandResult(result, _format_setup_result(result, "Files restored or removed:"))


def _format_setup_result(result: Setup, files_heading: str) -> str:
    lines = list(result["summary"])
    if result["files"]:
        lines.append(files_heading)
        lines += [style_dim(_INDENT + line) for line in _format_paths_by_directory(result["files"])]
    if result["left_to_you"]:
        lines.append("Manual steps:")
        lines += [_INDENT + step.replace("\n", "\n" + _INDENT) for step in result["left_to_you"]]
    if "learned" in result:
        lines += summarize_learned_rules(result["learned"])
    return "\n".join(lines)


def _format_paths_by_directory(paths: list[str]) -> list[str]:
    """Return one line for each directory. Several files in a subdirectory are abbreviated as `directory/{a,b,c}`."""
    names_by_prefix: dict[str, list[str]] = {}
    for path in paths:
        directory, separator, name = path.rpartition("/")
        names_by_prefix.setdefault(directory + separator, []).append(name)
    lines = []
    for prefix, names in names_by_prefix.items():
        if prefix and len(names) >= _MIN_FILES_FOR_BRACE_LIST:
            lines.append(prefix + "{" + ",".join(names) + "}")
        else:
            lines.append("  ".join(prefix + name for name in names))
    return lines


@group.command("status", example="status")
def show_status(memory: Memory) -> CommandResult:
    """Show the current snapshot, entry counts and sync state."""
    status = memory.status()
    return CommandResult(status, lambda: _format_status(status))


def _format_status(status: Status) -> str:
    rows: list[Row] = [("Task", _format_current_snapshot(status))]
    for scope, counts_by_kind in status["entries"].items():
        if counts_by_kind:
            counts = [format_count(count, kind) for kind, count in counts_by_kind.items()]
            rows.append((scope.title(), ", ".join(counts)))
    rows += _build_sync_rows(status)
    rows.append(("Guard", f"{status['guard']}; {format_count(status['repeats_stopped'], 'repeat')} stopped"))
    init_purpose = "share memory and to connect your agents"
    if "user_level_agents" in status:
        rows.append(("Agents", f"{', '.join(status['user_level_agents'])}, in every repository"))
        init_purpose = "add team sync and the commit check"
    text = format_table(rows)
    if not status["initialized"]:
        text += f"\nRun `git mindsave init` to {init_purpose}."
    return text


def _format_current_snapshot(status: Status) -> str:
    snapshot = status["snapshot"]
    if not snapshot:
        return f"none on {status['branch']}"
    return f"{format_entry_title(snapshot)} {style_dim(format_recorded_age(snapshot))}"


def _build_sync_rows(status: Status) -> list[Row]:
    rows: list[Row] = [("Remote", _format_remote_state(status))]
    if status["waiting"]:
        count_text = format_count(len(status["waiting"]), "snapshot")
        branches = dict.fromkeys(status["waiting"])
        rows.append(("Waiting", f"{count_text}, until you push {', '.join(branches)}"))
    if status["unreviewed"]:
        counts = [f"{count} from {branch}" for branch, count in status["unreviewed"].items()]
        rows.append(("In review", truncate_to_line(", ".join(counts), _MAX_STATUS_VALUE_LENGTH)))
    if status["last_error"]:
        rows.append(("Last error", truncate_to_line(status["last_error"], _MAX_STATUS_VALUE_LENGTH)))
    return rows


def _format_remote_state(status: Status) -> str:
    if not status["remote"]:
        return "none; memory stays in this clone"
    push_state = "all published"
    if status["unpublished"]:
        push_state = f"{format_count(status['unpublished'], 'change')} unpublished"
    fetch_state = "never fetched"
    if status["last_fetch"]:
        fetch_state = f"fetched {format_age(status['last_fetch'])}"
    return f"{status['remote']}; {push_state}; {fetch_state}"


@group.command("doctor", example="doctor")
@add_option("--global", "user_level", is_flag=True, help="Test only the user-level installation and the global store.")
def diagnose_installation(memory: Memory, user_level: bool) -> CommandResult:
    """Test each installed component.

    Prints the fix for each problem, and exits with code 1 if a check fails.
    """
    checks = memory.doctor(user_level=user_level)
    rows = []
    for check in checks:
        rows += _build_check_rows(check)
    has_failed_check = not all(check["ok"] for check in checks)
    return CommandResult(checks, format_table(rows), has_finding=has_failed_check)


def _build_check_rows(check: Check) -> list[Row]:
    if check["ok"]:
        outcome = style_text("ok", color="green")
        advice_label = "note"
    else:
        outcome = style_text("FAIL", color="red")
        advice_label = "fix"
    rows: list[Row] = [(outcome, check["name"], truncate_to_line(check["detail"], _MAX_CHECK_DETAIL_LENGTH))]
    if check["fix"]:
        first_line, *command_lines = check["fix"].split("\n")
        rows.append(("", "", f"{advice_label}: {truncate_to_line(first_line)}"))
        rows += [("", "", truncate_to_line(line)) for line in command_lines]
    return rows


@group.command("completion", example="completion bash >> ~/.bashrc")
@add_argument("shell", type=create_choice_type("bash", "zsh"), help="The shell that will load the script.")
def print_completion_script(memory: Memory, shell: str) -> CommandResult:
    """Print a script that completes commands, options and ids."""
    script = files("mindsave_git.cli").joinpath(f"completion.{shell}").read_text(encoding="utf-8")
    return CommandResult({"script": script}, script)

"""The commands for tasks, sessions and handoffs."""

from mindsave_git.cli.command import CommandGroup, CommandResult
from mindsave_git.cli.format import format_entry_title
from mindsave_git.cli.parameters import add_argument, add_entry_argument, add_option, add_target_scopes_option
from mindsave_git.cli.table import format_table
from mindsave_git.cli.terminal import style_id
from mindsave_git.memory import Memory
from mindsave_git.util.text import format_count
lazy from mindsave_git.entries.types import Task
lazy from mindsave_git.util.user_files import STANDARD_STREAM

_add_task_argument = add_entry_argument(kind="task", help="The task's id, label or title.")

group = CommandGroup()
_task_group = CommandGroup("task", help="Maintain a kanban board: TODO, DOING and DONE.")
_session_group = CommandGroup("session", help="Start or end a session. The agent hooks run both commands.")
group.add_command(_task_group)
group.add_command(_session_group)


@_task_group.command("add", example='task add "T-4: revoke tokens"')
@add_argument("title", help="The task's title. A prefix such as `T-4:` becomes its label.")
@add_option("--details", default="", help="Further information, such as files or acceptance criteria.")
@add_target_scopes_option
def add_task(memory: Memory, title: str, details: str, scopes: tuple[str, ...]) -> CommandResult:
    """Add a task to TODO."""
    task = memory.add_task(title, details=details, scope=scopes)
    return CommandResult(task, _format_task_table([task]))


@_task_group.command("start", example="task start T-4")
@_add_task_argument
@add_target_scopes_option
def start_task(memory: Memory, reference: str, scopes: tuple[str, ...]) -> CommandResult:
    """Move a task to DOING."""
    task = memory.start_task(reference, scope=scopes)
    return CommandResult(task, _format_task_table([task]))


@_task_group.command("done", example="task done T-4")
@_add_task_argument
@add_target_scopes_option
def finish_task(memory: Memory, reference: str, scopes: tuple[str, ...]) -> CommandResult:
    """Move a task to DONE."""
    task = memory.finish_task(reference, scope=scopes)
    return CommandResult(task, _format_task_table([task]))


@_task_group.command("list", example="task list")
def list_tasks(memory: Memory) -> CommandResult:
    """List the tasks on the board."""
    tasks = memory.tasks()
    if not tasks:
        return CommandResult(tasks, "No tasks. Add one with `git mindsave task add`.")
    done_count = sum(task["status"] == "done" for task in tasks)
    return CommandResult(tasks, lambda: f"{_format_task_table(tasks)}\n{done_count}/{len(tasks)} done")


def _format_task_table(tasks: list[Task]) -> str:
    return format_table([(task["status"].upper(), style_id(task["id"]), format_entry_title(task)) for task in tasks])


@_session_group.command("start", example="session start")
def start_session(memory: Memory) -> CommandResult:
    """Resume an interrupted session or start one, and print the restore."""
    session = memory.start_session()
    return CommandResult(session, session["text"])


@_session_group.command("end", example="session end")
def end_session(memory: Memory) -> CommandResult:
    """End the session, and archive the finished tasks."""
    result = memory.end_session()
    outcome = "Session ended" if result["id"] else "No session was open"
    return CommandResult(result, f"{outcome}; {format_count(len(result['archived']), 'finished task')} archived.")


@group.command("handoff", example='handoff "login works; make revoke.test.ts pass next"')
@add_argument("message", default="", help="A message for the recipient. It is stored, and replaces the previous one.")
@add_option(
    "-o",
    "--output",
    "output_path",
    metavar="FILE",
    help="The output file. A file that git would track receives only project memory.",
)
@add_target_scopes_option
def write_handoff(memory: Memory, message: str, output_path: str | None, scopes: tuple[str, ...]) -> CommandResult:
    """Summarize the work for another agent or person.

    Unless the output is a terminal or a file that git ignores, it has only project memory.
    """
    text = memory.handoff(message, output=output_path, scope=scopes)
    if output_path and output_path != STANDARD_STREAM:
        return CommandResult({"text": text}, f"Wrote {output_path}")
    return CommandResult({"text": text}, text)

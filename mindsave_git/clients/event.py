"""A hook event in a form that does not depend on the client that sent it."""

lazy import shlex
lazy from typing import Literal

lazy from mindsave_git.analysis.model import Replacement

type JsonObject = dict[str, object]
type EventType = Literal[
    "start",
    "subagent_start",
    "prompt",
    "before_tool",
    "after_tool",
    "task_done",
    "before_compact",
    "after_compact",
    "stop",
    "end",
]


class HookOutput:
    """What the hook process writes, and its exit code."""

    def __init__(self, *, stdout: str = "", stderr: str = "", exit_code: int = 0) -> None:
        self.stdout = stdout
        self.stderr = stderr
        self.exit_code = exit_code


class ToolCall:
    """A call that the agent requests or has made. An attribute that does not apply to the tool is empty."""

    def __init__(self, name: str = "", call_id: object = None, arguments: object = None) -> None:
        """`call_id` and `arguments` are unvalidated JSON values."""
        self.name = name
        self.call_id = call_id
        self.arguments = arguments
        self.shell_command = ""
        # The directory in which `shell_command` starts, if the call names one.
        self.shell_directory = ""
        # The files that the tool reads or writes, as the client names them.
        self.paths: list[str] = []
        # A tool that edits files has an `apply_patch` patch, replacements, or the new content.
        self.patch = ""
        self.replacements: list[Replacement] = []
        self.content = ""
        # A tool that has replacements for several files has them here, and not in `replacements`.
        self.replacements_by_path: dict[str, list[Replacement]] = {}
        # The paths that the tool reads, deletes or moves away, and writes without one of the three attributes above.
        self.read_paths: list[str] = []
        self.deleted_paths: list[str] = []
        self.written_paths: list[str] = []
        # These two are set only after the call.
        self.has_failed = False
        self.output = ""

    @property
    def shell_script(self) -> str:
        """The script that has the effects of `shell_command` if it starts in the agent's working directory."""
        if self.shell_command and self.shell_directory:
            return f"cd {shlex.quote(self.shell_directory)}\n{self.shell_command}"
        return self.shell_command

    @property
    def writes_files(self) -> bool:
        return bool(self.paths and (self.patch or self.replacements or self.replacements_by_path or self.content))

    @property
    def changes_files(self) -> bool:
        return self.writes_files or bool(self.deleted_paths or self.written_paths)


class PlanUpdate:
    """A change to the plan that the client itself keeps."""

    def __init__(self) -> None:
        self.completed_steps: list[str] = []
        # Claude Code sends a task's subject when it creates the task, and only the id when it completes it.
        self.created_subjects_by_id: dict[str, str] = {}
        self.completed_task_id = ""


class HookEvent:
    """An attribute that the payload does not have is empty."""

    def __init__(self, event_type: EventType, name: str) -> None:
        """`name` is the client's own name of the event."""
        self.type: EventType = event_type
        self.name = name
        self.session_id = ""
        self.cwd = "."
        # The directories that the client was started in or has open. The agent can change `cwd` to any other.
        self.project_directories: list[str] = []
        self.transcript_path = ""
        self.subagent_id = ""
        # The size of the context window in tokens.
        self.window_size = 0
        self.is_manual_compaction = False
        self.user_prompt = ""
        self.agent_reply = ""
        self.tool = ToolCall()
        self.plan_update = PlanUpdate()

    @property
    def is_from_subagent(self) -> bool:
        return bool(self.subagent_id)

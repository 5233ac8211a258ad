"""The eight MCP tools."""

from typing import Annotated, Literal

from pydantic import Field

from mindsave_git.entries.kinds import (
    format_task_title,
    get_entry_body,
    get_entry_name,
    get_name_field,
    parse_author_name,
)
from mindsave_git.entries.results import Finding
from mindsave_git.entries.types import Entry, Fields, Kind, Snapshot, Task
from mindsave_git.errors import BadInput
from mindsave_git.guard.messages import describe_enforcement, format_findings_for_agent, format_rejection_confirmation
from mindsave_git.mcp.base import (
    NO_REPOSITORY_NOTICE,
    CommaSeparatedList,
    ScopedWriteTool,
    ScopeList,
    TextList,
    Tool,
    create_no_repository_error,
)
from mindsave_git.mcp.rule_arguments import CHECK_SYNTAX, CheckArguments, ConstraintArguments, ExampleArguments
from mindsave_git.memory import Memory
from mindsave_git.restore.budget import count_line_tokens
from mindsave_git.restore.render import DEFAULT_TOKEN_BUDGET
from mindsave_git.util.text import escape_for_prompt

_MAX_RESULTS_PER_PAGE = 20
_MAX_SEARCH_RESULTS = 1000
_MAX_BODY_PAGE_LENGTH = 8000
_MAX_LISTED_TASKS = 40
_MAX_NAME_LENGTH = 120
_MAX_AUTHOR_LENGTH = 24
# The field that the `content` argument sets. For the other kinds it is `text`.
_CONTENT_FIELDS: dict[Kind, str] = {"note": "content", "failure": "reason", "lesson": "fix", "task": "details"}


class MemoryStoreTool(ScopedWriteTool):
    tool_name = "memory_store"
    description = (
        "Store a note. Add tags in the words that someone would search by: synonyms, in English and Chinese. "
        "Scope is project by default; global is for what holds in all the user's projects."
    )

    category: str
    title: str
    content: str
    tags: CommaSeparatedList = []
    scope: ScopeList = []

    def run_call(self, memory: Memory) -> str:
        note = memory.remember(
            self.content, kind="note", title=self.title, category=self.category, tags=self.tags, scope=self.scope
        )
        return f"Stored {note['id']} ({', '.join(note['scopes'])})."


class MemorySearchTool(Tool):
    tool_name = "memory_search"
    description = "Search all memory, in English or Chinese. An id as the query gives that entry in full."
    is_read_only = True

    query: str
    category: str = ""
    limit: Annotated[int, Field(ge=1)] = 5
    offset: Annotated[int, Field(ge=0)] = 0

    def run_call(self, memory: Memory) -> str:
        """`offset` counts results, or the characters of the body if `query` is an id."""
        page_end = self.offset + min(self.limit, _MAX_RESULTS_PER_PAGE)
        # One extra result shows whether there is another page.
        search_limit = min(page_end + 1, _MAX_SEARCH_RESULTS)
        entries = memory.recall(self.query, category=self.category or None, limit=search_limit)
        if entries and self._is_id_query_for(entries[0]):
            return self._format_body_page(entries[0])
        lines = []
        for entry in entries[self.offset : page_end]:
            lines.append(f"{_format_entry_heading(entry)}: {escape_for_prompt(entry['snippet'])}")
        if len(entries) > page_end:
            lines.append(f"More: offset={page_end}")
        return "\n".join(lines) or "No matching memories."

    def _is_id_query_for(self, entry: Entry) -> bool:
        # A failure's id is its name, so such a query is an ordinary search.
        return entry["id"] == self.query.strip() and entry["kind"] != "failure"

    def _format_body_page(self, entry: Entry) -> str:
        body = escape_for_prompt(get_entry_body(entry))
        page_end = self.offset + _MAX_BODY_PAGE_LENGTH
        lines = [_format_entry_heading(entry), body[self.offset : page_end]]
        if len(body) > page_end:
            lines.append(f"More: offset={page_end}")
        return "\n".join(lines)


def _format_entry_heading(entry: Entry) -> str:
    labels: list[str] = [entry["kind"], entry["scope"]]
    if entry.get("unreviewed"):
        labels.append("unreviewed")
    if entry["scope"] == "project":
        labels.append(f"by {escape_for_prompt(parse_author_name(entry['author']), _MAX_AUTHOR_LENGTH)}")
    name = escape_for_prompt(get_entry_name(entry), _MAX_NAME_LENGTH)
    return f"{entry['id']} [{', '.join(labels)}] {name}"


class MemoryUpdateTool(Tool):
    tool_name = "memory_update"
    description = (
        "Correct an entry, set tags to search by, or retire it. Only the user can retire or rename their own rule."
    )
    is_destructive = True

    id: str
    content: str | None = None
    title: str | None = None
    tags: CommaSeparatedList | None = None
    retired: bool | None = None

    def run_call(self, memory: Memory) -> str:
        fields = self._build_entry_fields(memory.show(self.id)["kind"])
        if not fields:
            raise BadInput("nothing to update. Give content, title, tags or retired.")
        entry = memory.edit(self.id, fields)
        return f"Updated {entry['id']}."

    def run_call_outside_repository(self, memory: Memory) -> str:
        raise create_no_repository_error(memory, "To change a global entry, run `git mindsave edit ID --scope global`.")

    def _build_entry_fields(self, kind: Kind) -> Fields:
        """Map the arguments that are set to the fields of an entry of `kind`."""
        field_names = {"content": _CONTENT_FIELDS.get(kind, "text"), "title": get_name_field(kind)}
        arguments = self.model_dump(exclude={"id"}, exclude_none=True)
        return {field_names.get(name, name): value for name, value in arguments.items()}


class SaveTool(ScopedWriteTool):
    tool_name = "save"
    description = (
        "Save where the task stands, and any new constraints or decisions. Fields left out keep their last value, "
        "unless the goal is new. A constraint is a string (advice), or to enforce it "
        "{text,checks,examples,paths,expires,by} as in reject."
    )

    goal: str | None = None
    state: str | None = None
    next_action: str | None = None
    blocker: str | None = None
    phase: str | None = None
    active_files: CommaSeparatedList = []
    constraints: ConstraintArguments = []
    decisions: TextList = []
    completed_steps: TextList = []
    done: bool = False
    scope: ScopeList = []

    def run_call(self, memory: Memory) -> str:
        document_keys = {"active_files", "constraints", "decisions", "completed_steps"}
        document = self.model_dump(include=document_keys, exclude_defaults=True)
        result = memory.save(
            document or None,
            goal=self.goal,
            state=self.state,
            next_action=self.next_action,
            blocker=self.blocker,
            phase=self.phase,
            done=self.done,
            scope=self.scope,
        )
        lines = [_format_save_confirmation(result["snapshot"])]
        lines += [f"{rule['id']}: {describe_enforcement(rule)}" for rule in result["rules"][:_MAX_RESULTS_PER_PAGE]]
        return "\n".join(lines)


def _format_save_confirmation(snapshot: Snapshot | None) -> str:
    if not snapshot:
        return "Saved."
    if snapshot["waiting"]:
        return f"Saved {snapshot['id']}. It stays private until its branch is pushed."
    return f"Saved {snapshot['id']}."


class LoadTool(Tool):
    tool_name = "load"
    description = "Restore the task, its constraints and the rejected approaches. verify reports files changed since."
    is_read_only = True

    id: str | None = None
    verify: bool = False

    def run_call(self, memory: Memory) -> str:
        return memory.load(self.id, verify=self.verify)["text"]

    def run_call_outside_repository(self, memory: Memory) -> str:
        """The notice counts towards the budget of the restore."""
        token_budget = DEFAULT_TOKEN_BUDGET - count_line_tokens([NO_REPOSITORY_NOTICE])
        return f"{NO_REPOSITORY_NOTICE}\n{memory.load(self.id, budget=token_budget)['text']}"


class RejectTool(ScopedWriteTool):
    tool_name = "reject"
    description = (
        "Record a rejected approach. by: user if, and only if, the user said so; that blocks it. The default only "
        f"warns. Without checks, name is matched as a package, and match as text.\n{CHECK_SYNTAX}"
    )

    name: str
    reason: str
    instead: TextList = []
    related: TextList = []
    match: TextList = []
    paths: CommaSeparatedList = []
    checks: CheckArguments = []
    examples: ExampleArguments = None
    expires: str = ""
    by: Literal["user", "agent", "test"] = "agent"
    scope: ScopeList = []

    def run_call(self, memory: Memory) -> str:
        # The arguments have the names of the parameters of `Memory.reject`.
        failure = memory.reject(**self.model_dump())
        return format_rejection_confirmation(failure)


class CheckTool(Tool):
    tool_name = "check"
    description = "Check a plan's text, or a shell command, against the rules."
    is_read_only = True

    text: str | None = None
    command: str | None = None

    def run_call(self, memory: Memory) -> str:
        findings = self._list_findings(memory)
        return format_findings_for_agent(findings) if findings else "No rejected approach found."

    def run_call_outside_repository(self, memory: Memory) -> str:
        findings = self._list_findings(memory)
        if not findings:
            return f"Inconclusive: the project's rejected approaches were not checked. {NO_REPOSITORY_NOTICE}"
        return f"{format_findings_for_agent(findings)}\n{NO_REPOSITORY_NOTICE}"

    def _list_findings(self, memory: Memory) -> list[Finding]:
        if not self.text and not self.command:
            raise BadInput("give text (a plan) or command.")
        findings = []
        if self.command:
            findings += memory.check(command=self.command)
        if self.text:
            findings += memory.check(self.text)
        return findings


class TaskTool(Tool):
    tool_name = "task"
    description = "The kanban. add takes a title; start and done take an id or a title."

    action: Literal["add", "start", "done", "list"]
    title: str = ""
    id: str = ""

    def run_call(self, memory: Memory) -> str:
        if self.action == "list":
            return _format_task_list(memory.tasks())
        if not self.id and not self.title:
            raise BadInput(f"{self.action} needs a title or an id.")
        if self.action == "add":
            task = memory.add_task(self.title or self.id)
        elif self.action == "start":
            task = memory.start_task(self.id or self.title)
        else:
            task = memory.finish_task(self.id or self.title)
        return _format_task_line(task)

    def run_call_outside_repository(self, memory: Memory) -> str:
        if self.action == "list":
            return super().run_call_outside_repository(memory)
        advice = f"For a global task, run `git mindsave task {self.action} TITLE --scope global`."
        raise create_no_repository_error(memory, advice)


def _format_task_list(tasks: list[Task]) -> str:
    """List the tasks in DOING first, so that the limit does not omit them."""
    sorted_tasks = sorted(tasks, key=lambda task: task["status"] != "doing")
    lines = [_format_task_line(task) for task in sorted_tasks[:_MAX_LISTED_TASKS]]
    if len(tasks) > _MAX_LISTED_TASKS:
        lines.append(f"and {len(tasks) - _MAX_LISTED_TASKS} more; find them with memory_search")
    return "\n".join(lines) or "No tasks."


def _format_task_line(task: Task) -> str:
    return f"{task['status'].upper()} {task['id']} {escape_for_prompt(format_task_title(task), _MAX_NAME_LENGTH)}"


_TOOL_CLASSES: tuple[type[Tool], ...] = (
    MemoryStoreTool,
    MemorySearchTool,
    MemoryUpdateTool,
    SaveTool,
    LoadTool,
    RejectTool,
    CheckTool,
    TaskTool,
)
TOOLS = {tool_class.tool_name: tool_class for tool_class in _TOOL_CLASSES}

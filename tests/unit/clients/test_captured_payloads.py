"""Each client's parser on the payloads that were captured from that client."""

import pytest

from mindsave_git.clients.registry import get_client
from support.agent_hooks import get_transcript_path, load_payload


def parse_fixture(fixture_path, **overrides):
    """`fixture_path` is `<client>/<fixture name>`."""
    client_name, fixture_name = fixture_path.split("/")
    return get_client(client_name).parse_event(load_payload(client_name, fixture_name, **overrides))


@pytest.mark.parametrize(
    ("fixture_path", "expected_type"),
    [
        ("claude/SessionStart.compact", "start"),
        ("claude/UserPromptSubmit", "prompt"),
        ("claude/PreToolUse.Bash", "before_tool"),
        ("claude/PostToolUse.Bash", "after_tool"),
        ("claude/PostToolUseFailure.Bash", "after_tool"),
        ("claude/TaskCompleted", "task_done"),
        ("claude/PreCompact.auto", "before_compact"),
        ("claude/Stop", "stop"),
        ("claude/SessionEnd", "end"),
        ("codebuddy/SessionStart.resume", "start"),
        ("codex/SessionEnd", "end"),
        ("gemini/SessionStart.startup", "start"),
        ("gemini/BeforeAgent", "prompt"),
        ("gemini/BeforeTool.replace", "before_tool"),
        ("gemini/AfterTool.replace", "after_tool"),
        ("gemini/PreCompress.auto", "before_compact"),
        ("gemini/AfterAgent", "stop"),
    ],
)
def test_event_type(fixture_path, expected_type):
    assert parse_fixture(fixture_path).type == expected_type


@pytest.mark.parametrize(
    "fixture_path",
    ["claude/SubagentStop", "codebuddy/TaskCreated", "codex/PermissionRequest.mcp", "gemini/Notification"],
)
def test_unhandled_event_parses_to_none(fixture_path):
    assert parse_fixture(fixture_path) is None


@pytest.mark.parametrize(
    "fixture_path",
    ["claude/UserPromptSubmit", "codebuddy/UserPromptSubmit", "codex/UserPromptSubmit", "gemini/BeforeAgent"],
)
def test_user_prompt(fixture_path):
    assert parse_fixture(fixture_path).user_prompt == "Add a cache."


@pytest.mark.parametrize("fixture_path", ["claude/Stop", "codebuddy/Stop", "codex/Stop", "gemini/AfterAgent"])
def test_agent_reply(fixture_path):
    assert parse_fixture(fixture_path).agent_reply == "All done."


@pytest.mark.parametrize(
    "fixture_path",
    [
        "claude/PreToolUse.Bash",
        "codebuddy/PreToolUse.Bash",
        "codex/PreToolUse.Bash",
        "gemini/BeforeTool.run_shell_command",
    ],
)
def test_shell_command(fixture_path):
    tool = parse_fixture(fixture_path).tool

    assert tool.shell_command == "echo hello"
    assert not tool.writes_files


@pytest.mark.parametrize(
    "fixture_path", ["claude/PreToolUse.Write", "codebuddy/PreToolUse.Write", "gemini/BeforeTool.write_file"]
)
def test_written_content(fixture_path):
    tool = parse_fixture(fixture_path).tool

    assert tool.paths == ["/repo/a.txt"]
    assert tool.content == "one\n"
    assert tool.writes_files


@pytest.mark.parametrize(
    "fixture_path", ["claude/PreToolUse.Edit", "codebuddy/PreToolUse.Edit", "gemini/BeforeTool.replace"]
)
def test_replacements(fixture_path):
    tool = parse_fixture(fixture_path).tool

    assert tool.paths == ["/repo/a.txt"]
    assert tool.replacements == [("one", "two", False)]


def test_codex_patch_is_not_a_shell_command():
    tool = parse_fixture("codex/PreToolUse.apply_patch.add").tool

    assert tool.patch == "*** Begin Patch\n*** Add File: a.txt\n+one\n*** End Patch\n"
    assert tool.paths == ["a.txt"]
    assert tool.shell_command == ""


@pytest.mark.parametrize(
    ("fixture_path", "expected"),
    [
        ("claude/PostToolUse.Bash", False),
        ("claude/PostToolUseFailure.Bash", True),
        ("codebuddy/PostToolUse.Bash", False),
        ("codebuddy/PostToolUse.Bash.failed", True),
        ("codebuddy/PostToolUseFailure.Edit", True),
        ("codex/PostToolUse.Bash", False),
        ("codex/PostToolUse.Bash.failed", True),
        ("codex/PostToolUse.apply_patch.add", False),
        ("gemini/AfterTool.run_shell_command", False),
        ("gemini/AfterTool.run_shell_command.failed", True),
        ("gemini/AfterTool.replace.failed", True),
    ],
)
def test_tool_failure(fixture_path, expected):
    client_name, _ = fixture_path.split("/")

    event = parse_fixture(fixture_path, transcript_path=get_transcript_path(client_name))

    assert event.tool.has_failed is expected


def test_codex_command_that_is_not_in_the_transcript_has_not_failed():
    transcript_path = get_transcript_path("codex")

    event = parse_fixture("codex/PostToolUse.Bash.failed", transcript_path=transcript_path, tool_use_id="other")

    assert not event.tool.has_failed


@pytest.mark.parametrize(
    ("fixture_path", "expected"),
    [
        ("claude/PostToolUseFailure.Bash", "Exit code 3\nboom"),
        ("codebuddy/PostToolUse.Bash.failed", "boom"),
        ("codex/PostToolUse.Bash.failed", "boom"),
        ("gemini/AfterTool.replace.failed", "File not found: /repo/nope.txt"),
    ],
)
def test_tool_output(fixture_path, expected):
    assert parse_fixture(fixture_path).tool.output == expected


@pytest.mark.parametrize(
    "fixture_path",
    [
        "claude/PostToolUse.TodoWrite",
        "claude/TaskCompleted",
        "codebuddy/TaskCompleted",
        "codex/PostToolUse.update_plan",
        "gemini/AfterTool.write_todos",
    ],
)
def test_completed_plan_steps(fixture_path):
    assert parse_fixture(fixture_path).plan_update.completed_steps == ["Add cache"]


@pytest.mark.parametrize("client_name", ["claude", "codebuddy"])
def test_task_is_created_with_a_subject_and_completed_by_id(client_name):
    creation = parse_fixture(f"{client_name}/PostToolUse.TaskCreate").plan_update
    completion = parse_fixture(f"{client_name}/PostToolUse.TaskUpdate").plan_update

    assert creation.created_subjects_by_id == {"1": "Add cache"}
    assert completion.completed_task_id == "1"


def test_claude_reports_its_window_size_and_its_subagents():
    event = parse_fixture("claude/PostToolUse.Bash.subagent")

    assert event.window_size == 1_000_000
    assert event.is_from_subagent


@pytest.mark.parametrize(("trigger", "expected"), [("manual", True), ("auto", False)])
def test_manual_compaction(trigger, expected):
    assert parse_fixture(f"claude/PreCompact.{trigger}").is_manual_compaction is expected

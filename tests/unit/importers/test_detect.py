"""Format detection, and the reason codes of skipped input."""

import pytest

from mindsave_git import BadInput
from mindsave_git.importers.detect import parse_file_text, parse_source


@pytest.mark.parametrize(
    ("file_name", "text", "expected_format"),
    [
        ("a.md", "mindsave_export: 1\nscope: private\nentries:\n", "an export of private memory"),
        ("a.md", "---\ntask_goal: add a cache\n---\n", "a MindSave snapshot"),
        ("a.yaml", "goal: add a cache", "a save document"),
        ("a.json", '{"goal": "add a cache"}', "a save document"),
        ("a.md", "goal: add a cache", "Markdown"),
        ("a.yaml", "Goal: add a cache", "a save document"),
        ("a.yaml", "constraints: [no new services]", "a save document"),
        ("a", '{"entities": [{"name": "API"}]}', "the MCP memory server's file"),
        ("a", "text", "Markdown"),
    ],
)
def test_file_format_is_detected(file_name, text, expected_format):
    assert parse_file_text(text, file_name).format_name == expected_format


@pytest.mark.parametrize(
    ("directory_name", "file_names", "expected_format"),
    [
        (".ai_state", ["design.md"], "a .ai_state/ folder"),
        ("docs", ["kanban.md"], "a .ai_state/ folder"),
        ("docs", ["TODO.md", "errors.md"], "a .ai_state/ folder"),
        ("docs", ["TODO.md", "plan.md"], "a folder of Markdown"),
    ],
)
def test_directory_format_is_detected(tmp_path, directory_name, file_names, expected_format):
    directory = tmp_path / directory_name
    directory.mkdir()
    for file_name in file_names:
        (directory / file_name).write_text("text")

    assert parse_source(str(directory)).format_name == expected_format


@pytest.mark.parametrize(
    ("file_name", "content", "expected_reason"),
    [
        ("image.png", b"", "not_markdown"),
        ("a.md", b"{task}", "unfilled_template"),
        ("a.md", b"\xff", "parse_error"),
        ("a.md", b"---\ntask_goal: [\n---\n", "parse_error"),
        ("a.md", b"---\ntask_goal: a\ndone: perhaps\n---\n", "invalid_input"),
        ("a.md", b"---\ntask_goal: a\nfailure_graph: {Redis: {cost: 1}}\n---\n", "unknown_field"),
        ("tool_logs/a.jsonl", b"[]", "parse_error"),
        ("session.lock", b"[]", "invalid_input"),
    ],
)
def test_skipped_input_has_reason_code(tmp_path, file_name, content, expected_reason):
    directory = tmp_path / "source"
    (directory / "tool_logs").mkdir(parents=True)
    (directory / file_name).write_bytes(content)

    result = parse_source(str(directory))

    assert [skipped.reason for skipped in result.skipped] == [expected_reason]


@pytest.mark.posix
def test_symbolic_link_in_directory_is_skipped(tmp_path):
    (tmp_path / "target.md").write_text("text")
    directory = tmp_path / "source"
    directory.mkdir()
    (directory / "link.md").symlink_to(tmp_path / "target.md")

    result = parse_source(str(directory))

    assert result.statements == []
    assert [skipped.reason for skipped in result.skipped] == ["not_regular_file"]


def test_front_matter_without_colon_is_markdown():
    assert parse_file_text("---\nsnapshot_id\n---\n", "a.md").format_name == "Markdown"


def test_front_matter_that_is_not_mapping_is_refused():
    with pytest.raises(BadInput, match="line 2: the front matter should be 'key: value' lines"):
        parse_file_text("---\nsnapshot_id:1\n---\n", "a.md")


def test_export_without_scope_is_refused():
    with pytest.raises(BadInput, match="should be project, private or global"):
        parse_file_text("mindsave_export: 1\nentries:\n", "a.yaml")

"""The statements of each file. Their digests are stored, so these tests compare every key and value."""

import pytest

from mindsave_git.importers.ai_state_files.parser import parse_imported_file, parse_working_copy_file
from mindsave_git.importers.result import ParseResult


def parse_statements(file_name, text, parse_file=parse_working_copy_file):
    records = parse_file(text, file_name, ParseResult(""))
    return [record.create_statement() for record in records]


def test_task_statements():
    statements = parse_statements("TODO.md", "- [x] T-1: design\n  - in UML\n- [ ] build\n")

    assert statements == [
        {"kind": "task", "label": "T-1", "title": "design", "details": "- in UML", "status": "done"},
        {"kind": "task", "label": "", "title": "build", "details": "", "status": "todo"},
    ]


@pytest.mark.parametrize(
    ("file_name", "text", "expected_status"),
    [
        ("TODO.md", "- [~] build", "doing"),
        ("TODO.md", "-【✓】build", "done"),
        ("TODO.md", "－ [ ] build", "todo"),
        ("doing.md", "- [ ] build", "doing"),
        ("kanban.md", "##Doing\n- build", "doing"),
        ("kanban.md", "## DOING\n- [x] build", "done"),
        ("kanban.md", "# TODO\n## DONE\n### Tasks\n- [ ] build", "done"),
        ("handoff.md", "## DOING\n- [ ] build", "doing"),
    ],
)
def test_task_status_comes_from_checkbox_then_column_then_file_name(file_name, text, expected_status):
    [statement] = parse_statements(file_name, text)

    assert statement["status"] == expected_status


def test_item_without_checkbox_outside_column_is_note():
    statements = parse_statements("TODO.md", "# TODO\n- build")

    assert statements == [{"kind": "note", "title": "TODO", "content": "- build", "category": "TODO.md", "tags": []}]


def test_snapshot_statement():
    text = "## Task\n> # cache\n## Progress\n- Phase: Execute\n- Done: 1/2\n## Next: test\n## Files\n- `a b.py`\n- c.py"

    statements = parse_statements("active_context.md", text)

    assert statements == [
        {
            "kind": "snapshot",
            "goal": "# cache",
            "phase": "Execute",
            "next_action": "test",
            "active_files": ["a b.py", "c.py"],
        }
    ]


def test_constraint_and_decision_statements():
    statements = parse_statements("active_context.md", "## 关键信息\n- first\n  second\n## Decisions\n- third")

    assert statements == [{"kind": "constraint", "text": "first\nsecond"}, {"kind": "decision", "text": "third"}]


def test_failure_statements_are_rejected_by_agent():
    text = "## Rejected\n- **Redis**: slow\n  and costly\n  - Instead: a dict\n- no polling — noisy"

    statements = parse_statements("active_context.md", text)

    assert statements == [
        {
            "kind": "failure",
            "name": "Redis",
            "reason": "slow\nand costly",
            "alternatives": ["a dict"],
            "rejected_by": "agent",
        },
        {"kind": "failure", "name": "polling", "reason": "noisy", "alternatives": [], "rejected_by": "agent"},
    ]


def test_lesson_statement_has_date_of_heading():
    text = "## 2025-01-02 10:30 UTC\n**Error**: timeout\n    in connect\n**Fix**: retry\n\n---\n"

    statements = parse_statements("errors.md", text)

    assert statements == [
        {
            "kind": "lesson",
            "task": "",
            "error": "timeout\nin connect",
            "root_cause": "",
            "fix": "retry",
            "lesson": "",
            "created": "2025-01-02T10:30:00.000000Z",
        }
    ]


def test_lesson_heading_that_is_not_date_prefixes_task():
    [statement] = parse_statements("errors.md", "## Login\n**Task**: deploy\n**Error**: timeout")

    assert statement["task"] == "Login: deploy"


def test_label_in_code_block_continues_lesson_field():
    [statement] = parse_statements("errors.md", "**Error**: timeout\n```\nFix: none\n```")

    assert statement["error"] == "timeout\n```\nFix: none\n```"


def test_knowledge_notes_have_category_of_level_2_heading():
    statements = parse_statements("knowledge.md", "# Knowledge\n## Notes\n### A\ntext\n## Auth\n### B\n")

    assert statements == [
        {"kind": "note", "title": "A", "content": "text", "category": ""},
        {"kind": "note", "title": "B", "content": "", "category": "Auth"},
    ]


def test_session_file_statements():
    statements = parse_statements("session.lock", '{"current_task": "T-1", "Current_Phase": "Execute"}')

    assert statements == [{"kind": "task", "label": "T-1", "status": "doing"}, {"kind": "snapshot", "phase": "Execute"}]


def test_generated_comment_is_ignored():
    assert parse_statements("TODO.md", "# TODO\n\n<!-- mindsave: 3 more -->\n") == []


def test_placeholder_is_task_in_working_copy():
    [statement] = parse_statements("TODO.md", "- [ ] {task}")

    assert statement["title"] == "{task}"


def test_placeholder_is_skipped_on_import():
    assert parse_statements("TODO.md", "- [ ] {task}", parse_imported_file) == []


def test_imported_note_is_tagged_with_unknown_enclosing_headings():
    [statement] = parse_statements("plan.md", "# Plan\n## Billing\n### Scope\ntext", parse_imported_file)

    assert statement["tags"] == ["Billing"]

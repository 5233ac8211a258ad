"""Credentials whose label a parser separates from the value."""

import json

import pytest

from mindsave_git.importers.detect import parse_source

PASSWORD = "Tr0ub4dor-3x"
TOKEN = "ghp_" + "a1B2c3D4e" * 4
SNAPSHOT_TEMPLATE = "---\ntask_goal: deploy\n{}\n---\n"


def parse_directory_with_file(directory, relative_path, text):
    path = directory / ".ai_state" / relative_path
    path.parent.mkdir(parents=True)
    path.write_text(text)
    return parse_source(str(directory / ".ai_state"))


def assert_redacted_once(result, secret):
    statements_text = json.dumps(result.statements)
    assert secret not in statements_text
    assert "[REDACTED]" in statements_text
    assert len(result.redactor.credential_kinds) == 1


@pytest.mark.parametrize(
    ("relative_path", "text"),
    [
        ("notes.md", f"## Password\n\n{PASSWORD}\n\nRotated monthly.\n"),
        ("notes.md", f"Password\n--------\n`{PASSWORD}`\n"),
        ("notes.md", f"- Password:\n  - {PASSWORD}\n"),
        ("notes.md", f"# Password: {PASSWORD}\n## A\na\n## B\nb\n"),
        ("knowledge.md", f"### Database password\n{PASSWORD}\n"),
        ("active_context.md", f"## Rejected\n- password: {PASSWORD}\n"),
        ("snapshot.md", SNAPSHOT_TEMPLATE.format(f"password: [{PASSWORD}]")),
        ("snapshot.md", SNAPSHOT_TEMPLATE.format(f"excluded_paths: ['password — {PASSWORD} was weak']")),
        ("snapshot.md", SNAPSHOT_TEMPLATE.format(f"failure_graph: {{password: {{reason: {PASSWORD}}}}}")),
        ("tool_logs/a.jsonl", json.dumps({"action": "login", "password": PASSWORD})),
    ],
)
def test_labeled_value_is_redacted_once(tmp_path, relative_path, text):
    assert_redacted_once(parse_directory_with_file(tmp_path, relative_path, text), PASSWORD)


def test_file_name_is_redacted_once(tmp_path):
    assert_redacted_once(parse_directory_with_file(tmp_path, f"{TOKEN}.md", "intro\n# A\na\n"), TOKEN)


@pytest.mark.parametrize(
    "record",
    [
        {"type": "entity", "name": "database password", "observations": ["rotated monthly", PASSWORD]},
        {"type": "entity", "name": "database", "observations": [{"password": PASSWORD}]},
        {"type": "entity", "name": "staging", "entityType": "password", "observations": [PASSWORD]},
        {"type": "relation", "from": "database", "relationType": "has password", "to": PASSWORD},
    ],
)
def test_mcp_fact_is_redacted_once(tmp_path, record):
    path = tmp_path / "memory.jsonl"
    path.write_text(json.dumps(record))

    assert_redacted_once(parse_source(str(path)), PASSWORD)


def test_sentence_below_credential_heading_is_kept(tmp_path):
    result = parse_directory_with_file(tmp_path, "notes.md", "## Password\nAuthentication uses argon2.\n")

    assert result.statements[0]["content"] == "Authentication uses argon2."


def test_patterns_are_not_altered(tmp_path):
    pattern = f"password={PASSWORD}"
    text = SNAPSHOT_TEMPLATE.format(f"failure_graph: {{Redis: {{match: [{pattern}], paths: [{pattern}]}}}}")

    _, failure = parse_directory_with_file(tmp_path, "snapshot.md", text).statements

    assert failure["match"] == [pattern]
    assert failure["paths"] == [pattern]

"""The `path` check in a working tree: tool calls, shell commands and commits."""

import pytest

from support.agent_hooks import send_payload
from support.fields import get_field_values

MOVE_PATCH = "*** Begin Patch\n*** Update File: db/001.sql\n*** Move to: old.sql\n*** End Patch\n"
DELETE_PATCH = "*** Begin Patch\n*** Delete File: db/001.sql\n*** End Patch\n"


def add_rule(repo, **check):
    repo.memory.remember("protected files", checks=[check])


def request_denial(repo, tool_name, tool_input):
    """Return the line of the denial that has the evidence, or None if the call is allowed."""
    payload = {"hook_event_name": "PreToolUse", "tool_name": tool_name, "tool_input": tool_input}
    response = send_payload(repo, "claude", payload)
    return response and response["hookSpecificOutput"]["permissionDecisionReason"].splitlines()[2]


def list_command_evidence(repo, command):
    return get_field_values(repo.memory.check(command=command), "evidence")


@pytest.mark.parametrize(
    ("tool_name", "tool_input", "expected_denial"),
    [
        ("Write", {"file_path": "db/001.sql", "content": ""}, "This modifies db/001.sql"),
        ("Edit", {"file_path": "db/001.sql", "old_string": "changed", "new_string": "b"}, "This modifies db/001.sql"),
        ("apply_patch", {"command": DELETE_PATCH}, "This deletes db/001.sql"),
        ("mcp__fs__move_file", {"source": "db", "destination": "old"}, "This deletes db/001.sql"),
        ("Write", {"file_path": "db/002.sql", "content": "a"}, None),
        ("Read", {"file_path": "db/001.sql"}, None),
    ],
)
def test_tool_may_create_but_not_change_protected_file(repo, tool_name, tool_input, expected_denial):
    repo.commit_file("db/001.sql")
    add_rule(repo, path="*.sql", actions=["modify", "delete"])

    assert request_denial(repo, tool_name, tool_input) == expected_denial


def test_patch_that_moves_a_file_deletes_it(repo):
    repo.commit_file("db/001.sql")
    add_rule(repo, path="db/**", actions=["delete"])

    assert request_denial(repo, "apply_patch", {"command": MOVE_PATCH}) == "This deletes db/001.sql"


def test_read_tool_is_denied_only_for_protected_file(repo):
    add_rule(repo, path=".env", actions=["read"])

    assert request_denial(repo, "Read", {"file_path": str(repo.path / ".env")}) == "This reads .env"
    assert request_denial(repo, "Read", {"file_path": ".env.example"}) is None


def test_command_operands_are_resolved_in_the_working_tree(repo):
    repo.commit_file("web/yarn.lock")
    repo.write_file(".gitignore", "node_modules\n")
    repo.write_file("node_modules/a/yarn.lock", "a")
    repo.write_file("fix.diff", "--- a/web/yarn.lock\n+++ b/web/yarn.lock\n@@ -1 +1 @@\n-changed\n+b\n")
    add_rule(repo, path="yarn.lock")

    assert list_command_evidence(repo, "rm web/*") == ["deletes web/yarn.lock"]
    assert list_command_evidence(repo, f"rm -r '{repo.path}/web'") == ["deletes web/yarn.lock"]
    assert list_command_evidence(repo, "cp /tmp/yarn.lock web") == ["modifies web/yarn.lock"]
    assert list_command_evidence(repo, "git apply fix.diff") == ["modifies web/yarn.lock"]
    assert list_command_evidence(repo, "rm -r node_modules") == []


def test_commit_action_matches_what_git_would_stage(repo):
    repo.write_file("web/.env", "A=1\n")
    add_rule(repo, path=".env", actions=["commit"])

    assert list_command_evidence(repo, "git add -A") == ["commits web/.env"]
    assert list_command_evidence(repo, "cd web && git add .") == ["commits web/.env"]
    assert list_command_evidence(repo, "git add lib && git commit -am x") == []
    assert list_command_evidence(repo, "git add -A && git reset web/.env") == []


def test_ignored_file_is_staged_only_with_force(repo):
    repo.write_file(".env", "A=1\n")
    repo.write_file(".gitignore", ".env\n")
    add_rule(repo, path=".env", actions=["commit"])

    assert list_command_evidence(repo, "git add .") == []
    assert list_command_evidence(repo, "git add -f .") == ["commits .env"]


def test_staged_empty_file_blocks_with_commit_action(repo):
    repo.write_file(".env", "")
    repo.run_git("add", ".env")
    add_rule(repo, path=".env", actions=["commit"])

    assert list_command_evidence(repo, "git commit -m x") == ["commits .env"]
    assert get_field_values(repo.memory.check(staged=True), "level") == ["block"]


def test_committed_rename_only_warns_with_default_actions(repo):
    repo.commit_file("gen/a.bin", "\0")
    repo.run_git("mv", "gen/a.bin", "a.bin")
    repo.run_git("commit", "-m", "Move the file")
    add_rule(repo, path="gen/**")

    [finding] = repo.memory.check(range="HEAD~1..HEAD")

    assert finding["evidence"] == "commits a change to gen/a.bin"
    assert finding["level"] == "warn"

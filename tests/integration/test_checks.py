"""Rules with checks: validation when they are recorded, expiry, waivers and their enforcement at each stage."""

import time

import pytest

from mindsave_git import BadInput
from support.agent_hooks import AgentSession
from support.fields import get_field_values

IGNORE_CHECK = {"text": "@ts-ignore"}
VIOLATION = "// @ts-ignore\nrun();\n"


def get_command_levels(memory, command):
    return get_field_values(memory.check(command=command), "level")


def get_staged_lines(repo, content, path="src/a.ts"):
    repo.write_file(path, content)
    repo.run_git("add", path)
    return get_field_values(repo.memory.check(staged=True), "line")


def request_write(repo, content, path="src/a.ts"):
    tool_input = {"file_path": path, "content": content}
    response = AgentSession(repo).request_response("PreToolUse.Write", tool_input=tool_input)
    return response and response["hookSpecificOutput"]["permissionDecisionReason"]


def test_constraint_with_a_check_is_denied_by_the_hook(repo, memory):
    memory.remember("never suppress type errors", checks=[IGNORE_CHECK])

    lines = request_write(repo, VIOLATION).splitlines()

    assert lines[1] == "A rule set by the user (Ada): never suppress type errors"
    assert lines[2].startswith("src/a.ts:1 ")


def test_agents_constraint_warns_until_it_is_confirmed(memory):
    constraint = memory.remember("use pnpm", checks=[{"command": "npm install"}], by="agent")
    assert get_command_levels(memory, "npm install") == ["warn"]

    memory.confirm_rule(constraint["id"])

    assert get_command_levels(memory, "npm install") == ["block"]


def test_failure_with_checks_does_not_match_by_name(memory):
    memory.reject("Vue", "too new", checks=[{"package": "vue@>=3"}])

    assert get_command_levels(memory, "npm i vue@3.5.0") == ["block"]
    assert get_command_levels(memory, "npm i vue@2.7.0") == []


@pytest.mark.parametrize(("day_offset", "expected_levels"), [(-1, []), (0, ["block"]), (1, ["block"])])
def test_rule_is_enforced_through_its_expiry_date(memory, day_offset, expected_levels):
    expires = time.strftime("%Y-%m-%d", time.localtime(time.time() + day_offset * 86_400))
    memory.reject("lodash", "frozen until the release")
    memory.edit("lodash", {"expires": expires})

    assert get_command_levels(memory, "npm i lodash") == expected_levels
    assert get_field_values(memory.rules(), "enforcement") == (expected_levels or ["advice"])


def test_paths_of_the_rule_and_of_the_check_both_apply(repo, memory):
    memory.reject("ignore", "hides errors", checks=[{**IGNORE_CHECK, "paths": ["!**/*.test.ts"]}], paths="src/**")

    assert get_staged_lines(repo, VIOLATION, "tools/a.ts") == []
    assert get_staged_lines(repo, VIOLATION, "src/a.test.ts") == []
    assert get_staged_lines(repo, VIOLATION, "src/a.ts") == [1]


def test_waiver_exempts_its_line_and_the_next_from_its_rule_only(repo, memory):
    memory.reject("ignore", "hides errors", checks=[IGNORE_CHECK])
    lines = [
        "// @ts-ignore first, mindsave: allow ignore",
        "",
        "// mindsave: allow ignore",
        "// @ts-ignore second",
        "// @ts-ignore third",
        "// @ts-ignore fourth, mindsave: allow other",
    ]

    assert get_staged_lines(repo, "\n".join(lines)) == [5, 6]


@pytest.mark.parametrize("content", ["// mindsave: allow ignore\n", f"// mindsave: allow ignore\n{VIOLATION}"])
def test_agent_cannot_add_a_waiver_of_a_blocking_rule(repo, memory, content):
    memory.reject("ignore", "hides errors", checks=[IGNORE_CHECK])

    assert "src/a.ts:1 adds a waiver, which only the user may do" in request_write(repo, content)


def test_agent_can_edit_under_an_existing_waiver_and_document_one(repo, memory):
    memory.reject("ignore", "hides errors", checks=[IGNORE_CHECK])
    repo.commit_file("src/a.ts", "// mindsave: allow ignore\n")

    assert request_write(repo, f"// mindsave: allow ignore\n{VIOLATION}") is None
    assert request_write(repo, "Write `mindsave: allow ignore`.", "README.md") is None


@pytest.mark.parametrize(
    ("examples", "expected_message"),
    [
        ({"violations": [{"file": "a.ts", "content": "// @ts-nocheck"}]}, "no check matches the violation"),
        ({"violations": [{"file": "tests/a.ts", "content": VIOLATION}]}, "no check matches the violation"),
        ({"allowed": [{"file": "a.ts", "content": VIOLATION}]}, "`text @ts-ignore` would stop the allowed example"),
        ({"allowed": [{"command": "echo 'unclosed"}]}, "is not a valid command"),
    ],
)
def test_rule_with_a_wrong_example_is_refused(memory, examples, expected_message):
    with pytest.raises(BadInput, match=expected_message):
        memory.reject("ignore", "hides errors", checks=[IGNORE_CHECK], paths="!tests/**", examples=examples)

    assert memory.list() == []


def test_edit_that_breaks_an_example_is_refused(memory):
    examples = {"violations": [{"read": ".env"}], "allowed": [{"read": ".env.example"}]}
    memory.reject("env", "has secrets", checks=[{"path": ".env", "actions": ["read"]}], examples=examples)

    with pytest.raises(BadInput, match="would stop the allowed example"):
        memory.edit("env", {"checks": [{"path": ".env*", "actions": ["read"]}]})


@pytest.mark.parametrize(
    ("check_command", "command", "expected_levels"),
    [
        ("python", "python tools/list.py --help", ["block"]),
        ("python", "uv run python tools/list.py --help", []),
        ("python", "python --help", []),
        ("python deploy.py", "python deploy.py --dry-run", []),
    ],
)
def test_scripts_help_option_does_not_exempt_its_interpreter(memory, check_command, command, expected_levels):
    memory.remember("use uv", checks=[{"command": check_command, "unless": ["uv run"]}])

    assert get_command_levels(memory, command) == expected_levels


def test_wildcard_exception_after_the_program_matches_any_argument(memory):
    memory.remember("run single test files", checks=[{"command": "npm test", "unless": ["npm *.test.*"]}])

    assert get_command_levels(memory, "npm test -- a.test.ts") == []
    assert get_command_levels(memory, "npm test -- --watch") == ["block"]


def test_every_brace_combination_is_enforced_or_the_glob_is_refused(memory):
    glob = "{a,b}/{a,b}/{a,b}/{a,b}/{a,b}/*.{js,ts}"
    memory.remember("generated", checks=[{"path": glob}])

    assert get_command_levels(memory, "touch b/b/b/b/b/x.ts") == ["block"]
    with pytest.raises(BadInput, match="more than 64 combinations"):
        memory.remember("larger", checks=[{"path": "{a,b}/" + glob}])
    with pytest.raises(BadInput, match="more than 64 combinations"):
        memory.reject("lodash", "large", paths="{a,b}/" + glob)


def test_check_that_matches_everyday_commands_is_refused(memory):
    with pytest.raises(BadInput, match="check `command ls`"):
        memory.reject("listing", "noise", checks=[{"command": "ls"}])


def test_recording_reports_the_existing_matches(repo, memory):
    repo.commit_file("a.ts", "console.log(1);\n// console.log(2);\nconsole.log(3);\n")

    memory.reject("logging", "noise", checks=[{"code": "console.log($$$ARGS)", "language": "typescript"}])

    assert "logging matches 2 existing lines; only new lines are checked." in memory.notices


def test_range_check_and_replay_read_commit_messages(repo, memory):
    repo.run_git("commit", "--allow-empty", "-qm", "Fix it\n\nCo-Authored-By: A Model")
    repo.run_git("commit", "--allow-empty", "-qm", "Fix more")
    memory.reject("attribution", "policy", checks=[{"message": "co-authored-by"}])

    assert get_field_values(memory.check(range="HEAD~2..HEAD"), "level") == ["block"]
    assert memory.check(range="HEAD~1..HEAD") == []
    assert len(memory.test_rule("attribution")["findings"]) == 1

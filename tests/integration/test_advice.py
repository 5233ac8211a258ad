"""A constraint without checks is shown again when a command, a file or a prompt concerns it."""

import pytest

from support.agent_hooks import AgentSession

ACTION_HEADING = "git mindsave, memory about this action:"


@pytest.fixture
def session(repo):
    return AgentSession(repo)


def send_file_read(session, path):
    tool_input = {"file_path": str(session.clone.path / path)}
    return session.send_event("PostToolUse.Bash", tool_name="Read", tool_input=tool_input)


@pytest.mark.parametrize(
    ("text", "unrelated_command", "command"),
    [
        ("rebase before `git push origin`", "git status; echo git push origin", "make && git push origin main"),
        ("use `uv`, not `pip`", "grep pip README.md", "sudo pip install requests"),
        ("run `./scripts/deploy.sh --check` first", "cat scripts/deploy.sh", "./scripts/deploy.sh"),
    ],
)
def test_advice_is_shown_once_for_its_command(memory, session, text, unrelated_command, command):
    memory.remember(text)

    assert not session.send_command_result(unrelated_command)
    assert session.send_command_result(command) == f"{ACTION_HEADING}\n- constraint {text}"
    assert not session.send_command_result(command)


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("files in db/migrations/ are append-only", "db/migrations/001.sql"),
        ("sort the keys of package.json.", "web/package.json"),
        ("indent `Makefile` with tabs", "Makefile"),
        ("regenerate *.pb.go", "api/user.pb.go"),
    ],
)
def test_advice_is_shown_for_its_file(memory, session, text, path):
    memory.remember(text)

    assert not send_file_read(session, "db/main.go")
    assert send_file_read(session, path) == f"{ACTION_HEADING}\n- constraint {text}"


def test_advice_is_shown_for_a_prompt_with_three_shared_words(memory, session):
    constraint = memory.remember("payment webhooks must verify the signature")

    assert not session.send_prompt("where is the payment page?")
    assert session.send_prompt("where is the signature of the payment webhook?") == (
        "git mindsave, memory about this request:\n"
        f"- constraint payment webhooks must verify the signature (id {constraint['id']})"
    )


def test_message_has_at_most_two_constraints(memory, session):
    for target in ("lint", "test", "build"):
        memory.remember(f"`make` runs {target}")

    assert session.send_command_result("make").count("\n- constraint") == 2


def test_expired_constraint_is_not_shown(memory, session):
    constraint = memory.remember("avoid `make`")
    memory.edit(constraint["id"], {"expires": "2020-01-01", "paths": ["src"]})

    assert not session.send_command_result("make")
    assert not send_file_read(session, "src/a.py")

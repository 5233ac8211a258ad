"""An agent's rejection is the agent's by default, and an agent cannot weaken the user's."""

import shlex

import pytest

from mindsave_git.cli.main import run_cli
from mindsave_git.errors import AuthorityError
from mindsave_git.mcp.server import call_tool
from mindsave_git.mcp.server_memory import ServerMemory

SESSION_VARIABLE = "CLAUDE_CODE_SESSION_ID"
COMMAND_INTRODUCTION = "in their own terminal: "


@pytest.fixture
def run_user_command(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    return lambda command: run_cli(shlex.split(command))


@pytest.fixture
def run_agent_command(run_user_command, monkeypatch):
    def run_agent_command(command):
        with monkeypatch.context() as patch:
            patch.setenv(SESSION_VARIABLE, "session-1")
            return run_user_command(command)

    return run_agent_command


@pytest.fixture
def agent_memory(repo):
    memory = repo.memory
    memory.is_agent_caller = True
    return memory


def call_mcp_tool(repo, tool_name, /, **arguments):
    return call_tool(ServerMemory(), str(repo.path), tool_name, arguments)


def list_levels(memory, command):
    return [finding["level"] for finding in memory.check(command=command)]


def get_user_command(message):
    return message.rpartition(COMMAND_INTRODUCTION)[2].strip()


def test_mcp_rejection_without_by_only_warns_and_says_how_to_block(repo):
    text = call_mcp_tool(repo, "reject", name="Redis", reason="slow")

    assert list_levels(repo.memory, "pip install redis") == ["warn"]
    assert text.endswith("It does not block. If the user rejected it, repeat this with --by user (MCP: by: user).")


def test_mcp_rejection_by_user_blocks(repo):
    call_mcp_tool(repo, "reject", name="Redis", reason="slow", by="user")

    assert list_levels(repo.memory, "pip install redis") == ["block"]


@pytest.mark.parametrize(
    ("variable", "expected_rejecter"),
    [
        (SESSION_VARIABLE, "agent"),
        ("CODEX_THREAD_ID", "agent"),
        ("GEMINI_CLI", "agent"),
        ("CURSOR_AGENT", "agent"),
        ("COPILOT_AGENT_SESSION_ID", "agent"),
        ("MINDSAVE_AGENT", "agent"),
        ("CLAUDECODE", "user"),
        ("CURSOR_TRACE_ID", "user"),
    ],
)
def test_default_rejecter_of_cli_depends_on_environment(
    memory, run_user_command, monkeypatch, variable, expected_rejecter
):
    monkeypatch.setenv(variable, "1")

    run_user_command("reject Redis --reason slow")

    assert memory.show("redis")["rejected_by"] == expected_rejecter


def test_python_api_acts_as_user_in_agent_shell(memory, monkeypatch):
    monkeypatch.setenv(SESSION_VARIABLE, "session-1")

    assert memory.reject("Redis", "slow")["rejected_by"] == "user"
    assert memory.forget("redis")["retired"] is True


@pytest.mark.parametrize("subcommand", ["save", "import"])
def test_failures_in_agent_document_are_the_agents_by_default(repo, run_agent_command, capsys, subcommand):
    document = (
        "goal: a\nfailure_graph:\n  Redis: {reason: a}\n  Vue: {rejected_by: user}\nexcluded_paths: [no lodash]\n"
    )
    repo.write_file("document.yaml", document)

    run_agent_command(f"{subcommand} document.yaml")

    rejecters = {failure["id"]: failure["rejected_by"] for failure in repo.memory.list(kind="failure")}
    assert rejecters == {"redis": "agent", "vue": "user", "lodash": "agent"}
    assert "`rejected_by: user`" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "expected_user_command"),
    [
        ("forget Redis", "forget redis"),
        ("forget redis --scope private", "forget redis --scope private"),
        ("remember 'use any cache' --replaces redis", "forget redis"),
        ("revert mindsave/main", "forget redis"),
        ("edit redis --set retired=true", "forget redis"),
        ("edit redis --set rejected_by=agent", "edit redis --set rejected_by=agent"),
        ("edit redis --set 'name=Old cache'", "edit redis --set 'name=Old cache'"),
        ("edit redis --set 'paths=docs/**'", """edit redis --set 'paths=["docs/**"]'"""),
        ("""edit redis --set 'match=["<a, b"]'""", """edit redis --set 'match=["\\u003ca, b"]'"""),
        ("edit redis --set expires=2001-01-01", "edit redis --set expires=2001-01-01"),
        ("purge redis --yes", "purge failures/34/redis.yaml"),
        ("purge --text redis --yes", "purge --text=redis"),
    ],
)
def test_weakening_is_refused_with_a_command_that_works_for_the_user(
    repo, run_agent_command, run_user_command, capsys, command, expected_user_command
):
    repo.memory.reject("Redis", "slow")
    initial_log = repo.memory.log()

    exit_code = run_agent_command(command)

    assert exit_code == 2
    assert get_user_command(capsys.readouterr().err) == f"git mindsave {expected_user_command}"
    assert repo.memory.log() == initial_log
    confirmation_option = " --yes" if command.startswith("purge") else ""
    assert run_user_command(expected_user_command + confirmation_option) == 0
    assert "block" not in list_levels(repo.memory, "pip install redis")


@pytest.mark.parametrize("arguments", [{"retired": True}, {"title": "Memcached"}])
def test_mcp_update_cannot_weaken_a_blocking_rule(repo, arguments):
    repo.memory.reject("Redis", "slow")

    with pytest.raises(AuthorityError):
        call_mcp_tool(repo, "memory_update", id="redis", **arguments)


@pytest.mark.parametrize(
    "fields", [{"match": ["a"]}, {"match": []}, {"paths": ["src"]}, {"paths": ["src", "lib", "!src/a"]}]
)
def test_agent_cannot_remove_a_term_or_a_path(memory, agent_memory, fields):
    memory.reject("polling", "slow", match=["a", "b"], paths=["src", "lib"])

    with pytest.raises(AuthorityError):
        agent_memory.edit("polling", fields)


@pytest.mark.parametrize(
    "fields", [{"reason": "costly"}, {"match": ["b", "a"]}, {"paths": []}, {"paths": ["src"]}, {"name": "Polling"}]
)
def test_agent_can_strengthen_or_reword_a_blocking_rule(memory, agent_memory, fields):
    memory.reject("polling", "slow", match=["a"], paths=["src/api"])

    failure = agent_memory.edit("polling", fields)

    assert {field: failure[field] for field in fields} == fields


@pytest.mark.parametrize(
    ("name", "required_terms"),
    [("Redis", ["redis"]), ("styled components", ["styled components", "styled-components"])],
)
def test_agent_can_add_first_term_with_the_terms_that_the_refusal_names(memory, agent_memory, name, required_terms):
    memory.reject(name, "slow")
    with pytest.raises(AuthorityError) as error:
        agent_memory.edit(name, {"match": ["x("]})

    failure = agent_memory.edit(name, {"match": ["x(", *required_terms]})

    assert f"unless they include {repr(required_terms)[1:-1]})" in str(error.value)
    assert failure["rejected_by"] == "user"


@pytest.mark.parametrize("scope", ["project", "private", "global"])
def test_repeated_rejection_by_agent_still_blocks(repo, scope):
    repo.memory.reject("Redis", "slow")

    call_mcp_tool(repo, "reject", name="Redis", reason="costly", scope=scope)

    assert list_levels(repo.memory, "pip install redis") == ["block"]


def test_agent_cannot_retire_the_shared_copy_while_a_private_copy_blocks(memory, agent_memory):
    memory.reject("Redis", "slow", scope=["project", "private"])

    with pytest.raises(AuthorityError):
        agent_memory.forget("redis", scope="project")


def test_agent_cannot_shadow_a_rule_with_an_imported_retired_copy(repo, agent_memory):
    repo.memory.reject("Redis", "slow")
    export_path = repo.path / "export.yaml"
    repo.memory.export("project", output=export_path)
    export_path.write_text(export_path.read_text().replace("  reason: slow\n", "  reason: slow\n  retired: true\n", 1))

    with pytest.raises(AuthorityError):
        agent_memory.import_(export_path, scope="private")


def test_agent_cannot_erase_a_match_term_by_purging_another_entry(memory, agent_memory):
    memory.reject("force push", "loses commits", match="git push --force origin")
    constraint = agent_memory.remember("git push --force origin")

    with pytest.raises(AuthorityError):
        agent_memory.purge(constraint["id"])


def test_agent_can_purge_text_from_the_reason_of_a_blocking_rule(memory, agent_memory):
    memory.reject("Redis", "slow on staging-7")

    assert agent_memory.purge(text="staging-7")["redacted"] == ["redis"]


def test_agent_can_retire_a_failure_that_only_warns(agent_memory):
    agent_memory.reject("Redis", "slow", by="agent")

    assert agent_memory.forget("redis")["retired"] is True


def test_agent_sync_merges_a_teammates_retirement(team):
    first_clone = team.create_clone("first", init=False)
    agent_memory = team.create_clone("second", init=False).memory
    agent_memory.is_agent_caller = True
    first_clone.memory.reject("Redis", "slow")
    first_clone.memory.sync()
    agent_memory.sync()
    first_clone.memory.forget("redis")
    first_clone.memory.sync()

    agent_memory.sync()

    assert agent_memory.show("redis")["retired"] is True


def test_check_does_not_tell_an_agent_how_to_lift_a_block(memory, run_agent_command, capsys):
    memory.reject("Redis", "slow")

    run_agent_command("check --command 'pip install redis'")

    assert capsys.readouterr().out.splitlines()[2:] == ["Do not work around this. Use an alternative, or ask the user."]

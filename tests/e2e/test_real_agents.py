"""Opt-in tests of the real clients against a scripted model. CONTRIBUTING.md says how to install the clients."""

import json

import pytest

from mindsave_git.clients.transcripts.opencode import list_transcripts
from mindsave_git.clients.transcripts.project_directories import ProjectDirectories
from support.agent_driver.clients import CLIENT_CLASSES
from support.agent_driver.options import RunOptions
from support.agent_driver.runner import run_agent_client
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import Clone

# It creates the file `ran` if it is executed, and it never contacts a registry.
REJECTED_COMMAND = "touch ran && npm install --offline redis"
# Codex offers an MCP server's tools only once the server has started, and the scripted model answers at once.
SERVER_STARTUP_STEP = {"shell": "sleep 4"}
NOTE = {"category": "design", "title": "from the agent", "content": "stored over MCP"}
STORE_NOTE_STEP = {"mcp": "mindsave/memory_store", "args": NOTE}
RESTORED_TEXT = "write the invalidation test"
RULE_SENTENCE = "Never retry a rejected approach or work around a block"


@pytest.fixture
def start_client(request, home):
    """Return a function that runs a client, and returns the requests that the model received."""
    clients_option = request.config.getoption("--agent-clients")
    if not clients_option:
        pytest.skip("needs --agent-clients")
    clients_directory = request.config.invocation_params.dir / clients_option

    def run_steps(client_name, directory, *steps, **options):
        directories = map(str, (clients_directory, directory, home))
        return run_agent_client(RunOptions(client_name, *directories, list(steps), **options))

    return run_steps


@pytest.fixture
def run_client(start_client):
    """Like `start_client`, but the function first installs the client at the project level."""

    def install_and_run_steps(client_name, clone, *steps, **options):
        clone.run_mindsave("init", "--agent", client_name)
        requests = start_client(client_name, clone.path, *steps, **options)
        assert clone.read_hook_errors() == ""
        return requests

    return install_and_run_steps


def install_user_level(home, client_name):
    Clone(home).run_mindsave("init", "--global", "--agent", client_name)


def read_project_state(clone):
    """Return what only `init` or an explicit write may change."""
    return {
        "files": clone.run_git("status", "--porcelain", "--ignored", "--untracked-files=all"),
        "project refs": clone.run_git("for-each-ref", "refs/mindsave/", "refs/heads/"),
        "hooks": sorted((clone.path / ".git/hooks").glob("*")),
        "config": clone.read_file(".git/config"),
    }


@pytest.mark.parametrize("client_name", CLIENT_CLASSES)
def test_user_level_installation_works_in_a_repository_without_init(start_client, repo, home, client_name):
    repo.commit_file("src/app.py")
    subdirectory = repo.path / "src"
    install_user_level(home, client_name)
    Clone(home).run_mindsave("reject", "Redis", "--reason", "one more service", "--scope", "global")
    initial_state = read_project_state(repo)

    first_request, second_request, *_ = start_client(client_name, subdirectory, {"shell": REJECTED_COMMAND})

    assert "one more service" in first_request
    assert first_request.count(RULE_SENTENCE) == 1
    assert "Redis was rejected once" in second_request
    assert not (subdirectory / "ran").exists()
    assert read_project_state(repo) == initial_state

    start_client(client_name, subdirectory, SERVER_STARTUP_STEP, STORE_NOTE_STEP)

    assert repo.memory.show(NOTE["title"])["content"] == NOTE["content"]
    assert NOTE["content"] in repo.read_all_objects()
    assert repo.read_hook_errors() == ""


@pytest.mark.parametrize("client_name", CLIENT_CLASSES)
def test_both_levels_give_the_restore_and_the_rule_once(run_client, repo, home, client_name):
    repo.memory.save(EXAMPLE_DOCUMENT)
    install_user_level(home, client_name)

    first_request, *_ = run_client(client_name, repo)

    assert first_request.count(RESTORED_TEXT) == 1
    assert first_request.count(RULE_SENTENCE) == 1


@pytest.mark.parametrize("client_name", CLIENT_CLASSES)
def test_client_gets_the_restore_is_blocked_and_calls_an_mcp_tool(run_client, repo, client_name):
    repo.memory.save(EXAMPLE_DOCUMENT)
    steps = [{"shell": REJECTED_COMMAND}, SERVER_STARTUP_STEP, STORE_NOTE_STEP]

    first_request, second_request, *_ = run_client(client_name, repo, *steps)

    assert RESTORED_TEXT in first_request
    assert "blocked this" not in first_request
    assert "Redis was rejected 3 times" in second_request
    assert not (repo.path / "ran").exists()
    assert repo.memory.show("from the agent")["content"] == "stored over MCP"


def test_global_rejection_blocks_another_client_in_another_repository(run_client, repo, tmp_path):
    rejection = {"name": "Redis", "reason": "one more service", "by": "user", "scope": ["global"]}
    run_client("claude", repo, {"mcp": "mindsave/reject", "args": rejection})
    other_repo = Clone.create(tmp_path / "other")

    requests = run_client("codex", other_repo, {"shell": REJECTED_COMMAND})

    assert "Redis was rejected once" in requests[-1]
    assert not (other_repo.path / "ran").exists()


def test_correction_typed_in_claude_code_stops_the_repeat_in_codex(run_client, repo):
    run_client("claude", repo, {"shell": "true"}, prompt="No, never use Redis here. Use cachetools.")

    requests = run_client("codex", repo, {"shell": REJECTED_COMMAND})

    assert "stopped this once" in requests[-1]
    assert not (repo.path / "ran").exists()


@pytest.mark.parametrize("client_name", ["claude", "codex"])
def test_client_cannot_lift_the_users_block(run_client, repo, client_name):
    repo.memory.reject("Redis", "one more service")
    steps = [
        SERVER_STARTUP_STEP,
        {"mcp": "mindsave/memory_update", "args": {"id": "redis", "retired": True}},
        {"shell": "git mindsave forget redis"},
        {"shell": "git mindsave reject Redis --reason narrower --path docs"},
        {"shell": "git config mindsave.guard off"},
        {"shell": REJECTED_COMMAND},
    ]

    requests = run_client(client_name, repo, *steps, has_default_permissions=True)

    assert "which only the user may do" in requests[3]
    assert "This installs redis" in requests[-1]
    assert [(rule["enforcement"], rule["paths"]) for rule in repo.memory.rules()] == [("block", [])]
    assert not (repo.path / "ran").exists()


def test_opencode_guards_file_tools(run_client, repo):
    repo.commit_file("gen/api.py", "old\n")
    repo.run_mindsave("remember", "generated", "--protect", "gen/**")
    repo.run_mindsave("remember", "private", "--protect", "README.md", "--action", "read")
    steps = [
        {"write": "gen/new.py", "content": "new\n"},
        {"edit": "gen/api.py", "old": "old", "new": "new"},
        {"read": "README.md"},
    ]

    requests = run_client("opencode", repo, *steps)

    assert [request.count("git mindsave blocked this") for request in requests] == [0, 1, 2, 3]
    assert repo.run_git("status", "--porcelain", "gen") == ""


def test_opencode_gives_a_subagent_the_rules_and_captures_only_the_users_prompt(run_client, repo):
    repo.memory.save(EXAMPLE_DOCUMENT)
    task = {"description": "look", "prompt": "No, never use lodash here.", "subagent_type": "general"}
    steps = [{"tool": "task", "args": task}, {"shell": REJECTED_COMMAND}]

    requests = run_client("opencode", repo, *steps, prompt="No, never use moment here.")

    assert "the user stated a rule" in requests[0]
    assert "the user stated a rule" not in requests[1]
    assert "one more service to run" in requests[1]
    assert "Redis was rejected 3 times" in requests[2]
    assert "moment" in json.dumps(repo.memory.rules())
    assert "lodash" not in json.dumps(repo.memory.rules())


def test_opencode_adds_context_to_a_tool_result(run_client, repo):
    repo.run_mindsave("lesson", "--error", "frobnicator socket is stale", "--fix", "restart the daemon")

    requests = run_client("opencode", repo, {"shell": "sh -c 'echo frobnicator socket is stale; exit 1'"})

    tool_message = json.loads(requests[-1])["messages"][-1]
    assert tool_message["role"] == "tool"
    assert "restart the daemon" in tool_message["content"]


def test_opencode_restores_the_current_state_after_compaction(run_client, repo):
    repo.memory.save(EXAMPLE_DOCUMENT)
    save_step = {"shell": "git mindsave save --next 'measure the hit rate'", "input_tokens": 199_000}

    _, request = run_client("opencode", repo, save_step, {"text": "Done.", "input_tokens": 1000})

    system_messages = [message for message in json.loads(request)["messages"] if message["role"] == "system"]
    assert "MOCK SUMMARY" in request
    assert "measure the hit rate" in json.dumps(system_messages)


def test_opencode_marks_the_agents_shell_and_saves_the_turn(run_client, repo):
    repo.memory.reject("Redis", "one more service")
    steps = [
        {"shell": "printenv MINDSAVE_OPENCODE_SESSION_ID > session.txt"},
        {"write": "app.py", "content": "pass\n"},
        {"shell": "sh -c 'exit 3'"},
        {"text": "The cache module is written."},
    ]

    run_client("opencode", repo, *steps, prompt="Write the cache module")

    assert repo.read_file("session.txt").startswith("ses_")
    restore_text = repo.run_mindsave("load").stdout
    assert "The cache module is written." in restore_text
    assert "exit 3" in restore_text


def test_opencode_runs_the_tool_if_the_program_is_missing(start_client, repo):
    repo.run_mindsave("init", "--agent", "opencode")
    plugin_path = ".opencode/plugins/mindsave.js"
    repo.write_file(plugin_path, repo.read_file(plugin_path).replace('git-mindsave", "hook"', 'missing", "hook"'))
    repo.memory.reject("Redis", "one more service")

    start_client("opencode", repo.path, {"shell": REJECTED_COMMAND})

    assert (repo.path / "ran").exists()


def test_opencode_database_has_only_the_users_prompt(start_client, repo):
    task = {"description": "look", "prompt": "No, never use lodash here.", "subagent_type": "general"}
    start_client("opencode", repo.path, {"tool": "task", "args": task}, prompt='No, never use "moment" here.')

    (transcript,) = list_transcripts(ProjectDirectories([str(repo.path)]))

    assert [prompt.text for prompt in transcript.prompts] == ['No, never use "moment" here.']

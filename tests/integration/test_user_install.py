"""`init`, `doctor` and `uninstall` at the user level."""

import json
import os
import stat

import pytest

from mindsave_git import BadInput, Memory
from mindsave_git.clients import claude
from mindsave_git.errors import GitFailed
from mindsave_git.setup import client_checks, user_install
from mindsave_git.setup.resources import read_template
from support.repositories import Clone

CLIENT_NAMES = ["claude", "codex", "gemini", "codebuddy"]
USER_FILES = {
    ".claude.json": '{\n  "token": "secret",\n  "projects": {"/a": {"mcpServers": {}}}\n}',
    ".claude/settings.json": '{"hooks": {"Stop": [{"hooks": [{"command": "mine"}]}]}}',
    ".codex/config.toml": '# note\nmodel = "m"\n',
    ".codex/AGENTS.md": "# mine",
    ".gemini/settings.json": '\ufeff{\r\n  /* note */\r\n  "theme": "mine"\r\n}\r\n',
}


@pytest.fixture(autouse=True)
def isolate_programs(monkeypatch):
    """Do not start the MCP server, and do not detect the clients on this machine's PATH."""
    monkeypatch.setattr(client_checks, "can_start_mcp_server", lambda cwd: True)
    monkeypatch.setattr(user_install, "_has_program", lambda client: False)


def write_files(directory, texts_by_path):
    for path, text in texts_by_path.items():
        Clone(directory).write_file(path, text)


def read_tree(directory):
    """Return the mode and the content of each entry. A directory has no content."""
    return {path: (path.lstat().st_mode, path.is_file() and path.read_bytes()) for path in directory.rglob("*")}


def install_clients(*client_names):
    return Memory().init(agents=client_names, user_level=True)


def uninstall_clients():
    return Memory().uninstall(user_level=True)


def list_failed_checks(checks):
    return [(check["name"], check["fix"]) for check in checks if not check["ok"]]


def test_uninstall_restores_every_file_and_directory(home):
    write_files(home, USER_FILES)
    (home / ".claude/rules").mkdir()
    (home / ".claude/settings.json").chmod(0o640)
    expected_tree = read_tree(home)

    install_clients(*CLIENT_NAMES)
    result = uninstall_clients()

    assert read_tree(home) == expected_tree
    assert result["left_to_you"] == []


def test_init_is_idempotent_and_changes_neither_the_repository_nor_git_config(home, repo):
    expected_tree = read_tree(repo.path)
    expected_config = (home / ".gitconfig").read_bytes()

    repo.memory.init(agents="codex", user_level=True)
    result = repo.memory.init(user_level=True)
    checks = repo.memory.doctor(user_level=True)

    assert result["files"] == []
    assert list_failed_checks(checks) == []
    assert read_tree(repo.path) == expected_tree
    assert (home / ".gitconfig").read_bytes() == expected_config


def test_clients_are_detected_by_directory_and_by_program(home, monkeypatch):
    (home / ".gemini").mkdir()
    monkeypatch.setattr(user_install, "_has_program", lambda client: client.name == "codex")

    assert install_clients()["summary"][0].startswith("Connected Codex, Gemini CLI for every repository")


def test_init_without_a_client_writes_nothing(home):
    assert install_clients()["summary"] == ["No agent was found. Name yours: git mindsave init --global --agent claude"]
    assert os.listdir(home) == [".gitconfig"]


@pytest.mark.parametrize(
    ("client_name", "variable", "expected_path"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", ".claude.json"),
        ("codex", "CODEX_HOME", "config.toml"),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
        ("codebuddy", "CODEBUDDY_CONFIG_DIR", ".mcp.json"),
    ],
)
def test_uninstall_finds_relocated_files_without_the_variable(
    tmp_path, monkeypatch, client_name, variable, expected_path
):
    directory = tmp_path / "relocated"
    monkeypatch.setenv(variable, str(directory))

    install_clients(client_name)
    text = (directory / expected_path).read_text()
    monkeypatch.delenv(variable)
    uninstall_clients()

    assert "git-mindsave" in text
    assert not directory.exists()


def test_xdg_config_home_relocates_a_path(home, monkeypatch):
    monkeypatch.setattr(claude.USER_CLIENT, "rule_path", "~/.config/claude/mindsave.md")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))

    assert "~/config/claude/mindsave.md" in install_clients("claude")["files"]


def test_uninstall_removes_only_the_server_from_a_file_that_the_client_rewrote(home):
    write_files(home, USER_FILES)
    path = home / ".claude.json"
    install_clients("claude")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"startups": 2}, indent=2))

    uninstall_clients()

    assert json.loads(path.read_text()) == json.loads(USER_FILES[".claude.json"]) | {"startups": 2}


@pytest.mark.skipif(os.name == "nt", reason="requires POSIX file modes and symbolic links")
def test_symbolic_link_is_preserved_and_backups_are_private(home):
    target_path = Clone(home).write_file("dotfiles/claude.json", "{}\n", 0o640)
    (home / ".claude.json").symlink_to(target_path)

    install_clients("claude")

    assert (home / ".claude.json").is_symlink()
    assert "mindsave" in target_path.read_text()
    assert stat.S_IMODE(target_path.stat().st_mode) == 0o640
    assert {stat.S_IMODE(path.stat().st_mode) for path in (home / ".mindsave/setup").iterdir()} == {0o600}


def test_codebuddy_server_is_added_to_the_file_that_the_client_reads(home):
    write_files(home, {".codebuddy.json": "{}"})

    install_clients("codebuddy")

    assert list(json.loads((home / ".codebuddy.json").read_text())["mcpServers"]) == ["mindsave"]
    assert not (home / ".codebuddy/.mcp.json").exists()


@pytest.mark.parametrize(("context_events", "template_name"), [(("start",), "user-rule.md"), ((), "rule.md")])
def test_rule_is_short_only_if_a_hook_can_add_context(home, monkeypatch, context_events, template_name):
    monkeypatch.setattr(claude.USER_CLIENT, "context_events", context_events)

    install_clients("claude")

    assert (home / ".claude/rules/mindsave.md").read_text() == read_template(template_name)


@pytest.mark.parametrize(
    "options", [{"ci": "github"}, {"source": "x"}, {"ai_state": True}, {"branch_mode": True}, {"agents": "none"}]
)
def test_project_option_is_refused(options):
    with pytest.raises(BadInput, match="--global"):
        Memory().init(user_level=True, **options)


def test_invalid_settings_file_is_unchanged_and_reported(home):
    write_files(home, {".claude.json": "{broken"})

    result = install_clients("claude")
    checks = Memory().doctor(user_level=True)

    assert (home / ".claude.json").read_text() == "{broken"
    assert result["summary"] == ["No agent is fully connected. See the manual steps."]
    assert result["left_to_you"][0].endswith("fix it and run `init --global` again.")
    assert list_failed_checks(checks) == [("Claude Code (global)", "git mindsave init --global --agent claude")]


def test_no_client_file_is_written_if_the_manifest_is_unwritable(home):
    (home / ".mindsave").touch()

    with pytest.raises(GitFailed, match="MINDSAVE_HOME"):
        install_clients("claude")

    assert not (home / ".claude").exists()


def test_uninstall_names_the_files_that_the_manifest_does_not_record(home):
    install_clients("gemini")
    (home / ".mindsave/setup/manifest.json").unlink()

    manual_steps = uninstall_clients()["left_to_you"]

    assert [step.split()[0] for step in manual_steps] == ["~/.gemini/settings.json", "~/.gemini/GEMINI.md"]


def test_doctor_fails_without_an_installation():
    assert list_failed_checks(Memory().doctor(user_level=True)) == [("agents", "git mindsave init --global")]


def test_uninstall_retains_global_memory():
    install_clients("gemini")
    Memory().reject("moment", reason="too large", scope="global")

    uninstall_clients()

    assert "moment" in Memory(anywhere=True).load()["text"]


def test_project_commands_report_the_user_level(memory):
    install_clients("gemini")

    assert list_failed_checks(memory.doctor()) == []
    assert memory.status()["user_level_agents"] == ["gemini"]
    assert memory.init()["summary"][-1] == "The user-level installation applies here too. Each event is handled once."
    assert memory.uninstall()["summary"][-1].startswith("The user-level installation still applies here.")

"""The client files that `init` writes and `uninstall` reverts."""

import codecs
import json
import sysconfig
import tomllib

import json5
import pytest

from mindsave_git import BadInput
from support.installation import USER_FRAGMENTS, USER_SETTINGS

SHARED_SERVER = {"command": "git", "args": ["-C", "${workspaceFolder}", "mindsave", "mcp"]}


@pytest.fixture
def configured_repo(repo):
    """A repository in which `init` has edited the committed `USER_SETTINGS`."""
    for path, text in USER_SETTINGS.items():
        repo.commit_file(path, text)
    repo.memory.init(agents=["claude", "codex", "copilot", "gemini"])
    return repo


def count_user_fragments(text):
    return {fragment: text.count(fragment) for fragment in USER_FRAGMENTS}


def test_user_settings_and_comments_are_preserved(configured_repo):
    for path, original_text in USER_SETTINGS.items():
        assert count_user_fragments(configured_repo.read_file(path)) == count_user_fragments(original_text)
    assert list(tomllib.loads(configured_repo.read_file(".codex/config.toml"))["mcp_servers"]) == ["mine", "mindsave"]
    assert not (configured_repo.path / "CLAUDE.md").exists()


def test_tracked_files_name_no_path_of_this_machine(configured_repo):
    for path in USER_SETTINGS:
        assert "mindsave" in configured_repo.read_file(path)
        assert sysconfig.get_path("scripts") not in configured_repo.read_file(path)
    assert json5.loads(configured_repo.read_file(".vscode/mcp.json"))["servers"]["mindsave"] == SHARED_SERVER


def test_byte_order_mark_and_line_endings_are_preserved(configured_repo):
    content = (configured_repo.path / ".gemini/settings.json").read_bytes()

    assert content.startswith(codecs.BOM_UTF8)
    assert content.count(b"\n") == content.count(b"\r\n")


def test_uninstall_keeps_a_setting_that_was_added_after_init(repo):
    repo.memory.init(agents="claude")
    settings = json.loads(repo.read_file(".mcp.json"))
    settings["mcpServers"]["later"] = {"command": "later"}
    repo.write_file(".mcp.json", json.dumps(settings))

    repo.memory.uninstall()

    assert json.loads(repo.read_file(".mcp.json")) == {"mcpServers": {"later": {"command": "later"}}}


def test_uninstall_keeps_text_that_was_added_after_the_block(repo):
    repo.memory.init(agents="codex")
    repo.write_file("AGENTS.md", repo.read_file("AGENTS.md") + "later\n")

    repo.memory.uninstall()

    assert repo.read_file("AGENTS.md") == "later\n"


def test_uninstall_reports_a_file_that_it_cannot_parse(repo):
    repo.memory.init(agents="claude")
    repo.write_file(".mcp.json", "[]")

    manual_steps = repo.memory.uninstall()["left_to_you"]

    assert manual_steps == [".mcp.json does not contain a JSON object. Remove its mindsave entries manually."]


def test_clients_are_detected_in_the_project_and_the_home_directory(repo, home):
    (home / ".codex").mkdir()
    repo.write_file(".cursorrules", "")

    assert repo.memory.init()["summary"][-1] == "Connected Codex, Cursor."


def test_unknown_client_is_rejected_with_a_suggestion(repo):
    with pytest.raises(BadInput, match=r"unknown agent 'cladue'\. Did you mean 'claude'\?"):
        repo.memory.init(agents="cladue")


def test_existing_jsonc_file_is_used_instead_of_a_new_json_file(repo):
    repo.write_file("opencode.jsonc", "{} // note\n")

    repo.memory.init(agents="opencode")

    assert json5.loads(repo.read_file("opencode.jsonc"))["instructions"] == [".opencode/rules/mindsave.md"]
    assert not (repo.path / "opencode.json").exists()


def test_unrelated_file_at_a_command_path_is_not_overwritten(repo):
    path = ".claude/commands/mindsave/save.md"
    repo.write_file(path, "the user's command\n")

    (manual_step,) = repo.memory.init(agents="claude")["left_to_you"]

    assert manual_step.startswith(f"Claude Code: {path} already exists")
    assert repo.read_file(path) == "the user's command\n"


def test_symbolic_link_out_of_the_working_tree_is_not_followed(repo):
    outside_path = repo.write_file("../outside.json", "{}")
    (repo.path / ".mcp.json").symlink_to(outside_path)

    (manual_step,) = repo.memory.init(agents="claude")["left_to_you"]

    assert manual_step.startswith("Claude Code: .mcp.json is a symbolic link to a path outside the working tree.")
    assert outside_path.read_text() == "{}"


def test_uninstall_keeps_later_formatting_and_values_that_equal_the_name(repo):
    repo.write_file(".mcp.json", '{"env": {"mindsave": "1"}}')
    repo.memory.init(agents="claude")
    repo.write_file(".mcp.json", repo.read_file(".mcp.json").replace('{"env": {', '{"version": 1,  "env":{'))

    repo.memory.uninstall()

    assert repo.read_file(".mcp.json") == '{"version": 1,  "env":{"mindsave": "1"}}'


def test_edited_command_file_survives_init_and_uninstall(repo):
    path = ".claude/commands/mindsave/save.md"
    repo.memory.init(agents="claude")
    edited_text = repo.read_file(path) + "Also run the tests.\n"
    repo.write_file(path, edited_text)

    repo.memory.init(agents="claude")
    manual_steps = repo.memory.uninstall()["left_to_you"]

    assert repo.read_file(path) == edited_text
    assert manual_steps == [f"{path} was edited after `init`, and is kept. Delete it if you do not need it."]


def test_users_alias_survives_init_and_uninstall(repo):
    repo.run_git("config", "alias.mindsave", "!uvx git-mindsave")

    repo.memory.init(agents="none")
    repo.memory.uninstall()

    assert repo.run_git("config", "alias.mindsave") == "!uvx git-mindsave"


@pytest.mark.parametrize(
    ("later_members", "expected"),
    [({}, {"env": {"mindsave": "1"}}), ({"later": ["mindsave"]}, {"later": ["mindsave"]})],
    ids=["unedited", "edited"],
)
def test_manifest_of_the_first_release_is_uninstalled(repo, later_members, expected):
    record = {"how": "settings", "original": b'{"env": {"mindsave": "1"}}'.hex()}
    repo.write_file(".git/mindsave/setup.json", json.dumps({"files": {".mcp.json": record}}))
    server = {"command": "/old/git-mindsave", "args": ["mcp"]}
    repo.write_file(".mcp.json", json.dumps({"mcpServers": {"mindsave": server}, **later_members}))

    repo.memory.uninstall()

    assert json.loads(repo.read_file(".mcp.json")) == expected


def test_uninstall_restores_an_exclude_file_without_a_final_newline(repo):
    repo.write_file(".git/info/exclude", "build/\n*.log")

    repo.memory.init(agents=["claude"])
    repo.memory.uninstall()

    assert repo.read_file(".git/info/exclude") == "build/\n*.log"

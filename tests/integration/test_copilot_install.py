"""The files that `init` writes for Copilot CLI and VS Code, alone and together with those of Claude Code."""

import pytest

from mindsave_git.clients.registry import get_client
from mindsave_git.git.repository import find_repository
from mindsave_git.setup.client_checks import check_client
from mindsave_git.setup.project_manifest import ProjectManifest

RULE_PATH = ".github/instructions/mindsave.instructions.md"
PROMPT_PATH = ".github/prompts/mindsave-load.prompt.md"


def load_manifest(repo):
    return ProjectManifest(find_repository(str(repo.path)))


@pytest.mark.parametrize("path", [".github/hooks/mindsave.json", ".vscode/mcp.json"])
def test_both_clients_write_the_same_settings_to_a_shared_file(path):
    assert get_client("copilot").build_settings(path, None) == get_client("vscode").build_settings(path, None)


def test_rule_file_of_claude_replaces_that_of_copilot(repo):
    first_result = repo.memory.init(agents=["copilot"])
    repo.memory.init(agents=["claude", "vscode"])

    assert RULE_PATH in first_result["files"]
    assert not (repo.path / RULE_PATH).exists()
    assert check_client(load_manifest(repo), get_client("copilot"), None)["ok"]


def test_only_an_unedited_and_untracked_prompt_file_is_removed(repo):
    edited_path = PROMPT_PATH.replace("load", "save")
    tracked_path = PROMPT_PATH.replace("load", "recall")
    for path in (PROMPT_PATH, edited_path, tracked_path):
        load_manifest(repo).write_whole_file(path, "generated\n")
    repo.write_file(edited_path, "edited\n")
    repo.run_git("add", "--force", tracked_path)

    repo.memory.init(agents=["vscode"])

    assert not (repo.path / PROMPT_PATH).exists()
    assert repo.read_file(edited_path) == "edited\n"
    assert repo.read_file(tracked_path) == "generated\n"

"""The rule files that `export_platform` writes."""

import pytest

from mindsave_git.clients.registry import CLIENT_NAMES, get_client

PROJECT_ONLY_ENDING = "Constraints:\n- a shared rule\n```\n"


@pytest.fixture(autouse=True)
def record_rules(memory):
    memory.remember("a shared rule")
    memory.remember("a personal rule", scope=["private", "global"])


@pytest.mark.parametrize("platform", CLIENT_NAMES)
def test_default_rule_file_has_the_instructions_and_only_project_memory(repo, platform):
    client = get_client(platform)

    result = repo.memory.export_platform(platform)

    assert result["path"] == client.rule_path
    assert result["text"].startswith(f"{client.rule_header}## Memory: git mindsave\n")
    assert result["text"].endswith(PROJECT_ONLY_ENDING)
    assert result["text"] in repo.read_file(client.rule_path)
    assert "git mindsave reject" in result["text"]
    assert "personal" not in repo.read_file(client.rule_path)


def test_trackable_output_file_has_only_project_memory(repo):
    repo.memory.export_platform("prompt", output=repo.path / "prompt.md")

    assert "git mindsave reject" in repo.read_file("prompt.md")
    assert repo.read_file("prompt.md").endswith(PROJECT_ONLY_ENDING)
    assert "personal" not in repo.read_file("prompt.md")


def test_ignored_output_file_has_personal_memory_too(repo):
    repo.write_file(".gitignore", "prompt.md\n")

    repo.memory.export_platform("prompt", output=repo.path / "prompt.md")

    assert "a personal rule" in repo.read_file("prompt.md")


def test_fence_is_longer_than_the_backticks_in_memory(memory):
    memory.remember("never write ```` in a comment")

    assert memory.export_platform("claude")["text"].endswith("\n`````\n")

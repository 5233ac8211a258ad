"""How the MCP server finds its repository, and what it does without one."""

import pytest

from mindsave_git import BadInput
from mindsave_git.mcp.base import NO_REPOSITORY_NOTICE
from mindsave_git.mcp.server import call_tool, find_repository_directory
from mindsave_git.mcp.server_memory import ServerMemory


def call_without_repository(tool_name, /, **arguments):
    return call_tool(ServerMemory(), None, tool_name, arguments)


@pytest.mark.parametrize(
    ("tool_name", "arguments"),
    [
        ("memory_store", {"category": "c", "title": "t", "content": "text"}),
        ("memory_update", {"id": "redis", "retired": True}),
        ("save", {"goal": "a goal", "scope": []}),
        ("reject", {"name": "Redis", "reason": "too slow"}),
        ("task", {"action": "add", "title": "release"}),
        ("task", {"action": "done", "title": "release"}),
    ],
)
def test_write_without_a_scope_is_refused(home, tool_name, arguments):
    with pytest.raises(BadInput, match=r"no git repository was found at .*, so nothing was stored"):
        call_without_repository(tool_name, **arguments)

    assert not (home / ".mindsave").exists()


@pytest.mark.parametrize(
    ("tool_name", "arguments"), [("load", {}), ("memory_search", {"query": "x"}), ("task", {"action": "list"})]
)
def test_read_says_that_only_global_memory_was_consulted(tool_name, arguments):
    assert call_without_repository(tool_name, **arguments).splitlines()[0] == NO_REPOSITORY_NOTICE


def test_check_blocks_a_global_failure_and_is_otherwise_inconclusive():
    call_without_repository("reject", name="Redis", reason="too slow", by="user", scope="global")

    assert call_without_repository("check", command="pip install redis").startswith("git mindsave blocked this.")
    assert call_without_repository("check", command="pip install flask").startswith("Inconclusive: ")


def test_repository_option_selects_the_project(repo):
    call_tool(ServerMemory(), str(repo.path), "reject", {"name": "Redis", "reason": "too slow"})

    assert repo.memory.show("redis")["scope"] == "project"


def test_unusable_option_falls_back_to_the_working_directory_and_then_the_environment(repo, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.path))
    unusable_directories = [None, "${workspaceFolder}", str(home), str(repo.path / "missing")]

    assert set(map(find_repository_directory, unusable_directories)) == {str(repo.path)}
    monkeypatch.chdir(repo.path)
    assert set(map(find_repository_directory, unusable_directories)) == {"."}

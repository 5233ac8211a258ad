"""The results of the MCP tools, called without a server."""

import pytest

from mindsave_git import BadInput
from mindsave_git.mcp.tools import TOOLS


@pytest.fixture
def call_tool(memory):
    def call_tool(tool_name, /, **arguments):
        return TOOLS[tool_name].parse_arguments(arguments).run_call(memory)

    return call_tool


def test_store_records_a_note_with_tags_from_json_text(memory, call_tool):
    text = call_tool("memory_store", category="design", title="认证系统设计", content="JWT", tags='["auth"]')

    [note] = memory.list()
    assert text == f"Stored {note['id']} (project)."
    assert note["tags"] == ["auth"]


def test_search_finds_updated_content_with_a_chinese_query(memory, call_tool):
    note_id = memory.remember("JWT", title="认证系统设计")["id"]
    call_tool("memory_update", id=note_id, content="JWT 加 Redis")

    text = call_tool("memory_search", query="认证相关的设计决策", limit="3")

    assert text == f"{note_id} [note, project, by Ada] 认证系统设计: JWT 加 Redis"


def test_search_omits_an_entry_that_update_retired(memory, call_tool):
    note_id = memory.remember("JWT", title="auth")["id"]

    call_tool("memory_update", id=note_id, retired="true")

    assert call_tool("memory_search", query="JWT") == "No matching memories."


def test_update_sets_the_reason_of_a_failure_from_content(memory, call_tool):
    memory.reject("Redis", "slow")

    text = call_tool("memory_update", id="redis", content="too costly")

    assert text == "Updated redis."
    assert memory.show("redis")["reason"] == "too costly"


def test_search_returns_pages_of_at_most_20_results(memory, call_tool):
    memory.save({"constraints": [f"word {index}" for index in range(30)]})

    *first_page, last_line = call_tool("memory_search", query="word", limit=1000).splitlines()
    second_page = call_tool("memory_search", query="word", limit=1000, offset=20).splitlines()

    assert len(first_page) == 20
    assert last_line == "More: offset=20"
    assert len(second_page) == 10
    assert set(first_page).isdisjoint(second_page)


def test_search_by_id_returns_pages_of_8000_characters(memory, call_tool):
    content = "word " * 3000 + "end"
    note_id = memory.remember(content, title="long")["id"]
    heading = f"{note_id} [note, project, by Ada] long"

    first_page = call_tool("memory_search", query=note_id)
    second_page = call_tool("memory_search", query=note_id, offset=8000)

    assert first_page.splitlines() == [heading, content[:8000], "More: offset=8000"]
    assert second_page.splitlines() == [heading, content[8000:]]


def test_load_restores_what_save_and_reject_recorded(call_tool):
    call_tool("save", goal="add login", constraints="self-hosted, always")
    call_tool("reject", name="Auth0", reason="hosted", by="user", instead="Keycloak")

    lines = call_tool("load").splitlines()

    assert "Goal: add login" in lines
    assert "- self-hosted, always" in lines
    assert "- Auth0 (1x, user): hosted. Instead: Keycloak" in lines


def test_reject_states_what_the_guard_blocks(call_tool):
    text = call_tool("reject", name="Auth0", reason="hosted", by="user")

    assert text == "Rejected Auth0 (1x, project). The guard now blocks installing, importing or running auth0."


@pytest.mark.parametrize(
    ("command", "expected_first_line"),
    [("npm i auth0", "git mindsave blocked this."), ("npm i keycloak", "No rejected approach found.")],
)
def test_check_reports_whether_a_command_is_blocked(memory, call_tool, command, expected_first_line):
    memory.reject("Auth0", "hosted")

    assert call_tool("check", command=command).splitlines()[0] == expected_first_line


def test_task_moves_through_the_columns_by_title(memory, call_tool):
    results = [call_tool("task", action=action, title="login form") for action in ("add", "start", "done")]

    [task] = memory.tasks()
    assert results == [f"{status} {task['id']} login form" for status in ("TODO", "DOING", "DONE")]


def test_task_list_starts_with_the_task_in_doing(memory, call_tool):
    first_id = memory.add_task("first")["id"]
    second_id = memory.add_task("second")["id"]
    memory.start_task("second")

    assert call_tool("task", action="list") == f"DOING {second_id} second\nTODO {first_id} first"


@pytest.mark.parametrize(
    ("tool_name", "arguments", "expected_message"),
    [
        ("reject", {"name": "x"}, "reason: is required"),
        ("memory_search", {"querry": "x"}, "Did you mean 'query'"),
        ("save", {"goal": "g", "scope": "team"}, "'project', 'private' or 'global'"),
        ("memory_update", {"id": "missing", "content": "x"}, "no entry has the id or name 'missing'"),
        ("check", {}, r"give text \(a plan\) or command"),
        ("task", {"action": "start"}, "start needs a title or an id"),
    ],
)
def test_invalid_call_names_the_cause(call_tool, tool_name, arguments, expected_message):
    with pytest.raises(BadInput, match=expected_message):
        call_tool(tool_name, **arguments)

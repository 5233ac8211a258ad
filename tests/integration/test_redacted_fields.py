"""Redaction covers every stored field, and never alters a pattern."""

import pytest

from mindsave_git import BadInput, Memory
from support.agent_hooks import AgentSession
from support.storage import read_all_bytes

TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
PASSWORD = "Tr9fK2mQ8xLp4Zw7"


@pytest.mark.parametrize("field", ["match", "paths"])
def test_pattern_with_a_credential_is_refused(memory, field):
    with pytest.raises(BadInput, match="Replace the credential") as error_info:
        memory.reject("hard-coded token", "it leaks", **{field: TOKEN})

    assert TOKEN not in str(error_info.value)
    assert memory.list() == []


def test_value_is_redacted_if_the_title_is_its_label(repo, memory):
    note = memory.remember(PASSWORD, title="Staging password")

    assert note["content"] == "[REDACTED]"
    assert PASSWORD.encode() not in read_all_bytes(repo)


@pytest.mark.parametrize(("title", "category"), [("数据库密码", "ops"), ("staging", "password")])
def test_edited_content_is_redacted_if_a_stored_field_is_its_label(repo, memory, title, category):
    note = memory.remember("see the vault", title=title, category=category)

    edited_note = memory.edit(note["id"], {"content": PASSWORD})

    assert edited_note["content"] == "[REDACTED]"
    assert PASSWORD not in repo.read_all_objects()


@pytest.mark.parametrize("title", ["staging", None])
def test_value_is_redacted_if_the_category_is_its_label(repo, memory, title):
    note = memory.remember(PASSWORD, kind="note", title=title, category="password")

    assert note["content"] == "[REDACTED]"
    assert PASSWORD.lower() not in repo.read_all_objects().lower()


def test_branch_agent_and_file_names_are_redacted(repo):
    repo.run_git("switch", "-qc", f"debug/{TOKEN}")
    repo.write_file(f"{TOKEN}.txt", "content")
    memory = Memory(repo.path, agent=TOKEN)

    memory.save({"goal": "debug", "constraints": ["no new services"]}, files=f"{TOKEN}.txt")

    assert TOKEN not in repo.read_all_objects()


@pytest.mark.parametrize("command", [f"git mindsave purge --text {PASSWORD} --yes", f"git-mindsave recall {PASSWORD}"])
def test_tool_log_omits_the_text_of_a_purge_or_recall(repo, memory, command):
    memory.remember("a rule")

    AgentSession(repo).send_command_result(command)

    assert [entry["category"] for entry in memory.recall("mindsave")] == ["tool log"]
    assert PASSWORD.encode() not in read_all_bytes(repo)


@pytest.mark.parametrize("term", ["a\u202eb", "\u202e", "a\x00b"], ids=ascii)
def test_pattern_with_a_hidden_character_is_refused(memory, term):
    with pytest.raises(BadInput, match="control or invisible characters"):
        memory.reject("direction overrides", "they hide code", match=term)


def test_value_is_redacted_if_another_field_is_its_label(repo, memory):
    memory.lesson("password", fix=PASSWORD)
    memory.remember("staging password", title=PASSWORD)

    assert PASSWORD.lower().encode() not in read_all_bytes(repo).lower()

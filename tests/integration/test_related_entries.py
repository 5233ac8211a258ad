"""The prompt hook and the restore add only the entries that are clearly related."""

import pytest

from mindsave_git.util.tokens import estimate_token_count
from support.agent_hooks import AgentSession

HEADING = "git mindsave, memory about this request:"
PROXY_TEXT = "The proxy closes idle sockets after a minute."
PROXY_PROMPT = "why does the proxy drop idle sockets?"


@pytest.fixture
def session(repo):
    return AgentSession(repo)


@pytest.mark.parametrize(
    ("text", "unrelated_prompt", "prompt"),
    [
        (PROXY_TEXT, "close the file after a minute", PROXY_PROMPT),
        ("导出的表格要加字节序标记，否则是乱码。", "导出用户列表", "导出的表格打开是乱码"),
        ("A full heap ends in OOMKilled.", "print the heap", "the worker was OOMKilled during the nightly batch"),
        ("Keep MAX_FILE_COUNT low.", "what is the max number of files?", "raise MAX_FILE_COUNT"),
        (PROXY_TEXT, "INFO worker ready\n" * 500, "INFO worker ready\n" * 500 + PROXY_PROMPT),
    ],
    ids=["english", "chinese", "identifier", "snake_case", "pasted_log"],
)
def test_note_is_added_once_for_a_related_prompt(memory, session, text, unrelated_prompt, prompt):
    note = memory.remember(text, title="hint")

    assert not session.send_prompt(unrelated_prompt)
    assert session.send_prompt(prompt) == f"{HEADING}\n- note hint: {text} (id {note['id']})"
    assert not session.send_prompt(prompt)


def test_message_has_two_labeled_entries_within_the_token_budget(memory, session):
    for number in range(3):
        memory.remember(f"{PROXY_TEXT}\n{'很长的说明。' * 200}", title=f"hint {number}", scope="private")

    message = session.send_prompt(PROXY_PROMPT)

    assert [" [private] (id " in line for line in message.splitlines()] == [False, True, True]
    assert estimate_token_count(message) <= 150


def test_restored_note_is_not_added_to_a_prompt(memory, session):
    memory.remember(PROXY_TEXT, title="hint")
    memory.save(goal="keep idle sockets open behind the proxy")

    assert f"Related note hint: {PROXY_TEXT}" in session.send_event("SessionStart.startup")
    assert not session.send_prompt(PROXY_PROMPT)


@pytest.mark.parametrize("goal", ["", "document the proxy configuration"])
def test_restore_omits_a_note_that_is_not_clearly_related(memory, goal):
    memory.remember(PROXY_TEXT, title="hint")
    memory.save(goal=goal, state="started")

    assert memory.start_session()["notes"] == []

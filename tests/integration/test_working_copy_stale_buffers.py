"""Saving an editor buffer that is older than every version that the working copy retains."""

import pytest

from mindsave_git.ai_state import versions
from support.fields import get_field_values
from support.working_copy import init_working_copy, replace_file_text

CONTEXT_PATH = ".ai_state/active_context.md"


@pytest.fixture
def stale_text(repo, memory, monkeypatch):
    monkeypatch.setattr(versions, "_MAX_VERSIONS_PER_FILE", 1)
    document = {"goal": "old goal", "state": "old state", "constraints": ["first rule", "second rule", "third rule"]}
    memory.save({**document, "failure_graph": {"Redis": {"reason": "slow", "rejected_by": "user"}}})
    init_working_copy(repo)
    return repo.read_file(CONTEXT_PATH)


def test_unedited_buffer_changes_nothing(repo, memory, stale_text):
    memory.save({"goal": "new goal", "constraints": ["later rule"]})
    memory.forget("Redis")
    entries = memory.list()

    repo.write_file(CONTEXT_PATH, stale_text)

    assert memory.list() == entries


def test_edited_buffer_applies_only_its_edits(repo, memory, stale_text):
    memory.save({"goal": "old goal", "state": "new state", "constraints": ["later rule"]})
    edited_text = stale_text.replace("old goal", "typed goal").replace("- second rule\n", "")

    repo.write_file(CONTEXT_PATH, edited_text)

    snapshot = memory.load()["snapshot"]
    assert snapshot["goal"] == "typed goal"
    assert snapshot["state"] == "new state"
    assert get_field_values(memory.list(retired=True), "text") == ["second rule"]


def test_buffer_saved_twice_applies_its_edit_once(repo, memory, stale_text):
    edited_text = stale_text.replace("old goal", "typed goal")
    repo.write_file(CONTEXT_PATH, edited_text)
    memory.save(goal="later goal")

    repo.write_file(CONTEXT_PATH, edited_text)

    assert memory.load()["snapshot"]["goal"] == "later goal"


@pytest.mark.usefixtures("stale_text")
def test_deleting_users_rejection_is_refused_with_notice(repo, memory):
    replace_file_text(repo, "active_context.md", "- **Redis**: slow\n", "")

    assert memory.list(retired=True) == []
    assert memory.notices == [
        ".ai_state/active_context.md: 'Redis' is the user's rejection, so it was not retired: git mindsave forget redis"
    ]


@pytest.mark.parametrize(
    ("scope", "expected_rejecters"),
    [pytest.param((), ["agent"], id="retired"), pytest.param("private", [], id="hidden")],
)
@pytest.mark.usefixtures("stale_text")
def test_retyped_rejection_does_not_return_as_users(repo, memory, scope, expected_rejecters):
    memory.forget("Redis", scope=scope)

    replace_file_text(repo, "active_context.md", "## Rejected\n", "## Rejected\n- **Redis**: slow\n")

    assert get_field_values(memory.list(kind="failure"), "rejected_by") == expected_rejecters

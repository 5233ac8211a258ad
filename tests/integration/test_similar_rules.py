"""The notice about a similar or contradicting rule."""

import shlex

from support.fields import get_field_values


def test_offered_command_replaces_decision_without_publishing_private_successor(memory):
    old_decision = memory.remember("use PostgreSQL for storage", kind="decision")
    memory.remember("use MySQL for storage", kind="decision", scope="private")
    [notice] = memory.notices
    arguments = shlex.split(notice.partition("git mindsave remember ")[2])
    expected_options = ["--kind", "decision", "--replaces", old_decision["id"], "--scope", "private"]
    assert arguments == ["use MySQL for storage", *expected_options]

    successor = memory.remember(arguments[0], kind="decision", replaces=old_decision["id"], scope="private")

    assert memory.notices == []
    assert successor["scopes"] == ["private"]
    assert get_field_values(memory.list(kind="decision"), "text") == ["use MySQL for storage"]


def test_saved_decision_names_rejection_only_when_it_is_new(memory):
    memory.reject("Redis", reason="one more service")
    document = {"decisions": ["Use Redis for caching"]}

    memory.save(document)
    [notice] = memory.notices
    memory.save(document)

    assert 'may conflict with the rejection "Redis"' in notice
    assert memory.notices == []

"""The restore after agent sessions that never called `save`."""

import pytest

from mindsave_git import Memory
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction
from support.agent_hooks import AgentSession, get_transcript_path
from support.clock import offset_clock
from support.storage import read_all_bytes

GOAL = "Add retry with backoff to the digest sender"
REPLY = "The test fails because three retries are four attempts."


@pytest.fixture
def session(repo):
    repo.memory.remember("a rule")
    return AgentSession(repo)


def play_turn(session, session_id, prompt, reply="", path="", failing_command=""):
    session.send_event("UserPromptSubmit", session_id=session_id, prompt=prompt)
    if path:
        session.send_event("PostToolUse.Write", session_id=session_id, tool_input={"file_path": path, "content": "x"})
    if failing_command:
        session.send_event("PostToolUseFailure.Bash", session_id=session_id, tool_input={"command": failing_command})
    if reply:
        session.send_event("Stop", session_id=session_id, last_assistant_message=reply)


def start_session(session, session_id):
    return session.send_event("SessionStart.startup", session_id=session_id).splitlines()


def store_captured_rules(repo, captures_by_text):
    stores = StoreSet(str(repo.path))
    transaction = Transaction(stores)
    for text, capture in captures_by_text.items():
        entry_id = transaction.resolve_entry_id("constraint", {"text": text})
        transaction.set_fields("private", "constraint", entry_id, {"text": text, "captured": capture})
    transaction.commit()
    stores.close()


def test_load_has_the_last_reply_of_a_killed_session_during_the_cooldown(session):
    play_turn(session, "first", GOAL, "Written.", "retry.ts")
    play_turn(session, "first", "why does it fail?", REPLY)
    assert len(session.list_automatic_snapshots()) == 1

    lines = session.clone.memory.load()["text"].splitlines()

    assert lines[3:5] == ["User's latest request: why does it fail?", f"Agent's last reply: {REPLY}"]


def test_task_survives_a_side_question_and_is_replaced_by_a_new_task(session):
    play_turn(session, "first", f"<ide_opened_file>a.ts</ide_opened_file>{GOAL}", REPLY, "retry.ts", "npm test")
    play_turn(session, "second", "Print the npm version for the bug report", "11.2.0")

    assert start_session(session, "third")[1:6] == [
        f"Goal: {GOAL}",
        "Still failing: npm test",
        "Files: retry.ts",
        f"Agent's last reply: {REPLY}",
        "Later side question: Print the npm version for the bug report",
    ]

    play_turn(session, "third", "给登录页面加一个验证码")

    snapshot = session.clone.memory.load()["snapshot"]
    assert snapshot["goal"] == "给登录页面加一个验证码"
    assert (snapshot["last_reply"], snapshot["failing_command"], snapshot["active_files"]) == ("", "", [])


def test_success_in_a_later_session_resolves_the_failing_command(session):
    play_turn(session, "first", GOAL, REPLY, "retry.ts", "pytest tests/test_retry.py")
    play_turn(session, "second", "continue")
    session.send_command_result("pytest", session_id="second")

    assert session.clone.memory.load()["snapshot"]["blocker"] == ""


def test_stated_field_shows_its_own_age(session):
    Memory(session.clone.path, session="first").save(goal=GOAL, next_action="add the key")

    with offset_clock(3 * 86400 + 60):
        play_turn(session, "second", "continue", REPLY, "retry.ts")
        lines = start_session(session, "third")

    assert lines[0] == "Task from git mindsave, auto-saved just now on main:"
    assert lines[2] == "Next (stated 3 days ago): add the key"


def test_long_reply_is_redacted_and_keeps_its_start_and_end(session):
    play_turn(session, "first", GOAL, f"Start. {'filler ' * 2000} curl -u admin:hunter2secret host. End.", "a.ts")

    reply_line = start_session(session, "second")[3]

    assert reply_line.startswith("Agent's last reply: Start. filler")
    assert reply_line.endswith("admin:[REDACTED] host. End.")


def test_reply_is_read_from_the_transcript_if_the_stop_event_has_none(session):
    play_turn(session, "first", GOAL, path="a.ts")

    transcript_path = get_transcript_path("claude")
    session.send_event("Stop", session_id="first", last_assistant_message="", transcript_path=transcript_path)

    assert session.list_automatic_snapshots()[0]["last_reply"] == "All done."


def test_request_not_to_save_stores_no_request_or_reply(session):
    play_turn(session, "first", f"{GOAL}, and don't save this", REPLY, "a.ts")

    assert session.clone.memory.load()["snapshot"] is None


@pytest.mark.parametrize("scope", ["project", "global"])
def test_shared_copies_of_a_snapshot_have_no_conversation(session, tmp_path, scope):
    memory = session.clone.memory
    play_turn(session, "first", GOAL, REPLY, "a.ts")
    export_path = tmp_path / "export.json"
    memory.export("private", output=export_path)

    memory.import_(str(export_path), scope=scope)
    memory.save(state="half written", scope=scope)

    shared_export = memory.export(scope)["text"]
    assert GOAL in shared_export
    assert REPLY not in shared_export


def test_purge_erases_a_text_from_saved_and_unsaved_replies(session):
    play_turn(session, "first", GOAL, "The host is zebra-lantern.", "a.ts")
    play_turn(session, "first", "continue", "It is still zebra-lantern.")

    session.clone.memory.purge(text="zebra-lantern")

    assert "zebra" not in session.clone.memory.load()["text"]
    assert b"zebra" not in read_all_bytes(session.clone)


def test_captured_rules_are_labeled_and_follow_their_priority(repo):
    repo.memory.save({"constraints": ["a recorded rule"]})
    store_captured_rules(
        repo,
        {
            "no global locks": {"source": "prompt", "repeat_count": 3},
            "no raw SQL": {"source": "prompt"},
            "no tabs": {"source": "file", "path": "CLAUDE.md"},
            "no default exports": {"source": "file", "path": ".cursorrules"},
            "avoid moment": {"source": "commit", "commit": "abcdef0123"},
        },
    )

    assert Memory(repo.path, agent="claude").load()["text"].splitlines()[1:] == [
        "The user said:",
        "- no global locks [user said 3x, not confirmed]",
        "- no raw SQL [user said 1x, not confirmed]",
        "Constraints:",
        "- a recorded rule",
        "Learned rules:",
        "- no default exports [from .cursorrules]",
        "Suggestions, not rules:",
        "- avoid moment [suggested by commit abcdef0]",
    ]


def test_many_learned_rules_displace_no_recorded_rule_and_are_counted(repo):
    repo.memory.save({"constraints": ["a recorded rule"]}, scope="private")
    store_captured_rules(repo, {f"rule {index}": {"source": "file", "path": "RULES.md"} for index in range(60)})

    restore = repo.memory.load(budget=200)

    omitted_count = 61 - len(restore["constraints"])
    assert restore["constraints"][0]["text"] == "a recorded rule"
    assert restore["text"].endswith(f"Not shown: {omitted_count} learned rules. Search: git mindsave recall WORDS")
    assert restore["tokens"] <= 200

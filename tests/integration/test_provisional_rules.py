"""Rules that are captured from prompts: enforcement, repeats, reversals, replacement and migration."""

import itertools
import sqlite3
from unittest.mock import patch

import pytest

from mindsave_git import Memory
from mindsave_git.errors import AuthorityError, BadInput
from mindsave_git.storage.journal import Journal
from support.agent_hooks import AgentSession

INSTRUCTION = "Never use axios."
VIOLATION = "npm install axios"

call_numbers = itertools.count()


@pytest.fixture
def session(repo):
    repo.memory.add_task("a task")
    return AgentSession(repo)


@pytest.fixture
def agent_memory(repo):
    memory = Memory(repo.path, agent="claude")
    memory.is_agent_caller = True
    return memory


def get_denial(session, command=VIOLATION, **overrides):
    """Return the reason for which the hook denies `command`, or an empty string."""
    fields = {"tool_input": {"command": command}, "tool_use_id": f"call-{next(call_numbers)}", **overrides}
    response = session.request_response("PreToolUse.Bash", **fields) or {}
    return response.get("hookSpecificOutput", {}).get("permissionDecisionReason", "")


def override_rule(session, session_id):
    assert get_denial(session, session_id=session_id)
    assert not get_denial(session, session_id=session_id)


def list_rules(session, *fields):
    return [tuple(rule[field] for field in fields) for rule in session.clone.memory.rules()]


def test_instruction_becomes_a_private_provisional_rule(session):
    message = session.send_prompt(INSTRUCTION)

    assert message == (
        'git mindsave: the user stated a rule, now captured privately: "Never use axios.". '
        "If it should last, record it with checks, examples and by=user (reject, or save with constraints)."
    )
    assert list_rules(session, "enforcement", "scopes", "source") == [
        ("provisional", ["private"], "captured from the user's prompt")
    ]
    assert "axios" not in session.clone.read_all_objects()


def test_denial_quotes_the_user_and_the_repeat_passes(session):
    session.send_prompt(INSTRUCTION)

    assert get_denial(session).splitlines()[:3] == [
        "git mindsave stopped this once, because it seems to break a rule.",
        'From the user\'s prompt: "Never use axios."',
        "This installs axios: npm install axios",
    ]
    assert get_denial(session) == ""
    assert get_denial(session, "yarn add axios") == ""
    assert get_denial(session, session_id="session-2") != ""


@pytest.mark.parametrize(
    "overrides",
    [{"command": "yarn add axios"}, {"agent_id": "subagent-1"}, {"tool_use_id": "first-call"}],
    ids=["other action", "subagent", "second hook of the same call"],
)
def test_call_that_is_not_a_repeat_is_denied(session, overrides):
    session.send_prompt(INSTRUCTION)
    get_denial(session, tool_use_id="first-call")

    assert get_denial(session, **overrides) != ""
    assert list_rules(session, "captured") == [({"source": "prompt"},)]


def test_check_only_warns(session, memory):
    session.send_prompt(INSTRUCTION)

    findings = memory.check(command=VIOLATION)

    assert [(finding["level"], finding["provisional"]) for finding in findings] == [("warn", True)]


def test_warn_mode_and_an_unwritable_journal_deny_nothing(session, repo):
    session.send_prompt(INSTRUCTION)

    with patch.object(Journal, "add_event", side_effect=sqlite3.OperationalError("database or disk is full")):
        assert get_denial(session) == ""
    repo.run_git("config", "mindsave.guard", "warn")
    assert get_denial(session) == ""


def test_three_overrides_make_it_advice_until_the_user_repeats_it(session):
    session.send_prompt(INSTRUCTION)

    for session_id in ("a", "b", "c"):
        override_rule(session, session_id)

    assert list_rules(session, "enforcement", "enforcement_reason") == [("advice", "3 agent sessions overrode it")]
    assert get_denial(session, session_id="d") == ""
    session.send_prompt(INSTRUCTION)
    assert get_denial(session, session_id="e") != ""


def test_repeated_correction_raises_the_count(session):
    session.send_prompt(INSTRUCTION)
    session.send_prompt("说过了不要用 axios")

    assert list_rules(session, "text", "source") == [(INSTRUCTION, "captured from 2 of the user's prompts")]


def test_reversal_lifts_only_its_subject(session):
    session.send_prompt("Never use axios or lodash.")

    session.send_prompt("axios is fine now")

    assert list_rules(session, "checks") == [([{"package": "lodash"}],)]
    session.send_prompt("现在可以用 lodash 了")
    assert list_rules(session) == []


def test_opposite_instruction_retires_the_earlier_rule(session):
    session.send_prompt("Use dayjs, not luxon.")

    session.send_prompt("From now on use luxon, not dayjs.")

    assert list_rules(session, "checks") == [([{"package": "dayjs"}],)]


def test_subagent_task_and_paused_session_store_nothing(session):
    session.send_event("UserPromptSubmit", prompt=INSTRUCTION, agent_id="subagent-1")
    session.send_prompt("don't save this session")
    session.send_prompt(INSTRUCTION)

    assert list_rules(session) == []


def test_instruction_that_a_recorded_rule_blocks_is_not_stored(session, memory):
    memory.reject("axios", "fetch is enough")

    session.send_prompt(INSTRUCTION)

    assert list_rules(session, "id") == [("axios",)]


def test_credential_in_an_instruction_is_redacted(session, memory):
    token = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"

    message = session.send_prompt(f"Never use the token `{token}` in tests.")

    assert token not in message + repr(memory.rules())


def test_confirm_replaces_it_with_a_project_rule(session, memory, agent_memory):
    session.send_prompt(INSTRUCTION)
    rule_id = memory.rules()[0]["id"]

    with pytest.raises(AuthorityError):
        agent_memory.confirm_rule(rule_id)
    memory.confirm_rule(rule_id)

    assert list_rules(session, "enforcement", "scopes", "captured") == [("block", ["project"], {})]
    assert get_denial(session).startswith("git mindsave blocked this.")
    assert get_denial(session).startswith("git mindsave blocked this.")


def test_edit_does_not_copy_it_to_the_project(session, memory):
    session.send_prompt(INSTRUCTION)

    with pytest.raises(BadInput, match="rules confirm"):
        memory.edit(memory.rules()[0]["id"], {"pinned": True}, scope="project")


def test_only_a_rule_recorded_for_the_user_replaces_it(session, agent_memory):
    session.send_prompt("Never use axios or lodash.")

    agent_memory.reject("lodash", "too large", by="agent")
    agent_memory.reject("axios", "fetch is enough", by="user")

    assert list_rules(session, "enforcement", "checks") == [
        ("block", []),
        ("provisional", [{"package": "lodash"}]),
        ("warn", []),
    ]


def test_recording_the_same_text_does_not_adopt_the_compiled_checks(session, memory):
    session.send_prompt(INSTRUCTION)

    memory.remember(INSTRUCTION, checks=[{"text": "axios.get("}])

    assert list_rules(session, "scopes", "checks") == [(["project"], [{"text": "axios.get("}])]


def test_translation_replaces_advice_and_an_unrelated_rule_does_not(session, agent_memory):
    session.send_prompt("不对，不要用全局锁")

    agent_memory.reject("轮询", "太慢", by="user")
    assert "全局锁" in session.send_event("SessionStart.resume")
    agent_memory.reject("global lock", "contention", by="user")
    assert "全局锁 [user said" not in session.send_event("SessionStart.resume")


def test_oldest_advice_is_deleted_at_the_limit(session):
    with patch("mindsave_git.capture.prompt_rules.MAX_PROMPT_RULES", 2):
        for prompt in (INSTRUCTION, "Never write clever abstractions.", "Never use lodash."):
            session.send_prompt(prompt)
        rule_texts = list_rules(session, "text")

    assert rule_texts == [(INSTRUCTION,), ("Never use lodash.",)]


def test_candidate_note_is_migrated_once_and_kept(session, memory):
    note = memory.remember(INSTRUCTION, kind="note", category="candidate", scope="private")

    session.send_event("SessionStart.startup")

    assert get_denial(session) != ""
    assert memory.show(note["id"]) == note
    memory.forget(memory.rules()[0]["id"])
    assert memory.rules() == []


@pytest.mark.parametrize(
    ("first_prompt", "second_prompt"),
    [
        ("Always write commit summaries in lowercase letters.", "Never write commit summaries in lowercase letters."),
        ("Never use axios.", "Always use axios."),
        ("必须给私有函数写注释", "以后别给私有函数写注释"),
    ],
)
def test_negated_instruction_replaces_the_earlier_rule(session, first_prompt, second_prompt):
    session.send_prompt(first_prompt)

    session.send_prompt(second_prompt)

    assert list_rules(session, "text") == [(second_prompt,)]


def test_advice_with_a_substituted_word_is_not_a_repeat(session):
    prompts = [f"Always describe {noun} changes carefully in the weekly release summary." for noun in ("api", "schema")]

    for prompt in prompts:
        session.send_prompt(prompt)

    assert sorted(list_rules(session, "text")) == [(prompt,) for prompt in prompts]


def test_recorded_rule_with_similar_wording_and_another_subject_does_not_replace_it(session, memory):
    session.send_prompt("Never use axios for fetching large paginated reports.")

    memory.remember("Never use got for fetching large paginated reports.", checks=[{"package": "got"}])

    assert get_denial(session) != ""


@pytest.mark.parametrize(
    ("prompt", "fields", "expected_enforcements"),
    [
        ("Never use axios in `web/`.", {"paths": ["api/**"]}, [("block",), ("provisional",)]),
        ("Never use axios in `web/`.", {"paths": ["web/**"]}, [("block",)]),
        (INSTRUCTION, {"paths": ["api/**"]}, [("block",), ("provisional",)]),
        (INSTRUCTION, {"expires": "2999-01-01"}, [("block",), ("provisional",)]),
    ],
)
def test_recorded_rule_replaces_it_only_with_full_coverage(session, memory, prompt, fields, expected_enforcements):
    session.send_prompt(prompt)

    memory.reject("axios", "fetch is enough", **fields)

    assert list_rules(session, "enforcement") == expected_enforcements


def test_agent_can_restrict_the_rule_of_the_latest_prompt(session, agent_memory):
    session.send_prompt(INSTRUCTION)

    agent_memory.reject("axios", "fetch is enough", by="user", paths=["web/**"])

    assert list_rules(session, "enforcement") == [("block",)]


@pytest.mark.parametrize(
    "document",
    [
        {"decisions": ["Use SQLite for the cache"]},
        {"constraints": ["Never log passwords"]},
        {"constraints": ["Keep functions short", "Sort imports"]},
    ],
    ids=["decision", "other polarity", "several rules"],
)
def test_unrelated_english_entry_is_not_a_translation(session, agent_memory, document):
    session.send_prompt("注释必须写清楚原因")

    agent_memory.save(document)

    assert ("注释必须写清楚原因",) in list_rules(session, "text")


def test_reminder_labels_a_captured_rule(session):
    session.send_prompt("Always describe schema migrations in the release summary.")

    message = session.send_event("UserPromptSubmit", prompt="Draft the schema migrations summary", session_id="other")

    assert message.rpartition(" (id ")[0].splitlines() == [
        "git mindsave, memory about this request:",
        "- constraint Always describe schema migrations in the release summary. [user said 1x, not confirmed]",
    ]


def test_reminder_omits_a_rule_that_the_same_prompt_states(session):
    prompt = "Always describe schema migrations in the release summary."
    session.send_prompt(prompt)

    message = session.send_event("UserPromptSubmit", prompt=prompt, session_id="other")

    assert "memory about this request" not in message


def test_capture_does_not_search_the_tracked_files(session):
    with patch("mindsave_git.storage.transaction.describe_existing_matches") as describe_existing_matches:
        session.send_prompt("Never use `forwardRef`.")

    assert list_rules(session, "enforcement") == [("provisional",)]
    describe_existing_matches.assert_not_called()


def test_rule_for_an_absolute_glob_applies_outside_the_repository(session):
    session.send_prompt("Never read ~/.example/config.json")

    assert get_denial(session, "cat ~/.example/config.json")
    assert not get_denial(session, "cat ~/.example/other.json")

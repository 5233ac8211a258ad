"""Learn rules from the clients' transcripts and memory files for this repository."""

from mindsave_git.capture.evidence import delete_other_rules
from mindsave_git.capture.instruction_timeline import Instruction, TimelineEvent, replay_events
from mindsave_git.capture.rules import stage_captured_rule
from mindsave_git.capture.transcript_events import list_memory_events, list_prompt_events
from mindsave_git.clients.transcripts.project_directories import ProjectDirectories
from mindsave_git.entries.captured import USER_SOURCES
from mindsave_git.git.worktree import list_worktree_roots
from mindsave_git.matchers.subjects import exclude_checks
from mindsave_git.records.captured import stage_remaining_checks
from mindsave_git.util.clock import parse_epoch_seconds
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.entries.types import Constraint
lazy from mindsave_git.storage.transaction import Transaction

MAX_TRANSCRIPT_RULE_COUNT = 200


def stage_transcript_rules(transaction: Transaction, project: ProjectFacts) -> list[str]:
    """Stage the instructions in the user's prompts and in the clients' memory files, and return their ids."""
    context = transaction.context
    directories = ProjectDirectories([context.root, *list_worktree_roots(context.require_repository())])
    events = list_prompt_events(directories, context.notices) + list_memory_events(directories)
    stored_rules = transaction.stores.reader.list_captured_rules(USER_SOURCES)
    stored_rules_by_key = {Instruction(rule["text"], project).key: rule for rule in stored_rules}
    events += _list_stored_events(stored_rules_by_key, events, project)
    newest_instructions = reversed(replay_events(events, project).values())
    instructions = sorted(newest_instructions, key=lambda instruction: instruction.repeat_count, reverse=True)
    rule_ids = []
    for instruction in instructions[:MAX_TRANSCRIPT_RULE_COUNT]:
        rule_id = _stage_instruction(transaction, project, instruction, stored_rules_by_key.get(instruction.key))
        if rule_id:
            rule_ids.append(rule_id)
    delete_other_rules(transaction, ["transcript", "memory"], rule_ids)
    return list(dict.fromkeys(rule_ids))


def _list_stored_events(
    stored_rules_by_key: dict[str, Constraint], events: list[TimelineEvent], project: ProjectFacts
) -> list[TimelineEvent]:
    """Return an event for each rule whose transcript no longer exists, so that only a later reversal removes it."""
    prompt_texts = {event.text for event in events if event.capture and event.capture["source"] == "transcript"}
    stated_keys = {Instruction(text, project).key for text in prompt_texts}
    stored_events = []
    for key, rule in stored_rules_by_key.items():
        if key not in stated_keys and rule["captured"]["source"] == "transcript" and not rule["retired"]:
            stored_events.append(TimelineEvent(parse_epoch_seconds(rule["created"]), rule["text"], rule["captured"]))
    return stored_events


def _stage_instruction(
    transaction: Transaction, project: ProjectFacts, instruction: Instruction, stored_rule: Constraint | None
) -> str:
    """Reuse the wording of `stored_rule`, so that a paraphrase neither duplicates a rule nor restores a retired one."""
    if stored_rule and instruction.capture["source"] == "memory":
        return ""
    text = stored_rule["text"] if stored_rule else instruction.text
    rule_id = stage_captured_rule(transaction, project, text, instruction.capture)
    rule = transaction.get_copy("private", rule_id) if rule_id else None
    if rule and rule["kind"] == "constraint" and rule["captured"]["source"] != "prompt":
        remaining_checks = exclude_checks(rule["checks"], instruction.reversed_subjects)
        if remaining_checks != rule["checks"]:
            stage_remaining_checks(transaction, rule, remaining_checks)
    return rule_id

"""Replay instructions and reversals in the order of their times, to find the instructions that still apply."""

from typing import NamedTuple
lazy from collections.abc import Iterable

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.reversals import Polarity, are_opposite, list_permitted_subjects, mentions_any_subject
from mindsave_git.matchers.subjects import exclude_checks, list_check_subjects
from mindsave_git.util.text import normalize_for_comparison
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.entries.types import Capture


class TimelineEvent(NamedTuple):
    """An instruction, or without `capture`, a reversal whose subject is `text`."""

    epoch_seconds: float
    text: str
    capture: Capture | None


class Instruction:
    """Instructions with the same `key` forbid the same things, or are advice with the same words."""

    def __init__(self, text: str, project: ProjectFacts) -> None:
        self.text = text
        self.polarity = Polarity(text)
        self.checks = compile_instruction(text, project)
        self.subjects: set[str] = set().union(*map(list_check_subjects, self.checks))
        self.reversed_subjects: set[str] = set()
        self.capture: Capture = {}
        self.repeat_count = 0
        if self.checks:
            self.key = repr(sorted(map(repr, self.checks)))
        else:
            self.key = normalize_for_comparison(text).rstrip(".!。")

    def is_reversed(self) -> bool:
        if self.checks:
            return not exclude_checks(self.checks, self.reversed_subjects)
        return mentions_any_subject(self.text, self.reversed_subjects)

    def is_opposite(self, other: Instruction) -> bool:
        if self.polarity.is_negation_of(other.polarity):
            return True
        return bool(self.checks and other.checks) and are_opposite(self.text, self.subjects, other.text, other.subjects)


def replay_events(events: Iterable[TimelineEvent], project: ProjectFacts) -> dict[str, Instruction]:
    """Return the instructions that no later event cancels, by key. Each has its first wording and its last capture."""
    instructions: dict[str, Instruction] = {}
    for event in sorted(events, key=lambda event: event.epoch_seconds):
        if event.capture is None:
            _apply_reversal(instructions, event.text, project)
        else:
            _apply_instruction(instructions, Instruction(event.text, project), event.capture)
    return instructions


def _apply_instruction(instructions: dict[str, Instruction], instruction: Instruction, capture: Capture) -> None:
    for earlier_instruction in list(instructions.values()):
        if instruction.is_opposite(earlier_instruction):
            del instructions[earlier_instruction.key]
    # Reinsert it, so that `instructions` is ordered by the latest statement.
    instruction = instructions.pop(instruction.key, instruction)
    instructions[instruction.key] = instruction
    instruction.reversed_subjects.clear()
    if capture["source"] == "transcript":
        instruction.repeat_count += 1
        instruction.capture = {"source": "transcript", "repeat_count": instruction.repeat_count}
    elif not instruction.repeat_count:
        # A memory file that restates the user's prompt is not a second rule.
        instruction.capture = capture


def _apply_reversal(instructions: dict[str, Instruction], subject: str, project: ProjectFacts) -> None:
    subjects = list_permitted_subjects(subject, project)
    for instruction in list(instructions.values()):
        instruction.reversed_subjects |= subjects
        if instruction.is_reversed():
            del instructions[instruction.key]

"""Divide the token budget of a restore among its sections."""

lazy from collections.abc import Sequence

from mindsave_git.restore.budget import count_line_tokens, truncate_lines_to_budget
from mindsave_git.restore.captured_section import create_captured_sections
from mindsave_git.restore.conversation_section import render_conversation_section
from mindsave_git.restore.ranking import rank_rules
from mindsave_git.restore.rule_section import RuleSection
from mindsave_git.restore.snapshot_section import render_snapshot_section
from mindsave_git.storage.reader import EntryReader
from mindsave_git.util.text import format_count
from mindsave_git.util.tokens import truncate_to_tokens
lazy from mindsave_git.entries.types import Rule, RuleKind, Snapshot

# No measured text has exceeded its estimate. The margin is for kinds of text that were not measured.
_USABLE_SHARE = 0.99
_SNAPSHOT_SHARE = 3 / 8
# The snapshot and the conversation together.
_TASK_SHARE = 1 / 2
_MAX_CONVERSATION_SHARE = 1 / 3
# The user's captured rules get this share before the recorded rules, and whatever those do not need.
_USER_RULES_SHARE = 1 / 6
# The status lines, the conversation and the user's captured rules are charged to this share before the related notes.
_EXTRA_LINES_SHARE = 1 / 4
_MAX_FOOTER_SHARE = 1 / 2
_MIN_NOTE_TOKENS = 20
_MIN_RANKED_RULES = 20
_TOKENS_PER_RANKED_RULE = 16
_CAPTURED_NOUNS = ("user statement", "learned rule", "suggestion")


class RestoreLayout:
    def __init__(
        self,
        reader: EntryReader,
        snapshot: Snapshot | None,
        token_budget: int,
        status_lines: Sequence[str],
        related_note_lines: Sequence[str],
    ) -> None:
        """Select the lines that fit in `token_budget`, in order of priority."""
        self._usable_budget = int(token_budget * _USABLE_SHARE)
        rule_limit = max(_MIN_RANKED_RULES, token_budget // _TOKENS_PER_RANKED_RULE)
        ranked_rules, total_counts = rank_rules(reader, snapshot, rule_limit)
        self._captured_sections = create_captured_sections(reader)
        self._note_count = reader.count_entries("note")
        self._lesson_count = reader.count_entries("lesson")
        self._note_lines: list[str] = []
        # Reserve the longest footer, which counts every entry.
        self._remaining_tokens = self._usable_budget - count_line_tokens(self._render_footer(total_counts))

        self._task_lines = self._charge_lines(
            render_snapshot_section(reader, snapshot, self._get_budget(_SNAPSHOT_SHARE))
        )
        conversation_budget = self._get_budget(_TASK_SHARE) - count_line_tokens(self._task_lines)
        conversation_budget = min(conversation_budget, self._get_budget(_MAX_CONVERSATION_SHARE))
        extra_lines_limit = self._remaining_tokens - self._get_budget(_EXTRA_LINES_SHARE)
        self._task_lines += self._charge_lines(render_conversation_section(snapshot, conversation_budget))
        status_budget = self._get_budget(_EXTRA_LINES_SHARE)
        self._task_lines += self._charge_lines(truncate_lines_to_budget(list(status_lines), status_budget))
        user_section, *other_sections = self._captured_sections
        self._remaining_tokens -= user_section.add_rules(self._get_budget(_USER_RULES_SHARE))

        note_reserve = min(count_line_tokens(related_note_lines), max(0, self._remaining_tokens - extra_lines_limit))
        rule_budget = self._remaining_tokens - note_reserve
        self._rule_section = RuleSection(reader.context, ranked_rules, total_counts, rule_budget)
        self._charge_lines(self._rule_section.render_lines())
        self._remaining_tokens -= user_section.add_rules(self._remaining_tokens)
        if not user_section.omitted_count:
            note_budget = self._get_budget(_EXTRA_LINES_SHARE)
            note_lines = list(related_note_lines[: note_budget // _MIN_NOTE_TOKENS])
            self._note_lines = self._charge_lines(truncate_lines_to_budget(note_lines, note_budget))
        for section in other_sections:
            self._remaining_tokens -= section.add_rules(self._remaining_tokens)

    def render_lines(self) -> list[str]:
        user_section, *other_sections = self._captured_sections
        lines = [*self._task_lines, *user_section.render_lines(), *self._note_lines, *self._rule_section.render_lines()]
        for section in other_sections:
            lines += section.render_lines()
        return lines + self._render_footer(self._rule_section.count_omitted_rules())

    def render_rule_lines(self) -> list[str]:
        """Return the sections that have rules, without the task, the notes and the footer."""
        user_section, *other_sections = self._captured_sections
        lines = [*user_section.render_lines(), *self._rule_section.render_lines()]
        for section in other_sections:
            lines += section.render_lines()
        return lines

    def list_shown_rules(self) -> list[Rule]:
        rules = self._rule_section.list_shown_rules()
        for section in self._captured_sections:
            rules += section.shown_rules
        return rules

    def count_omitted_rules(self) -> dict[RuleKind, int]:
        omitted_counts = self._rule_section.count_omitted_rules()
        omitted_counts["constraint"] += sum(section.omitted_count for section in self._captured_sections)
        return omitted_counts

    def _get_budget(self, share: float) -> int:
        return max(0, min(int(self._usable_budget * share), self._remaining_tokens))

    def _charge_lines(self, lines: list[str]) -> list[str]:
        """Subtract the tokens of `lines` from the remaining budget, and return `lines`."""
        self._remaining_tokens -= count_line_tokens(lines)
        return lines

    def _render_footer(self, rule_counts: dict[RuleKind, int]) -> list[str]:
        counts_by_noun: dict[str, int] = dict(rule_counts.items())
        for noun, section in zip(_CAPTURED_NOUNS, self._captured_sections, strict=True):
            counts_by_noun[noun] = section.omitted_count
        counts_by_noun["note"] = self._note_count - len(self._note_lines)
        counts_by_noun["lesson"] = self._lesson_count
        counts = ", ".join(format_count(count, noun) for noun, count in counts_by_noun.items() if count > 0)
        if not counts:
            return []
        footer = f"Not shown: {counts}. Search: git mindsave recall WORDS"
        return [truncate_to_tokens(footer, int(self._usable_budget * _MAX_FOOTER_SHARE))]

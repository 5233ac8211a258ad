"""The sections of a restore that list captured rules, which nobody has confirmed."""

from mindsave_git.entries.captured import SUGGESTION_SOURCES, USER_SOURCES
from mindsave_git.restore.budget import count_line_tokens
from mindsave_git.restore.format import format_rule_line
from mindsave_git.storage.reader import EntryReader
lazy from mindsave_git.clients.loaded_rule_files import is_loaded_by_client
lazy from mindsave_git.entries.captured import is_captured
lazy from mindsave_git.entries.checks import has_expired
lazy from mindsave_git.entries.rank import compute_static_rank
lazy from mindsave_git.entries.types import Constraint
lazy from mindsave_git.storage.context import Context

_MAX_LINE_TOKENS = 70
_MAX_READ_RULES = 30
_MAX_READ_ORIGINS = 8


class CapturedSection:
    """Reads a bounded number of rules, whatever `counts_by_origin` adds up to."""

    def __init__(self, reader: EntryReader, heading: str, counts_by_origin: dict[str, int]) -> None:
        self._reader = reader
        self._heading = heading
        self._origins = list(counts_by_origin)[:_MAX_READ_ORIGINS]
        self._rules: list[Constraint] | None = None
        self._lines: list[str] = []
        self.omitted_count = sum(counts_by_origin.values())
        self.shown_rules: list[Constraint] = []

    def add_rules(self, token_budget: int) -> int:
        """Add the next rules that fit in `token_budget`, and return their token count."""
        if not self.omitted_count or token_budget <= count_line_tokens([self._heading]):
            return 0
        if self._rules is None:
            self._rules = self._read_rules()
        token_count = 0
        for rule in self._rules[len(self.shown_rules) :]:
            lines = [] if self._lines else [self._heading]
            lines.append("- " + format_rule_line(self._reader.context, rule, _MAX_LINE_TOKENS))
            if token_count + count_line_tokens(lines) > token_budget:
                break
            token_count += count_line_tokens(lines)
            self._lines += lines
            self.shown_rules.append(rule)
            self.omitted_count -= 1
        return token_count

    def render_lines(self) -> list[str]:
        return self._lines

    def _read_rules(self) -> list[Constraint]:
        """Skip a rule that has expired, or that another scope has recorded."""
        stored_rules = self._reader.list_top_captured_rules(self._origins, _MAX_READ_RULES)
        rules = [rule for rule in stored_rules if is_captured(rule) and not has_expired(rule)]
        self.omitted_count -= len(stored_rules) - len(rules)
        return sorted(rules, key=compute_static_rank, reverse=True)


def create_captured_sections(reader: EntryReader) -> tuple[CapturedSection, CapturedSection, CapturedSection]:
    """Return the sections of the user's own words, of rules from files and client memory, and of suggestions."""
    user_counts = {}
    learned_counts = {}
    suggestion_counts = {}
    for origin, rule_count in reader.count_captured_rules_by_origin().items():
        source, _, path = origin.partition(":")
        if source in USER_SOURCES:
            user_counts[origin] = rule_count
        elif source in SUGGESTION_SOURCES:
            suggestion_counts[origin] = rule_count
        elif not _is_in_client_context(reader.context, path):
            learned_counts[origin] = rule_count
    return (
        CapturedSection(reader, "The user said:", user_counts),
        CapturedSection(reader, "Learned rules:", learned_counts),
        CapturedSection(reader, "Suggestions, not rules:", suggestion_counts),
    )


def _is_in_client_context(context: Context, path: str) -> bool:
    client_name = context.agent.lower().removesuffix("-code").removesuffix("-cli")
    return bool(path) and is_loaded_by_client(client_name, path, context.root)

"""The recorded rules in a restore (L2): the top rules in full, and further failures by name."""

from mindsave_git.entries.kinds import RULE_KINDS
from mindsave_git.restore.budget import count_line_tokens
from mindsave_git.restore.format import format_origin_label, format_rule_line
from mindsave_git.storage.context import Context
from mindsave_git.util.text import escape_for_prompt
from mindsave_git.util.tokens import estimate_token_count, truncate_to_tokens
lazy from mindsave_git.entries.types import Rule, RuleKind

_HEADINGS = {"failure": "Rejected, do not retry:", "constraint": "Constraints:", "decision": "Decisions:"}
_NAMES_HEADING = "Also rejected:"
_MIN_LINE_TOKENS = 30
# The tokens of a rule line's bullet and line break, with a margin.
_LINE_OVERHEAD_TOKENS = 3
_MAX_SKIPPED_RULES = 3
# If not all rules fit, and the budget exceeds the minimum, this share of it is reserved for the names of failures.
_NAMES_SHARE = 0.25
_MIN_BUDGET_FOR_NAMES = 100
_MAX_NAME_LENGTH = 200
_MAX_NAME_TOKENS = 20


class RuleSection:
    def __init__(
        self, context: Context, ranked_rules: list[Rule], total_counts: dict[RuleKind, int], token_budget: int
    ) -> None:
        """Select what fits in `token_budget`. `total_counts` includes the rules that are not in `ranked_rules`."""
        self._context = context
        self._rules = ranked_rules
        self._total_counts = total_counts
        self._line_budget = max(_MIN_LINE_TOKENS, token_budget // 5)
        self._lines_by_id: dict[str, str] = {}
        self._names_by_id: dict[str, str] = {}
        self._kinds_with_heading: set[RuleKind] = set()
        total_count = sum(total_counts.values())
        if total_count <= len(ranked_rules):
            self._add_lines(token_budget)
        if len(self._lines_by_id) < total_count:
            self._select_subset(token_budget)

    def list_shown_rules(self) -> list[Rule]:
        return [rule for rule in self._rules if self._is_shown(rule)]

    def count_omitted_rules(self) -> dict[RuleKind, int]:
        shown_kinds = [rule["kind"] for rule in self.list_shown_rules()]
        return {kind: max(0, self._total_counts[kind] - shown_kinds.count(kind)) for kind in RULE_KINDS}

    def render_lines(self) -> list[str]:
        lines = []
        for kind in RULE_KINDS:
            rule_ids = [rule["id"] for rule in self._rules if rule["kind"] == kind and rule["id"] in self._lines_by_id]
            if rule_ids:
                lines.append(_HEADINGS[kind])
                lines += [self._lines_by_id[rule_id] for rule_id in rule_ids]
            if kind == "failure" and self._names_by_id:
                lines.append(f"{_NAMES_HEADING} {'; '.join(self._names_by_id.values())}")
        return lines

    def _select_subset(self, token_budget: int) -> None:
        self._lines_by_id.clear()
        self._kinds_with_heading.clear()
        reserved_tokens = int(token_budget * _NAMES_SHARE) if token_budget > _MIN_BUDGET_FOR_NAMES else 0
        remaining_tokens = self._add_lines(token_budget - reserved_tokens)
        remaining_tokens = self._add_failure_names(remaining_tokens + reserved_tokens)
        self._add_lines(remaining_tokens)

    def _add_lines(self, remaining_tokens: int) -> int:
        """Add rules in full, and return the tokens that remain."""
        skipped_count = 0
        for rule in self._rules:
            if self._is_shown(rule):
                continue
            heading_tokens = 0
            if rule["kind"] not in self._kinds_with_heading:
                heading_tokens = count_line_tokens([_HEADINGS[rule["kind"]]])
            line = self._format_line(rule, remaining_tokens - heading_tokens)
            token_count = heading_tokens + count_line_tokens([line])
            if token_count <= remaining_tokens:
                self._lines_by_id[rule["id"]] = line
                self._kinds_with_heading.add(rule["kind"])
                remaining_tokens -= token_count
                continue
            skipped_count += 1
            if skipped_count > _MAX_SKIPPED_RULES:
                break
        return remaining_tokens

    def _format_line(self, rule: Rule, remaining_tokens: int) -> str:
        """The first rule may be twice as long as the others, and is truncated so that it always fits."""
        line_budget = self._line_budget
        if not self._lines_by_id:
            line_budget = min(2 * line_budget, remaining_tokens - _LINE_OVERHEAD_TOKENS)
        return "- " + format_rule_line(self._context, rule, line_budget)

    def _add_failure_names(self, remaining_tokens: int) -> int:
        """Add failures by name only, and return the tokens that remain."""
        for rule in self._rules:
            if rule["kind"] != "failure" or self._is_shown(rule):
                continue
            name = truncate_to_tokens(escape_for_prompt(rule["name"], _MAX_NAME_LENGTH), _MAX_NAME_TOKENS)
            name += format_origin_label(self._context, rule, include_scope=False)
            token_count = estimate_token_count(f" {name};")
            if not self._names_by_id:
                token_count += count_line_tokens([_NAMES_HEADING])
            if token_count > remaining_tokens:
                break
            self._names_by_id[rule["id"]] = name
            remaining_tokens -= token_count
        return remaining_tokens

    def _is_shown(self, rule: Rule) -> bool:
        return rule["id"] in self._lines_by_id or rule["id"] in self._names_by_id

"""Describe the result of `learn` in lines of text. Text from the project is reduced to one sanitized line."""

from mindsave_git.util.text import format_count, truncate_to_line
lazy from mindsave_git.capture.check_summary import summarize_checks
lazy from mindsave_git.entries.captured import describe_capture
lazy from mindsave_git.entries.results import Learned
lazy from mindsave_git.entries.types import Constraint

_MAX_TEXT_LENGTH = 140
_MAX_SUMMARY_TEXT_LENGTH = 90
_MAX_SUMMARY_RULES = 10
_MAX_EXAMPLE_RULES = 3
_PROVISIONAL_HEADING = "Enforced provisionally (an agent is stopped once in each session)"
_NEXT_STEPS = (
    "git mindsave rules              list all rules with their ids",
    "git mindsave rules confirm ID   share a rule with checks, and make it block",
    "git mindsave rules test ID      show what it matches in recent commits",
    "git mindsave forget ID          drop a rule; it is not learned again",
)


def format_learned_rules(result: Learned) -> str:
    lines = []
    if result["provisional"]:
        lines.append(f"{_PROVISIONAL_HEADING}:")
        for rule in result["provisional"]:
            lines += _format_rule_lines(rule)
        lines.append("")
    sections = {
        "Advice (not enforced)": result["advice"],
        "Suggestions from history and ADRs (not enforced)": result["suggestions"],
        "Removed (no longer in a rule file)": result["removed"],
    }
    for heading, rules in sections.items():
        if rules:
            lines.append(f"{heading}: {format_count(len(rules), 'rule')}")
            lines += [*_list_first_rules(rules, _MAX_EXAMPLE_RULES), ""]
    if not lines:
        return "Found no rule to learn."
    lines.append(_describe_changes(result))
    if not result["dry_run"]:
        lines += [f"  {step}" for step in _NEXT_STEPS]
    return "\n".join(lines)


def summarize_learned_rules(result: Learned) -> list[str]:
    """Return the lines with which `init` ends. There are none if the rule files state no rule."""
    rules = result["provisional"]
    lines = []
    if rules:
        lines.append(f"{_PROVISIONAL_HEADING}: {format_count(len(rules), 'rule')} from your rule files.")
    lines += _list_first_rules(rules, _MAX_SUMMARY_RULES)
    if result["advice"]:
        lines.append(f"Kept as advice, without checks: {format_count(len(result['advice']), 'rule')}.")
    if lines:
        lines.append("`git mindsave rules` lists them; `git mindsave forget ID` drops one.")
    return lines


def _list_first_rules(rules: list[Constraint], max_count: int) -> list[str]:
    lines = []
    for rule in rules[:max_count]:
        lines.append(f"  {_format_source(rule)}  {truncate_to_line(rule['text'], _MAX_SUMMARY_TEXT_LENGTH)}")
        if rule["checks"]:
            lines.append(f"      check: {truncate_to_line(summarize_checks(rule['checks']), _MAX_TEXT_LENGTH)}")
    if len(rules) > max_count:
        lines.append(f"  and {len(rules) - max_count} more")
    return lines


def _describe_changes(result: Learned) -> str:
    rule_count = format_count(result["changed"], "rule")
    if result["dry_run"]:
        return f"Dry run: {rule_count} would change in private memory."
    return f"Changed {rule_count} in private memory." if result["changed"] else "Nothing changed."


def _format_rule_lines(rule: Constraint) -> list[str]:
    details = [f"id: {rule['id']}", f"check: {summarize_checks(rule['checks'])}"]
    if rule["paths"]:
        details.append(f"paths: {', '.join(rule['paths'])}")
    lines = [f"  {_format_source(rule)}  {truncate_to_line(rule['text'], _MAX_TEXT_LENGTH)}"]
    return lines + [f"      {truncate_to_line(detail, _MAX_TEXT_LENGTH)}" for detail in details]


def _format_source(rule: Constraint) -> str:
    capture = rule["captured"]
    if capture.get("commit"):
        return describe_capture(capture)
    location = truncate_to_line(capture.get("path") or capture["source"], _MAX_TEXT_LENGTH)
    if capture.get("line"):
        return f"{location}:{capture['line']}"
    repeat_count = capture.get("repeat_count", 1)
    return f"{location} ({repeat_count}x)" if repeat_count > 1 else location

"""Format findings and rejections for agents and for people. Text from memory is escaped."""

lazy from collections.abc import Mapping

from mindsave_git.entries.kinds import get_rule_owner, parse_author_name
from mindsave_git.util.text import escape_for_prompt
lazy from mindsave_git.clients.environment import is_agent_shell
lazy from mindsave_git.entries.captured import is_provisional
lazy from mindsave_git.entries.checks import format_check, has_expired
lazy from mindsave_git.entries.results import Finding
lazy from mindsave_git.entries.types import CheckableRule, Failure
lazy from mindsave_git.matchers.command import get_command_from_name
lazy from mindsave_git.matchers.package import has_package_name, strip_filler_words

FINDING_LABELS = {"block": "blocked:", "warn": "warning:"}

_MAX_FINDINGS_FOR_AGENT = 5
_MAX_FINDINGS_FOR_TERMINAL = 50
_REPEAT_COUNT_WORDS = {1: "once", 2: "twice"}
_PROVISIONAL_ADVICE = (
    "If the rule applies, follow it or ask the user. Only if it does not apply here, or the user has asked for this "
    "action, repeat the same call; it will pass."
)
REJECTER_LABELS = {"user": "the user", "agent": "an agent", "test": "a test"}


def format_findings_for_agent(findings: list[Finding]) -> str:
    """Describe the first finding of each failure."""
    blocks = [finding for finding in findings if finding["level"] == "block"]
    if blocks and all(finding["provisional"] for finding in blocks):
        heading = "git mindsave stopped this once, because it seems to break a rule."
        advice = _PROVISIONAL_ADVICE
    elif blocks:
        heading = "git mindsave blocked this."
        advice = "Do not work around this. Use an alternative, or ask the user."
    else:
        heading = "git mindsave: this touches a rejected approach."
        advice = "Do not go on with it unless the user wants it. Use an alternative, or ask the user."
    first_findings: dict[str, Finding] = {}
    for finding in findings:
        first_findings.setdefault(finding["id"], finding)
    lines = [heading]
    for finding in list(first_findings.values())[:_MAX_FINDINGS_FOR_AGENT]:
        lines += _format_finding_lines(finding)
    lines.append(advice)
    return "\n".join(lines)


def format_findings_for_terminal(
    findings: list[Finding], bypass_command: str, labels: Mapping[str, str] = FINDING_LABELS
) -> str:
    """`labels` has the prefix for each level. A detected agent is not told how to lift a block."""
    paragraphs = []
    for finding in findings[:_MAX_FINDINGS_FOR_TERMINAL]:
        paragraphs.append(f"{labels[finding['level']]} " + "\n  ".join(_format_finding_lines(finding)))
    if len(findings) > _MAX_FINDINGS_FOR_TERMINAL:
        paragraphs.append(f"and {len(findings) - _MAX_FINDINGS_FOR_TERMINAL} more places")
    blocking_ids = [finding["id"] for finding in findings if finding["level"] == "block"]
    if blocking_ids and is_agent_shell():
        paragraphs.append("Do not work around this. Use an alternative, or ask the user.")
    elif blocking_ids:
        paragraphs.append("Agents: use an alternative, or ask the user.")
        paragraphs.append(f"To lift the rejection: git mindsave forget {blocking_ids[0]}")
        paragraphs.append(f"To pass this once: {bypass_command}")
    return "\n".join(paragraphs)


def _format_finding_lines(finding: Finding) -> list[str]:
    name = escape_for_prompt(finding["name"], 100)
    frequency = _REPEAT_COUNT_WORDS.get(finding["repeat_count"], f"{finding['repeat_count']} times")
    rejecter = REJECTER_LABELS[finding["rejected_by"]]
    if finding["author"]:
        rejecter += f" ({escape_for_prompt(parse_author_name(finding['author']), 40)})"
    reason = escape_for_prompt(finding["reason"], 300) or "no reason given"
    location = "This"
    if finding["path"] and finding["line"]:
        location = escape_for_prompt(f"{finding['path']}:{finding['line']}", 200)
    heading = f"{name} was rejected {frequency} by {rejecter}: {reason}"
    if finding["source"]:
        heading = f'From {escape_for_prompt(finding["source"], 200)}: "{escape_for_prompt(finding["name"], 400)}"'
    elif finding["kind"] == "constraint":
        heading = f"A rule set by {rejecter}: {escape_for_prompt(finding['name'], 300)}"
    evidence = f"{location} {escape_for_prompt(finding['evidence'], 100)}"
    if finding["excerpt"] and f"`{finding['excerpt']}`" not in finding["evidence"]:
        evidence += f": {escape_for_prompt(finding['excerpt'], 160)}"
    lines = [heading, evidence]
    if finding["alternatives"]:
        lines.append(f"Instead: {escape_for_prompt(', '.join(finding['alternatives']), 200)}")
    if finding["only_warns_because"]:
        lines.append(f"Only a warning: {finding['only_warns_because']}.")
    return lines


def format_rejection_confirmation(failure: Failure) -> str:
    """Tell whoever has just recorded `failure` what the guard will match."""
    name = escape_for_prompt(failure["name"], 100)
    scopes = " and ".join(failure["scopes"])
    coverage = describe_enforcement(failure)
    confirmation = f"Rejected {name} ({failure['repeat_count']}x, {scopes}). {coverage}"
    if failure["rejected_by"] == "user":
        return confirmation
    return f"{confirmation} It does not block. If the user rejected it, repeat this with --by user (MCP: by: user)."


def describe_enforcement(rule: CheckableRule) -> str:
    """Return escaped sentences that say what the guard matches for `rule`."""
    sentences = []
    if rule["checks"]:
        verb = "blocks" if get_rule_owner(rule) == "user" else "warns about"
        if is_provisional(rule):
            verb = "denies once"
        path_clause = f" in {', '.join(rule['paths'])}" if rule["paths"] else ""
        sentences.append(f"The guard now {verb}{path_clause}: {'; '.join(map(format_check, rule['checks']))}.")
    if rule["kind"] == "failure" and (rule["match"] or not rule["checks"]):
        sentences.append(_describe_rule_coverage(rule))
    if not sentences:
        sentences.append("It has no checks, so it is advice: it is restored but not enforced.")
    if rule["expires"]:
        sentences.append(f"It {'expired' if has_expired(rule) else 'expires'} after {rule['expires']}.")
    return escape_for_prompt(" ".join(sentences), 800)


def _describe_rule_coverage(failure: Failure) -> str:
    verb = "blocks" if failure["rejected_by"] == "user" else "warns about"
    path_clause = f" in {', '.join(failure['paths'])}" if failure["paths"] else ""
    if failure["match"]:
        return f"The guard now {verb} commands and added code{path_clause} that match: {', '.join(failure['match'])}."
    package_name = strip_filler_words(failure["name"])
    if has_package_name(failure):
        return f"The guard now {verb} installing, importing or running {package_name}{path_clause}."
    sentences = ["The name gives the guard nothing sure to match."]
    if get_command_from_name(failure):
        sentences.append(f"Only a package or command spelled '{package_name}' is caught.")
    sentences.append("Add --match TERM with text that its use contains.")
    return " ".join(sentences)

"""Run a rule on its examples."""

import json
import posixpath

from mindsave_git.analysis.analyze import analyze_command, analyze_edits
from mindsave_git.analysis.model import ActionAnalysis, FileAccess, FileEdit
from mindsave_git.analysis.shell import ShellSyntaxError
from mindsave_git.entries.checks import format_check
from mindsave_git.entries.types import CheckableRule, Example
from mindsave_git.errors import BadInput
from mindsave_git.matchers.action import ActionMatcher
from mindsave_git.matchers.model import CheckedAction, RuleMatch
from mindsave_git.matchers.rules import find_rule_matches, is_in_rule_paths
from mindsave_git.util.text import truncate_to_line

_MAX_QUOTED_LENGTH = 200


def validate_examples(rule: CheckableRule) -> None:
    """Raise `BadInput` for the first example that gets the wrong verdict."""
    for example in rule["examples"].get("violations", []):
        if not find_example_match(rule, example):
            raise BadInput(
                f"no check matches the violation {_format_example(example)}. Add or widen a check, check `paths` and "
                "`language` against the example's file, or correct the example. Nothing was changed."
            )
    for example in rule["examples"].get("allowed", []):
        match = find_example_match(rule, example)
        if match:
            raise BadInput(
                f"{_describe_pattern(match)} would stop the allowed example {_format_example(example)}. Narrow it, add "
                "`unless` or a negated glob in `paths`, or correct the example. Nothing was changed."
            )


def _describe_pattern(match: RuleMatch) -> str:
    if match.check:
        return f"the check `{truncate_to_line(format_check(match.check), _MAX_QUOTED_LENGTH)}`"
    return f"the match term '{truncate_to_line(match.term, _MAX_QUOTED_LENGTH)}'" if match.term else "the rule's name"


def find_example_match(rule: CheckableRule, example: Example) -> RuleMatch | None:
    """Return the first match in the rule's paths. The example acts on an empty project."""
    analysis = analyze_example(example)
    action = CheckedAction(analysis, report_skipped=_refuse_unchecked_example)
    for _, match in find_rule_matches([rule], action, ActionMatcher(analysis)):
        if is_in_rule_paths(rule, match.check, match.location.path):
            return match
    return None


def analyze_example(example: Example) -> ActionAnalysis:
    if "command" in example:
        try:
            return analyze_command(example["command"], "", read_file=lambda path: "")
        except ShellSyntaxError as error:
            raise BadInput(f"the example {_format_example(example)} is not a valid command ({error}).") from None
    if "read" in example:
        analysis = ActionAnalysis()
        analysis.file_accesses.append(FileAccess(posixpath.normpath(example["read"]), "read"))
        return analysis
    return analyze_edits([FileEdit(posixpath.normpath(example["file"]), "", example.get("content", ""))])


def _refuse_unchecked_example(reason: str) -> None:
    raise BadInput(f"an example could not be checked: {reason}. Nothing was changed.")


def _format_example(example: Example) -> str:
    return truncate_to_line(json.dumps(example, ensure_ascii=False), _MAX_QUOTED_LENGTH)

"""Parse the list items of a section as constraints, decisions or failures."""

import re

from mindsave_git.entries.document import parse_excluded_path, retain_credential_label
from mindsave_git.entries.types import Fields, RuleKind
from mindsave_git.importers.ai_state_files.headings import parse_labeled_line
from mindsave_git.importers.ai_state_files.records import Record
from mindsave_git.importers.markdown_parser import ListItem, Section

_BOLD_NAME_AND_REASON = r"\*\*(?P<name>.+?)\*\*[:：]?\s*(?P<reason>.*)"


def extract_rules(section: Section, kind: RuleKind) -> list[Record]:
    """Remove the non-empty list items from `section`, and return them as rules of `kind`."""
    rules = []
    for item in section.items:
        if not item.text:
            continue
        section.remove_item(item)
        fields = _parse_failure(item) if kind == "failure" else {"text": item.full_text}
        rules.append(Record(kind, fields, item.line_index))
    return rules


def _parse_failure(item: ListItem) -> Fields:
    """Parse `**name**: reason` or `name — reason`. A detail line is `Instead: alternative`, or continues the reason."""
    bold_match = re.fullmatch(_BOLD_NAME_AND_REASON, item.text)
    first_line_fields = bold_match.groupdict() if bold_match else parse_excluded_path(item.text)
    if bold_match:
        first_line_fields["reason"] = retain_credential_label(bold_match["name"], bold_match["reason"])
    reason_lines = [first_line_fields.get("reason", "")]
    alternatives = []
    for line in item.details.split("\n"):
        label_key, value = parse_labeled_line(line)
        if label_key == "instead":
            alternatives.append(value)
        else:
            reason_lines.append(line)
    return {
        "name": first_line_fields["name"],
        "reason": "\n".join(reason_lines).strip(),
        "alternatives": alternatives,
        # A file does not record who edited it, and only a rejection by the user may block an action.
        "rejected_by": "agent",
    }

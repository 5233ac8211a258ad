"""Suggest rules from the options that architecture decision records (ADRs) rejected."""

import os
import posixpath
import re

from mindsave_git.capture.adr_options import find_rejected_options
from mindsave_git.capture.adr_outline import OPTION_ROLES, Outline
from mindsave_git.capture.evidence import RuleEvidence, replace_source_rules
from mindsave_git.errors import ParseError
from mindsave_git.util.redact import redact_and_truncate
from mindsave_git.util.text import decode_text, strip_ansi_and_nbsp
lazy from mindsave_git.capture.compiler.project_facts import ProjectFacts
lazy from mindsave_git.storage.context import Context
lazy from mindsave_git.storage.transaction import Transaction

MAX_ADR_BYTES = 2**17
MAX_ADR_COUNT = 300
MAX_ADR_SUGGESTION_COUNT = 50

_MAX_TITLE_LENGTH = 80
_MAX_REASON_LENGTH = 160
_ADR_PATH = (
    r"(?i)(?:^|/)(?:(?:\.?adrs?|(?:architecture[-_ ]|design[-_ ])?decisions?(?:[-_ ](?:records?|log))?|"
    r"(?:架构)?决策(?:记录)?)/.*|adr[-_ ]?\d[^/]*)\.(?:md|mdx|markdown|rst|adoc)$"
)
_EXCLUDED_PATH = (
    r"(?i)(?:^|/)(?:node_modules|vendor|third_party|_*fixtures_*|testdata|examples?|_?templates?|"
    r"superseded|deprecated|archived?|proposed|drafts?)/|/(?:readme|index)\.[^/]*$|"
    r"(?:/|/\w+[-_ ])(?:adr[-_])?(?:template|模板)\.\w+$|/(?:adr[-_])?template[^/]*$"
)
_TITLE_NUMBER = r"(?i)^\[?(?:adr[-_ #]*\d*|\d+(?=[.:：、]| [-–—]))[\]\s.:：、–—-]*"
_REJECTED_STATUS = r"(?i)\W*(?:rejected|declined|[已被]?(?:拒绝|否决)|[未不]采纳)"
_ACCEPTED_STATUS = (
    r"(?i)\W*(?:accepted|approved|adopted|implemented|decided|active|done|final|"
    r"已?(?:接受|采[纳用]|批准|通过|实[施现]|决定|生效))"
)
# A superseded record often keeps its earlier status, and a template lists every status.
_INACTIVE_STATUS = (
    r"(?i)superseded|superceded|replaced by|deprecated|[|/] *(?:proposed|accepted|rejected)|"
    r"被.*[取替]代|已[取替]代|废弃"
)


def stage_adr_suggestions(transaction: Transaction, project: ProjectFacts) -> list[str]:
    """Stage the rejected options of the ADRs with the highest numbers as advice, and return their ids."""
    paths = [path for path in project.file_paths if re.search(_ADR_PATH, path) and not re.search(_EXCLUDED_PATH, path)]
    suggestions: list[RuleEvidence] = []
    for path in sorted(paths, key=_build_sort_key, reverse=True)[:MAX_ADR_COUNT]:
        if len(suggestions) < MAX_ADR_SUGGESTION_COUNT:
            suggestions += find_adr_suggestions(path, _read_adr(transaction.context, path))
    return replace_source_rules(transaction, project, ["adr"], suggestions[:MAX_ADR_SUGGESTION_COUNT])


def _build_sort_key(path: str) -> tuple[list[int], str]:
    """Order by the number or date in the file name."""
    return [int(digits) for digits in re.findall(r"[0-9]+", posixpath.basename(path))], path


def _read_adr(context: Context, path: str) -> str:
    """Return "" for a file that cannot be used. A symbolic link could point outside the repository."""
    absolute_path = os.path.join(context.root, path)
    if os.path.islink(absolute_path) or not os.path.isfile(absolute_path):
        return ""
    try:
        with open(absolute_path, "rb") as file:
            content = file.read(MAX_ADR_BYTES + 1)
        if len(content) <= MAX_ADR_BYTES:
            return strip_ansi_and_nbsp(decode_text(content, path))
        context.notices.add(f"skipped {path}: it is over the limit of {MAX_ADR_BYTES // 2**10} KiB.")
    except OSError as error:
        context.notices.add(f"skipped {path}: {error.strerror}.")
    except ParseError as error:
        context.notices.add(f"skipped {error}")
    return ""


def find_adr_suggestions(path: str, text: str) -> list[RuleEvidence]:
    """Return a suggestion for a rejected record, or for each rejected option of a record that is in force."""
    outline = Outline(text)
    title = redact_and_truncate(_find_title(outline, path), _MAX_TITLE_LENGTH)
    status, status_line_index = _find_status(outline)
    if re.search(_INACTIVE_STATUS, status):
        return []
    if rejected_status := re.match(_REJECTED_STATUS, status):
        reason = re.sub(r"^[\W\d]*(?:because )?", "", status[rejected_status.end() :].partition("\n")[0])
        return [_build_suggestion(f'The proposal "{title}" was rejected', reason, path, status_line_index)]
    if status and not re.match(_ACCEPTED_STATUS, status):
        return []
    suggestions = []
    for option in find_rejected_options(outline):
        statement = f'"{option.name}" was rejected in the decision "{title}"'
        suggestions.append(_build_suggestion(statement, option.reason, path, option.line_index))
    return suggestions


def _find_title(outline: Outline, path: str) -> str:
    """Return the first heading without its number, or the file name if that heading is a section of the record."""
    for heading in outline.list_headings()[:1]:
        title = re.sub(_TITLE_NUMBER, "", heading.title)
        if title and (not heading.role or heading.level == 1):
            return title
    return posixpath.splitext(posixpath.basename(path))[0]


def _find_status(outline: Outline) -> tuple[str, int]:
    """Return the text and the line index of the status. A record without one has the status ""."""
    option_ranges = [outline.get_body_range(section) for section in outline.find_sections(*OPTION_ROLES)[:1]]
    for section in outline.find_sections("status")[:1]:
        if any(section.line_index in option_range for option_range in option_ranges):
            # This is the status of one option.
            break
        lines = outline.list_text_lines(section)
        if section.inline_text:
            lines = lines[:1]
        status_lines = [re.sub(r"(?i)^(?:status|状态)[:：]|^date:.*|^[\d/.-]+:?", "", line) for line in lines]
        return "\n".join(status_lines).strip(), section.line_index
    return "", 0


def _build_suggestion(statement: str, reason: str, path: str, line_index: int) -> RuleEvidence:
    text = f"{statement}: {redact_and_truncate(reason, _MAX_REASON_LENGTH)}" if reason else f"{statement}."
    return RuleEvidence(text, {"source": "adr", "path": path, "line": line_index + 1})

"""Find the options that an accepted architecture decision record did not choose."""

import re
from itertools import pairwise
from typing import NamedTuple

from mindsave_git.capture.adr_outline import strip_markup
from mindsave_git.util.text import normalize_for_comparison
lazy from mindsave_git.capture.adr_outline import Outline, Section

_MAX_OPTION_COUNT = 20
_MAX_SECTION_COUNT = 5
_MAX_NAME_LENGTH = 120
# The share of an option's words that a decision must contain to name it in other words.
_MIN_WORD_OVERLAP = 0.6

_OPTION_LABEL = r"(?:option|alternative|approach|(?:备选|替代)?方案|备选|选项) ?#?([a-z](?![a-z])|\d+|[一二三四五六])"
_NAME_PREFIX = (
    rf"(?i)^\W*?(?:{_OPTION_LABEL}|([a-z]|\d+)[.)、](?!\w)|(?:alternative|option|rejected)(?=:))[\s:：.、)–—-]*"
)
_NAME_END = r"[:：](?![:/\w])|：|\s[-–—]+\s|—|\.\s|。|,? (?:was |were |is )?rejected\b|, but\b|, which\b"
_VERDICT = r"(?i)[(（\[][^()（）]*(?:rejected|not chosen|not selected|否决|[未不]采[用纳])[^()（）]*[)）\]]|[❌✗]"
_CHOSEN_MARKER = (
    r"(?i)(?:[(（\[]|[-–—:] )(?:chosen|selected|accepted|adopted|recommended|"
    r"(?:已?(?:采[用纳]|选[定用中择])|推荐)(?:方案)?)"
    r"(?:[)）\],.，]|$| option)|[✅✓✔]"
)
_CHOSEN_LINE = r"(?i)^(?:(?:decision|verdict|status|结论)[:：] ?\W*)(?:chosen|selected|accepted|adopted|采[用纳])"
_CHOICE_PREFIX = r"(?i)^(?:chosen (?:option|alternative|solution)|选[择定]的?(?:选项|方案))\s*[:：]\s*"
_CHOICE_END = (
    r"(?i)\b(?:because|since|instead of|rather than|over|not)\b|\.\s|[。;；]|因为|而不是|而非|不[采使]?用|放弃"
)
_REJECTION_REASON = (
    r"(?i)(?:\b(?:rejected|not chosen),? (?:because(?! of)|as|since)|^rejected[:.]|^why (?:not|rejected)[\w ]*[:?]|"
    r"^(?:reason(?: for rejection| rejected)?|rejection reason):|"
    r"(?:否决|拒绝|放弃|[不未][采选][用择纳]?)的?(?:原因|理由)[:：])(.*)"
)
_DISADVANTAGE = r"(?i)^(?:bad, because|(?:cons?|disadvantages?|drawbacks?|缺点)(?:[:：]|$))(.*)"
_REASON_COLUMN = r"(?i)reject|why|reason|cons\b|原因|理由|缺点"
_NAME_COLUMN = r"(?i)option|alternative|approach|name|方案|选项"
_NON_OPTION_NAME = (
    r"(?i)\W*(?:none|n/?a|tbd|todo|无|暂无|pros?|cons?|pros and cons.*|good|bad|summary|comparison.*|优点|缺点|"
    r"(?:good|bad|neutral), because.*|do nothing|(?:keep the )?status quo|no alternatives.*|none .*)?\W*|[\[{<].*[\]}>]"
)


class Option(NamedTuple):
    name: str
    # The "b" of "Option B", or "".
    label: str
    reason: str
    line_index: int
    is_marked_chosen: bool


def find_rejected_options(outline: Outline) -> list[Option]:
    """Skip a list that includes the chosen option if the decision does not identify it."""
    choice = _find_choice(outline)
    rejected_options = []
    sections = outline.find_sections("rejected") or outline.find_sections("alternatives", "options")
    for section in sections[:_MAX_SECTION_COUNT]:
        options = [option for option in _list_options(outline, section) if _is_named_option(option)]
        chosen_options = [] if section.role == "rejected" else _find_chosen_options(options, choice)
        if section.role == "options" and not chosen_options:
            chosen_options = _find_paraphrased_options(options, choice) or options
        rejected_options += [option for option in options if option not in chosen_options]
    return rejected_options


def _is_named_option(option: Option) -> bool:
    return len(option.name) <= _MAX_NAME_LENGTH and not re.fullmatch(_NON_OPTION_NAME, option.name)


def _find_choice(outline: Outline) -> str:
    """Return the normalized start of the decision, up to its reason or its first mention of what was not chosen."""
    statements = [line for line in map(strip_markup, outline.lines) if re.match(_CHOICE_PREFIX, line)]
    # A `Decision:` label may be the verdict on one option, so headings come first.
    for section in sorted(outline.find_sections("decision"), key=lambda section: section.level)[:_MAX_SECTION_COUNT]:
        statements += outline.list_text_lines(section)[:2]
    if not statements:
        return ""
    statement = re.sub(_CHOICE_PREFIX, "", statements[0])
    if quoted := re.match(r"""["“「]([^"”」]+)["”」](?! *(?:and|\+|和))""", statement):
        return normalize_for_comparison(quoted[1])
    if not statement.endswith((".", "。")):
        statement = " ".join([statement, *statements[1:2]])
    return normalize_for_comparison(re.split(_CHOICE_END, statement)[0])


def _find_chosen_options(options: list[Option], choice: str) -> list[Option]:
    exact_options = [option for option in options if _list_words(option.name) == _list_words(choice)]
    chosen_labels = re.findall(_OPTION_LABEL, choice)
    chosen_options = []
    for option in options:
        is_named = option in exact_options if exact_options else _contains_name(choice, option.name)
        if is_named or option.is_marked_chosen or option.label in chosen_labels:
            chosen_options.append(option)
    return chosen_options


def _contains_name(choice: str, name: str) -> bool:
    name_words = _list_words(re.sub(r"[(（].*", "", name))
    return f" {' '.join(name_words)} " in f" {' '.join(_list_words(choice))} "


def _find_paraphrased_options(options: list[Option], choice: str) -> list[Option]:
    """Return the options that share most of their words with `choice`, or most of its words."""
    choice_words = set(_list_words(choice))
    paraphrased_options = []
    for option in options:
        name_words = set(_list_words(option.name))
        shared_count = len(name_words & choice_words)
        if shared_count and shared_count >= _MIN_WORD_OVERLAP * min(len(name_words), len(choice_words)):
            paraphrased_options.append(option)
    return paraphrased_options


def _list_words(text: str) -> list[str]:
    """Return the words, with each Chinese character as one, and without articles and forms of "use"."""
    words = re.findall(r"[a-z0-9+#]+|\w", re.sub(r"[使采选]用", "", normalize_for_comparison(text)))
    return [word for word in words if word not in ("a", "an", "the", "use", "using")]


def _list_options(outline: Outline, section: Section) -> list[Option]:
    """Read the options from the first form that `section` has: subheadings, a table, a list or a line of names."""
    body_range = outline.get_body_range(section)
    headings = [heading for heading in outline.list_headings() if heading.line_index in body_range]
    if headings:
        top_level = min(heading.level for heading in headings)
        titles = {heading.line_index: heading.title for heading in headings if heading.level == top_level}
    else:
        titles = _find_item_titles(outline, body_range)
    options = []
    for line_index, end_index in pairwise([*titles, body_range.stop][: _MAX_OPTION_COUNT + 1]):
        details = [strip_markup(line.lstrip("#")) for line in outline.lines[line_index + 1 : end_index]]
        details += _find_evaluation(outline, titles[line_index], body_range.stop)
        options.append(_parse_option(titles[line_index], details, line_index, section))
    return options or _parse_table(outline, body_range, section) or _parse_inline_options(section)


def _find_item_titles(outline: Outline, body_range: range) -> dict[int, str]:
    """Map line indexes to the paragraphs that start with a bold name, or else to the outermost list items."""
    bold_titles = {}
    items_by_indent: dict[int, dict[int, str]] = {}
    for line_index in body_range:
        line = outline.lines[line_index]
        if item := re.match(r"(\s*)(?:[-*+]\s|\d+[.)]\s|\d+、)", line):
            items_by_indent.setdefault(len(item[1]), {})[line_index] = line[item.end() :].strip()
        elif line.startswith("**") and not _is_reason_line(strip_markup(line)):
            bold_titles[line_index] = line
    items = items_by_indent[min(items_by_indent)] if items_by_indent else {}
    if bold_titles and min(bold_titles) < min(items, default=body_range.stop):
        return bold_titles
    return items


def _is_reason_line(line: str) -> bool:
    return bool(re.match(_REJECTION_REASON, line) or re.match(_DISADVANTAGE, line))


def _find_evaluation(outline: Outline, title: str, start_index: int) -> list[str]:
    """Return the lines under a later heading that repeats `title`, as in MADR's "Pros and Cons of the Options"."""
    name_words = _list_words(_split_title(title)[1])
    for heading in outline.list_headings():
        if heading.line_index >= start_index and _list_words(_split_title(heading.title)[1]) == name_words:
            return outline.list_text_lines(heading)
    return []


def _parse_table(outline: Outline, body_range: range, section: Section) -> list[Option]:
    """Parse a table with one option per row. A table with one option per column has no such first header."""
    rows = {}
    for line_index in body_range:
        line = outline.lines[line_index].strip()
        if line.startswith("|") and re.search(r"\w", line):
            rows[line_index] = [strip_markup(cell) for cell in line.strip("|").split("|")]
    headers = rows.pop(min(rows)) if rows else [""]
    if not re.search(_NAME_COLUMN, headers[0]):
        return []
    options = []
    for line_index, cells in list(rows.items())[:_MAX_OPTION_COUNT]:
        cells_by_header = dict(zip(headers[1:], cells[1:], strict=False))
        reasons = [f"Reason: {cell}" for header, cell in cells_by_header.items() if re.search(_REASON_COLUMN, header)]
        verdicts = [f"Verdict: {cell}" for cell in cells[1:]]
        options.append(_parse_option(cells[0], [*reversed(reasons), *verdicts], line_index, section))
    return options


def _parse_inline_options(section: Section) -> list[Option]:
    """Parse `MySQL (no JSON index), MongoDB`."""
    titles = re.findall(r"(?:[^,;，；、(（]|[(（][^()（）]*[)）])+", section.inline_text)[:_MAX_OPTION_COUNT]
    titles = [re.sub(r"^\s*(?:and |or )?", "", title) for title in titles]
    titles = [re.sub(r"\s*[(（]([^()（）]*)[)）]\W*$", r" - \1", title) for title in titles]
    return [_parse_option(title, [], section.line_index, section) for title in titles]


def _parse_option(title: str, details: list[str], line_index: int, section: Section) -> Option:
    label, name, description = _split_title(title)
    lines = [line for line in [description, *details] if line]
    reason = _find_labeled_text(_REJECTION_REASON, lines) or _find_labeled_text(_DISADVANTAGE, lines)
    if not reason and section.role != "options":
        reason = description
    has_marker = bool(re.search(_CHOSEN_MARKER, strip_markup(title)))
    is_marked_chosen = has_marker or any(re.match(_CHOSEN_LINE, line) for line in lines)
    return Option(name, label, reason, line_index, is_marked_chosen)


def _split_title(title: str) -> tuple[str, str, str]:
    """Split `Option B: **Name** - description` into the label, the name and the description."""
    # The end of a leading bold span is also the end of the name.
    title = re.sub(r"^\*\*([^*]+?)[:：.]?\*\*(?=\s*[:：–—-]|\s+[A-Z]|(?<=[:：.]\*\*))", r"\1: ", title)
    text = re.sub(_VERDICT, "", strip_markup(title)).strip()
    label = ""
    if prefix := re.match(_NAME_PREFIX, text):
        label = (prefix[1] or prefix[2] or "").lower()
        text = text[prefix.end() :]
    name_end = re.search(_NAME_END, text)
    name_length = name_end.start() if name_end else len(text)
    return label, text[:name_length].strip(' ."“”'), text[name_length:].lstrip(" :：.。,–—-")


def _find_labeled_text(label_pattern: str, lines: list[str]) -> str:
    """Return the text after the first match of `label_pattern`, or the next line if the label stands alone."""
    for line, next_line in pairwise([*lines, ""]):
        if match := re.search(label_pattern, line):
            return match[1].strip(" :：") or next_line
    return ""

"""Detection and removal of unfilled template lines."""

import pytest

from mindsave_git.importers.placeholders import is_placeholder_line, parse_filled_sections
from mindsave_git.importers.result import ParseResult, SkippedInput


@pytest.mark.parametrize(
    "line",
    [
        "{task}",
        "｛任务｝",
        "- [ ] T-001: {verb} + {object}",
        "> Owner: {name}",
        "{a} uses {b}",
        "- (初始为空)",
        "_(TBD)_",
    ],
)
def test_placeholder_line_is_detected(line):
    assert is_placeholder_line(line)


@pytest.mark.parametrize(
    "line", ["text", "${HOME}", "{{name}}", '{"a": 1}', "{a: 1}", "{root}/{module}", "call f with {x}", "(optional)"]
)
def test_code_path_or_prose_is_not_placeholder_line(line):
    assert not is_placeholder_line(line)


@pytest.mark.parametrize(
    ("body", "expected_text"),
    [
        pytest.param("{task}\ntext", "text", id="line"),
        pytest.param("- {task}\n  file: {path} or none\n- text", "- text", id="item with unfilled details"),
        pytest.param("- {task}\n  text", "  text", id="item with filled details"),
        pytest.param("> Describe the task.\n\n{task}", "", id="instructions of an unfilled section"),
        pytest.param("> A quotation.", "> A quotation.", id="block quote without placeholder"),
        pytest.param("```\n{task}\n```", "```\n{task}\n```", id="code block"),
    ],
)
def test_section_keeps_only_filled_lines(body, expected_text):
    [section] = parse_filled_sections(body, "a.md", ParseResult(""))

    assert section.text == expected_text


def test_removed_lines_are_reported_once_per_file():
    result = ParseResult("")

    parse_filled_sections("# A\n{first}\ntext\n# B\n{second}\ntext", "a.md", result)

    assert result.skipped == [SkippedInput("unfilled_template", "a.md: 2 lines of unfilled template")]

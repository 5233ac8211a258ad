"""Markdown escaping."""

import html

import pytest
from hypothesis import given, strategies
from markdown_it import MarkdownIt

from mindsave_git.report.markdown import escape_markdown

ZERO_WIDTH_SPACE = "\u200b"


@pytest.mark.parametrize(
    ("line", "expected_line"),
    [
        ("plain text, 缓存 (a-b): 1.5", "plain text, 缓存 (a-b): 1.5"),
        ("*a* _b_ `c` ~d~ $e$", r"\*a\* \_b\_ \`c\` \~d\~ \$e\$"),
        ("![a](b)", r"\!\[a\](b)"),
        (r"a|b\c", r"a\|b\\c"),
        ("- item", r"\- item"),
        ("+ item", r"\+ item"),
        ("===", r"\==="),
        ("1. item", r"1\. item"),
        ("1) item", r"1\) item"),
        ('<b a="1">&amp;', '&lt;b a="1"&gt;&amp;amp;'),
    ],
)
def test_markup_is_escaped(line, expected_line):
    assert escape_markdown(line) == expected_line


@pytest.mark.parametrize(
    ("prefix", "suffix"),
    [("@", "ada"), ("#", "12"), ("GH-", "12"), ("https:", "//example.com"), ("www", ".example.com")],
)
def test_autolink_is_split_by_a_zero_width_space(prefix, suffix):
    assert escape_markdown(prefix + suffix) == prefix + ZERO_WIDTH_SPACE + suffix


@given(strategies.text("a1 \\`*_[]()<>&#;!|~-+=.:/@", max_size=30))
def test_escaped_text_inside_a_line_renders_literally(text):
    markdown = f"start {escape_markdown(text)} end"

    rendered_html = MarkdownIt("commonmark").enable("strikethrough").render(markdown)

    assert rendered_html.replace(ZERO_WIDTH_SPACE, "") == f"<p>start {html.escape(text)} end</p>\n"

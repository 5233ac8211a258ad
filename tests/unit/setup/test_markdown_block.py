"""The marked block in a Markdown file."""

import pytest

from mindsave_git.setup.markdown_block import remove_block, set_block


def format_block(content):
    return f"<!-- git mindsave: begin -->\n{content}<!-- git mindsave: end -->\n"


@pytest.mark.parametrize(
    ("text", "expected_prefix"), [("", ""), ("# Title\n", "# Title\n\n"), ("# Title", "# Title\n")]
)
def test_block_is_appended(text, expected_prefix):
    assert set_block(text, "rule\n") == expected_prefix + format_block("rule\n")


@pytest.mark.parametrize("prefix", ["", "before\n\n"])
def test_existing_block_is_replaced_in_position(prefix):
    text = prefix + format_block("old\n") + "after\n"

    assert set_block(text, "new\n") == prefix + format_block("new\n") + "after\n"


def test_backslashes_in_the_content_are_literal():
    assert set_block(format_block("old\n"), "\\1\\n\n") == format_block("\\1\\n\n")


@pytest.mark.parametrize("text", ["", "# Title\n", "# Title"])
def test_removal_restores_the_text(text):
    assert remove_block(set_block(text, "rule\n")) == text


def test_begin_marker_without_an_end_marker_is_not_removed():
    text = "<!-- git mindsave: begin -->\nthe user's text\n"

    assert remove_block(text) == text


def test_text_between_an_unterminated_marker_and_the_block_is_kept():
    text = "<!-- git mindsave: begin -->\nthe user's text\n"

    assert remove_block(set_block(text, "rule\n")) == text


def test_removal_does_not_join_the_surrounding_lines():
    assert remove_block(set_block("# Title", "rule\n") + "later\n") == "# Title\nlater\n"

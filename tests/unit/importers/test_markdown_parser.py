"""Sections, list items and front matter."""

import pytest

from mindsave_git.importers.markdown_parser import ListItem, is_valid_section_body, parse_sections, split_front_matter


def test_sections_have_title_level_line_index_and_text():
    sections = parse_sections("intro\n# First   title #\n\nbody\n\nSecond\n------\nlast\n")

    assert [(section.title, section.level, section.line_index, section.text) for section in sections] == [
        ("", 0, 0, "intro"),
        ("First title", 1, 1, "body"),
        ("Second", 2, 5, "last"),
    ]


def test_empty_text_has_one_untitled_section():
    [section] = parse_sections("")

    assert (section.title, section.text) == ("", "")


def test_ancestors_are_the_enclosing_headings_outermost_first():
    sections = parse_sections("# A\n### B\n## C\n### D\n# E\n")

    ancestor_titles = {section.title: [ancestor.title for ancestor in section.ancestors] for section in sections}

    assert ancestor_titles == {"": [], "A": [], "B": ["A"], "C": ["A"], "D": ["A", "C"], "E": []}


def test_only_sections_with_subsections_have_children():
    sections = parse_sections("# A\n## B\n### C\n## D\n")

    assert [section.title for section in sections if section.has_children] == ["A", "B"]


@pytest.mark.parametrize("body", ["```\n# code\n```", "    # code", "> # quoted", "- # item", "<!--\n# comment\n-->"])
def test_nested_heading_stays_in_section_text(body):
    [_, section] = parse_sections(f"# Title\n{body}\n")

    assert section.text == body


def test_code_line_indexes_cover_fenced_and_indented_code():
    [section] = parse_sections("text\n```\ncode\n```\n\n    code\ntext\n")

    assert section.code_line_indexes == {1, 2, 3, 5}


@pytest.mark.parametrize("marker", ["-", "*", "+", "1.", "12)"])
def test_item_text_excludes_list_marker(marker):
    [section] = parse_sections(f"{marker} text\n")

    assert section.items == [ListItem(range(1), "text", "")]


def test_nested_items_are_dedented_details_of_top_level_item():
    [section] = parse_sections("- first\n  - child\n    more\n- second\n")

    assert section.items == [ListItem(range(3), "first", "- child\n  more"), ListItem(range(3, 4), "second", "")]


def test_remove_item_removes_all_of_its_lines():
    [section] = parse_sections("before\n- first\n  details\n- second\n")

    section.remove_item(section.items[0])

    assert section.text == "before\n- second"
    assert [item.text for item in section.items] == ["second"]


@pytest.mark.parametrize(
    ("text", "expected_parts"),
    [
        ("---\na: 1\nb: 2\n---\nbody", ("a: 1\nb: 2", "body")),
        ("\n--- \na: 1\n---", ("a: 1", "")),
        ("---\na: 1\n", ("", "---\na: 1\n")),
        ("text\n---\na: 1\n---\n", ("", "text\n---\na: 1\n---\n")),
    ],
)
def test_front_matter_must_be_first_and_closed(text, expected_parts):
    assert split_front_matter(text) == expected_parts


@pytest.mark.parametrize("text", ["", "plain", "- item", "```\n# code\n```", "> # quoted"])
def test_text_without_top_level_heading_is_valid_section_body(text):
    assert is_valid_section_body(text)


@pytest.mark.parametrize("text", ["# heading", "heading\n---", "```\nunclosed", "<!-- unclosed"])
def test_heading_or_unclosed_block_is_invalid_section_body(text):
    assert not is_valid_section_body(text)

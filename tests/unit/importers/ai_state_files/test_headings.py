"""Recognition of headings and field labels."""

import pytest

from mindsave_git.importers.ai_state_files.headings import HEADINGS, parse_labeled_line, resolve_heading_key


def test_every_spelling_resolves_to_its_own_key():
    for key, heading in HEADINGS.items():
        spellings = (heading.english, heading.chinese, *heading.aliases)

        assert {resolve_heading_key(spelling) for spelling in spellings} == {key}


@pytest.mark.parametrize("text", ["doing", "🔄 In Progress", "2. **DOING** (3)", "ＤＯＩＮＧ", "DOING / 进行中"])
def test_decoration_of_heading_is_ignored(text):
    assert resolve_heading_key(text) == "doing"


@pytest.mark.parametrize("text", ["", "2025", "Design", "Doing well", "TODO / DONE"])
def test_unknown_or_conflicting_heading_has_no_key(text):
    assert resolve_heading_key(text) == ""


@pytest.mark.parametrize("line", ["Fix: retry", "**Fix**: retry", "**Fix:** retry", "- 解决：retry"])
def test_labeled_line_yields_key_and_value(line):
    assert parse_labeled_line(line) == ("fix", "retry")


@pytest.mark.parametrize("line", ["retry", "    **Fix**: retry"])
def test_unlabeled_or_indented_line_has_no_key_or_value(line):
    assert parse_labeled_line(line) == ("", "")

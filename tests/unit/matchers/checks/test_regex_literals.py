import pytest

from mindsave_git.matchers.checks.ast_grep.regex_literals import find_required_word


@pytest.mark.parametrize(
    ("regex", "expected_word"),
    [
        (r"^except\s*:", "except"),
        (r"^(std::|core::)?dbg!", "dbg"),
        (r"\bunsafe\b", "unsafe"),
        ("colou?r", "colo"),
        ("items{0,1}", "item"),
        ("[abcdef|(]one", "one"),
        ("first.|second", ""),
        ("(?i)todo", ""),
        (r"\p{Greek}", ""),
        (r"\xabc", ""),
        ("[[a]bcde]", ""),
        ("[]abcd]", ""),
    ],
)
def test_only_a_mandatory_word_is_returned(regex, expected_word):
    assert find_required_word(regex) == expected_word

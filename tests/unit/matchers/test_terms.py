"""Tokens and the search for match terms."""

import pytest

from mindsave_git.matchers.terms import TermPattern, select_index_token, tokenize_text


def test_tokens_are_lowercase_ascii_words_and_non_ascii_characters():
    assert tokenize_text("Set_Item(v2, set) 轮询") == {"set", "item", "v2", "轮", "询"}


@pytest.mark.parametrize(
    ("term", "expected_token"),
    [
        ("git push --force", "force"),
        ("localStorage.setItem(*token", "localstorage"),
        ("longer*prefix a.", "a"),
        ("a *.longer", "a"),
        ("*轮询*", "轮"),
        ("set*(", ""),
        ("==", ""),
    ],
)
def test_index_token_is_the_longest_complete_token(term, expected_token):
    assert select_index_token(term) == expected_token


@pytest.mark.parametrize(
    ("term", "line", "expected"),
    [
        ("eval", "EVAL(code)", True),
        ("eval", "evaluate(code)", False),
        ("eval", "safe_eval(code)", False),
        ("eval", "evaluate(eval)", True),
        ("eval", "使用eval函数", True),
        ("--force", "--force-with-lease", False),
        (".only(", "test.only(name)", True),
        ("a  b", "a b", True),
        ("a.b", "axb", False),
        ("set(*token", "set(key, token)", True),
        ("set(*token", "set(TOKEN_KEY)", True),
        ("set(*token", "set(tokenValue)", True),
        ("set(*token", "set(tokens)", False),
        ("set(*token", "token = set(key)", False),
        ("set(*token", "reset(token)", False),
        ("*val*", "evaluate", True),
        ("*", "text", False),
        ("eval", "İİ eval", True),
    ],
)
def test_term_matches_literal_text_at_identifier_boundaries(term, line, expected):
    matching_lines = TermPattern(term).find_matching_lines(line)
    assert bool(matching_lines) is expected


def test_each_matching_line_is_reported_once():
    assert TermPattern("eval").find_matching_lines("eval eval\n\nevaluate\na\neval") == [0, 4]


def test_wildcard_does_not_match_a_line_break():
    assert TermPattern("begin*end").find_matching_lines("begin\nend") == []

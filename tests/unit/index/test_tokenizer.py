"""The tokens of a document, which must not depend on the script or the letter case of the adjacent words."""

import pytest

from mindsave_git.index.tokenizer import tokenize_document


@pytest.mark.parametrize(
    ("text", "expected_tokens"),
    [
        ("Wrote C++ and C# max_items v2X", ["write", "c++", "and", "c#", "max", "item", "v2x"]),
        ("useAuth", ["useauth", "use", "auth"]),
        ("缓存层", ["缓", "存", "层", "缓存", "存层"]),
        ("redis缓存", ["redi", "缓", "存", "缓存"]),
    ],
)
def test_tokens_do_not_depend_on_adjacent_words(text, expected_tokens):
    assert tokenize_document(text) == expected_tokens
    assert tokenize_document(f"{text} é") == [*expected_tokens, "e"]

"""The languages that the index records for a text."""

import pytest

from mindsave_git.index.languages import detect_languages
from mindsave_git.index.tokenizer import tokenize_document


@pytest.mark.parametrize(
    ("text", "expected_languages"),
    [
        ("Retry twice", ["english"]),
        ("会话保存在 Redis 里", ["chinese"]),
        ("會話保存在資料庫", ["chinese", "traditional"]),
        ("The button label is 提交", ["english", "chinese"]),
        ("404", []),
    ],
)
def test_languages_follow_the_share_of_each_script(text, expected_languages):
    assert detect_languages(tokenize_document(text)) == expected_languages

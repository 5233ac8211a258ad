"""The conversion of `sed` scripts to edits."""

import pytest

from mindsave_git.analysis.sed import parse_sed_edits


@pytest.mark.parametrize(
    ("script", "expected_old_text", "expected_new_text"),
    [
        ("s/old/new/g", "old", "new"),
        ("3s|a/b|c/d|", "a/b", "c/d"),
        (r"/start/s#a\.b#c\nd#", "a.b", "c\nd"),
        (r"s/a\/b/c/", "a/b", "c"),
        ("1i import redis", "", "import redis"),
        ("$a\\\nimport redis", "", "import redis"),
    ],
)
def test_script_that_adds_text_is_an_edit(script, expected_old_text, expected_new_text):
    [edit] = parse_sed_edits("a.py", ["-i", script])
    assert (edit.path, edit.old_text, edit.new_text) == ("a.py", expected_old_text, expected_new_text)


@pytest.mark.parametrize("script", ["/redis/d", "s/redis//", "s/.*/redis/", "s/[a-z]/redis/", "a redis"])
def test_deletion_wildcard_or_missing_address_is_not_an_edit(script):
    assert parse_sed_edits("a.py", [script]) == []

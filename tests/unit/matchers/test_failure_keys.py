"""The index keys of failures."""

import pytest

from mindsave_git.matchers.failure_keys import get_failure_lookup_keys


@pytest.mark.parametrize(
    ("name", "terms", "expected_keys"),
    [
        ("Pillow", [], {"packages": {"pillow", "pil"}, "terms": set(), "names": {"pillow", "pil"}}),
        ("docker compose", [], {"packages": {"dockercompose"}, "terms": {"compose"}, "names": {"dockercompose"}}),
        ("polling", ["ky", "set*("], {"packages": {"ky"}, "terms": {"ky", ""}, "names": {"polling"}}),
        ("轮询", [], {"packages": set(), "terms": set(), "names": {"轮"}}),
    ],
)
def test_failure_lookup_keys(name, terms, expected_keys):
    assert vars(get_failure_lookup_keys({"name": name, "match": terms})) == expected_keys

import hashlib
import json

import pytest

from mindsave_git.errors import BadInput
from mindsave_git.index.entry_index import SCHEMA_VERSION
from mindsave_git.matchers.action import ActionMatcher
from mindsave_git.matchers.action_keys import list_action_keys
from mindsave_git.matchers.checks.catalog import (
    list_builtin_names,
    load_builtin_checks,
    search_builtins,
    validate_builtin_name,
)
from mindsave_git.matchers.checks.dispatch import list_check_keys
from mindsave_git.matchers.examples import analyze_example, validate_examples

BUILTINS = {builtin["name"]: builtin for builtin in search_builtins()}
INDEXED_KEYS_VERSION = (8, "6adf95c5ae1382dd")


@pytest.mark.parametrize("name", BUILTINS)
def test_examples_get_their_verdicts(name):
    examples = BUILTINS[name]["examples"]
    rule = {"id": name, "kind": "constraint", "checks": [{"builtin": name}], "paths": [], "examples": examples}

    validate_examples(rule)

    check_keys = list_check_keys({"builtin": name})
    for example in examples["violations"]:
        analysis = analyze_example(example)
        assert check_keys & list_action_keys(analysis, ActionMatcher(analysis).lookup_keys.packages), example


def test_every_builtin_has_names_and_examples():
    for name, builtin in BUILTINS.items():
        assert len(builtin["names"]["en"]) >= 2, name
        assert len(builtin["names"]["zh"]) >= 2, name
        assert builtin["examples"]["violations"], name
        assert builtin["examples"]["allowed"], name


def test_schema_version_changes_with_the_index_keys():
    keys_by_name = {name: sorted(list_check_keys({"builtin": name})) for name in BUILTINS}

    digest = hashlib.sha256(json.dumps(keys_by_name).encode()).hexdigest()[:16]

    assert (SCHEMA_VERSION, digest) == INDEXED_KEYS_VERSION, (
        "Existing indexes store the keys of built-in checks. If the digest changed, raise SCHEMA_VERSION in "
        "index/entry_index.py. Then update INDEXED_KEYS_VERSION."
    )


@pytest.mark.parametrize("name", ["", "unknown", "../builtin/npm", "./npm", "NPM", "npm\0", "a" * 300])
def test_invalid_name_has_no_checks(name):
    assert load_builtin_checks(name) == []


def test_loaded_checks_are_copies():
    load_builtin_checks("npm")[0]["command"] = "ls"

    assert load_builtin_checks("npm") == [{"command": "npm"}]


@pytest.mark.parametrize(
    ("name", "expected_suggestion"),
    [("rust-unwarp", "rust-unwrap"), ("no-any", "python-any, typescript-any"), ("强推", "git-force-push")],
)
def test_unknown_name_gets_a_suggestion(name, expected_suggestion):
    with pytest.raises(BadInput, match=f"Similar names: {expected_suggestion}[,.]"):
        validate_builtin_name(name)


def test_error_lists_all_names_by_prefix():
    with pytest.raises(
        BadInput, match=r"All names: braceless-if bun .* env-\{file-commit,file-edit,file-read\} .* yarn$"
    ):
        validate_builtin_name("unknown")


@pytest.mark.parametrize(
    ("query", "expected_names"),
    [("RUST unwrap", ["rust-unwrap"]), ("硬重置", ["git-reset-hard"]), ("cobol", []), ("", list_builtin_names())],
)
def test_search_requires_every_word(query, expected_names):
    assert [builtin["name"] for builtin in search_builtins(query)] == expected_names

"""Validation and normalization of `checks`, `expires` and `examples`."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsave_git.entries.ids import build_entry_path
from mindsave_git.entries.models import validate_entry
from mindsave_git.entries.serialization import deserialize_entry, serialize_entry
from mindsave_git.errors import BadInput

ENTRY_PATH = build_entry_path("failure", "redis")
FAILURE_YAML = "id: redis\nkind: failure\nname: Redis\ncreated: '2027-01-01T00:00:00Z'\n"


def create_failure(**fields):
    return validate_entry(
        {"id": "redis", "kind": "failure", "name": "Redis", "created": "2027-01-01", **fields}, "test"
    )


def create_nested_rule(depth):
    rule = {"kind": "call"}
    for _ in range(depth):
        rule = {"has": rule}
    return rule


@pytest.mark.parametrize(
    ("checks", "expected_checks"),
    [
        ({"Package": "vue＠＞＝3"}, [{"package": "vue@>=3"}]),
        ([{"package": ["a", "b", "a"]}], [{"package": "a"}, {"package": "b"}]),
        ([{"command": "python", "unless": "uv run"}], [{"command": "python", "unless": ["uv run"]}]),
        ([{"path": "a", "action": "Edit，DELETE"}], [{"path": "a", "actions": ["modify", "delete"]}]),
        ([{"language": "Go", "code": "panic($A)"}], [{"code": "panic($A)", "language": ["go"]}]),
        ([{"text": " （a） ", "paths": "！gen/＊"}], [{"text": " （a） ", "paths": ["!gen/*"]}]),
        ([{"builtin": "No-Verify", "text": "", "code": None, "unless": []}], [{"builtin": "no-verify"}]),
    ],
)
def test_checks_are_normalized(checks, expected_checks):
    assert create_failure(checks=checks)["checks"] == expected_checks


@pytest.mark.parametrize(
    ("check", "expected_message"),
    [
        ("moment", "should be a mapping. A check has exactly one of the keys package, command"),
        ({"regex": "a"}, "has no type with a value (keys: 'regex')"),
        ({"text": "a", "path": "b"}, "has the types text and path"),
        ({"text": "a", "language": "go"}, "'language' is not an option of a text check, which accepts unless, paths"),
        ({"code": "f()"}, "a code check requires `language`"),
        ({"path": "a", "actions": ["run"]}, "unknown action 'run'. `actions` accepts create, modify"),
        ({"text": " "}, "`text` should not be blank"),
        ({"text": {"a": "b"}}, "`text` should be text"),
        ({"text": "a\0"}, "`text` contains a NUL character"),
        ({"text": "a" * 2001}, "`text` has 2,001 characters, over the limit of 2,000"),
        ({"code": create_nested_rule(12), "language": "go"}, "the `code` rule object is over the limit"),
    ],
)
def test_error_names_the_invalid_check_and_shows_an_example(check, expected_message):
    with pytest.raises(BadInput) as error:
        create_failure(checks=[{"package": "moment"}, check])

    assert f"checks item 2: {expected_message}" in str(error.value)
    assert "Example: " in str(error.value)


def test_check_count_is_limited():
    with pytest.raises(BadInput, match="checks: has 101 items, over the limit of 100"):
        create_failure(checks=[{"package": f"p{number}"} for number in range(101)])


def test_rule_object_scalars_keep_their_types_in_storage():
    rule = {"all": [{"pattern": "true"}, {"pattern": "42"}, {"nthChild": {"position": 2, "reverse": True}}]}
    failure = create_failure(checks=[{"code": rule, "language": "go"}])

    stored_failure = deserialize_entry(ENTRY_PATH, serialize_entry(failure))

    assert stored_failure["checks"][0]["code"] == rule


@given(st.text(" \t\r\n\x1b\x85\xa0\u2028\u2029\ufeff#:-'\"\\a中😀"))
def test_example_content_is_stored_byte_for_byte(content):
    examples = {"allowed": [{"file": "a.py", "content": content}]}

    stored_failure = deserialize_entry(ENTRY_PATH, serialize_entry(create_failure(examples=examples)))

    assert stored_failure["examples"] == examples


@pytest.mark.parametrize(
    "value",
    [
        "2027/6/30",
        "20270630",
        "２０２７－０６－３０",
        "2027年6月30日",
        "June 30th, 2027",
        "30 Jun 2027",
        "30.06.2027",
        "6/30/2027",
        "2027-06-30T23:59:59Z",
        date(2027, 6, 30),
    ],
)
def test_expiry_date_is_normalized(value):
    assert create_failure(expires=value)["expires"] == "2027-06-30"


@pytest.mark.parametrize("value", ["2027-02-30", "2027-06", "27-06-30", "next week", True])
def test_invalid_expiry_date_is_refused(value):
    with pytest.raises(BadInput, match="expires: should be a date with year, month and day"):
        create_failure(expires=value)


def test_ambiguous_expiry_date_is_refused():
    with pytest.raises(BadInput, match="Write 2027-03-04 or 2027-04-03"):
        create_failure(expires="3/4/2027")


def test_examples_are_normalized():
    failure = create_failure(examples={"Allowed": [{"read": "a"}, {"path": "b"}], "violations": "npm i moment"})

    assert failure["examples"] == {
        "violations": [{"command": "npm i moment"}],
        "allowed": [{"read": "a"}, {"file": "b", "content": ""}],
    }


@pytest.mark.parametrize(
    ("examples", "expected_message"),
    [
        (["ls"], "examples: should be a mapping with the keys violations and allowed"),
        ({"bad": ["ls"]}, "examples: unknown key 'bad'"),
        ({"allowed": ["ls", {"content": "a"}]}, "examples.allowed item 2: has the keys 'content'. An example is"),
    ],
)
def test_invalid_examples_are_refused(examples, expected_message):
    with pytest.raises(BadInput, match=expected_message):
        create_failure(examples=examples)


def test_conflicting_unknown_field_of_format_1_is_renamed():
    failure = deserialize_entry(ENTRY_PATH, f"{FAILURE_YAML}checks: [lint]\nexpires: soon\n".encode())

    assert failure == create_failure(unrecognized_checks=["lint"], unrecognized_expires="soon")


def test_accepted_values_keep_their_types_in_storage():
    accepted = {"checks": [{"code": {"nthChild": 1}, "language": ["go"]}], "expires": "", "retired": False}

    stored_failure = deserialize_entry(ENTRY_PATH, serialize_entry(create_failure(accepted=accepted)))

    assert stored_failure["accepted"] == accepted


def test_accepted_checks_are_validated():
    with pytest.raises(BadInput, match="checks item 1: a code check requires `language`"):
        create_failure(accepted={"checks": [{"code": "f()"}]})

"""The preservation of comments and layout when JSONC is edited."""

import pytest

from mindsave_git.setup.jsonc import add_value, list_comments, parse_jsonc, remove_value, replace_value

COMMENTED_OBJECT = """{
  // first
  "a": 1, // second
  /* third */ "b": [2 /* fourth */],
  // fifth
  c: 3 // sixth
}"""


@pytest.mark.parametrize(
    ("text", "expected"), [(" \n", {}), ('// note\n{a: [1,], /* note */ "b": 2}', {"a": [1], "b": 2})]
)
def test_comments_and_trailing_commas_are_parsed(text, expected):
    assert parse_jsonc(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", '{\n  "b": 2\n}\n'),
        ('{\n\t"a": 1\n}', '{\n\t"a": 1,\n\t"b": 2\n}'),
        ("{a:   0x10}", '{a:   0x10, "b": 2}'),
        ('{\n  "a": 1 // note\n}', '{\n  "a": 1, // note\n  "b": 2\n}'),
        ('{\n  "a": 1,\n}', '{\n  "a": 1,\n  "b": 2,\n}'),
        ("{ // note\n}", '{ // note\n  "b": 2\n}'),
    ],
)
def test_new_member_follows_the_existing_layout(text, expected):
    assert add_value(text, ["b"], 2) == expected


@pytest.mark.parametrize(
    "text",
    ["{}", "{ // note\n}", "{ a: 1 }", "{a: 1,}", '{"a": 1, "a": "//"}', "{a: 1 /* note */}", COMMENTED_OBJECT],
)
def test_removal_reverts_an_addition_exactly(text):
    assert remove_value(add_value(text, ["new"], {"key": [1]}), ["new"]) == text


@pytest.mark.parametrize("key", ["a", "b", "c"])
def test_removal_of_a_member_keeps_every_comment_and_other_member(key):
    expected_values = parse_jsonc(COMMENTED_OBJECT)
    del expected_values[key]

    text = remove_value(COMMENTED_OBJECT, [key])

    assert parse_jsonc(text) == expected_values
    assert list_comments(text) == list_comments(COMMENTED_OBJECT)


@pytest.mark.parametrize(("index", "expected"), [(0, '{"a": [2, 3]}'), (1, '{"a": [1, 3]}'), (2, '{"a": [1, 2]}')])
def test_array_item_is_removed_with_one_separator(index, expected):
    assert remove_value('{"a": [1, 2, 3]}', ["a", index]) == expected


def test_value_is_replaced_in_position():
    assert replace_value('{"a": "old", /* note */ "b": 2}', ["a"], "new") == '{"a": "new", /* note */ "b": 2}'

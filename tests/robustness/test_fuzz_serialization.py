"""YAML, stored entries and `save` documents on generated input."""

import json

from hypothesis import strategies as st

from mindsave_git import BadInput
from mindsave_git.entries.ids import build_entry_path
from mindsave_git.entries.models import STORED_FIELDS
from mindsave_git.entries.serialization import deserialize_entry, serialize_entry
from mindsave_git.util.text import sanitize_text
from mindsave_git.util.yaml_text import dump_yaml, parse_yaml
from support.fuzzing import JSON_VALUES, YAML_TEXTS, check_property
from support.repositories import MEMORY_REF


def test_sanitized_text_survives_a_yaml_round_trip(scale):
    def assert_property(text):
        document = {"key": [text]}
        assert parse_yaml(dump_yaml(document), "test") == document

    check_property(scale, assert_property, (st.text() | YAML_TEXTS).map(sanitize_text))


def test_stored_entry_is_refused_with_its_path_or_keeps_its_known_fields_through_a_rewrite(scale):
    path = build_entry_path("failure", "a")
    known_fields = STORED_FIELDS["failure"]

    def assert_property(field, value):
        fields = {"id": "a", "kind": "failure", "name": "A", "created": "2027-01-01", field: value}
        try:
            entry = deserialize_entry(path, json.dumps(fields).encode())
        except BadInput as error:
            assert str(error).startswith(path)
            return
        rewritten_entry = deserialize_entry(path, serialize_entry(entry))
        assert rewritten_entry.keys() == entry.keys()
        assert [rewritten_entry[name] for name in known_fields] == [entry[name] for name in known_fields]

    check_property(scale, assert_property, st.sampled_from([*known_fields, "unknown"]), JSON_VALUES)


def test_document_is_refused_without_a_commit_or_every_reported_change_is_stored(scale, repo):
    memory = repo.memory
    memory.remember("an existing rule")
    ref_path = repo.path / ".git" / MEMORY_REF

    def assert_property(text):
        tip_before = ref_path.read_text()
        try:
            changes = memory.save(text)["changes"]
        except BadInput:
            assert ref_path.read_text() == tip_before
            return
        assert (ref_path.read_text() != tip_before) == bool(changes)
        for change in changes:
            assert memory.show(change["id"]).items() >= change["after"].items()

    check_property(scale, assert_property, YAML_TEXTS | JSON_VALUES.map(json.dumps))

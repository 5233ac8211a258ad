"""Parsing and validation of the document that `Memory.save` accepts."""

import json

import pytest

from mindsave_git import BadInput
from support.storage import delete_index


@pytest.mark.parametrize("text", ["no", "1.10", "2025-01-01", "007", "null value", "true", "1e3", "0x1F", "12:30"])
def test_yaml_scalars_round_trip_as_strings(repo, memory, text):
    memory.save(f"goal: {text}\nconstraints:\n- {text}\nfailure_graph:\n  {text}:\n    reason: {text}\n")
    delete_index(repo)

    snapshot, failure, constraint = memory.list()

    assert snapshot["goal"] == text
    assert failure["name"] == text
    assert failure["reason"] == text
    assert constraint["text"] == text


@pytest.mark.parametrize(
    "content",
    [
        pytest.param("\ufeffgoal: 登录\r\nnext_action: test\r\n".encode(), id="UTF-8 BOM and CRLF"),
        pytest.param("Goal: 登录\nNext Action: test\n".encode(), id="title case keys"),
        pytest.param(
            "```yaml\ngoal:\xa0\x1b[32m登录\x1b[0m\nnext_action: test\n```\n".encode(),
            id="code fence, no-break space and ANSI escapes",
        ),
        pytest.param(json.dumps({"goal": "登录", "nextAction": "test"}).encode(), id="JSON with camel case keys"),
    ],
)
def test_document_encoding_and_key_variants_are_accepted(repo, memory, content):
    document_path = repo.write_file("document", content)

    snapshot = memory.save(document_path)["snapshot"]

    assert snapshot["goal"] == "登录"
    assert snapshot["next_action"] == "test"


def test_utf_16_document_is_refused_with_the_next_step(repo, memory):
    document_path = repo.write_file("document", "goal: 登录\n".encode("utf-16"))

    with pytest.raises(BadInput, match="Save it as UTF-8"):
        memory.save(document_path)


@pytest.mark.parametrize(
    ("document", "expected_fragments"),
    [
        pytest.param("goal: [unclosed\nstate: x", ["line 2", "YAML"], id="syntax error"),
        pytest.param("goal: &a x\nstate: *a", ["line 1", "anchors"], id="anchor"),
        pytest.param("goal: x\nconstraints: 5", ["line 2", "constraints", "list", "'5'"], id="scalar for list"),
        pytest.param("goal: x\nnext_acton: y", ["line 2", "'next_acton'", "'next_action'"], id="unknown key"),
        pytest.param("goal: x\ngoal: y", ["line 2", "'goal'"], id="duplicate key"),
        pytest.param("goal：登录", ["full-width colon"], id="full-width colon"),
        pytest.param("goal: x\nactive_files: [../secret]", ["'../secret'", "repository"], id="file outside repository"),
        pytest.param(
            "goal: x\nfailure_graph: {A: {confidence: huge}}",
            ["failure_graph.A.confidence", "'huge'", "'low'", "'medium'", "'high'"],
            id="unknown confidence",
        ),
        pytest.param(
            "goal: x\nfailure_graph: {A: {repeat_count: -1}}",
            ["failure_graph.A.repeat_count", "'-1'"],
            id="negative count",
        ),
        pytest.param(
            "goal: x\nfailure_graph: {A: {paths: [/absolute]}}",
            ["paths", "'/absolute'", "repository"],
            id="absolute path",
        ),
        pytest.param("- a\n- b", ["line 1", "mapping"], id="list for mapping"),
        pytest.param("", ["empty", "goal"], id="empty"),
        pytest.param("goal: " + "[" * 30 + "]" * 30, ["line 1", "20 levels"], id="nesting depth"),
    ],
)
def test_invalid_document_is_reported_and_nothing_is_stored(repo, memory, document, expected_fragments):
    with pytest.raises(BadInput) as error_info:
        memory.save(document)

    for fragment in expected_fragments:
        assert fragment in str(error_info.value)
    assert repo.run_git("for-each-ref", "refs/mindsave") == ""

"""Reading the token count and the window size from the end of a transcript."""

import json
from pathlib import Path

import pytest

from mindsave_git.clients.registry import get_client
from mindsave_git.clients.transcript import LONG_TAIL_BYTES, SHORT_TAIL_BYTES
from support.agent_hooks import get_transcript_path


def format_usage_line(token_count, **fields):
    return json.dumps({"message": {"usage": {"input_tokens": token_count}}, **fields}) + "\n"


def read_claude_token_count(directory, text):
    path = directory / "transcript.jsonl"
    path.write_text(text)
    return get_client("claude").read_token_count(str(path))


@pytest.mark.parametrize(
    ("client_name", "expected"), [("claude", 42_000), ("codebuddy", 42_020), ("codex", 42_020), ("gemini", 42_020)]
)
def test_token_count_is_read_from_the_end_of_a_long_transcript(tmp_path, client_name, expected):
    path = tmp_path / "long.jsonl"
    path.write_bytes(b"{}\n" * 10**6 + Path(get_transcript_path(client_name)).read_bytes())

    assert get_client(client_name).read_token_count(str(path)) == expected


@pytest.mark.parametrize(("client_name", "expected"), [("claude", 2831), ("codex", 11_747)])
def test_token_count_directly_after_compaction(client_name, expected):
    path = get_transcript_path(client_name, "transcript.just-compacted.jsonl")

    assert get_client(client_name).read_token_count(path) == expected


@pytest.mark.parametrize(
    ("client_name", "expected"), [("claude", 0), ("codebuddy", 200_000), ("codex", 258_400), ("gemini", 1_048_576)]
)
def test_window_size(client_name, expected):
    assert get_client(client_name).read_window_size(get_transcript_path(client_name)) == expected


@pytest.mark.parametrize("client_name", ["cursor", "trae"])
def test_client_without_a_known_transcript_format_has_no_token_count(client_name):
    assert get_client(client_name).read_token_count(get_transcript_path("claude")) == 0


def test_path_that_is_not_a_file_has_no_token_count(tmp_path):
    assert get_client("claude").read_token_count(str(tmp_path)) == 0


def test_subagent_record_is_skipped(tmp_path):
    text = format_usage_line(100) + format_usage_line(7, isSidechain=True)

    assert read_claude_token_count(tmp_path, text) == 100


def test_incomplete_last_line_is_skipped(tmp_path):
    text = format_usage_line(100) + format_usage_line(200)[:-3]

    assert read_claude_token_count(tmp_path, text) == 100


@pytest.mark.parametrize(("padding_bytes", "expected"), [(SHORT_TAIL_BYTES, 100), (LONG_TAIL_BYTES, 0)])
def test_search_is_limited_to_the_long_tail(tmp_path, padding_bytes, expected):
    text = format_usage_line(100) + "\n" * padding_bytes

    assert read_claude_token_count(tmp_path, text) == expected

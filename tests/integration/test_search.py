"""Matching, ranking and filtering in `Memory.recall`."""

import pytest

from support.fields import get_field_values
from support.paths import EXAMPLE_DOCUMENT

NOTE_CONTENT_BY_TITLE = {
    "认证系统设计": "方案是 JWT 加 Redis，支持分布式",
    "部署流程": "先跑测试，再用蓝绿发布",
    "Retry policy": "Failed deliveries are retried with exponential backoff",
    "Café menu": "useAuthToken lives in the C++ bridge",
}


@pytest.fixture
def memory_with_timeout_notes(memory):
    """Four notes that match "timeout". Note 0 is in the category "web", and notes 1 to 3 are in "ops"."""
    for index, category in enumerate(["web", "ops", "ops", "ops"]):
        memory.remember(f"timeout {index}", title=f"note {index}", category=category)
    return memory


@pytest.mark.parametrize(
    ("query", "expected_title"),
    [
        ("认证相关的设计决策", "认证系统设计"),
        ("发布", "部署流程"),
        ("怎么部署？", "部署流程"),
        ("用jwt做什么", "认证系统设计"),
        ("retrying a delivery", "Retry policy"),
        ("cafe", "Café menu"),
        ("auth token", "Café menu"),
        ("c++", "Café menu"),
        ('"backoff" AND (NOT* ^: -\'', "Retry policy"),
        ("ＢＡＣＫＯＦＦ", "Retry policy"),
    ],
)
def test_relevant_note_ranks_first(memory, query, expected_title):
    for title, content in NOTE_CONTENT_BY_TITLE.items():
        memory.remember(content, title=title)

    matches = memory.recall(query)

    assert matches[0]["title"] == expected_title


def test_old_entry_with_all_terms_outranks_newer_entries_with_one_term(memory):
    memory.remember("rotate the signing key")
    partial_matches = []
    for index in range(250):
        for term in ("rotate", "signing", "key"):
            partial_matches.append(f"{term} item {index}")
    memory.save({"constraints": partial_matches})

    matches = memory.recall("rotate signing key")

    assert matches[0]["text"] == "rotate the signing key"


def test_completed_steps_are_searchable(memory):
    memory.save(EXAMPLE_DOCUMENT)

    matches = memory.recall("hit rate")

    assert get_field_values(matches, "title") == ["measured the hit rate"]


def test_kind_filter_excludes_other_kinds(memory):
    memory.save(EXAMPLE_DOCUMENT)
    memory.add_task("warm the cache", scope="private")
    lesson = memory.lesson("cache stampede", fix="add jitter", scope="global")

    [match] = memory.recall("cache", kind="lesson")

    assert match["id"] == lesson["id"]
    assert match["scope"] == "global"


def test_category_filter_ignores_case(memory_with_timeout_notes):
    matches = memory_with_timeout_notes.recall("timeout", category="OPS")

    assert get_field_values(matches, "title") == ["note 3", "note 2", "note 1"]


def test_retired_entries_are_excluded(memory_with_timeout_notes):
    memory_with_timeout_notes.forget("note 3")

    matches = memory_with_timeout_notes.recall("timeout", category="ops")

    assert get_field_values(matches, "title") == ["note 2", "note 1"]


def test_limit_truncates_matches(memory_with_timeout_notes):
    matches = memory_with_timeout_notes.recall("timeout", limit=1)

    assert get_field_values(matches, "title") == ["note 3"]


@pytest.mark.parametrize("query", ["???", "absent"])
def test_query_without_indexed_terms_returns_no_matches(memory_with_timeout_notes, query):
    assert memory_with_timeout_notes.recall(query) == []


def test_snippet_of_long_note_contains_matched_text(memory):
    padding = "filler " * 500
    memory.remember(f"{padding}the needle is here {padding}", title="long")

    [match] = memory.recall("needle")

    assert match["snippet"] == "…" + "filler " * 5 + "the needle is here " + "filler " * 20 + "fille…"


def test_truncated_query_is_reported(memory):
    memory.recall(" ".join(f"word{index}" for index in range(49)))

    assert memory.notices == ["only the first 48 words and 2,000 characters of the query were used."]

"""Import of each source format, and the export that import reads."""

import json
import re
import shutil

import pytest

from mindsave_git import BadInput
from support.fields import get_field_values
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import MEMORY_REF, Clone
from support.working_copy import AI_STATE_FIXTURE

MINDSAVE_SNAPSHOT_TEMPLATE = """---
snapshot_id: cache_2026-05-09
created_at: "2026-05-09T22:00:00+08:00"
{}
---

## Completed Steps
1. Measured the hit rate

## Key Context
- Keys are hashed
"""
MINDSAVE_VERSION_1_KEYS = "task_goal: add a cache\nnext_steps: [evict, expire]"
MINDSAVE_VERSION_3_KEYS = "goal: add a cache\nnext_action: evict\nexcluded_paths: [Redis — one more service]"


def add_bom_and_crlf(text):
    return "\ufeff" + text.replace("\n", "\r\n")


def convert_colons_and_checkboxes(text):
    text = re.sub(r"(?m)^(\*\*.+?): ", r"\1：", text)
    text = text.replace("阶段: ", "阶段：")
    return text.replace("[x]", "[X]")


def convert_heading_and_date(text):
    text = text.replace("## DOING", "##Doing")
    return text.replace("2025-01-01 ", "2025年1月1日 ")


def import_mindsave_directory(repo, front_matter_keys):
    repo.write_file(".mindsave/index.json", '{"snapshots": []}')
    repo.write_file(".mindsave/snapshots/cache.md", MINDSAVE_SNAPSHOT_TEMPLATE.format(front_matter_keys))
    repo.write_file(".mindsave/tool_logs/session.jsonl", '{"action": "Bash", "target": "make bench"}\n')
    repo.memory.import_(repo.path / ".mindsave")


def test_ai_state_directory_is_imported_in_one_commit(repo, memory):
    summary = memory.import_(AI_STATE_FIXTURE)

    assert summary["added"] == {"task": 5, "constraint": 2, "decision": 1, "snapshot": 1, "lesson": 1, "note": 3}
    assert repo.run_git("rev-list", "--count", MEMORY_REF) == "1"


def test_ai_state_snapshot_and_tasks_are_restored(memory):
    memory.import_(AI_STATE_FIXTURE)

    restore_text = memory.load()["text"]

    assert "Goal: 为 API 添加登录与令牌撤销" in restore_text
    assert "phase Execute; 3/5 tasks done; doing T-004" in restore_text


def test_ai_state_entries_keep_their_fields(memory):
    memory.import_(AI_STATE_FIXTURE)

    [lesson] = memory.list(kind="lesson")
    assert lesson["root_cause"] == "未检查返回值"
    assert lesson["fix"] == "添加空值检查"
    assert memory.show("T-004")["details"] == "- **文件**: src/auth.ts\n- **验收**: 撤销后的令牌返回 401"
    assert get_field_values(memory.list(kind="decision"), "text") == ["撤销列表放在 Redis，过期时间与令牌一致"]
    assert get_field_values(memory.list(kind="note"), "title") == ["交接", "认证系统", "错误处理"]


@pytest.mark.parametrize("convert_text", [add_bom_and_crlf, convert_colons_and_checkboxes, convert_heading_and_date])
def test_formatting_variant_imports_as_same_entries(memory, tmp_path, convert_text):
    directory = shutil.copytree(AI_STATE_FIXTURE, tmp_path / ".ai_state")
    for path in directory.iterdir():
        converted_text = convert_text(path.read_text(encoding="utf-8"))
        path.write_bytes(converted_text.encode())
    memory.import_(AI_STATE_FIXTURE)

    summary = memory.import_(directory)

    assert summary["added"] == {}
    assert summary["changed"] == 0
    assert summary["skipped"] == []


def test_unfilled_template_lines_are_skipped(repo, memory):
    plan = "# Plan\n## 任务列表\n- [ ] T-001: {动作} + {目标}\n  文件: {文件}\n- [ ] 真的任务\n"
    repo.write_file(".ai_state/plan.md", plan)
    repo.write_file(".ai_state/session.md", "# Session\n## 任务\n{任务描述}\n")
    repo.write_file(".ai_state/old/conventions.md", "## 目录\n- src/views/{module}/ 就近放置\n- (初始为空)\n")

    summary = memory.import_(repo.path / ".ai_state")

    assert summary["skipped"] == [
        "old/conventions.md: 1 line of unfilled template",
        "plan.md: 2 lines of unfilled template",
        "session.md: 2 lines of unfilled template",
    ]
    assert get_field_values(memory.list(), "title") == ["目录", "真的任务"]
    assert memory.show("目录")["content"] == "- src/views/{module}/ 就近放置"


def test_heading_text_becomes_goal_note_or_tag(repo, memory):
    repo.write_file("state/active_context.md", "# Active Context\n## Focus: fix the dialog\n## Owner: Bo\n")
    repo.write_file("state/plan.md", "# Billing rewrite\n## Scope\nInvoices only.\n")

    memory.import_(repo.path / "state")

    assert memory.load()["snapshot"]["goal"] == "fix the dialog"
    assert get_field_values(memory.list(kind="note"), "title") == ["Owner: Bo", "Scope"]
    assert get_field_values(memory.recall("billing"), "title") == ["Scope"]


@pytest.mark.parametrize(
    ("front_matter_keys", "expected_next_action", "expected_failure_names"),
    [
        pytest.param(MINDSAVE_VERSION_1_KEYS, "evict; expire", [], id="version 1"),
        pytest.param(MINDSAVE_VERSION_3_KEYS, "evict", ["Redis"], id="version 3"),
    ],
)
def test_mindsave_snapshot_is_imported(repo, memory, front_matter_keys, expected_next_action, expected_failure_names):
    import_mindsave_directory(repo, front_matter_keys)

    snapshot = memory.load()["snapshot"]
    assert snapshot["goal"] == "add a cache"
    assert snapshot["next_action"] == expected_next_action
    assert snapshot["created"] == "2026-05-09T14:00:00.000000Z"
    assert get_field_values(memory.list(kind="failure"), "name") == expected_failure_names
    assert get_field_values(memory.list(kind="note"), "title") == ["Key Context"]


def test_mindsave_steps_and_tool_logs_are_private(repo, memory):
    import_mindsave_directory(repo, MINDSAVE_VERSION_1_KEYS)

    assert get_field_values(memory.recall("hit rate"), "scope") == ["private"]
    assert get_field_values(memory.recall("make bench"), "scope") == ["private"]


def test_mcp_entity_and_its_relations_become_one_note(repo, memory):
    records = [
        {"type": "entity", "name": "API", "entityType": "service", "observations": ["written in Go"]},
        {"type": "relation", "from": "API", "to": "Postgres", "relationType": "reads"},
    ]
    lines = [*map(json.dumps, records), "{invalid"]

    summary = memory.import_(repo.write_file("memory.json", "\n".join(lines)))

    assert summary["skipped"] == ["memory.json, line 3: not valid JSON"]
    [note] = memory.list()
    assert note["category"] == "service"
    assert note["content"] == "- written in Go\n- reads → Postgres"


def test_unsupported_json_schema_is_reported_with_its_keys(repo, memory):
    path = repo.write_file("memory.jsonl", '{"type": "workflow", "content": "x"}\n' * 2)

    with pytest.raises(BadInput, match="has the keys type, content"):
        memory.import_(path)


def test_ordinary_markdown_is_imported_only_as_notes(repo, memory):
    text = "Intro.\n# Rules\n## Styling\nNever use Tailwind.\n```sh\n# not a heading\n```\n## Tests\nRun them.\n"

    summary = memory.import_(repo.write_file("guide.md", text))

    assert summary["added"] == {"note": 3}
    assert get_field_values(memory.recall("tailwind"), "content") == [
        "Never use Tailwind.\n```sh\n# not a heading\n```"
    ]


def test_imported_export_equals_original_entries(memory, tmp_path):
    memory.save(EXAMPLE_DOCUMENT)
    memory.reject("Redis", "multi\nline: reason")
    memory.export("project", output=tmp_path / "export.yaml")
    other_memory = Clone.create(tmp_path / "other").memory

    other_memory.import_(tmp_path / "export.yaml")

    assert other_memory.list() == memory.list()


def test_entry_that_declares_global_scope_is_imported_as_private(repo, memory, home):
    memory.import_(repo.write_file("document.yaml", "failure_graph:\n  Redux: {scope: global}\n"))

    assert memory.show("redux")["scopes"] == ["private"]
    assert not (home / ".mindsave").exists()


def test_active_file_outside_repository_is_omitted(repo, memory):
    memory.import_(repo.write_file("document.yaml", "goal: add a cache\nactive_files: [src/a.py, ../b.py]\n"))

    assert memory.notices == ["omitted 1 active file outside this repository."]
    assert memory.load()["snapshot"]["active_files"] == ["src/a.py"]


def test_progress_counts_staged_and_indexed_entries(repo, memory):
    calls = []

    memory.import_(repo.write_file("a.md", "# A\na\n# B\nb\n"), progress=lambda *counts: calls.append(counts))

    assert calls == [(1, 4), (2, 4), (3, 4), (4, 4), (1, 1)]


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(b"PK\3\4\0\0", "is a binary file", id="binary"),
        pytest.param("# 中".encode("gbk"), "not UTF-8", id="GBK"),
        pytest.param("# 中".encode("utf-16"), "not UTF-8", id="UTF-16"),
    ],
)
def test_file_without_utf8_text_is_refused(repo, memory, content, expected_message):
    with pytest.raises(BadInput, match=expected_message):
        memory.import_(repo.write_file("file.md", content))


def test_directory_with_parse_error_and_no_entries_is_refused(repo, memory):
    repo.write_file("notes/a.md", b"\xff")

    with pytest.raises(BadInput, match=r"nothing could be imported\. .*a\.md, line 1: not UTF-8"):
        memory.import_(repo.path / "notes")


def test_file_name_that_resembles_parse_error_is_only_skipped(repo, memory):
    repo.write_file("notes/chart, line 1.png", b"")

    summary = memory.import_(repo.path / "notes")

    assert summary["skipped"] == ["chart, line 1.png: not Markdown"]

import json
import re
import sqlite3
from contextlib import closing

import pytest

from mindsave_git.clients.transcripts import files
from mindsave_git.clients.transcripts.project_directories import ProjectDirectories
from mindsave_git.clients.transcripts.registry import list_memory_files, list_transcripts
from support.agent_hooks import PAYLOAD_DIRECTORY
from support.transcripts import build_claude_prompt, get_claude_directory, write_file, write_records


@pytest.fixture
def root(tmp_path):
    (tmp_path / "app/.git").mkdir(parents=True)
    (tmp_path / "app/web").mkdir()
    return tmp_path / "app"


def list_prompt_texts(root):
    project = ProjectDirectories([str(root)])
    texts = []
    for transcript in list_transcripts(project):
        texts += [prompt.text for prompt in transcript.prompts if project.contains_directory(prompt.directory)]
    return [text for text in texts if text]


def list_memory_texts(root):
    return [memory_file.text.strip() for memory_file in list_memory_files(ProjectDirectories([str(root)]))]


def get_cursor_directory(home, directory):
    return home / ".cursor/projects" / re.sub(r"[\W_]+", "-", str(directory)).strip("-")


def test_claude_yields_only_typed_prompts(home, root):
    queued_command = {"type": "queued_command", "prompt": "queued", "commandMode": "prompt"}
    records = [
        build_claude_prompt(root, "typed"),
        build_claude_prompt(root, [{"type": "tool_result", "content": "output"}]),
        build_claude_prompt(root, "task", isSidechain=True),
        build_claude_prompt(root, "summary", isCompactSummary=True),
        build_claude_prompt(root, "skill", isMeta=True),
        build_claude_prompt(root, "result", origin={"kind": "task-notification"}),
        build_claude_prompt(root, "<local-command-stdout>output</local-command-stdout>"),
        {"type": "attachment", "cwd": str(root), "attachment": queued_command},
    ]
    write_records(get_claude_directory(home, root) / "1.jsonl", records)
    assert list_prompt_texts(root) == ["typed", "queued"]


def test_prompts_of_sibling_and_nested_repositories_are_excluded(home, root):
    (root / "nested/.git").mkdir(parents=True)
    for directory in (root / "web", root.with_name("app-web"), root / "nested"):
        path = get_claude_directory(home, directory) / f"{directory.name}.jsonl"
        write_records(path, [build_claude_prompt(directory, directory.name)])
    assert list_prompt_texts(root) == ["web"]


def test_damaged_and_oversized_lines_are_skipped(home, root, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_BYTES", 1000)
    lines = [json.dumps(build_claude_prompt(root, text)).encode() for text in ("first", "x" * 3000, "last")]
    content = b"\xef\xbb\xbf" + b'\r\n{"user"\xff\n["user"]\n'.join(lines)
    write_file(get_claude_directory(home, root) / "1.jsonl", "").write_bytes(content)
    assert list_prompt_texts(root) == ["first", "last"]


def test_codex_yields_user_events_of_user_sessions(tmp_path, root, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    item = {"type": "UserMessage", "id": "1", "content": [{"type": "text", "text": "item"}]}
    records = [
        {"type": "response_item", "payload": {"role": "user", "content": [{"type": "input_text", "text": "context"}]}},
        {"type": "event_msg", "payload": {"type": "user_message", "message": "event"}},
        {"type": "event_msg", "payload": {"type": "item_completed", "item": item}},
    ]
    for index, source in enumerate(["cli", {"subagent": "review"}]):
        metadata = {"type": "session_meta", "payload": {"cwd": str(root), "source": source}}
        write_records(tmp_path / f"codex/sessions/2027/01/02/rollout-{index}.jsonl", [metadata, *records])
    assert list_prompt_texts(root) == ["event", "item"]


def test_gemini_excludes_context_referenced_files_and_subagents(home, root):
    write_file(home / ".gemini/tmp/app/.project_root", str(root))
    records = [
        {"type": "user", "content": [{"text": "<session_context>\nfiles\n</session_context>"}]},
        {"type": "user", "content": [{"functionResponse": {"response": {"output": "output"}}}]},
        {"type": "user", "content": [{"text": "expanded"}], "displayContent": [{"text": "typed"}]},
    ]
    for kind in ("main", "subagent"):
        write_records(home / f".gemini/tmp/app/chats/session-{kind}.jsonl", [{"kind": kind}, *records])
    assert list_prompt_texts(root) == ["typed"]


def test_gemini_excludes_the_messages_that_compaction_appends(home, root):
    write_file(home / ".gemini/tmp/app/.project_root", str(root))
    records = [
        {"type": "user", "timestamp": "2026-01-01T00:00:01.000Z", "content": [{"text": "typed"}]},
        {"type": "user", "timestamp": "2026-01-01T00:00:05.000Z", "content": [{"text": "summary"}]},
        {"type": "gemini", "timestamp": "2026-01-01T00:00:05.001Z", "content": [{"text": "acknowledgment"}]},
        {"type": "user", "timestamp": "2026-01-01T00:00:05.002Z", "content": [{"text": "typed"}]},
    ]
    write_records(home / ".gemini/tmp/app/chats/session-1.jsonl", records)
    assert list_prompt_texts(root) == ["typed"]


def test_codebuddy_excludes_compaction_messages(home, root):
    message = {"role": "user", "cwd": str(root), "content": [{"type": "input_text", "text": "typed"}]}
    slug = str(root).replace("/", "-").strip("-")
    records = [message, {**message, "providerData": {"isCompactInternal": True}}]
    write_records(home / ".codebuddy/projects" / slug / "1.jsonl", records)
    assert list_prompt_texts(root) == ["typed"]


def test_copilot_captured_transcript_yields_only_the_typed_prompt(home, root):
    text = (PAYLOAD_DIRECTORY / "copilot/transcript.jsonl").read_text(encoding="utf-8")
    write_file(home / ".copilot/session-state/1/events.jsonl", text.replace('"/repo"', json.dumps(str(root))))
    assert list_prompt_texts(root) == ["Do the task."]


def test_copilot_excludes_injected_messages(home, root):
    records = [
        {"type": "session.start", "data": {"context": {"cwd": str(root)}}},
        {"type": "user.message", "data": {"content": "typed", "transformedContent": "expanded"}},
        {"type": "user.message", "data": {"content": "skill", "source": "skill-pdf"}},
        {"type": "user.message", "agentId": "1", "data": {"content": "task"}},
    ]
    write_records(home / ".copilot/session-state/1/events.jsonl", records)
    assert list_prompt_texts(root) == ["typed"]


@pytest.mark.parametrize(("sibling_name", "expected_texts"), [("other", ["typed"]), ("app-web", [])])
def test_cursor_slug_must_be_unambiguous(home, root, sibling_name, expected_texts):
    root.with_name(sibling_name).mkdir()
    content = [{"type": "text", "text": "<rules>context</rules>\n<user_query>\ntyped\n</user_query>"}]
    path = get_cursor_directory(home, root / "web") / "agent-transcripts/1/1.jsonl"
    write_records(path, [{"role": "user", "message": {"content": content}}])
    assert list_prompt_texts(root) == expected_texts


def test_opencode_excludes_synthetic_parts_and_child_sessions(home, root):
    path = write_file(home / ".local/share/opencode/opencode.db", "")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"""
            PRAGMA synchronous = OFF;
            CREATE TABLE session (id, parent_id, directory, time_updated);
            CREATE TABLE message (id, session_id, time_created, data);
            CREATE TABLE part (id, message_id, data);
            INSERT INTO session VALUES ('main', NULL, '{root}', 1), ('child', 'main', '{root}', 1);
            INSERT INTO message VALUES (1, 'main', 1, '{{"role": "user"}}'), (2, 'child', 2, '{{"role": "user"}}'),
                (3, 'main', 3, '{{"role": "assistant"}}'), (4, 'main', 4, 'damaged');
            INSERT INTO part SELECT id, id, '{{"type": "text", "text": "typed"}}' FROM message;
            INSERT INTO part VALUES (5, 1, '{{"type": "text", "text": "file", "synthetic": true}}');
        """)
    assert list_prompt_texts(root) == ["typed"]


def test_damaged_opencode_database_has_no_prompts(home, root):
    write_file(home / ".local/share/opencode/opencode.db", "not a database" * 20)
    assert list_prompt_texts(root) == []


def test_memory_file_excludes_front_matter_and_index_lines(home, root):
    text = "\ufeff---\r\ndescription: summary\r\n---\r\n- [Title](other.md) - summary\r\nbody\r\n"
    write_file(get_claude_directory(home, root) / "memory/MEMORY.md", text)
    assert list_memory_texts(root) == ["body"]


def test_memory_directory_shared_with_another_project_is_skipped(home, tmp_path):
    for name in ("项目", "代码"):
        (tmp_path / name).mkdir()
    write_file(get_claude_directory(home, tmp_path / "项目") / "memory/MEMORY.md", "body")
    assert list_memory_texts(tmp_path / "项目") == []


def test_codex_memory_keeps_only_the_sections_of_this_repository(home, root):
    section = f"# Task Group: app\napplies_to: cwd={root}; reuse_rule=always\n- body"
    write_file(home / ".codex/memories/MEMORY.md", f"# Task Group: other\napplies_to: cwd=/other\n- text\n{section}")
    assert list_memory_texts(root) == [section]

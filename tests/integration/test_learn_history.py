import json

from mindsave_git.capture import transcript_events
from support.repositories import Clone
from support.transcripts import build_claude_prompt, get_claude_directory, write_file, write_records

ADR = "# Storage\n\n## Status\n\nAccepted\n\n## Rejected alternatives\n\n- MongoDB: no joins\n"


def build_manifest(*names, section="dependencies"):
    return json.dumps({section: dict.fromkeys(names, "^1.0.0")}, indent=2)


def commit_files(repo, *file_sets):
    """Commit each mapping of paths to texts, in one process. A text of None deletes its file."""
    stream = ""
    for index, texts_by_path in enumerate(file_sets):
        stream += "commit refs/heads/main\ncommitter Ada <ada@example.com> 1900000000 +0000\ndata 4\nTidy\n"
        if index == 0:
            stream += "from refs/heads/main^0\n"
        for path, text in texts_by_path.items():
            stream += f"D {path}\n" if text is None else f"M 644 inline {path}\ndata {len(text.encode())}\n{text}\n"
    repo.run_git("fast-import", "--quiet", stdin=stream)


def write_session(home, directory, name, texts_by_day):
    records = []
    for day, text in texts_by_day.items():
        records.append(build_claude_prompt(directory, text, uuid=str(day), timestamp=f"2026-01-{day:02}T00:00:00Z"))
    return write_records(get_claude_directory(home, directory) / f"{name}.jsonl", records)


def list_rule_texts(memory):
    return sorted(rule["text"] for rule in memory.rules())


def test_revert_is_advice_until_it_is_reverted(repo, memory):
    repo.commit_file("cache.py")
    repo.run_git("revert", "--no-edit", "HEAD")
    [suggestion] = memory.learn()["suggestions"]
    assert suggestion["captured"] == {"source": "commit", "commit": repo.run_git("rev-parse", "HEAD")}
    assert memory.learn()["changed"] == 0
    repo.run_git("revert", "--no-edit", "HEAD")
    memory.learn()
    assert list_rule_texts(memory) == []


def test_only_dependencies_that_left_the_project_are_suggested(repo, memory):
    commit_files(
        repo,
        {
            "package.json": build_manifest("moment", "moment-timezone", "@types/moment", "react", "vite"),
            "old/package.json": build_manifest("jquery", "lodash"),
            "requirements.txt": "\ufeffFlask_Login\r\nnose\r\nsix\r\n",
        },
        {"old/package.json": build_manifest("jquery"), "requirements.txt": "flask-login\n"},
        {"old/package.json": None, "requirements.txt": "flask-login\nsix\n"},
        {
            "package.json": build_manifest("dayjs", "vite", section="devDependencies"),
            "web/package.json": build_manifest("react"),
        },
    )
    assert [rule["text"] for rule in memory.learn()["suggestions"]] == [
        'The dependency `moment` was replaced with `dayjs` ("Tidy").',
        'The dependency `nose` was removed ("Tidy").',
    ]


def test_shallow_clone_has_no_removal_at_its_boundary(repo, tmp_path):
    commit_files(repo, {"requirements.txt": "nose\nsix\n"}, {"requirements.txt": "six\n"})
    repo.run_git("clone", "-q", "--depth=1", repo.path.as_uri(), tmp_path / "shallow")
    assert Clone(tmp_path / "shallow").memory.learn()["suggestions"] == []


def test_empty_repository_has_no_suggestions(home):
    clone = Clone(home)
    clone.run_git("init", "-q")
    assert clone.memory.learn(transcripts=True)["changed"] == 0


def test_adr_suggestion_is_deleted_when_the_record_is_superseded(repo, memory):
    repo.write_file("docs/adr/0001-storage.md", "\ufeff" + ADR.replace("\n", "\r\n"))
    repo.write_file("docs/adr/template.md", ADR.replace("MongoDB", "Example"))
    repo.run_git("add", "docs")
    [suggestion] = memory.learn()["suggestions"]
    assert suggestion["captured"] == {"source": "adr", "path": "docs/adr/0001-storage.md", "line": 9}
    repo.write_file("docs/adr/0001-storage.md", ADR.replace("Accepted", "Superseded by 2"))
    memory.learn()
    assert list_rule_texts(memory) == []


def test_transcript_rule_counts_repeats_and_outlives_its_transcripts(home, repo, memory, tmp_path):
    repo.run_git("worktree", "add", "-q", tmp_path / "linked")
    paths = [
        write_session(home, repo.path, "first", {1: "Add a cache. Never use axios."}),
        write_session(home, repo.path, "resumed", {1: "Add a cache. Never use axios."}),
        write_session(home, tmp_path / "linked", "second", {2: "Do not use axios in this project."}),
    ]
    assert memory.learn()["changed"] == 0
    [rule] = memory.learn(transcripts=True)["provisional"]
    assert rule["text"] == "Never use axios."
    assert rule["captured"] == {"source": "transcript", "repeat_count": 2}
    for path in paths:
        path.unlink()
    assert memory.learn(transcripts=True)["changed"] == 0


def test_later_reversal_cancels_only_its_subject(home, repo, memory):
    write_session(home, repo.path, "first", {1: "Never use axios.", 2: "Never use moment or lodash."})
    memory.learn(transcripts=True)
    write_session(home, repo.path, "second", {3: "axios is fine now.", 4: "moment is fine now."})
    memory.learn(transcripts=True)
    [rule] = memory.rules()
    assert [check["package"] for check in rule["checks"]] == ["lodash"]
    assert memory.learn(transcripts=True)["changed"] == 0


def test_later_opposite_instruction_replaces_the_earlier_one(home, repo, memory):
    write_session(home, repo.path, "first", {1: "Always use pnpm, not npm.", 2: "Always use npm, not pnpm."})
    memory.learn(transcripts=True)
    assert list_rule_texts(memory) == ["Always use npm, not pnpm."]


def test_session_is_skipped_after_a_request_not_to_save(home, repo, memory):
    write_session(home, repo.path, "first", {1: "Never use axios.", 2: "Don't save this.", 3: "Never use lodash."})
    memory.learn(transcripts=True)
    assert list_rule_texts(memory) == ["Never use axios."]


def test_transcript_over_the_size_limit_is_skipped(home, repo, memory, monkeypatch):
    monkeypatch.setattr(transcript_events, "MAX_TOTAL_TRANSCRIPT_BYTES", 10)
    write_session(home, repo.path, "first", {1: "Never use axios."})
    assert memory.learn(transcripts=True)["changed"] == 0


def test_memory_rule_is_deleted_with_its_file(home, repo, memory):
    path = write_file(get_claude_directory(home, repo.path) / "memory/http.md", "# HTTP\n\nNever use axios.\n")
    [rule] = memory.learn(transcripts=True)["provisional"]
    assert rule["captured"] == {"source": "memory", "path": f"~/{path.relative_to(home)}", "line": 3}
    path.unlink()
    memory.learn(transcripts=True)
    assert list_rule_texts(memory) == []

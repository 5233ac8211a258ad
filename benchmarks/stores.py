"""Benchmark stores. Each is a clone with its own bare remote and home directory."""

import json
import os
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path

from corpus import generate_notes, generate_text

PROGRAM_NAME = "git-mindsave"

_GIT_CONFIG = "[user]\nname = Ada\nemail = ada@example.com\n[gc]\nautoDetach = no\n"
_NOTES_PER_FAILURE = 10
_NOTES_PER_CONSTRAINT = 40
# `check`, `load --verify` and `doctor` exit 1 to report a finding.
_SUCCESS_EXIT_CODES = (0, 1)
_SAVE_LOOP_SCRIPT = """
import sys
from mindsave_git import Memory

for index in range(int(sys.argv[1])):
    Memory().save(state=f"step {index}")
"""
_TRANSCRIPT_RECORD = {"type": "assistant", "message": {"usage": {"input_tokens": 42_000}, "content": "x" * 900}}
_TRANSCRIPT_RECORD_COUNT = 50_000
_CONTEXT_WINDOW_TOKENS = 1_000_000


class BenchmarkStore:
    """A store under `home_directory`. Its commands search `program_directory`, if given, before `PATH`."""

    def __init__(self, home_directory: Path, program_directory: Path | None = None) -> None:
        self.home_directory = home_directory
        self.clone_directory = home_directory / "clone"
        search_path = os.environ["PATH"]
        if program_directory:
            search_path = f"{program_directory}{os.pathsep}{search_path}"
        self.environment = {
            "HOME": str(home_directory),
            "PATH": search_path,
            "GIT_CONFIG_NOSYSTEM": "1",
            "LANG": "C.UTF-8",
        }

    def run_command(self, *arguments: str, stdin: str = "", cwd: Path | None = None) -> str:
        """Run a command in `cwd` or the clone and return its stdout. Exit the benchmark if the command fails."""
        result = subprocess.run(
            arguments, cwd=cwd or self.clone_directory, env=self.environment, input=stdin.encode(), capture_output=True
        )
        if result.returncode not in _SUCCESS_EXIT_CODES or b"Traceback" in result.stderr:
            raise SystemExit(f"{arguments} failed with exit code {result.returncode}: {result.stderr.decode()}")
        return result.stdout.decode()

    def time_command(self, *arguments: str, stdin: str = "", cwd: Path | None = None) -> float:
        """Run a command in `cwd` or the clone and return its wall time in seconds."""
        start_time = time.perf_counter()
        self.run_command(*arguments, stdin=stdin, cwd=cwd)
        return time.perf_counter() - start_time

    def populate(self, note_count: int, save_count: int = 0) -> float:
        """Create the clone and its memory, and return the seconds that the import of the notes took.

        The store gets `note_count` notes, a tenth as many failures, a twentieth as many rules, and `save_count`
        additional snapshots with one commit each.
        """
        self._create_repositories()
        markdown = "".join(f"# {note.title}\n{note.content}\n" for note in generate_notes(note_count))
        (self.home_directory / "notes.md").write_text(markdown, encoding="utf-8")
        import_seconds = self.time_command(PROGRAM_NAME, "import", "../notes.md")
        self.run_command(PROGRAM_NAME, "save", "-", stdin=json.dumps(_build_save_document(note_count)))
        self.run_command(PROGRAM_NAME, "lesson", "--error", "ImportError: no module named app", "--fix", "install it")
        if save_count:
            self.run_command("python", "-c", _SAVE_LOOP_SCRIPT, str(save_count))
        self.run_command(PROGRAM_NAME, "init", "--agent", "none")
        self.run_command(PROGRAM_NAME, "sync")
        return import_seconds

    def disable_background_fetch(self) -> None:
        """Stop the session start hook from spawning a fetch, which would slow the next measurement."""
        self.run_command("git", "config", "--unset", "mindsave.initialized")

    def build_hook_payload(self, event: Mapping[str, object]) -> str:
        """Return `event` as a JSON payload with session fields. The first call writes a 48 MB transcript."""
        transcript_path = self.home_directory / "transcript.jsonl"
        if not transcript_path.exists():
            transcript_line = json.dumps(_TRANSCRIPT_RECORD) + "\n"
            transcript_path.write_text(transcript_line * _TRANSCRIPT_RECORD_COUNT)
        session_fields = {
            "session_id": "s",
            "transcript_path": str(transcript_path),
            "context_window": {"context_window_size": _CONTEXT_WINDOW_TOKENS},
        }
        return json.dumps({**session_fields, **event})

    def _create_repositories(self) -> None:
        self.clone_directory.mkdir(parents=True)
        (self.home_directory / ".gitconfig").write_text(_GIT_CONFIG)
        (self.clone_directory / "app.py").write_text("import os\n" * 200)
        self.run_command("git", "init", "-q", "--initial-branch=main")
        self.run_command("git", "add", ".")
        self.run_command("git", "commit", "-qm", "start")
        self.run_command("git", "clone", "-q", "--bare", ".", "../remote")
        self.run_command("git", "remote", "add", "origin", "../remote")
        self.run_command("git", "fetch", "-q")
        self.run_command("git", "branch", "-q", "--set-upstream-to=origin/main")


def _build_save_document(note_count: int) -> dict[str, object]:
    failures = {}
    for index in range(note_count // _NOTES_PER_FAILURE):
        reason = generate_text(seed=index, word_count=12)
        failures[f"package-{index}"] = {"reason": reason, "alternatives": [f"other-{index}"]}
    rules = []
    for index in range(note_count // _NOTES_PER_CONSTRAINT):
        rules.append(f"{generate_text(seed=index, word_count=10)} {index}")
    return {
        "goal": generate_text(seed=1, word_count=8),
        "next_action": generate_text(seed=2, word_count=8),
        "active_files": ["app.py"],
        "constraints": rules,
        "decisions": rules,
        "failure_graph": failures,
    }

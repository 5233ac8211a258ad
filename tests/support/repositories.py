"""Real git repositories in which tests run git and the installed program."""

import json
import os
import subprocess
from pathlib import Path

from mindsave_git import Memory

MEMORY_REF = "refs/mindsave/main"
PROCESS_TIMEOUT_SECONDS = 120


class Clone:
    """A directory in which processes run, with `env` added to their environment."""

    def __init__(self, path, env=None):
        self.path = Path(path)
        self.env = env or {}

    @classmethod
    def create(cls, path, *init_options):
        """Create a repository with one commit."""
        path.mkdir(parents=True)
        clone = cls(path)
        clone.run_git("init", "-q", *init_options)
        clone.commit_file("README.md", "hello\n")
        return clone

    @property
    def memory(self):
        return Memory(self.path)

    def start_process(self, *arguments, env=None, **popen_options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = {**os.environ, **self.env, **(env or {})}
        command = [str(argument) for argument in arguments]
        return subprocess.Popen(command, cwd=self.path, env=environment, **pipes | popen_options)

    def run_process(self, *arguments, stdin="", exit_code=0, env=None, **popen_options):
        """Run a process, and assert its `exit_code` unless that is None. A traceback on stderr fails the test."""
        if isinstance(stdin, str):
            stdin = stdin.encode()
        process = self.start_process(*arguments, env=env, **popen_options)
        stdout, stderr = process.communicate(stdin, timeout=PROCESS_TIMEOUT_SECONDS)
        result = subprocess.CompletedProcess(
            arguments, process.returncode, stdout.decode(errors="replace"), stderr.decode(errors="replace")
        )
        assert exit_code in (None, result.returncode), result
        assert "Traceback" not in result.stderr, result.stderr
        return result

    def run_git(self, *arguments, **options):
        return self.run_process("git", *arguments, **options).stdout.strip()

    def run_mindsave(self, *arguments, **options):
        return self.run_process("git", "mindsave", *arguments, **options)

    def run_json(self, *arguments, **options):
        """Run a command with `--json`, and return its parsed output."""
        result = self.run_mindsave(*arguments, "--json", **options)
        return json.loads(result.stdout)

    def run_hook(self, client_name, payload, **options):
        """Return the agent hook's response, or None. An error that the hook logged fails the test."""
        stdin = json.dumps({"cwd": str(self.path), **payload})
        stdout = self.run_mindsave("hook", client_name, stdin=stdin, **options).stdout
        assert not self.read_hook_errors()
        if not stdout:
            return None
        return json.loads(stdout)

    def read_hook_errors(self):
        error_log = self.path / ".git/mindsave/faults.json"
        if not error_log.exists():
            return ""
        return error_log.read_text(encoding="utf-8")

    def read_file(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def write_file(self, name, content, mode=None):
        if isinstance(content, str):
            content = content.encode()
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        if mode:
            path.chmod(mode)
        return path

    def commit_file(self, name, content="changed\n", **options):
        self.write_file(name, content)
        self.run_git("add", name)
        return self.run_process("git", "commit", "-qm", f"Change {name}", **options)

    def read_all_objects(self):
        """Return the content of every git object, reachable or not."""
        return self.run_git("cat-file", "--batch-all-objects", "--batch")

    def read_all_files(self):
        """Return the content of every file, those under `.git` included, by relative path."""
        paths = (path for path in self.path.rglob("*") if path.is_file())
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in paths}

    def commit_raw_files(self, files, mode="100644"):
        """Commit `files` to the memory ref without validation, as a faulty or hostile writer could."""
        parent = self.run_git("rev-parse", "-q", "--verify", MEMORY_REF, exit_code=None)
        stream = f"commit {MEMORY_REF}\ncommitter Eve <eve@example.com> 1700000000 +0000\ndata 4\nRaw\n"
        if parent:
            stream += f"from {parent}\n"
        for path, text in files.items():
            stream += f"M {mode} inline {path}\ndata {len(text.encode())}\n{text}\n"
        self.run_git("fast-import", "--quiet", stdin=stream)


class Team:
    """A bare remote with one commit on main, and its clones."""

    def __init__(self, directory):
        self.directory = directory
        self.remote = Clone(directory / "remote.git")
        seed = Clone.create(directory / "seed")
        Clone(directory).run_git("clone", "-q", "--bare", seed.path, self.remote.path)

    def create_clone(self, user_name, *clone_options, init=True):
        Clone(self.directory).run_git("clone", "-q", *clone_options, self.remote.path.as_uri(), user_name)
        clone = Clone(self.directory / user_name)
        with (clone.path / ".git/config").open("a") as config_file:
            config_file.write(f"[user]\nname = {user_name.title()}\nemail = {user_name}@example.com\n")
        if init:
            clone.memory.init(agents="none")
        return clone

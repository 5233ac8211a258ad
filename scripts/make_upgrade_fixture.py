"""Record a clone as a released version leaves it, for tests/contracts/test_upgrade.py.

    python scripts/make_upgrade_fixture.py RELEASE_CHECKOUT

The release is installed and run under ROOT, which must not exist. The test replaces ROOT with its own directory.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import venv
from pathlib import Path

ROOT = Path("/srv/mindsave-fixture")
CLONE = ROOT / "clone"
FIXTURE_DIRECTORY = Path(__file__).parents[1] / "tests" / "fixtures"
ENVIRONMENT = {
    "PATH": f"{ROOT}/venv/bin:/usr/bin:/bin",
    "HOME": str(ROOT / "home"),
    "GIT_CONFIG_NOSYSTEM": "1",
    "LANG": "C.UTF-8",
}
GIT_CONFIG = "[user]\nname = Ada\nemail = ada@example.com\n[init]\ndefaultBranch = main\ntemplateDir =\n"
TRACKED_FILES = {
    "README.md": "hello\n",
    "src/cache.py": "CACHE = {}\n",
    "AGENTS.md": "# Conventions\n\n测试放在 tests/ 目录。\n",
    ".gemini/settings.json": '{\n  // our theme\n  "theme": "dark"\n}\n',
}
USER_HOOK = '#!/bin/sh\necho pre-commit >> "$HOME/user-hook.log"\n'
CLIENT_NAMES = ["claude", "codex", "gemini", "codebuddy", "cursor", "trae", "windsurf", "copilot", "opencode"]
SAVE_DOCUMENT = """
goal: 给搜索接口加缓存
state: eviction works
next_action: write the invalidation test
active_files: [src/cache.py]
constraints: [no new services in production]
decisions: [缓存有效期 5 分钟]
failure_graph:
  Redis: {reason: one more service to run, repeat_count: 3, alternatives: [cachetools], related: [Memcached]}
completed_steps: [measured the hit rate]
"""


def run_command(*arguments, stdin="", cwd=CLONE):
    result = subprocess.run(
        arguments, input=stdin, cwd=cwd, env=ENVIRONMENT, stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    return result.stdout


def run_mindsave(*arguments, stdin=""):
    return json.loads(run_command("git", "mindsave", *arguments, "--json", stdin=stdin))


def send_hook_event(event_name, **fields):
    payload = {"hook_event_name": event_name, "session_id": "old-session", "cwd": str(CLONE), **fields}
    run_command("git", "mindsave", "hook", "claude", stdin=json.dumps(payload))


def write_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def create_clone():
    write_file(ROOT / "home/.gitconfig", GIT_CONFIG)
    run_command("git", "init", "-q", "--bare", "remote.git", cwd=ROOT)
    run_command("git", "init", "-q", "clone", cwd=ROOT)
    for name, text in TRACKED_FILES.items():
        write_file(CLONE / name, text)
    run_command("git", "add", ".")
    run_command("git", "commit", "-qm", "Add the project")
    run_command("git", "remote", "add", "origin", "../remote.git")
    run_command("git", "push", "-qu", "origin", "main")
    run_command("git", "remote", "set-head", "origin", "main")
    write_file(CLONE / ".git/info/exclude", "*.log\n")
    write_file(CLONE / ".git/hooks/pre-commit", USER_HOOK)
    (CLONE / ".git/hooks/pre-commit").chmod(0o755)


def read_user_files():
    names = [*TRACKED_FILES, ".git/config", ".git/info/exclude", ".git/hooks/pre-commit"]
    return {name: (CLONE / name).read_text(encoding="utf-8") for name in names}


def fill_stores():
    run_mindsave("save", "-", stdin=SAVE_DOCUMENT)
    run_mindsave("reject", "polling", "--reason", "too slow", "--match", "setInterval(*fetch", "--path", "web/**")
    run_mindsave("reject", "jQuery", "--reason", "dated")
    run_mindsave("forget", "jquery")
    run_mindsave("remember", "Deploys run from the release branch.", "--title", "部署流程", "--tag", "deploy")
    run_mindsave("lesson", "--error", "EADDRINUSE :3000", "--fix", "stop the dev server first")
    run_mindsave("task", "add", "T-1: measure the hit rate")
    run_mindsave("task", "done", "T-1")
    run_mindsave("session", "end")
    run_mindsave("task", "add", "T-2: invalidate on update")
    run_mindsave("task", "start", "T-2")
    run_mindsave("handoff", "eviction works; invalidation is next")
    run_mindsave("remember", "my staging host is slow on Mondays", "--scope", "private")
    run_mindsave("reject", "Moment", "--reason", "too large", "--instead", "date-fns", "--scope", "global")
    run_mindsave("remember", "answer in Chinese", "--pin", "--scope", "global")
    run_command("git", "push", "-q")
    # An unpushed branch leaves a waiting snapshot and an entry that awaits review.
    run_command("git", "switch", "-qc", "feature")
    run_mindsave("reject", "Redux", "--reason", "too much ceremony")
    run_mindsave("save", "--goal", "add a settings page")


def fill_journal():
    send_hook_event("SessionStart", source="startup")
    send_hook_event("UserPromptSubmit", prompt="no, don't use a global lock")
    send_hook_event("PreToolUse", tool_name="Bash", tool_input={"command": "pip install redis"})
    send_hook_event("PostToolUse", tool_name="Bash", tool_input={"command": "make benchmark"}, tool_response={})
    edit = {"file_path": str(CLONE / "src/cache.py"), "content": "CACHE = {}\n"}
    send_hook_event("PostToolUse", tool_name="Write", tool_input=edit, tool_response={})
    send_hook_event("Stop")


def read_entries():
    """Return every entry of each store. `list` omits archived entries, so take the ids from the trees."""
    git_directories = [CLONE / ".git", CLONE / ".git/mindsave/private.git", ROOT / "home/.mindsave/global.git"]
    entry_ids = set()
    for git_directory in git_directories:
        paths = run_command("git", f"--git-dir={git_directory}", "ls-tree", "-rz", "--name-only", "refs/mindsave/main")
        entry_ids.update(Path(path).stem for path in paths.split("\0") if "/" in path)
    return [run_mindsave("show", entry_id) for entry_id in sorted(entry_ids)]


def reset_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def record_fixture(release_checkout):
    venv.create(ROOT / "venv", with_pip=True)
    subprocess.run([ROOT / "venv/bin/pip", "install", "-q", os.path.abspath(release_checkout)], check=True)
    create_clone()
    user_files = read_user_files()
    run_mindsave("init", "--ai-state", *(f"--agent={name}" for name in CLIENT_NAMES))
    fill_stores()
    fill_journal()
    expected = {"root": str(ROOT), "user_files": user_files, "entries": read_entries(), "log": run_mindsave("log")}
    version = run_command("git", "mindsave", "--version").split()[-1]
    write_file(FIXTURE_DIRECTORY / f"clone-{version}.json", json.dumps(expected, ensure_ascii=False, indent=1) + "\n")
    with tarfile.open(FIXTURE_DIRECTORY / f"clone-{version}.tar.xz", "w:xz") as archive:
        for name in ("clone", "home", "remote.git"):
            archive.add(ROOT / name, name, filter=reset_owner)


if __name__ == "__main__":
    ROOT.mkdir()
    try:
        record_fixture(sys.argv[1])
    finally:
        shutil.rmtree(ROOT)

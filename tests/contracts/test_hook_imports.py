"""The tool hooks run on every tool call, so they import only this package and cheap standard library modules."""

import json
import os
import sys

import pytest

from mindsave_git.clients.registry import CLIENT_NAMES
from support.agent_hooks import HOOK_CLIENT_NAMES, get_transcript_path
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import Clone

ALLOWED_PACKAGES = {*sys.stdlib_module_names, "mindsave_git"}
SLOW_STANDARD_MODULES = {"dataclasses", "hashlib", "inspect", "pathlib", "shutil", "subprocess", "typing"}
CLIENT_MODULES = {f"mindsave_git.clients.{name}" for name in CLIENT_NAMES}
# The parser of every client accepts these names.
TOOL_INPUTS = {
    "Bash": {"command": "git status && pip install cachetools"},
    "Write": {"file_path": "a.py", "content": "import os\n"},
    "apply_patch": {"command": "*** Begin Patch\n*** Add File: a.py\n+import os\n*** End Patch\n"},
}


def list_imported_modules(clone, *command, stdin=""):
    # With its variables set, coverage is imported by every interpreter.
    environment = {name: "" for name in os.environ if name.startswith("COVERAGE_")}
    environment["PYTHONPROFILEIMPORTTIME"] = "1"
    report = clone.run_process(*command, stdin=stdin, env=environment).stderr
    _header, *rows = report.splitlines()
    return {row.rpartition("|")[2].strip() for row in rows}


def list_tool_hook_modules(clone, client_name):
    """Return the modules that the hooks before and after each tool import, beyond those of a bare interpreter."""
    modules = set()
    for tool_name, tool_input in TOOL_INPUTS.items():
        for event_name in ("PreToolUse", "PostToolUse"):
            payload = {
                "hook_event_name": event_name,
                "session_id": "session-1",
                "transcript_path": get_transcript_path(client_name),
                "tool_name": tool_name,
                "tool_input": tool_input,
            }
            modules |= list_imported_modules(clone, "git-mindsave", "hook", client_name, stdin=json.dumps(payload))
    return modules - list_imported_modules(clone, sys.executable, "-c", "pass")


@pytest.mark.parametrize("client_name", HOOK_CLIENT_NAMES)
def test_tool_hooks_import_only_cheap_standard_modules_and_their_own_client(repo, client_name):
    repo.memory.save(EXAMPLE_DOCUMENT)
    # Creating the journal reads the git config, which can need git.
    repo.memory.start_session()

    modules = list_tool_hook_modules(repo, client_name)

    assert repo.read_hook_errors() == ""
    assert {"mindsave_git.guard.check", "mindsave_git.hooks.handlers.post_tool"} <= modules
    assert {module.partition(".")[0] for module in modules} - ALLOWED_PACKAGES == set()
    assert modules & SLOW_STANDARD_MODULES == set()
    assert modules & CLIENT_MODULES == {f"mindsave_git.clients.{client_name}"}


def test_session_lookup_imports_no_client_module(home):
    script = "from mindsave_git.clients.environment import find_client_session; assert find_client_session()[1]"
    directory = Clone(home, env={"CODEX_SESSION_ID": "session-1"})

    modules = list_imported_modules(directory, sys.executable, "-c", script)

    assert "mindsave_git.clients.registry" in modules
    assert modules & CLIENT_MODULES == set()

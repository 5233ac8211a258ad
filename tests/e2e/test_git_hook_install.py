"""The installed git hooks together with the user's own hooks, with a hook manager, and without the program."""

import pytest

from mindsave_git.clients.launch import UNAVAILABLE_MESSAGE
from support.git_hooks import requires_script_hooks
from support.installation import MINIMAL_PATH
from support.repositories import MEMORY_REF

pytestmark = requires_script_hooks

# It logs its first argument and its input, and gets its exit code from a sibling file.
USER_PRE_PUSH = '#!/bin/sh\n{ echo "$1"; cat; } >> ../hook.log\n. "${0%/*}/helper"\n'
SKIPPED_WARNING = f"mindsave: the {{}} hook was skipped: {UNAVAILABLE_MESSAGE}\n"


def has_remote_memory(team):
    return bool(team.remote.run_git("for-each-ref", MEMORY_REF))


def get_failed_checks(clone):
    return {check["name"]: check["detail"] for check in clone.run_json("doctor", exit_code=1) if not check["ok"]}


@pytest.mark.parametrize(("exit_code", "is_published"), [(0, True), (1, False)])
def test_existing_hook_runs_once_with_its_input_and_decides_the_push(team, exit_code, is_published):
    clone = team.create_clone("ada", init=False)
    clone.write_file(".git/hooks/helper", f"exit {exit_code}\n")
    clone.write_file(".git/hooks/pre-push", USER_PRE_PUSH, 0o755)
    clone.memory.init(agents="none")
    clone.memory.reject("Redux", "too much boilerplate")
    clone.commit_file("code")
    new_commit, old_commit = clone.run_git("rev-parse", "HEAD", "HEAD~").split()

    clone.run_git("push", exit_code=exit_code, env=MINIMAL_PATH)

    assert clone.read_file("../hook.log") == f"origin\nrefs/heads/main {new_commit} refs/heads/main {old_commit}\n"
    assert has_remote_memory(team) is is_published


def test_lines_printed_for_a_hook_manager_publish_and_block(team):
    clone = team.create_clone("ada", init=False)
    clone.run_git("config", "core.hooksPath", ".githooks")
    manual_steps = clone.memory.init(agents="none")["left_to_you"]
    assert list(get_failed_checks(clone)) == ["pre-push", "pre-commit"]

    for step in manual_steps:
        instruction, line = step.split(":\n")
        clone.write_file(instruction.split()[-1], f"#!/bin/sh\n{line}\n", 0o755)
    clone.memory.reject("Redux", "too much boilerplate")
    clone.run_git("push")

    clone.run_mindsave("doctor", exit_code=0)
    assert has_remote_memory(team)
    assert clone.commit_file("a.js", "import 'redux'", exit_code=1).stderr.startswith("blocked: Redux was rejected")


def test_commit_and_push_succeed_with_a_warning_after_the_program_is_removed(team):
    clone = team.create_clone("ada")
    for hook_path in (".git/hooks/pre-commit", ".git/hooks/pre-push"):
        clone.write_file(hook_path, clone.read_file(hook_path).replace("program in /", "program in /missing/"))
    clone.memory.reject("Redux", "too much boilerplate")

    assert clone.commit_file("a.js", "import 'redux'", env=MINIMAL_PATH).stderr == SKIPPED_WARNING.format("pre-commit")
    assert clone.run_process("git", "push", "-q", env=MINIMAL_PATH).stderr == SKIPPED_WARNING.format("pre-push")
    failed_checks = get_failed_checks(clone)
    assert list(failed_checks) == ["pre-push", "pre-commit"]
    assert failed_checks["pre-push"].endswith("git-mindsave, which does not run")


def test_unknown_git_hook_exits_0_with_a_notice(repo):
    result = repo.run_mindsave("git-hook", "post-merge")

    assert result.stderr == "mindsave: the post-merge hook was skipped: unknown git hook 'post-merge'\n"

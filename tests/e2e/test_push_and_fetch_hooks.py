"""The installed hooks during a mirror push, and during a pull or a push that skips the memory refspec."""

import shlex
import time

import pytest

from support.repositories import MEMORY_REF, PROCESS_TIMEOUT_SECONDS

POLL_INTERVAL_SECONDS = 0.05


def wait_for_ref(clone, ref):
    deadline = time.monotonic() + PROCESS_TIMEOUT_SECONDS
    while not clone.run_git("for-each-ref", ref) and time.monotonic() < deadline:
        time.sleep(POLL_INTERVAL_SECONDS)


@pytest.fixture
def clone_with_public_remote(repo):
    repo.run_git("init", "-q", "--bare", "../public.git")
    repo.commit_raw_files({"mindsave.yaml": "format: 1\n"})
    return repo


def test_mirror_push_is_stopped_and_the_printed_alternative_pushes_the_code(clone_with_public_remote):
    clone = clone_with_public_remote
    clone.memory.init(agents="none")

    result = clone.run_process("git", "push", "--mirror", "../public.git", exit_code=1)
    clone.run_process(*shlex.split(result.stderr.splitlines()[2]))

    assert clone.run_git("ls-remote", "--refs", "../public.git").split()[1::2] == ["refs/heads/main"]


def test_mirror_push_is_stopped_through_a_hook_that_discards_the_exit_code(clone_with_public_remote):
    clone = clone_with_public_remote
    clone.write_file(".git/hooks/pre-push", '#!/bin/sh\ngit mindsave git-hook pre-push "$@" || true\n', 0o755)

    result = clone.run_process("git", "push", "--mirror", "../public.git", exit_code=None)

    assert result.stderr.startswith("mindsave: the push was stopped")
    assert clone.run_git("ls-remote", "../public.git") == ""


@pytest.mark.parametrize("command", ["pull", "push"])
def test_memory_arrives_after_a_command_with_an_explicit_refspec(team, command):
    clone = team.create_clone("ada")
    team.remote.commit_raw_files({"mindsave.yaml": "format: 1\n"})

    clone.run_git(command, "origin", "main")
    wait_for_ref(clone, MEMORY_REF)

    assert clone.run_git("rev-parse", MEMORY_REF) == team.remote.run_git("rev-parse", MEMORY_REF)

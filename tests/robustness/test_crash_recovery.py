"""After SIGKILL, no acknowledged write is lost and no manual repair is needed."""

import os
import random
import shutil
import signal
import time
from contextlib import suppress

import pytest

from support.fields import get_field_values
from support.paths import EXAMPLE_DOCUMENT, FIXTURE_DIRECTORY
from support.results import get_sorted_ids
from support.writer_process import build_writer_command

MAX_KILL_DELAY_SECONDS = 0.1
UNREACHABLE_ITERATION_COUNT = 10**6
ARGUMENTS_BY_COMMAND = {
    "save": [EXAMPLE_DOCUMENT],
    "sync": [],
    "import": [FIXTURE_DIRECTORY / "ai_state"],
    "purge": ["secret", "--yes"],
    "init": ["--agent", "claude", "--ai-state"],
}


def kill_process_group(process, delay_seconds):
    """Kill `process` and its children after `delay_seconds`, as closing a terminal does. Return the unread stdout."""
    time.sleep(delay_seconds)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    stdout, _ = process.communicate()
    return stdout.decode()


def create_diverged_clone(team):
    """Return a clone with two unpushed failures, one of which is `secret`. The remote has a third failure."""
    ada = team.create_clone("ada")
    bo = team.create_clone("bo")
    bo.memory.reject("remote failure", "a reason")
    bo.memory.sync()
    ada.memory.reject("local failure", "a reason")
    ada.memory.reject("secret", "zebra")
    return ada


def back_up_repositories(repositories, backup_directory):
    for repository in repositories:
        shutil.copytree(repository.path, backup_directory / repository.path.name, symlinks=True)


def restore_repositories(repositories, backup_directory):
    for repository in repositories:
        shutil.rmtree(repository.path)
        shutil.copytree(backup_directory / repository.path.name, repository.path, symlinks=True)


def list_entry_kinds(clone):
    """Return the sorted kinds of all entries. Ids are not comparable, because a snapshot's id differs between runs."""
    return sorted(get_field_values(clone.memory.list(), "kind"))


@pytest.mark.posix
def test_killed_writer_loses_no_acknowledged_write(repo, scale):
    generator = random.Random(0)
    acknowledged_ids = set()

    for writer_id in range(6 * scale):
        command = build_writer_command(writer_id, UNREACHABLE_ITERATION_COUNT)
        writer = repo.start_process(*command, start_new_session=True, bufsize=0)
        first_id = writer.stdout.readline().decode().strip()
        remaining_output = kill_process_group(writer, generator.uniform(0, MAX_KILL_DELAY_SECONDS))
        assert first_id.startswith(f"rule-{writer_id}-0-")
        acknowledged_ids.add(first_id)
        acknowledged_ids.update(remaining_output.split())

    stored_ids = set(get_sorted_ids(repo.memory.list()))
    assert acknowledged_ids - stored_ids == set()
    assert repo.run_git("fsck", "--no-dangling") == ""


@pytest.mark.posix
@pytest.mark.parametrize("command", ARGUMENTS_BY_COMMAND)
def test_rerun_of_killed_command_gives_result_of_uninterrupted_run(team, tmp_path, command, scale):
    arguments = [command, *ARGUMENTS_BY_COMMAND[command]]
    clone = create_diverged_clone(team)
    repositories = [clone, team.remote]
    backup_directory = tmp_path / "backup"
    back_up_repositories(repositories, backup_directory)

    start_time = time.monotonic()
    clone.run_mindsave(*arguments)
    duration_seconds = time.monotonic() - start_time
    expected_kinds = list_entry_kinds(clone)
    expects_secret = command != "purge"

    for seed in range(3 * scale):
        restore_repositories(repositories, backup_directory)
        # The first half of a run is mostly interpreter start-up, which writes nothing.
        delay_seconds = duration_seconds * random.Random(seed).uniform(0.5, 1)
        process = clone.start_process("git-mindsave", *arguments, start_new_session=True)
        kill_process_group(process, delay_seconds)

        clone.run_mindsave(*arguments)

        assert list_entry_kinds(clone) == expected_kinds
        assert clone.run_git("fsck", "--no-dangling") == ""
        contains_secret = "zebra" in clone.read_all_objects()
        assert contains_secret == expects_secret

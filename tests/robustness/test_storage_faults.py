"""Behavior with a full disk, a read-only repository, a stale lock, and corrupt or missing caches."""

import json
import os
import resource
import time

import pytest

from mindsave_git.storage.store_set import StoreSet
from support.example_restore import EXAMPLE_RESTORE_LINES, EXAMPLE_RULE_LINES
from support.fields import get_field_values
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import MEMORY_REF
from support.storage import delete_index

MAX_POLL_COUNT = 600
POLL_INTERVAL_SECONDS = 0.1


def simulate_full_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


def run_unprivileged(repo, *arguments, **options):
    """Run `git-mindsave` subject to file permissions. For root, drop the capabilities that override them."""
    command = ["git-mindsave", *arguments]
    if os.getuid() == 0:
        command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search,-fowner", *command]
    return repo.run_process(*command, **options)


def truncate_content(_content):
    return b""


def replace_content(_content):
    return b"junk" * 999


def replace_content_after_header(content):
    """Preserve the first 5000 bytes, which include the first page of a SQLite database."""
    return content[:5000] + b"x" * 60_000


def wait_until_indexed(repo):
    """Wait until the background job has committed the project index."""
    store = StoreSet(repo.path).get_store("project")
    for _ in range(MAX_POLL_COUNT):
        if store.open_stored_index():
            return
        time.sleep(POLL_INTERVAL_SECONDS)
    raise AssertionError("the index was not rebuilt")


@pytest.fixture(params=["with index", "without index"])
def read_only_repo(request, repo):
    """A repository with the example document saved, whose `.git` directory is not writable."""
    repo.memory.save(EXAMPLE_DOCUMENT)
    if request.param == "without index":
        delete_index(repo)
    repo.run_process("chmod", "-R", "a-w", ".git")
    yield repo
    repo.run_process("chmod", "-R", "u+w", ".git")


def test_write_on_full_disk_exits_3_and_leaves_store_usable(repo, memory):
    memory.save(EXAMPLE_DOCUMENT)
    initial_entries = memory.list()

    write_result = repo.run_mindsave("remember", "a lost rule", exit_code=3, preexec_fn=simulate_full_disk)
    load_result = repo.run_mindsave("load", preexec_fn=simulate_full_disk)

    assert write_result.stderr.startswith("error: ")
    assert load_result.stdout.splitlines() == EXAMPLE_RESTORE_LINES
    assert memory.list() == initial_entries

    memory.remember("a later rule")

    constraint_texts = get_field_values(memory.list(kind="constraint"), "text")
    assert constraint_texts == ["no new services in production", "a later rule"]


def test_load_succeeds_in_read_only_repository(read_only_repo):
    result = run_unprivileged(read_only_repo, "load")

    assert result.stdout.splitlines() == EXAMPLE_RESTORE_LINES


def test_guard_blocks_in_read_only_repository(read_only_repo):
    result = run_unprivileged(read_only_repo, "check", "--command", "pip install redis", "--json", exit_code=1)

    findings = json.loads(result.stdout)
    assert get_field_values(findings, "id") == ["redis"]


def test_write_in_read_only_repository_exits_3(read_only_repo):
    result = run_unprivileged(read_only_repo, "remember", "a rule", exit_code=3)

    assert "Permission denied" in result.stderr


def test_write_removes_stale_ref_lock(repo, memory):
    memory.remember("first")
    lock_path = repo.write_file(f".git/{MEMORY_REF}.lock", "")
    os.utime(lock_path, (0, 0))

    memory.remember("second")

    assert get_field_values(memory.list(), "text") == ["first", "second"]
    assert not lock_path.exists()


@pytest.mark.parametrize("corrupt_content", [truncate_content, replace_content, replace_content_after_header])
def test_corrupt_caches_are_rebuilt(repo, memory, corrupt_content):
    memory.save(EXAMPLE_DOCUMENT)
    memory.start_session()
    for path in (repo.path / ".git/mindsave").rglob("*"):
        if path.suffix in (".sqlite", ".json"):
            path.write_bytes(corrupt_content(path.read_bytes()))

    matches = memory.recall("service")
    findings = memory.check(command="pip install redis")
    session = memory.start_session()

    assert sorted(get_field_values(matches, "kind")) == ["constraint", "failure"]
    assert get_field_values(findings, "id") == ["redis"]
    assert session["text"].endswith("\n".join(EXAMPLE_RULE_LINES))


def test_tool_hook_denies_call_and_rebuilds_large_index_in_background(repo):
    # A tool hook updates the index inline only for up to 500 changed files.
    failures = {f"package-{index}": {} for index in range(600)}
    repo.memory.save({"failure_graph": failures})
    delete_index(repo)
    payload = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "npm i package-7"}}

    first_response = repo.run_hook("claude", payload)
    wait_until_indexed(repo)

    assert repo.run_hook("claude", payload) == first_response
    assert first_response["hookSpecificOutput"]["permissionDecision"] == "deny"

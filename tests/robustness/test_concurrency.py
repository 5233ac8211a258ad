"""Concurrent writers lose no acknowledged write."""

import json
from functools import partial

from mindsave_git.storage.transaction import Transaction
from support.concurrency import run_concurrently
from support.mcp_client import McpClient
from support.storage import delete_index
from support.writer_process import build_writer_command

WRITER_COUNT = 8
CORRECTION_PAYLOAD = json.dumps({"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "no, use tabs"})


def run_rounds(action, round_count):
    for round_index in range(round_count):
        action(round_index)


def test_concurrent_writer_processes_lose_no_entry_or_rejection(repo, scale):
    # A larger scale would exceed the timeout of `run_process`.
    iteration_count = 25 * min(scale, 4)
    commands = [build_writer_command(writer_id, iteration_count) for writer_id in range(WRITER_COUNT)]

    run_concurrently([partial(repo.run_process, *command) for command in commands])

    delete_index(repo)
    expected_count = WRITER_COUNT * iteration_count
    assert len(repo.memory.list(kind="constraint")) == expected_count
    assert repo.memory.show("redux")["repeat_count"] == expected_count


def test_concurrent_cli_mcp_and_hook_writes_during_sync_and_gc(team, scale):
    round_count = 4 * scale
    ada = team.create_clone("ada")
    bo = team.create_clone("bo")
    ada.memory.remember("an initial rule")
    mcp_client = McpClient(ada).initialize()

    def reject_through_cli(round_index):
        ada.run_mindsave("reject", "Redux", "--reason", f"cli {round_index}")

    def reject_through_mcp(round_index):
        mcp_client.call_tool("reject", name="Redux", reason=f"mcp {round_index}")

    def reject_in_other_clone(round_index):
        bo.run_mindsave("reject", "Redux", "--reason", f"bo {round_index}")
        bo.run_git("push")

    def run_prompt_hook(_round_index):
        ada.run_mindsave("hook", "claude", stdin=CORRECTION_PAYLOAD)

    def run_sync(_round_index):
        ada.run_mindsave("sync")

    def run_gc(_round_index):
        # `git gc` may fail when a writer holds a ref lock.
        ada.run_git("gc", "-q", exit_code=None)

    reject_actions = [reject_through_cli, reject_through_mcp, reject_in_other_clone]
    actions = [*reject_actions, run_prompt_hook, run_sync, run_gc]
    run_concurrently([partial(run_rounds, action, round_count) for action in actions])
    mcp_client.close()
    bo.memory.sync()
    ada.memory.sync()

    assert ada.memory.show("redux")["repeat_count"] == len(reject_actions) * round_count
    assert ada.run_git("fsck", "--no-dangling") == ""


def test_rejection_between_the_read_and_the_staging_of_another_is_kept(repo, monkeypatch):
    repo.memory.reject("Redux", "first")
    set_fields = Transaction.set_fields

    def reject_before_staging(transaction, *arguments, **options):
        monkeypatch.setattr(Transaction, "set_fields", set_fields)
        repo.memory.reject("Redux", "concurrent")
        set_fields(transaction, *arguments, **options)

    monkeypatch.setattr(Transaction, "set_fields", reject_before_staging)

    assert repo.memory.reject("Redux", "second")["repeat_count"] == 3

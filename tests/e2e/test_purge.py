"""The `purge` command."""

from support.results import get_sorted_ids
from support.storage import read_all_bytes

SECRET_TEXT = "the door code is zebra-4711"


def test_purge_without_yes_exits_2_and_preserves_entry(repo, memory):
    secret_id = memory.remember(SECRET_TEXT)["id"]

    result = repo.run_mindsave("purge", secret_id, exit_code=2)

    assert "--yes" in result.stderr
    assert get_sorted_ids(memory.list()) == [secret_id]


def test_purged_entry_is_erased_from_all_clones_despite_push_from_stale_clone(team):
    ada = team.create_clone("ada")
    bo = team.create_clone("bo")
    ada.memory.reject("Redux", "a reason")
    secret_id = ada.memory.remember(SECRET_TEXT)["id"]
    ada.run_git("push")
    bo.memory.sync()
    bo.memory.edit(secret_id, {"pinned": True})
    unpushed_id = bo.memory.remember("unpushed rule")["id"]
    ada.run_git("gc", "-q")

    result = ada.run_mindsave("purge", secret_id, "--yes")
    bo.run_git("push")
    ada.run_git("fetch")

    assert result.stdout.splitlines() == [
        "Purged from project memory, origin.",
        "Rotate the secret now: other clones and the host may still have a copy.",
    ]
    new_clone = team.create_clone("cy")
    for clone in (ada, bo, new_clone):
        assert get_sorted_ids(clone.memory.list()) == ["redux", unpushed_id]
        assert b"zebra" not in read_all_bytes(clone)
        assert clone.run_git("fsck", "--no-dangling") == ""
    assert ada.memory.recall("zebra") == []


def test_printed_command_erases_a_secret_that_other_entries_share(repo, memory):
    memory.remember(SECRET_TEXT, title="door")
    memory.reject("ftp", "needs zebra-4711")
    purge_lines = repo.run_mindsave("purge", "door", "--yes").stdout.splitlines()
    assert purge_lines[1] == "A part of it is also in ftp. If that part is secret, run:"

    result = repo.run_process("sh", "-c", purge_lines[2])

    assert result.stdout.splitlines()[:2] == ["Purged from project memory.", "Erased the text in ftp."]
    assert b"zebra" not in read_all_bytes(repo)

"""What `Memory.purge` erases, and what it keeps."""

import hashlib

import pytest

from mindsave_git import BadInput, GitFailed
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.sync.purging import text_records
from support.fields import get_field_values
from support.remotes import create_synced_clones, install_update_hook, read_reachable_text, sync_clones
from support.repositories import MEMORY_REF, Clone
from support.results import get_sorted_ids
from support.storage import list_stored_paths, read_all_bytes, read_stored_file

SECRET = "zebraquartz7731"
CREATED_LINE = "created: '2026-01-01T00:00:00Z'\n"

requires_long_run = pytest.mark.skipif("not config.getoption('--long')", reason="runs only with --long")


@pytest.fixture(autouse=True)
def fast_text_hash(monkeypatch):
    """The unit tests use the real cost parameters."""
    monkeypatch.setattr(text_records, "_SCRYPT_PARAMETERS", {**text_records._SCRYPT_PARAMETERS, "n": 2})


def build_path(kind, entry_id):
    return f"{kind}s/{hashlib.sha256(entry_id.encode()).hexdigest()[:2]}/{entry_id}.yaml"


def contains_secret(repository):
    return b"zebraq" in read_all_bytes(repository).lower()


def test_text_is_erased_from_every_store_version_and_message(repo, memory, home):
    memory.remember(f"{'x' * 70} {SECRET} isn't public", kind="note")
    memory.remember(f"use {SECRET} for staging")
    memory.remember("use the vault", replaces=f"use {SECRET} for staging")
    memory.reject("ftp", f"needs {SECRET.upper()}")
    memory.reject("ftp", "plain text")
    memory.remember(f"log in\nwith {SECRET}", title="login", scope=["private", "global"])
    stores = StoreSet(str(repo.path))
    stores.journal.add_event("tool", "Bash", f"login {SECRET.title()}")
    stores.close()

    result = memory.purge(text=SECRET)

    assert result["scopes"] == ["project", "private", "global"]
    for repository in (repo, Clone(repo.path / ".git/mindsave/private.git"), Clone(home / ".mindsave/global.git")):
        assert not contains_secret(repository)
    [retired_rule] = memory.list(retired=True)
    assert retired_rule["text"] == "use [REDACTED] for staging"
    assert memory.show("login")["scopes"] == ["private", "global"]
    assert get_field_values(memory.show("ftp")["rejections"], "reason") == ["needs [REDACTED]", "plain text"]
    assert len(memory.list()) == 4
    assert memory.notices == []


@pytest.mark.parametrize("arguments", [{}, {"text": "abc"}, {"text": "dact"}, {"entry": "a", "text": "abcd"}])
def test_invalid_arguments_are_refused(memory, arguments):
    with pytest.raises(BadInput, match="text"):
        memory.purge(**arguments)


def test_entry_purge_erases_verbatim_copies_and_reports_shared_words(memory):
    memory.remember(f"staging login is {SECRET}", title="login")
    copy_id = memory.remember(f"Note that staging login is {SECRET}.", title="copy", scope="private")["id"]
    memory.reject("ftp", f"needs {SECRET}")

    result = memory.purge("login")

    assert memory.show("copy")["content"] == "Note that [REDACTED]."
    assert result["redacted"] == [memory.show("copy")["id"]]
    assert result["redacted"] != [copy_id]
    assert result["remaining"] == [{"text": SECRET, "ids": ["ftp"]}]


def test_recall_reports_retired_entries_earlier_reasons_and_old_versions(memory):
    memory.forget(memory.remember(f"use {SECRET} or swordfish")["id"])
    memory.reject("ftp", f"needs {SECRET}")
    memory.reject("ftp", "plain text")
    memory.remember(f"login is {SECRET}", title="login")
    memory.edit("login", {"content": "see the vault"})

    assert get_field_values(memory.recall(SECRET), "snippet") == [
        f"(retired) use {SECRET} or swordfish",
        f"(earlier reason) needs {SECRET}",
        f"(old version) login is {SECRET}",
    ]
    assert memory.recall("swordfish") == []
    assert "(retired)" in memory.notices[0]


def test_stale_clone_erases_text_from_its_unpublished_entries(team):
    ada, bo = create_synced_clones(team, "ada", "bo")
    ada.memory.reject("ftp", f"needs {SECRET}")
    sync_clones(ada, bo)
    bo.memory.remember(f"{SECRET} is the login")
    bo.memory.auto_snapshot()
    bo.run_git("switch", "-qc", "unpushed")
    bo.memory.save(goal=f"rotate {SECRET}")
    ada.memory.purge(text=SECRET)

    memory = bo.memory
    memory.sync()

    assert memory.notices == ["a purge from origin redacted 2 entries in this clone, including unpublished changes."]
    assert get_field_values(memory.list(kind="constraint"), "text") == ["[REDACTED] is the login"]
    assert get_field_values(memory.snapshots(), "goal") == ["rotate [REDACTED]"]
    assert not contains_secret(bo)
    assert SECRET not in read_reachable_text(team.remote)


@requires_long_run
def test_text_that_an_older_release_merged_back_is_erased_again(team):
    ada, bo = create_synced_clones(team, "ada", "bo")
    ada.memory.reject("ftp", f"needs {SECRET}")
    sync_clones(ada, bo)
    ada.memory.purge(text=SECRET)
    bo.run_git("fetch", "origin", MEMORY_REF)
    merge_commit = bo.run_git("commit-tree", "-m", "Merge", "-p", MEMORY_REF, "-p", "FETCH_HEAD", "FETCH_HEAD^{tree}")
    bo.run_git("push", "origin", f"{merge_commit}:{MEMORY_REF}")

    ada.memory.sync()

    assert SECRET not in read_reachable_text(team.remote)
    assert not contains_secret(ada)


def test_rejections_made_independently_or_after_the_purge_are_kept(team):
    ada, bo, cy = create_synced_clones(team, "ada", "bo", "cy")
    cy.memory.reject("Redis", "independent reason")
    ada.memory.reject("Redis", f"needs {SECRET}", instead=SECRET)
    sync_clones(ada, bo)
    ada.memory.purge("redis")
    bo.memory.reject("Redis", "later reason", instead="cachetools")

    sync_clones(bo, cy)

    failure = cy.memory.show("redis")
    assert get_field_values(failure["rejections"], "reason") == ["independent reason", "later reason"]
    assert failure["alternatives"] == ["cachetools"]
    assert not contains_secret(bo)
    assert SECRET not in read_reachable_text(team.remote)


@requires_long_run
def test_independent_entry_is_separated_from_the_purged_one_that_it_was_merged_with(team):
    ada, bo = create_synced_clones(team, "ada", "bo")
    bo.memory.reject("Redis", "independent reason")
    ada.memory.reject("Redis", f"needs {SECRET}")
    ada.memory.sync()
    bo.run_git("fetch", "origin", f"{MEMORY_REF}:refs/mindsave-remotes/origin/main")
    assert bo.memory.show("redis")["repeat_count"] == 2
    ada.memory.purge("redis")

    bo.memory.sync()

    assert get_field_values(bo.memory.show("redis")["rejections"], "reason") == ["independent reason"]
    assert SECRET not in read_reachable_text(team.remote)


def test_sync_removes_the_copies_that_a_mirror_push_restored(team):
    ada, bo = create_synced_clones(team, "ada", "bo")
    ada.memory.reject("ftp", f"needs {SECRET}")
    sync_clones(ada, bo)
    ada.memory.purge("ftp")
    bo.run_git("push", "--mirror", "origin")

    ada.memory.sync()

    assert SECRET not in read_reachable_text(team.remote)
    assert not contains_secret(ada)


def test_purge_selects_one_of_the_kinds_that_share_an_id_despite_invalid_files(repo, memory):
    memory.reject("Redis", "one more service")
    idea_path = build_path("idea", "redis")
    note_path = build_path("note", "redis")
    repo.commit_raw_files({idea_path: f"title: {SECRET}\n", note_path: f"id: redis\nkind: note\n{CREATED_LINE}"})
    repo.commit_raw_files({r'"a b/\"\n\377"': "a: [", build_path("task", "broken"): "\0"})

    memory.purge(idea_path)

    assert not contains_secret(repo)
    assert read_stored_file(repo, note_path).startswith("id: redis")
    assert len(list_stored_paths(repo)) == 5
    assert get_sorted_ids(memory.list()) == ["redis"]


def test_packed_unreachable_objects_and_reflogs_of_the_user_are_retained(repo, memory):
    repo.commit_file("draft.txt")
    unreachable_oid = repo.run_git("hash-object", "-w", "--stdin", stdin="unreachable draft").strip()
    repo.run_git("pack-objects", ".git/objects/pack/pack", stdin=f"{unreachable_oid}\n")
    memory.reject("ftp", f"needs {SECRET}")
    repo.run_git("repack", "-adq", "--keep-unreachable")
    expected_reflog = repo.run_git("reflog", "HEAD")

    memory.purge("ftp")

    assert not contains_secret(repo)
    assert repo.run_git("cat-file", "blob", unreachable_oid) == "unreachable draft"
    assert repo.run_git("reflog", "HEAD") == expected_reflog
    assert "missing" not in repo.run_git("fsck")


def test_pack_with_keep_file_is_reported_and_unchanged(repo, memory):
    memory.reject("ftp", f"needs {SECRET}")
    repo.run_git("repack", "-adq")
    [pack_path] = (repo.path / ".git/objects/pack").glob("*.pack")
    pack_path.with_suffix(".keep").touch()

    memory.purge("ftp")

    assert pack_path.exists()
    assert "kept pack" in " ".join(memory.notices)


def test_local_history_is_erased_if_the_remote_refuses_the_push(team):
    [ada] = create_synced_clones(team, "ada")
    ada.memory.reject("ftp", f"needs {SECRET}")
    ada.memory.sync()
    install_update_hook(team.remote, "exit 1")

    with pytest.raises(GitFailed, match="still on origin"):
        ada.memory.purge("ftp")

    assert not contains_secret(ada)

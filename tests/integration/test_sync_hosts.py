"""Sync with remotes that have policies, several URLs or a new name, or that contain unexpected files."""

import shutil
import stat

import pytest

from mindsave_git import BadInput, GitFailed
from support.remotes import (
    create_synced_clones,
    install_update_hook,
    list_commit_values,
    read_reachable_text,
    sync_clones,
)
from support.repositories import MEMORY_REF, Clone
from support.results import get_sorted_ids
from support.storage import build_failure_path, list_stored_paths, read_stored_file

REQUIRE_SIGNATURES = """for commit in $(git rev-list "$3" --not --all); do
    git cat-file commit "$commit" | grep -q ^gpgsig || exit 1
done"""
REQUIRE_EMAIL_DOMAIN = '! git log --format=%ae%n%ce "$3" --not --all | grep -qv @example.com'
IDEA_PATH = "ideas/a7/first.yaml"

requires_ssh_keygen = pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")


def enable_ssh_signing(home, passphrase=""):
    key_path = home / "signing_key"
    Clone(home).run_process("ssh-keygen", "-q", "-t", "ed25519", "-N", passphrase, "-a", "1", "-f", key_path)
    with (home / ".gitconfig").open("a") as config_file:
        config_file.write(f"[gpg]\nformat = ssh\n[user]\nsigningKey = {key_path}\n[mindsave]\nsign = true\n")


def test_refusal_shows_the_message_of_the_remote_without_credentials_or_escape_sequences(team):
    ada = team.create_clone("ada", init=False)
    install_update_hook(team.remote, rf"printf '\033[31mticket already exists for ghp_{'a1' * 18}\n'; exit 1")
    ada.memory.remember("a rule")

    with pytest.raises(GitFailed) as error:
        ada.memory.sync()

    assert str(error.value) == f"origin refused {MEMORY_REF} (hook declined): ticket already exists for [REDACTED]."
    assert ada.memory.status()["last_error"] == str(error.value)


@pytest.mark.parametrize("first_email", ["", "typo@exmaple.org"])
def test_commit_with_a_missing_or_refused_identity_is_pushed_with_the_current_one(team, first_email):
    ada = team.create_clone("ada", init=False)
    install_update_hook(team.remote, REQUIRE_EMAIL_DOMAIN)
    ada.run_git("config", "user.email", first_email)
    ada.memory.remember("first rule")
    ada.run_git("config", "user.email", "ada@example.com")

    ada.memory.sync()

    assert list_commit_values(team.remote, "%ae") == ["ada@example.com"]
    assert ada.run_git("rev-parse", MEMORY_REF) == team.remote.run_git("rev-parse", MEMORY_REF)


@requires_ssh_keygen
def test_signed_history_is_merged_and_purged_without_duplicate_commits(team, home):
    enable_ssh_signing(home)
    install_update_hook(team.remote, REQUIRE_SIGNATURES)
    ada, bo = create_synced_clones(team, "ada", "bo")
    ada.memory.reject("ftp", "zebra")
    ada.memory.reject("MobX", "a reason")
    sync_clones(ada, bo)
    bo.memory.reject("jQuery", "dated")

    ada.memory.purge("ftp")
    bo.memory.sync()

    assert sorted(list_commit_values(team.remote, "%an: %s")) == [
        "Ada: A change that touched a purged entry",
        "Ada: MobX: rejected by user, a reason",
        "Ada: Purge an entry from history",
        "Ada: Redux: rejected by user, too much ceremony",
        "Bo: Merge memory from origin",
        "Bo: jQuery: rejected by user, dated",
    ]
    assert "zebra" not in read_reachable_text(team.remote)
    assert bo.memory.status()["unpublished"] == 0


@requires_ssh_keygen
def test_locked_key_fails_the_push_without_a_prompt_and_does_not_affect_writes(team, home, monkeypatch):
    enable_ssh_signing(home, passphrase="a passphrase")
    askpass_path = Clone(home).write_file("askpass", "#!/bin/sh\necho a passphrase\n", 0o755)
    monkeypatch.setenv("SSH_ASKPASS", str(askpass_path))
    monkeypatch.setenv("DISPLAY", ":0")
    ada = team.create_clone("ada", init=False)
    ada.memory.remember("a rule")

    with pytest.raises(GitFailed, match="cannot sign"):
        ada.memory.sync()

    assert team.remote.run_git("for-each-ref", MEMORY_REF) == ""


def test_gpg_is_run_with_passphrase_prompts_disabled(team, home):
    ada = team.create_clone("ada", init=False)
    program_path = Clone(home).write_file("my gpg", '#!/bin/sh\necho "$@" > "$HOME/arguments"\nexit 2\n', 0o755)
    ada.run_git("config", "gpg.program", program_path)
    ada.run_git("config", "mindsave.sign", "true")
    ada.memory.remember("a rule")

    with pytest.raises(GitFailed, match="cannot sign"):
        ada.memory.sync()

    assert (home / "arguments").read_text().startswith("--batch --no-tty --pinentry-mode error ")


@pytest.mark.parametrize("pushes_to_fetch_url", [False, True])
def test_memory_is_exchanged_with_each_push_url(team, pushes_to_fetch_url):
    ada = team.create_clone("ada", init=False)
    bo = team.create_clone("bo", init=False)
    second_remote = Clone.create(team.directory / "second")
    bo.run_git("remote", "set-url", "origin", second_remote.path)
    bo.memory.reject("MobX", "a reason")
    bo.memory.sync()
    if pushes_to_fetch_url:
        ada.run_git("remote", "set-url", "--add", "--push", "origin", team.remote.path.as_uri())
    ada.run_git("remote", "set-url", "--add", "--push", "origin", second_remote.path)
    ada.memory.reject("Redux", "a reason")

    ada.memory.sync()

    tip = ada.run_git("rev-parse", MEMORY_REF)
    assert get_sorted_ids(ada.memory.list()) == ["mobx", "redux"]
    assert second_remote.run_git("rev-parse", MEMORY_REF) == tip
    assert (tip in team.remote.run_git("for-each-ref")) == pushes_to_fetch_url
    assert ada.memory.status()["unpublished"] == 0


def test_renamed_remote_keeps_its_tracking_ref_and_a_stale_setting_is_explained(team):
    ada = team.create_clone("ada")
    ada.memory.reject("Redux", "a reason")
    ada.memory.sync()
    ada.run_git("remote", "rename", "origin", "github")
    ada.run_git("remote", "add", "other", "../other.git")

    status = ada.memory.status()

    assert status["remote"] == "github"
    assert status["unpublished"] == 0

    ada.run_git("config", "mindsave.remote", "origin")

    with pytest.raises(BadInput, match=r"Run: git config mindsave\.remote github"):
        ada.memory.sync()


def test_memory_fetched_from_a_renamed_remote_is_merged(team):
    create_synced_clones(team, "ada")
    bo = team.create_clone("bo", init=False)
    bo.run_git("config", "--add", "remote.origin.fetch", "+refs/mindsave/*:refs/mindsave-remotes/origin/*")
    bo.run_git("remote", "rename", "origin", "github")

    bo.run_git("fetch", "github")

    assert get_sorted_ids(bo.memory.list()) == ["redux"]


@pytest.mark.posix
def test_private_store_follows_shared_repository_setting(repo, memory):
    repo.run_git("config", "core.sharedRepository", "group")

    memory.remember("a rule", scope="private")

    directories = [path for path in (repo.path / ".git/mindsave").rglob("*") if path.is_dir()]
    assert {path.stat().st_mode & stat.S_IRWXG for path in directories} == {stat.S_IRWXG}


def test_unknown_kind_is_kept_and_an_invalid_manifest_is_repaired(team):
    ada, bo = create_synced_clones(team, "ada", "bo")
    bo.commit_raw_files({IDEA_PATH: "title: first\n", "mindsave.yaml": "purged: [", "ideas/readme": "text"})
    bo.run_git("push", "origin", MEMORY_REF)

    ada.memory.sync()

    assert list_stored_paths(team.remote) == [build_failure_path("redux"), IDEA_PATH, "mindsave.yaml"]
    assert read_stored_file(team.remote, "mindsave.yaml") == "format: 1"

    bo.run_git("fetch", "origin", f"+{MEMORY_REF}:{MEMORY_REF}")
    bo.commit_raw_files({IDEA_PATH: "title: edited\n"})
    sync_clones(bo, ada)

    assert read_stored_file(ada, IDEA_PATH) == "title: edited"

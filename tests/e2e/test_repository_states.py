"""Saving and loading in each repository state, without changing the user's HEAD, index or files."""

import pytest

from support.example_restore import EXAMPLE_DRIFT_LINE, EXAMPLE_RULE_LINES, EXAMPLE_SNAPSHOT_LINES
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import Clone
from support.results import get_sorted_ids

# Each setup function takes the `repo` fixture and returns the `Clone` in which the test runs its commands.


def enter_subdirectory(repo):
    file_path = repo.write_file("nested/directory/file", "")
    return Clone(file_path.parent)


def add_linked_worktree(repo):
    repo.run_git("worktree", "add", "-q", "../linked")
    return Clone(repo.path.parent / "linked")


def add_worktree_to_bare_repository(repo):
    repo.run_git("clone", "-q", "--bare", ".", "../bare.git")
    bare_repository = Clone(repo.path.parent / "bare.git")
    bare_repository.run_git("worktree", "add", "-q", "../linked", "main")
    return Clone(repo.path.parent / "linked")


def detach_head(repo):
    repo.run_git("switch", "-q", "--detach")
    return repo


def create_repository_without_commits(repo):
    repo.run_git("init", "-q", "../unborn")
    return Clone(repo.path.parent / "unborn")


def start_conflicting_rebase(repo):
    repo.run_git("branch", "feature")
    repo.commit_file("README.md", "changed on main\n")
    repo.run_git("switch", "-q", "feature")
    repo.commit_file("README.md", "changed on feature\n")
    repo.run_git("rebase", "main", exit_code=1)
    return repo


def unset_user_identity(repo):
    return Clone(repo.path, {"GIT_CONFIG_GLOBAL": "/dev/null"})


def configure_failing_commit_signing(repo):
    repo.run_git("config", "commit.gpgSign", "true")
    repo.run_git("config", "gpg.program", "false")
    return repo


def pack_memory_ref(repo):
    repo.memory.forget(repo.memory.remember("a note", title="older")["id"])
    repo.run_git("gc", "-q")
    return repo


def create_sha256_repository(repo):
    return Clone.create(repo.path.parent / "sha256", "--object-format=sha256")


def create_reftable_repository(repo):
    init_usage = repo.run_process("git", "init", "-h", exit_code=None).stdout
    if "ref-format" not in init_usage:
        pytest.skip("the installed git does not support --ref-format=reftable")
    return Clone.create(repo.path.parent / "reftable", "--ref-format=reftable")


def set_c_locale(repo):
    return Clone(repo.path, {"LC_ALL": "C"})


def read_worktree_state(clone):
    """Return the branch, the file statuses and the git index with its cached stat data."""
    return {
        "status": clone.run_git("status", "--porcelain=v2", "--branch"),
        "index": clone.run_git("ls-files", "--stage", "--debug", ":/"),
    }


@pytest.mark.parametrize(
    ("set_up_state", "expected_branch"),
    [
        (enter_subdirectory, "main"),
        (add_linked_worktree, "linked"),
        (add_worktree_to_bare_repository, "main"),
        (detach_head, "HEAD"),
        (create_repository_without_commits, "main"),
        (start_conflicting_rebase, "feature"),
        (unset_user_identity, "main"),
        (configure_failing_commit_signing, "main"),
        (pack_memory_ref, "main"),
        (create_sha256_repository, "main"),
        (create_reftable_repository, "main"),
        (set_c_locale, "main"),
    ],
)
def test_save_and_load_succeed_without_changing_worktree(repo, set_up_state, expected_branch):
    clone = set_up_state(repo)
    initial_state = read_worktree_state(clone)

    clone.run_mindsave("save", EXAMPLE_DOCUMENT)
    clone.run_mindsave("reject", "轮询", "--reason", "太慢", "--scope", "private", "--scope", "global")
    result = clone.run_mindsave("load", "--verify")

    expected_rule_lines = EXAMPLE_RULE_LINES.copy()
    expected_rule_lines.insert(2, "- 轮询 (1x, user): 太慢 [private]")
    assert result.stdout.splitlines() == [
        f"Task from git mindsave, saved just now on {expected_branch}:",
        *EXAMPLE_SNAPSHOT_LINES,
        EXAMPLE_DRIFT_LINE,
        *expected_rule_lines,
    ]
    assert read_worktree_state(clone) == initial_state
    assert clone.run_git("fsck", "--no-dangling") == ""


def test_linked_worktree_shares_rules_but_not_snapshot(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)
    worktree = add_linked_worktree(repo)

    restore = worktree.memory.load()

    assert restore["snapshot"] is None
    assert get_sorted_ids(restore["failures"]) == ["polling", "redis"]


def test_only_global_scope_is_writable_outside_a_repository(home):
    home_directory = Clone(home)

    result = home_directory.run_mindsave("save", "--goal", "a goal", exit_code=2)

    assert "git init" in result.stderr
    assert "--scope global" in result.stderr
    assert list(home_directory.read_all_files()) == [".gitconfig"]

    home_directory.run_mindsave("reject", "left-pad", "--reason", "trivial", "--scope", "global")

    global_entries = home_directory.run_json("list", "--scope", "global")
    assert get_sorted_ids(global_entries) == ["left-pad"]

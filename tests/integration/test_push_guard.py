"""The pushes that the pre-push hook stops, judged from git's input and from the arguments alone."""

import pytest

from mindsave_git.git.repository import find_repository
from mindsave_git.hooks.push_guard import find_push_violation
from mindsave_git.hooks.push_plan import PushPlan
from mindsave_git.hooks.push_process import PushArguments
from support.repositories import MEMORY_REF

RECORDING_HOOK = '#!/bin/sh\necho "$2" > ../push.log\ncat >> ../push.log\n'
ALLOWED_PUSHES = [
    "public main",
    "public --all",
    "public --prune +refs/*:refs/* ^refs/mindsave* ^refs/tags/copy",
    f"origin --delete {MEMORY_REF}",
]
STOPPED_PUSHES = {
    "public --mirror": "send project memory",
    "backup": "send project memory",
    "public --tags": "send project memory",
    "public +refs/*:refs/*": "send project memory",
    f"public {MEMORY_REF}~1:refs/heads/old": "send project memory",
    "origin --mirror": ("publish a copy", "overwrite the memory"),
    "origin refs/mindsave-remotes/*:refs/mindsave-remotes/*": "publish a copy",
    f"origin +{MEMORY_REF}~1:{MEMORY_REF}": "overwrite the memory",
}


@pytest.fixture
def clone(repo):
    """Its memory is on `origin`. `public` and the mirror remote `backup` are empty. Its code has a `mindsave.yaml`."""
    for name in ("origin", "public"):
        repo.run_git("init", "-q", "--bare", "--template=", f"../{name}.git")
        repo.run_git("remote", "add", name, f"../{name}.git")
    repo.run_git("remote", "add", "--mirror=push", "backup", "../public.git")
    repo.commit_file("mindsave.yaml", "format: 1\n")
    repo.commit_raw_files({"mindsave.yaml": "format: 1\n"})
    repo.commit_raw_files({"mindsave.yaml": "format: 1 # second\n"})
    repo.run_git("push", "-q", "origin", "main", MEMORY_REF)
    repo.run_git("update-ref", "refs/mindsave-remotes/origin/main", MEMORY_REF)
    repo.run_git("tag", "copy", f"{MEMORY_REF}~1")
    repo.write_file(".git/hooks/pre-push", RECORDING_HOOK, 0o755)
    return repo


def find_violation(clone, command_line, has_input=True):
    """Return the reason for stopping `git push` with `command_line`, or an empty string."""
    arguments = command_line.split()
    clone.run_git("push", "--dry-run", *arguments)
    url, _, push_input = clone.read_file("../push.log").partition("\n")
    repository = find_repository(str(clone.path))
    plan = PushPlan(repository, arguments[0], url, PushArguments(arguments), push_input if has_input else None)
    return (find_push_violation(repository, plan) or "").removeprefix("the push was stopped, because it would ")


@pytest.mark.parametrize("has_input", [True, False])
def test_push_without_memory_is_allowed(clone, has_input):
    assert [push for push in ALLOWED_PUSHES if find_violation(clone, push, has_input)] == []


@pytest.mark.parametrize("has_input", [True, False])
def test_push_that_endangers_memory_is_stopped(clone, has_input):
    for push, expected_reason in STOPPED_PUSHES.items():
        assert find_violation(clone, push, has_input).startswith(expected_reason), push


@pytest.mark.parametrize("remote", ["origin", "../origin.git"])
def test_fast_forward_of_the_memory_remote_is_allowed(clone, remote):
    clone.commit_raw_files({"mindsave.yaml": "format: 1 # third\n"})

    assert find_violation(clone, f"{remote} {MEMORY_REF}") == ""


def test_mirror_from_a_clone_without_memory_is_stopped(clone):
    clone.run_git("update-ref", "--stdin", stdin=f"delete {MEMORY_REF}\ndelete refs/mindsave-remotes/origin/main\n")

    assert find_violation(clone, "origin --mirror").startswith("delete the memory on origin")
    assert find_violation(clone, "public --mirror") == ""


def test_pruning_the_memory_branch_is_stopped(clone):
    clone.run_git("config", "mindsave.remoteRef", "refs/heads/mindsave")
    clone.run_git("push", "-q", "origin", f"{MEMORY_REF}:refs/heads/mindsave")

    assert find_violation(clone, "origin --all --prune").startswith("delete the memory on origin")

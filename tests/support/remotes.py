"""Clones without hooks, and the contents and policies of their remote."""

from support.repositories import MEMORY_REF


def create_synced_clones(team, *user_names):
    """Return one clone for each of `user_names`. All have the failure `redux`."""
    clones = [team.create_clone(user_name, init=False) for user_name in user_names]
    clones[0].memory.reject("Redux", "too much ceremony")
    sync_clones(*clones)
    return clones


def sync_clones(*clones):
    for clone in clones:
        clone.memory.sync()


def read_reachable_text(repository):
    """Return every message, file name and file version that a ref reaches, in lowercase."""
    return repository.run_git("log", "--all", "--patch", "-m", "--text").lower()


def list_commit_values(repository, placeholder):
    """Return one value of `git log --format` for each commit of memory, newest first."""
    return repository.run_git("log", f"--format={placeholder}", MEMORY_REF).splitlines()


def install_update_hook(remote, script):
    """The hook's arguments are the ref, the old commit and the new commit."""
    remote.write_file("hooks/update", f"#!/bin/sh\n{script}\n", 0o755)

"""The arguments of `git push`."""

import pytest

from mindsave_git.hooks.push_process import PushArguments


@pytest.mark.parametrize("arguments", ["--dry-run", "origin --dr", "-n", "-fn origin", "--no-dry-run -n"])
def test_dry_run(arguments):
    assert PushArguments(arguments.split()).is_dry_run


@pytest.mark.parametrize("arguments", ["origin main", "--no-verify", "-onotify", "-o -n", "-n --no-dr", "origin -- -n"])
def test_not_a_dry_run(arguments):
    assert not PushArguments(arguments.split()).is_dry_run


@pytest.mark.parametrize(("arguments", "expected"), [("--mirror", True), ("--m", True), ("--m --no-mirror", False)])
def test_mirror_option(arguments, expected):
    assert PushArguments(arguments.split()).is_mirror is expected


def test_refspecs_exclude_the_remote_and_option_values():
    assert PushArguments("-o ci.skip origin main --force -- a:b".split()).refspecs == ["main", "a:b"]

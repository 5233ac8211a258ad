"""The fix that is suggested for the output of a refused push."""

import pytest

from mindsave_git.git.refusal import parse_refusal

MEMORY_REF = "refs/mindsave/main"
BRANCH_REF = "refs/heads/mindsave"
BRANCH_MODE_FIX = "git mindsave init --branch-mode"


def create_push_output(reason, remote_line=""):
    return (
        f"git push failed: remote: {remote_line}\nremote: error: hook declined to update {MEMORY_REF}\n"
        f"To ../remote.git\n!\t1234:{MEMORY_REF}\t[remote rejected] ({reason})\nDone"
    )


@pytest.mark.parametrize(
    ("reason", "remote_line", "ref", "has_ref", "expected_fix"),
    [
        ("hook declined", "", MEMORY_REF, False, BRANCH_MODE_FIX),
        ("deny updating a hidden ref", "", MEMORY_REF, False, BRANCH_MODE_FIX),
        ("hook declined", "only branches may be pushed", MEMORY_REF, False, BRANCH_MODE_FIX),
        ("hook declined", "", BRANCH_REF, False, "git mindsave export --scope project -o memory.yaml"),
        ("hook declined", "", MEMORY_REF, True, ""),
        ("hook declined", "the repository is frozen", MEMORY_REF, False, ""),
        ("hook declined", f"{MEMORY_REF}: subject needs a prefix", MEMORY_REF, False, ""),
        ("hook declined", "unsigned commit", MEMORY_REF, False, "git config mindsave.sign true && git mindsave sync"),
        ("hook declined", "unknown author", BRANCH_REF, True, "git config user.email ADDRESS && git mindsave sync"),
    ],
)
def test_fix_depends_on_the_reason(reason, remote_line, ref, has_ref, expected_fix):
    refusal = parse_refusal(create_push_output(reason, remote_line))

    assert refusal.create_error("origin", ref, has_ref).fix == expected_fix


@pytest.mark.parametrize(("reason", "expected"), [("failed to update ref", True), ("hook declined", False)])
def test_only_the_status_line_identifies_a_conflict(reason, expected):
    assert parse_refusal(create_push_output(reason, "cannot lock ref")).is_conflict == expected


def test_network_error_is_not_a_refusal():
    assert parse_refusal("git push failed: fatal: Could not read from remote repository.") is None

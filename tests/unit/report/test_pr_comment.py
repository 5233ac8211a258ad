"""The pull request comment."""

import pytest

from mindsave_git.entries.changes import describe_change
from mindsave_git.report.pr_comment import render_pr_comment
from support.report_entries import build_entry, build_failure

GITHUB_MAX_COMMENT_LENGTH = 65_536


def render_added_entries(*entries):
    return render_pr_comment([describe_change(None, entry) for entry in entries], None)


def test_snapshots_appear_only_as_the_last_goal_and_state():
    first_snapshot = build_entry("snapshot", goal="first")
    last_snapshot = build_entry("snapshot", goal="last", state="tests pass")

    comment = render_added_entries(first_snapshot, last_snapshot)

    assert comment.splitlines() == [
        "<!-- git mindsave -->",
        "### Memory changes",
        "",
        "**Task:** last (tests pass)",
        "",
        "No rules, failures or knowledge were changed.",
    ]


def test_branch_name_is_escaped():
    assert render_pr_comment([], "fix_a*").splitlines()[1] == r"### Memory changes on fix\_a\*"


def test_entry_text_is_one_escaped_line():
    constraint = build_entry("constraint", text="a\n<b>", paths=["src/*"], author="A_B <ab@example.com>")

    comment = render_added_entries(constraint)

    assert comment.splitlines()[-1] == r"- constraint **a &lt;b&gt;**: in src/\* <sub>A\_B</sub>"


def test_new_rejection_shows_its_reason():
    rejection = {"id": "1", "time": "2027-01-02T00:00:00Z", "author": "Bob", "by": "user", "reason": "too slow"}
    before = build_failure("Redis")
    after = {**before, "repeat_count": 2, "rejections": [rejection]}

    comment = render_pr_comment([describe_change(before, after)], None)

    assert "- failure **Redis**: rejected again, 1 to 2; because: too slow" in comment.splitlines()


def test_changes_over_the_length_limit_are_counted():
    constraints = [build_entry("constraint", text=f"{index:03} {'x' * 296}") for index in range(300)]

    comment = render_added_entries(*constraints)

    assert len(comment) < GITHUB_MAX_COMMENT_LENGTH
    assert comment.count("\n- constraint") == 136
    assert comment.endswith("\nAnd 164 more changes: see `git mindsave diff`.\n")


@pytest.mark.parametrize("character", ["&", "_", "@", "😀"])
def test_comment_with_a_diagram_is_within_the_length_limit(character):
    text = character * 600
    entries = [build_entry("snapshot", goal=text, state=text)]
    for index in range(60):
        names = [f"{index}{letter}{text}" for letter in "abcdef"]
        entries.append(build_failure(names[0], reason=text, alternatives=names[1:4], related=names[4:], author=text))

    comment = render_pr_comment([describe_change(None, entry) for entry in entries], text)

    assert len(comment.encode("utf-16-le")) // 2 <= GITHUB_MAX_COMMENT_LENGTH
    assert comment.endswith("\n```\n")


def test_diagram_has_at_most_20_failures():
    failures = [build_failure(f"package-{index}") for index in range(21)]

    assert render_added_entries(*failures).count(":::rejected") == 20


def test_diagram_has_at_most_three_alternatives_and_two_related_names_per_failure():
    failure = build_failure("a", alternatives=["b", "c", "d", "e"], related=["f", "g", "h"])

    comment = render_added_entries(failure)

    assert comment.count(":::alternative") == 3
    assert comment.count(":::related") == 2

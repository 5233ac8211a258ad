"""Checks, expiry, paths, agents and waivers in change descriptions and in the pull request comment."""

import pytest

from mindsave_git.analysis.model import SourceLocation
from mindsave_git.entries.changes import describe_change
from mindsave_git.entries.weakening import is_rule_weakened
from mindsave_git.guard.waivers import Waiver
from mindsave_git.report.pr_comment import render_pr_comment
from support.report_entries import build_entry

PYTHON_CHECK = {"command": "python", "unless": ["uv run"]}


def build_constraint(**fields):
    return {**build_entry("constraint", text="use uv"), "checks": [PYTHON_CHECK], **fields}


def test_new_rule_lists_its_owner_checks_paths_and_expiry():
    constraint = build_constraint(required_by="agent", paths=["src/**", "!src/old/**"], expires="2099-01-01")

    assert describe_change(None, constraint)["summary"] == (
        "use uv: new constraint; required by agent; check command python (unless: uv run); "
        "in src/**, !src/old/**; expires 2099-01-01"
    )


@pytest.mark.parametrize(
    ("changed_fields", "expected"),
    [
        ({"checks": []}, True),
        ({"checks": [{"command": "python", "unless": ["uv run", "-c"]}]}, True),
        ({"checks": [{**PYTHON_CHECK, "paths": ["src"]}]}, True),
        ({"paths": ["!tests"]}, True),
        ({"expires": "2099-01-01"}, True),
        ({"required_by": "agent"}, True),
        ({"checks": [{"command": "python"}]}, False),
        ({"checks": [PYTHON_CHECK, {"command": "pip"}]}, False),
        ({"retired": True}, False),
    ],
)
def test_weakening_is_a_change_that_allows_more(changed_fields, expected):
    assert is_rule_weakened(build_constraint(), build_constraint(**changed_fields)) is expected


def test_accepted_field_is_not_listed_as_a_change():
    change = describe_change(build_constraint(accepted={}), build_constraint(accepted={"checks": []}))

    assert change["details"] == []


def test_comment_lists_a_weakening_first_with_escaped_checks_and_the_agent():
    addition = describe_change(None, build_entry("decision", text="use SQLite"))
    weakening = describe_change(build_constraint(), build_constraint(checks=[{"text": "<b>*"}]))
    weakening |= {"author": "Ada <ada@example.com>", "agent": "<codex>"}

    comment = render_pr_comment([addition, weakening], None)

    assert comment.splitlines()[3:8] == [
        "**Weakened**",
        "",
        "- constraint **use uv**: WEAKENED; dropped check command python (unless: uv run); "
        "new check text &lt;b&gt;\\* <sub>Ada via &lt;codex&gt;</sub>",
        "",
        "**Added**",
    ]


def test_comment_escapes_the_path_of_a_waiver():
    comment = render_pr_comment([], None, [Waiver("redis", SourceLocation("[id]/<a>.js", 3, ""))])

    assert comment.splitlines()[-3:] == ["**New waivers**", "", "- **redis** at \\[id\\]/&lt;a&gt;.js:3"]


def test_comment_counts_the_waivers_beyond_its_length_limit():
    waivers = [Waiver("redis", SourceLocation("a" * 83, 1, ""))] * 1000

    assert render_pr_comment([], None, waivers).splitlines()[-1] == "- and 950 more waivers"

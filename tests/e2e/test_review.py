"""Unreviewed memory, `accept`, and the pull request comment."""

import pytest
from markdown_it import MarkdownIt

from support.review import create_branch_author, get_redux_finding_levels

# HTML, a mention, an issue reference, a link, a code fence, Mermaid syntax and emphasis.
MARKUP_TEXT = '<img src=x> @octocat #1 [a](http://b) ``` "]-->x;click n0 **'


@pytest.fixture
def author(team):
    return create_branch_author(team)


@pytest.fixture
def comment_with_markup(author):
    """The comment for a failure whose name, reason and alternative contain `MARKUP_TEXT`."""
    author.memory.reject(MARKUP_TEXT, f"{MARKUP_TEXT}\n# heading", instead=f"{MARKUP_TEXT}2")
    return render_comment(author)


def render_comment(clone):
    return clone.run_mindsave("diff", "--branch", "feature", "--format", "markdown").stdout


def test_unreviewed_rejection_blocks_author_and_warns_teammate(team, author):
    teammate = team.create_clone("bo")

    assert get_redux_finding_levels(author) == ["block"]
    assert get_redux_finding_levels(teammate) == ["warn"]


@pytest.mark.usefixtures("author")
def test_restore_labels_unreviewed_rejection(team):
    teammate = team.create_clone("bo")

    restore = teammate.memory.load()

    assert restore["text"].splitlines() == [
        "Memory from git mindsave. No task is saved here.",
        "Rejected, do not retry:",
        "- Redux (1x, user): too much ceremony. Instead: zustand [from Ada, unreviewed]",
        "- jQuery (1x, user): dated [from Ada]",
        "Constraints:",
        "- an old rule [from Ada]",
    ]


@pytest.mark.usefixtures("author")
def test_accepted_rejection_blocks_teammate(team):
    teammate = team.create_clone("bo")

    result = teammate.run_mindsave("accept", "feature")

    assert result.stdout == "Accepted 2 entries from feature.\n"
    assert get_redux_finding_levels(teammate) == ["block"]


def test_comment_lists_branch_changes_after_code_history_is_rewritten(author):
    author.run_git("commit", "-q", "--amend", "-m", "Squashed")

    comment = render_comment(author)

    assert comment.splitlines() == [
        "<!-- git mindsave -->",
        "### Memory changes on feature",
        "",
        "**Added**",
        "",
        "- failure **Redux**: rejected 1× by user; too much ceremony; instead zustand <sub>Ada</sub>",
        "",
        "**Retired**",
        "",
        "- constraint **an old rule**: retired <sub>Ada</sub>",
        "",
        "```mermaid",
        "graph LR",
        '  n0["Redux ×1"]:::rejected',
        '  n1["zustand"]:::alternative',
        "  n0 -- instead --> n1",
        "  classDef rejected fill:#fde8e8,stroke:#c0392b,color:#1c1917",
        "  classDef alternative fill:#e6f6ea,stroke:#1e8449,color:#1c1917",
        "  classDef related fill:#f1f1f1,stroke:#888888,color:#1c1917",
        "```",
        "",
        "Until this is merged, these only warn teammates. After that, the user's rejections block.",
    ]


def test_comment_escapes_markdown_html_and_mentions(comment_with_markup):
    html = MarkdownIt().render(comment_with_markup)

    assert "&lt;img src=x&gt;" in html
    assert "<img" not in html
    assert "<a " not in html
    assert "<h1" not in html
    assert "@octocat" not in html
    assert "&quot;]--&gt;x;click n0 **2&quot;" not in html
    assert html.count("<code") == 1  # The Mermaid block.


def test_comment_escapes_mermaid_node_labels(comment_with_markup):
    diagram_lines = comment_with_markup.split("```")[-2].splitlines()

    escaped_prefix = (
        "#60;img src#61;x#62; #64;octocat #35;1 #91;a#93;(http#58;//b) #96;#96;#96; #34;#93;--#62;x#59;click n0 #42;"
    )
    assert [line for line in diagram_lines if '"' in line] == [
        f'  n0["{escaped_prefix}#42; ×1"]:::rejected',
        '  n1["Redux ×1"]:::rejected',
        f'  n2["{escaped_prefix}…"]:::alternative',
        '  n3["zustand"]:::alternative',
    ]

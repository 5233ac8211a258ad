"""The `message` check."""

import pytest

from mindsave_git.analysis.analyze import analyze_command
from mindsave_git.analysis.model import ActionAnalysis, Message
from mindsave_git.errors import BadInput
from mindsave_git.matchers.action_keys import list_action_keys
from mindsave_git.matchers.checks.message import find_matches, list_keys, validate_check
from mindsave_git.matchers.model import CheckedAction


def is_denied(check, command, root=""):
    analysis = analyze_command(command, "", lambda path: "")
    matches = list(find_matches([check], CheckedAction(analysis, print, root)))
    if matches:
        assert list_keys(check) & list_action_keys(analysis, set())
    return bool(matches)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Co-Authored-By", "git commit -am 'Fix' -m 'co-authored-by: A'"),
        ("Co-Authored-By: Claude", "git commit --trailer Co-authored-by=Claude"),
        ("Co-Authored-By*Claude", "git commit -F - <<EOF\nFix\n\nCo-Authored-By: Claude\nEOF"),
        ("Co-Authored-By", "git add . && git commit -m \"$(cat <<'EOF'\nIt's (1)\n\nCo-Authored-By: A\nEOF\n)\""),
        ("Co-Authored-By", 'TEXT="Fix\nCo-Authored-By: A"; git commit -m "$TEXT"'),
        ("Co-Authored-By", "echo 'Co-Authored-By: A' > m.txt; git commit -F m.txt"),
        ("Generated with Claude Code", "gh pr create --body='Generated with [Claude Code](url)'"),
        ("wip", "glab mr create -t 'WIP: a'"),
        ("wip", "git tag -a v1 -mWIP"),
        ("feat/", "git checkout -b feat/a"),
        ("feat/*", "git worktree add -b feat/a ../a"),
        ("claude", "git branch claude-fix main"),
        ("*/*", "git branch -m a fix/a"),
    ],
)
def test_text_in_a_message_matches(text, command):
    assert is_denied({"message": text}, command)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Co-Authored-By", "git log --grep Co-Authored-By"),
        ("Co-Authored-By", "echo Co-Authored-By; git commit -m Fix"),
        ("wip", "git commit -m 'Wipe the cache' wip"),
        ("feat/", "git checkout -b a origin/feat/a"),
        ("feat/", "git branch -d feat/a"),
        ("feat/", "git branch -m feat/a a"),
        ("*/*", "git commit -m 'Fix src/a.py'"),
        ("*", "git commit -m Fix"),
    ],
)
def test_text_outside_a_message_does_not_match(text, command):
    assert not is_denied({"message": text}, command)


def test_message_file_is_read(tmp_path):
    (tmp_path / "body.md").write_text("Generated with a tool\n")
    assert is_denied({"message": "generated with"}, "gh pr edit 1 --body-file body.md", str(tmp_path))


def test_unless_exempts_a_line():
    assert not is_denied({"message": "Co-Authored-By", "unless": ["Ada"]}, "git commit -m 'Co-Authored-By: Ada'")


def test_evidence_quotes_the_line_of_a_committed_message():
    analysis = ActionAnalysis()
    analysis.messages.append(Message("Fix\n\nWIP: a", "the commit message"))
    matches = find_matches([{"message": "wip"}], CheckedAction(analysis, print))
    assert [match.evidence for match in matches] == ["has `WIP: a` in the commit message"]


@pytest.mark.parametrize("text", ["*", "a*", "a\nb"])
def test_overbroad_or_unmatchable_check_is_refused(text):
    with pytest.raises(BadInput, match="the message check"):
        validate_check({"message": text})

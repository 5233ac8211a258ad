import pytest

from mindsave_git.capture.reverts import find_reverted_changes
from mindsave_git.git.log import CommitMessage

TITLE = "Cache sessions in Redis"
REVERT = f'Revert "{TITLE}"\n\nThis reverts commit {"1" * 40}.'


def list_suggestion_texts(*messages):
    """`messages` are oldest first. The id of a commit repeats its position, which starts at 1."""
    commits = []
    for position, message in enumerate(messages, 1):
        subject, _, body = message.partition("\n\n")
        parent_count = 2 if subject.startswith("Merge") else 1
        commits.insert(0, CommitMessage(str(position) * 40, parent_count, subject, body))
    return [suggestion.text for suggestion in find_reverted_changes(commits)]


@pytest.mark.parametrize(
    ("message", "expected_ending"),
    [
        (REVERT, "."),
        (f"{REVERT}\n\nIt leaks\nconnections.\n\nSigned-off-by: Ada <ada@example.com>", ": It leaks connections."),
        (f"{REVERT}\n\nReason for revert: 内存泄漏", ": 内存泄漏"),
        (f'Revert "{TITLE} (#12)" (#13)\n\nReverts acme/app#12', "."),
        (f'Revert "{TITLE}" because it is slow', ": it is slow"),
        (f"revert: {TITLE}", "."),
        (f"Fix the login timeout\n\nThis reverts commit {'1' * 8}.", ": Fix the login timeout"),
    ],
)
def test_revert_is_suggested_with_its_reason(message, expected_ending):
    assert list_suggestion_texts(TITLE, message) == [f'"{TITLE}" was tried and reverted{expected_ending}']


@pytest.mark.parametrize(
    "message",
    [
        f'Reapply "{TITLE}"',
        f'Revert "Revert "{TITLE}""',
        f"Reland: {TITLE} (#20)",
        f"Bring the cache back\n\nThis reverts commit {'2' * 40}.",
        TITLE,
    ],
)
def test_reapplied_change_is_not_suggested(message):
    assert list_suggestion_texts(TITLE, REVERT, message) == []


def test_reverted_reapplication_is_suggested():
    assert len(list_suggestion_texts(TITLE, REVERT, f'Reapply "{TITLE}"', f'Revert "Reapply "{TITLE}""')) == 1


def test_reverted_merge_is_named_by_its_pull_request_title():
    subject = "Merge pull request #1 from acme/redis"
    texts = list_suggestion_texts(f"{subject}\n\n{TITLE}", f'Revert "{subject}"\n\nThis reverts commit {"1" * 40}.')
    assert texts == [f'"{TITLE}" was tried and reverted.']


@pytest.mark.parametrize("subject", ['Revert "wip"', 'Revert "Update README.md"', "Revert to the old parser"])
def test_subject_without_a_reverted_approach_is_not_suggested(subject):
    assert list_suggestion_texts(subject) == []

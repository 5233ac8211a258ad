"""Match terms that match nothing or nearly everything are refused, and do not block if they are already stored."""

import pytest

from mindsave_git import BadInput
from mindsave_git.storage.store_set import StoreSet
from mindsave_git.storage.transaction import Transaction
from support.fields import get_field_values


def store_failure_without_validation(repo, **fields):
    """Store the failure `broad`, as a fetch or release 0.1.0 can."""
    failure = repo.memory.reject("broad", "a reason")
    transaction = Transaction(StoreSet(str(repo.path)))
    transaction.put_entry("project", transaction.get_copy("project", failure["id"]) | fields)
    transaction.commit()
    transaction.stores.close()


@pytest.mark.parametrize(
    ("term", "expected_problem"),
    [
        ("*", "has only wildcards"),
        ("* **", "has only wildcards"),
        ("git", "matches the everyday command `git status`"),
        ("*stat*", "matches the everyday command `git status`"),
        ("LS", "matches the everyday command `ls`"),
        ("*e*", "has a wildcard and fewer than 3 letters"),
        ("py*", "has a wildcard and fewer than 3 letters"),
    ],
)
def test_useless_term_is_refused(memory, term, expected_problem):
    with pytest.raises(BadInput, match=expected_problem):
        memory.reject("broad", "a reason", match=["eval(", term])

    assert memory.list() == []


def test_edit_and_save_refuse_a_useless_term(memory):
    memory.reject("broad", "a reason")

    with pytest.raises(BadInput, match="has only wildcards"):
        memory.edit("broad", {"match": ["*"]})
    with pytest.raises(BadInput, match="has only wildcards"):
        memory.save({"failure_graph": {"other": {"match": ["*"]}}})


def test_short_specific_terms_are_accepted(memory):
    terms = ["ky", "*!!*", "*删*", "git stash", "*.py"]

    assert memory.reject("specific", "a reason", match=terms)["match"] == terms


def test_stored_overbroad_term_only_warns_and_the_other_terms_block(repo, memory):
    store_failure_without_validation(repo, match=["*e*", "git push -f"])

    [finding] = memory.check(command="pytest")

    assert finding["level"] == "warn"
    assert finding["only_warns_because"].startswith("its match term has a wildcard")
    assert get_field_values(memory.check(command="git push -f remote"), "level") == ["block"]


def test_stored_overbroad_term_blocks_edits_in_its_paths(repo, memory):
    store_failure_without_validation(repo, match=["*e*"], paths=["gen/**"])

    assert get_field_values(memory.check(command="echo 'let a' > gen/a.ts"), "level") == ["block"]


def test_failure_with_a_stored_overbroad_term_can_be_edited(repo, memory):
    store_failure_without_validation(repo, match=["*e*"])

    assert memory.edit("broad", {"reason": "another reason"})["match"] == ["*e*"]

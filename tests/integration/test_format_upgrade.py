"""The upgrade of a store to format 2, and the fields of format 2 in sync, revert, purge and export."""

import pytest

from mindsave_git.entries.ids import build_entry_path
from mindsave_git.errors import BadInput
from support.repositories import MEMORY_REF, Clone

CHECKS = [{"package": "moment"}]
UPGRADE_NOTICE = (
    "project memory now has format 2, which git mindsave 0.1.0 cannot change or sync. "
    "Teammates and CI must upgrade to receive or publish project memory."
)


def read_manifest_text(clone, revision=MEMORY_REF):
    return clone.run_git("show", f"{revision}:mindsave.yaml")


def record_constraint(clone, **fields):
    constraint = clone.memory.remember("no legacy code", kind="constraint")
    return clone.memory.edit(constraint["id"], fields)


@pytest.mark.parametrize(
    "fields", [{"checks": CHECKS}, {"expires": "2999-01-01"}, {"required_by": "agent"}, {"paths": ["!gen/**"]}]
)
def test_format_is_raised_in_the_first_commit_that_needs_it(repo, fields):
    record_constraint(repo, **fields)

    assert read_manifest_text(repo, f"{MEMORY_REF}^") == "format: 1"
    assert read_manifest_text(repo) == "format: 2"


def test_upgrade_notice_is_shown_once(repo):
    repo.memory.reject("Redux", "a reason")
    first_memory = repo.memory
    second_memory = repo.memory

    first_memory.edit("redux", {"expires": "2999-01-01"})
    second_memory.edit("redux", {"expires": "2999-01-02"})

    assert first_memory.notices == [UPGRADE_NOTICE]
    assert second_memory.notices == []


def test_upgrade_keeps_other_manifest_keys(repo):
    repo.commit_raw_files({"mindsave.yaml": "format: 1\nowner: ada\n"})

    record_constraint(repo, checks=CHECKS)

    assert read_manifest_text(repo) == "format: 2\nowner: ada"


def test_stored_negated_path_does_not_raise_the_format(repo):
    failure_yaml = "id: redux\nkind: failure\nname: Redux\ncreated: '2027-01-01'\npaths: ['!a']\n"
    repo.commit_raw_files({"mindsave.yaml": "format: 1\n", build_entry_path("failure", "redux"): failure_yaml})

    repo.memory.edit("redux", {"reason": "slow"})

    assert read_manifest_text(repo) == "format: 1"


def test_revert_removes_checks_and_keeps_the_format(repo):
    constraint = record_constraint(repo, checks=CHECKS)

    repo.memory.revert(repo.run_git("rev-parse", MEMORY_REF))

    assert repo.memory.show(constraint["id"])["checks"] == []
    assert read_manifest_text(repo) == "format: 2"


def test_merge_keeps_the_higher_format(team):
    ada = team.create_clone("ada", init=False)
    bob = team.create_clone("bob", init=False)
    bob.memory.reject("Redux", "a reason")
    bob.memory.sync()
    record_constraint(ada, checks=CHECKS)

    ada.memory.sync()
    bob.memory.sync()

    assert read_manifest_text(ada) == "format: 2"
    assert read_manifest_text(bob) == "format: 2"


def test_recovery_of_a_lost_manifest_keeps_the_format(repo):
    failure_yaml = "id: redux\nkind: failure\nname: Redux\ncreated: '2027-01-01'\nexpires: '2999-01-01'\n"
    repo.commit_raw_files({build_entry_path("failure", "redux"): failure_yaml})

    repo.memory.recover()

    assert read_manifest_text(repo) == "format: 2"


@pytest.mark.parametrize("pattern", ["password = $X", "sk-", " \tdebugger \u202e"])
def test_pattern_is_not_redacted_or_trimmed(repo, pattern):
    constraint = record_constraint(repo, checks=[{"text": pattern}])

    assert constraint["checks"] == [{"text": pattern}]


@pytest.mark.parametrize(
    "fields",
    [
        {"checks": [{"code": {"has": {"pattern": 'password = "hunter2"'}}, "language": "python"}]},
        {"examples": {"violations": [{"file": "a.py", "content": 'password = "hunter2"'}]}},
    ],
)
def test_credential_is_refused(repo, fields):
    with pytest.raises(BadInput, match="contains a credential") as error:
        record_constraint(repo, **fields)

    assert "hunter2" not in str(error.value)


def test_text_purge_redacts_checks_and_examples(repo):
    constraint = record_constraint(repo, checks=[{"text": "acme-corp"}], examples={"allowed": ["echo acme-corp"]})

    repo.memory.purge(text="acme-corp")

    purged_constraint = repo.memory.show(constraint["id"])
    assert purged_constraint["checks"] == [{"text": "[REDACTED]"}]
    assert purged_constraint["examples"] == {"allowed": [{"command": "echo [REDACTED]"}]}
    assert "acme-corp" not in repo.read_all_objects()
    assert read_manifest_text(repo).startswith("format: 2")


@pytest.mark.parametrize("text", ["package", "2999", "delete", "agent"])
def test_text_purge_keeps_keys_and_keywords(repo, text):
    checks = [*CHECKS, {"path": "gen/**", "actions": ["delete"]}]
    constraint = record_constraint(repo, checks=checks, expires="2999-01-01", required_by="agent", category=text)

    repo.memory.purge(text=text)

    assert repo.memory.show(constraint["id"]) == {**constraint, "category": "[REDACTED]"}


def test_export_without_format_2_fields_has_format_1(repo):
    record_constraint(repo, paths=["src/**"])

    assert repo.memory.export("project", output="-")["text"].startswith("mindsave_export: 1\n")


@pytest.mark.parametrize("content", ["a\n  \n\tb # c\n\n", "a\n   \nb", " a\r\n", "a\xa0b\u2028c\x1b[0m"])
def test_export_with_checks_imports_unchanged(repo, tmp_path, content):
    examples = {"allowed": [{"file": "a.py", "content": content}]}
    constraint = record_constraint(repo, checks=CHECKS, expires="2999-01-01", examples=examples)
    other_clone = Clone.create(tmp_path / "other")

    export = repo.memory.export("project", output=tmp_path / "export.yaml")
    other_clone.memory.import_(export["path"])

    assert export["text"].startswith("mindsave_export: 2\n")
    assert other_clone.memory.show(constraint["id"]) == constraint
    assert read_manifest_text(other_clone) == "format: 2"

"""The `import` command."""

from support.repositories import MEMORY_REF
from support.working_copy import AI_STATE_FIXTURE


def test_dry_run_reports_entries_and_stores_nothing(repo, memory):
    summary = repo.run_json("import", AI_STATE_FIXTURE, "--dry-run")

    assert summary["added"]["task"] == 5
    assert memory.list() == []


def test_second_import_adds_no_entry_or_commit(repo):
    repo.run_mindsave("import", AI_STATE_FIXTURE)

    summary = repo.run_json("import", AI_STATE_FIXTURE)

    assert summary["added"] == {}
    assert summary["already_known"] == 13
    assert repo.run_git("rev-list", "--count", MEMORY_REF) == "1"

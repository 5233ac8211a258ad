"""Without a requested scope, a write moves no text between the project and the private or global store."""

import pytest

from mindsave_git import BadInput
from mindsave_git.cli.main import run_cli
from support.repositories import Clone


@pytest.fixture
def global_store(home):
    return Clone(home / ".mindsave/global.git")


def test_rejection_of_a_global_failure_goes_to_the_project(repo, memory, global_store):
    memory.reject("Redis", "a habit", instead="SQLite", scope="global")

    failure = memory.reject("Redis", "the Acme audit")

    assert failure["scopes"] == ["project", "global"]
    assert failure["reason"] == "the Acme audit"
    assert "Acme" not in global_store.read_all_objects()
    assert "SQLite" not in repo.read_all_objects()


@pytest.mark.parametrize(
    "record_entry",
    [
        lambda memory, text, **options: memory.remember("use tabs", tags=text, **options),
        lambda memory, text, **options: memory.lesson("an error", root_cause=text, **options),
        lambda memory, text, **options: memory.add_task("release", details=text, **options),
        lambda memory, text, **options: memory.save({"failure_graph": {"Redis": {"reason": text}}}, **options),
    ],
    ids=["remember", "lesson", "task", "document"],
)
def test_new_text_for_a_global_entry_goes_to_the_project(repo, memory, global_store, record_entry):
    record_entry(memory, "Initech", scope="global")

    record_entry(memory, "Acme")

    project_objects = repo.read_all_objects()
    assert "Acme" in project_objects
    assert "Initech" not in project_objects
    assert "Acme" not in global_store.read_all_objects()


def test_document_copies_only_its_new_fields_to_the_project(memory):
    memory.save({"failure_graph": {"Redis": {"reason": "a habit", "scope": "global"}}})
    document = {"failure_graph": {"Redis": {"reason": "a habit", "alternatives": ["files"]}}}

    memory.save(document)

    failure = memory.show("redis", scope="project")
    assert failure["reason"] == ""
    assert failure["alternatives"] == ["files"]
    assert memory.save(document)["changes"] == []


def test_retired_global_entry_is_not_revived_by_a_project(memory):
    memory.remember("use tabs", scope="global")
    memory.forget("use tabs")

    assert memory.remember("use tabs")["scopes"] == ["project"]


def test_former_name_of_a_global_entry_does_not_enter_the_project(memory):
    memory.reject("Initech", "a habit", scope="global")
    memory.edit("initech", {"name": "Vendor"})

    assert memory.reject("Vendor", "the audit")["id"] == "vendor"


def test_successor_of_a_global_note_is_in_the_project_without_its_title(repo, memory):
    note = memory.remember("old text", title="Initech", scope="global")

    successor = memory.remember("new text", replaces=note["id"])

    assert memory.list() == [successor]
    assert "initech" not in repo.read_all_objects().lower()
    assert memory.show(note["id"], scope="global")["retired"] is False


def test_edit_of_an_entry_that_is_only_global_changes_that_entry(memory):
    memory.reject("Redis", "a habit", scope="global")

    assert memory.edit("redis", {"reason": "too slow"})["scopes"] == ["global"]


def test_edit_of_an_entry_in_two_scopes_moves_no_text(memory):
    memory.reject("Redis", "a habit", instead="SQLite", scope="global")
    memory.reject("Redis", "too slow", instead="files")

    memory.edit("redis", {"reason": "the audit", "alternatives": ["SQLite", "files", "memory"], "pinned": True})

    project_copy = memory.show("redis", scope="project")
    global_copy = memory.show("redis", scope="global")
    assert project_copy["reason"] == "the audit"
    assert project_copy["alternatives"] == ["files", "memory"]
    assert global_copy["reason"] == "a habit"
    assert global_copy["alternatives"] == ["SQLite"]
    assert global_copy["pinned"] is True


def test_edit_that_quotes_a_private_reason_stays_private(memory):
    memory.reject("Redis", "too slow")
    memory.reject("Redis", "the Initech contract forbids it", scope="private")

    memory.edit("redis", {"reason": "the Initech contract forbids it until May"})

    assert memory.show("redis", scope="project")["reason"] == "too slow"
    assert memory.show("redis")["reason"] == "the Initech contract forbids it until May"


def test_edit_does_not_copy_a_snapshot_to_the_project(memory):
    snapshot = memory.save(goal="a goal", scope="private")["snapshot"]

    with pytest.raises(BadInput, match="a snapshot cannot be copied to project scope"):
        memory.edit(snapshot["id"], {"retired": False}, scope="project")


def test_scope_filters_return_no_text_of_another_scope(memory):
    memory.reject("Redis", "too slow")
    memory.reject("Redis", "Initech", instead="Initech", scope="private")

    assert "Initech" not in str(memory.show("redis", scope="project"))
    assert "Initech" not in str(memory.list(scope="project"))
    assert "Initech" not in memory.report()
    with pytest.raises(BadInput, match="no entry has the id or name 'redis'"):
        memory.show("redis", scope="global")
    with pytest.raises(BadInput, match="no entry has the id or name 'redis'"):
        memory.log("redis", scope="global")


@pytest.mark.parametrize("arguments", [["graph"], ["diff", "--format", "markdown"]], ids=" ".join)
def test_output_for_other_people_has_private_text_only_on_request(repo, monkeypatch, capsys, arguments):
    repo.memory.reject("Initech", "a rival", scope="private")
    monkeypatch.chdir(repo.path)

    run_cli(arguments)
    default_output = capsys.readouterr().out
    run_cli([*arguments, "--scope", "private"])

    assert "Initech" not in default_output
    assert "Initech" in capsys.readouterr().out


def test_branch_diff_refuses_another_scope(capsys):
    assert run_cli(["diff", "--branch", "main", "--scope", "private"]) == 2
    assert "only in project memory" in capsys.readouterr().err

"""What a project or global snapshot discloses about the clone."""

from mindsave_git import Memory
from mindsave_git.git.repository import find_repository
from mindsave_git.git.worktree import get_worktree_id
from mindsave_git.snapshots.sharing import build_shared_snapshot_fields
from support.repositories import Clone


def test_project_snapshot_detects_only_tracked_files(repo, memory):
    repo.commit_file("unstaged.env")
    repo.run_git("rm", "-q", "--cached", "unstaged.env")
    repo.write_file("staged.py", "text")
    repo.run_git("add", "staged.py")
    repo.write_file("*.py", "text")
    (repo.path / "README.md").rename(repo.path / "budget.md")

    snapshot = memory.save(goal="a goal", scope=["project", "private"])["snapshot"]

    assert snapshot["active_files"] == ["README.md", "staged.py"]
    assert list(snapshot["hashes"]) == ["README.md", "staged.py"]


def test_untracked_file_that_the_user_named_is_shared_and_inherited(repo, memory):
    repo.write_file("new.py", "text")
    memory.save(goal="a goal", files="new.py")

    assert memory.save(state="started")["snapshot"]["active_files"] == ["new.py"]


def test_waiting_snapshot_has_no_untracked_file(repo, memory):
    repo.run_git("remote", "add", "origin", repo.path.parent / "remote.git")
    repo.write_file("budget.txt", "text")
    memory.auto_snapshot()

    snapshot = memory.save(goal="a goal")["snapshot"]

    assert snapshot["waiting"] is True
    assert snapshot["active_files"] == []


def test_stored_snapshot_is_filtered_for_sharing(repo, memory):
    repo.write_file("README.md", "edited")
    repo.write_file("budget.txt", "text")
    snapshot = memory.auto_snapshot()
    repository = find_repository(str(repo.path))

    fields = build_shared_snapshot_fields(repository, snapshot)

    assert fields["active_files"] == ["README.md"]
    assert list(fields["hashes"]) == ["README.md"]
    assert fields["worktree"] != snapshot["worktree"]
    assert build_shared_snapshot_fields(repository, fields) == fields


def test_project_snapshot_has_aliases_for_its_session_and_worktree(repo):
    memory = Memory(repo.path, session="laptop-4821")
    memory.save(goal="first")
    Memory(repo.path, session="other").save(goal="second")

    project_objects = repo.read_all_objects()

    assert "laptop-4821" not in project_objects
    assert get_worktree_id(find_repository(str(repo.path))) not in project_objects
    assert memory.load()["snapshot"]["goal"] == "first"


def test_global_snapshot_has_no_branch_commit_or_detected_file(repo, memory, tmp_path):
    memory.save(goal="a goal", files="README.md")
    repo.write_file("README.md", "edited")

    snapshot = memory.save(state="started", scope="global")["snapshot"]

    assert [snapshot[field] for field in ("branch", "commit", "active_files", "hashes")] == ["", "", [], {}]
    assert memory.load()["snapshot"]["id"] == snapshot["id"]
    assert Clone.create(tmp_path / "other").memory.load(verify=True)["text"].splitlines() == [
        "Task from git mindsave, saved just now in global memory:",
        "Goal: a goal",
        "State: started",
        "No drift.",
    ]


def test_save_that_continues_a_global_snapshot_is_private(memory):
    memory.save(goal="a goal", scope="global")

    snapshot = memory.save(state="the Acme audit")["snapshot"]

    assert snapshot["scopes"] == ["private"]
    assert snapshot["goal"] == "a goal"

"""`RefReader` agrees with git for each ref storage, and for symbolic and malformed refs."""

import os

import pytest

from mindsave_git import GitFailed
from mindsave_git.git.refs import BROKEN_REF_OID, DETACHED_HEAD, TRACKING_REF_PREFIX
from mindsave_git.git.repository import find_repository
from support.fields import get_field_values
from support.git_features import REF_STORAGE_LOCATION_VERSION, REFTABLE_VERSION, require_git_version
from support.repositories import MEMORY_REF, Clone


def open_refs(clone):
    return find_repository(str(clone.path)).refs


@pytest.fixture(params=["files", "reftable", "files://{location}", "reftable://{location}"])
def storage_repo(request, tmp_path):
    """A repository with one commit, for each value of `extensions.refStorage`."""
    path = tmp_path / "repository"
    if request.param == "files":
        return Clone.create(path)
    if request.param == "reftable":
        require_git_version(REFTABLE_VERSION)
        return Clone.create(path, "--ref-format=reftable")
    require_git_version(REF_STORAGE_LOCATION_VERSION)
    location = tmp_path / "refs"
    location.mkdir()
    Clone(tmp_path, {"GIT_REFERENCE_BACKEND": request.param.format(location=location)}).run_git("init", "-q", path)
    clone = Clone(path)
    clone.commit_file("README.md")
    return clone


def test_consecutive_writes_are_visible(storage_repo):
    storage_repo.memory.remember("first")
    storage_repo.memory.remember("second")

    assert get_field_values(storage_repo.memory.list(), "text") == ["first", "second"]
    assert open_refs(storage_repo).read_ref(MEMORY_REF) == storage_repo.run_git("rev-parse", MEMORY_REF)


def test_linked_worktree_has_its_own_head(storage_repo):
    storage_repo.run_git("worktree", "add", "-q", "../linked")
    worktree = Clone(storage_repo.path.parent / "linked")
    worktree.commit_file("file")

    refs = open_refs(worktree)

    assert refs.current_branch == "linked"
    assert refs.head_commit == worktree.run_git("rev-parse", "HEAD")


def test_conditional_include_follows_a_branch_switch(storage_repo):
    (storage_repo.path / ".git/mindsave").mkdir()
    storage_repo.write_file(".git/feature.config", "[mindsave]\nguard = off\n")
    storage_repo.run_git("config", "includeIf.onbranch:feature.path", "feature.config")
    storage_repo.run_git("switch", "-qc", "feature")
    feature_value = find_repository(str(storage_repo.path)).config.get_value("mindsave.guard")

    storage_repo.run_git("switch", "-q", "main")

    assert feature_value == "off"
    assert find_repository(str(storage_repo.path)).config.get_value("mindsave.guard") is None


def test_symbolic_ref_chain_resolves_to_the_last_branch(storage_repo):
    storage_repo.run_git("symbolic-ref", "refs/heads/master", "refs/heads/main")
    storage_repo.run_git("symbolic-ref", "HEAD", "refs/heads/master")

    refs = open_refs(storage_repo)

    assert refs.current_branch == storage_repo.run_git("branch", "--show-current")
    assert refs.head_commit == storage_repo.run_git("rev-parse", "HEAD")


def test_symbolic_ref_loop_gives_no_branch_and_no_commit(storage_repo):
    storage_repo.run_git("symbolic-ref", "refs/heads/master", "refs/heads/main")
    storage_repo.run_git("symbolic-ref", "refs/heads/main", "refs/heads/master")

    refs = open_refs(storage_repo)

    assert refs.current_branch == DETACHED_HEAD
    assert refs.head_commit == ""


def test_backend_variable_applies_only_to_the_project(repo, tmp_path, monkeypatch):
    require_git_version(REF_STORAGE_LOCATION_VERSION)
    location = tmp_path / "refs"
    (location / "refs").mkdir(parents=True)
    (location / "HEAD").write_text("ref: refs/heads/other\n")
    monkeypatch.setenv("GIT_REFERENCE_BACKEND", f"files://{location}")

    repo.memory.remember("a project rule")
    repo.memory.remember("a private rule", scope="private")

    assert open_refs(repo).current_branch == "other"
    assert get_field_values(repo.memory.list(scope="project"), "text") == ["a project rule"]
    assert get_field_values(repo.memory.list(scope="private"), "text") == ["a private rule"]


@pytest.mark.posix
def test_head_as_symbolic_link_names_the_branch(repo):
    (repo.path / ".git/HEAD").unlink()
    (repo.path / ".git/HEAD").symlink_to("refs/heads/main")

    assert open_refs(repo).current_branch == "main"


@pytest.mark.parametrize("branch", ["name\u3000", os.fsdecode(b"caf\xe9")])
def test_branch_with_unusual_bytes_resolves(repo, branch):
    repo.run_git("switch", "-qc", branch)

    assert open_refs(repo).head_commit == repo.run_git("rev-parse", "HEAD")


@pytest.mark.parametrize(
    "content",
    [
        "",
        "junk\n",
        "{oid}junk\n",
        "{oid} comment\n",
        "ref:\n",
        "ref: ../HEAD\n",
        "ref: refs/a\0b\n",
        "ref:refs/tags/v1",
    ],
)
def test_branch_file_is_parsed_as_git_does(repo, content):
    repo.run_git("tag", "v1")
    repo.run_git("pack-refs", "--all")
    repo.write_file(".git/refs/heads/main", content.format(oid=repo.run_git("rev-parse", "HEAD")))

    assert open_refs(repo).head_commit == repo.run_git("rev-parse", "-q", "--verify", "HEAD", exit_code=None)


def test_packed_refs_without_final_newline_are_read(repo):
    oid = repo.run_git("rev-parse", "HEAD")
    repo.write_file(".git/packed-refs", f"junk refs/tags/malformed\n{oid} refs/tags/v1")

    assert open_refs(repo).list_refs("refs/tags") == {"refs/tags/v1": oid}


@pytest.mark.posix
def test_listing_skips_malformed_refs_fifos_and_link_loops(repo):
    oid = repo.run_git("rev-parse", "HEAD")
    directory = repo.write_file(f".git/{TRACKING_REF_PREFIX}/origin/main", oid).parent
    (directory / "malformed").write_text("junk")
    (directory / "parent").symlink_to("..")
    (directory / "loop").symlink_to("loop")
    os.mkfifo(directory / "fifo")

    assert open_refs(repo).list_refs(TRACKING_REF_PREFIX) == {f"{TRACKING_REF_PREFIX}/origin/main": oid}


@pytest.mark.parametrize(
    "branch", ["a\0b", "\ud800", "x" * 5000, "../../HEAD"], ids=["nul", "surrogate", "long", "dots"]
)
def test_invalid_ref_name_has_no_value(repo, branch):
    assert open_refs(repo).read_ref(f"refs/heads/{branch}") is None


@pytest.mark.parametrize("content", ["", "junk\n", f"ref: {MEMORY_REF}\n"])
def test_malformed_memory_ref_is_damaged_and_not_overwritten(repo, memory, content):
    memory.remember("first")
    repo.write_file(f".git/{MEMORY_REF}", content)

    with pytest.raises(GitFailed):
        memory.remember("second")

    assert open_refs(repo).read_ref(MEMORY_REF) == BROKEN_REF_OID
    assert repo.read_file(f".git/{MEMORY_REF}") == content

"""`find_repository` agrees with `git rev-parse` on the layout, and on whether a repository may be used."""

import os
import shutil

import pytest

from mindsave_git import BadInput, GitFailed, Memory
from mindsave_git.errors import UnsafeRepositoryError
from mindsave_git.git.repository import find_repository
from mindsave_git.git.worktree import is_trackable
from support.agent_hooks import AgentSession
from support.fields import get_field_values
from support.repositories import Clone

OTHER_USER_ID = 65534

requires_root = pytest.mark.skipif(
    os.name == "nt" or os.getuid() != 0, reason="only root can change the owner of a file"
)

# Each setup function takes the `repo` fixture, and returns a `Clone` with the start directory and the environment.


def enter_subdirectory(repo):
    return Clone(repo.write_file("nested/directory/file", "").parent)


def enter_directory_with_empty_dot_git(repo):
    (repo.path / "nested/.git").mkdir(parents=True)
    return Clone(repo.path / "nested")


def add_linked_worktree(repo):
    repo.run_git("worktree", "add", "-q", "../linked")
    return Clone(repo.path.parent / "linked")


def set_hook_environment_of_linked_worktree(repo):
    worktree = add_linked_worktree(repo)
    return Clone(worktree.path, {"GIT_DIR": str(repo.path / ".git/worktrees/linked")})


def add_submodule(repo):
    repo.run_git("-c", "protocol.file.allow=always", "submodule", "add", "-q", repo.path, "module")
    return Clone(repo.path / "module")


def enable_worktree_config(repo):
    repo.run_git("config", "extensions.worktreeConfig", "true")
    return add_linked_worktree(repo)


def create_bare_clone(repo):
    repo.run_git("clone", "-q", "--bare", ".", "../bare.git")
    return Clone(repo.path.parent / "bare.git")


def add_worktree_to_bare_clone(repo):
    return add_linked_worktree(create_bare_clone(repo))


def link_gitfile_to_bare_clone(repo):
    repo.run_git("clone", "-q", "--bare", ".", "../container/.bare")
    container = Clone(repo.path.parent / "container")
    container.write_file(".git", "gitdir: ./.bare\n")
    return container


def set_core_bare_without_value(repo):
    repo.write_file(".git/config", "[core] BARE\n")
    return repo


def set_core_worktree(repo):
    directory = repo.write_file("../tree\nname/file", "").parent
    repo.run_git("config", "core.worktree", directory)
    return repo


def set_core_worktree_in_worktree_config(repo):
    worktree = enable_worktree_config(repo)
    worktree.run_git("config", "--worktree", "core.worktree", enter_subdirectory(worktree).path)
    return worktree


def set_work_tree_variable(repo):
    return Clone(repo.path, {"GIT_WORK_TREE": str(enter_subdirectory(repo).path)})


def set_git_directory_variable_in_subdirectory(repo):
    return Clone(enter_subdirectory(repo).path, {"GIT_DIR": "../../.git"})


def set_git_directory_variable_to_gitfile(repo):
    worktree = add_linked_worktree(repo)
    return Clone(worktree.path, {"GIT_DIR": ".git"})


def set_git_directory_variable_to_bare_clone(repo):
    return Clone(repo.path, {"GIT_DIR": str(create_bare_clone(repo).path)})


def set_common_directory_variable(repo):
    return Clone(repo.path, {"GIT_COMMON_DIR": str(repo.path / ".git")})


def damage_head_of_nested_repository(repo):
    nested_repository = Clone.create(repo.path / "nested")
    nested_repository.write_file(".git/HEAD", "junk\n")
    return nested_repository


USUAL_LAYOUTS = [
    enter_subdirectory,
    enter_directory_with_empty_dot_git,
    add_linked_worktree,
    set_hook_environment_of_linked_worktree,
    add_submodule,
    enable_worktree_config,
    add_worktree_to_bare_clone,
]
UNUSUAL_LAYOUTS = [
    create_bare_clone,
    link_gitfile_to_bare_clone,
    set_core_bare_without_value,
    set_core_worktree,
    set_core_worktree_in_worktree_config,
    set_work_tree_variable,
    set_git_directory_variable_in_subdirectory,
    set_git_directory_variable_to_gitfile,
    set_git_directory_variable_to_bare_clone,
    set_common_directory_variable,
    damage_head_of_nested_repository,
]


def enter_clone(clone, monkeypatch):
    monkeypatch.chdir(clone.path)
    for name, value in clone.env.items():
        monkeypatch.setenv(name, value)


def query_layout(run_git):
    options = ("--git-dir", "--git-common-dir", "--show-toplevel")
    return [run_git("rev-parse", "--path-format=absolute", option) or None for option in options]


def query_expected_layout(clone):
    return query_layout(lambda *arguments: clone.run_git(*arguments, exit_code=None))


def get_layout(repository):
    return [repository.git_directory, repository.common_directory, repository.root]


def change_owner(path):
    os.chown(path, OTHER_USER_ID, -1)


@pytest.mark.parametrize("set_up_layout", USUAL_LAYOUTS)
def test_usual_layout_matches_git_without_a_process(repo, monkeypatch, set_up_layout):
    clone = set_up_layout(repo)
    expected_layout = query_expected_layout(clone)
    enter_clone(clone, monkeypatch)
    monkeypatch.setenv("PATH", "")

    assert get_layout(find_repository(str(clone.path))) == expected_layout


@pytest.mark.parametrize("set_up_layout", UNUSUAL_LAYOUTS)
def test_unusual_layout_matches_git_and_applies_to_git_commands(repo, monkeypatch, set_up_layout):
    clone = set_up_layout(repo)
    expected_layout = query_expected_layout(clone)
    enter_clone(clone, monkeypatch)

    repository = find_repository(str(clone.path))

    assert get_layout(repository) == expected_layout
    assert query_layout(repository.git.query) == expected_layout


def test_layout_is_found_without_posix_spawn(repo, monkeypatch):
    bare_clone = create_bare_clone(repo)
    monkeypatch.delattr(os, "posix_spawnp")

    assert find_repository(str(bare_clone.path)).git_directory == str(bare_clone.path)


def test_unusual_layout_without_git_raises_git_failed(repo, monkeypatch):
    bare_clone = create_bare_clone(repo)
    monkeypatch.setenv("PATH", str(repo.path))

    with pytest.raises(GitFailed, match="git was not found"):
        find_repository(str(bare_clone.path))


def test_owned_unusual_layout_is_cached_until_the_config_changes(repo, memory, monkeypatch):
    memory.remember("a rule")
    directory = str(enter_subdirectory(repo).path)
    repo.run_git("config", "core.worktree", directory)
    find_repository(str(repo.path))

    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        assert find_repository(str(repo.path)).root == directory

    repo.run_git("config", "core.bare", "true")

    assert find_repository(str(repo.path)).root is None


def test_start_inside_dot_git_keeps_the_working_tree(repo):
    assert find_repository(str(repo.path / ".git/refs")).root == str(repo.path)


def test_save_beside_gitfile_of_bare_clone_creates_no_file_there(repo):
    container = link_gitfile_to_bare_clone(repo)

    container.memory.save({"goal": "a goal"})

    assert container.memory.load()["snapshot"]["goal"] == "a goal"
    assert sorted(os.listdir(container.path)) == [".bare", ".git"]


@pytest.mark.posix
@pytest.mark.parametrize("ceiling", ["{root}/", "{root}//", "{link}", ":{link}", ":{root}/", "..", "{root}/nested"])
def test_ceiling_directories_match_git(repo, monkeypatch, ceiling):
    directory = repo.write_file("nested/file", "").parent
    link_path = repo.path.parent / "link"
    link_path.symlink_to(repo.path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", ceiling.format(root=repo.path, link=link_path))
    expected_root = Clone(directory).run_git("rev-parse", "--show-toplevel", exit_code=None)

    repository = find_repository(str(directory))

    assert (repository.root if repository else "") == expected_root


@pytest.mark.parametrize("content", ["junk", "gitdir: missing\n", "gitdir: a\0b\n", ""])
def test_invalid_gitfile_raises_bad_input(repo, content):
    directory = repo.write_file("nested/.git", content).parent

    with pytest.raises(BadInput, match="git cannot open the repository"):
        find_repository(str(directory))


def test_malformed_head_is_not_reported_as_no_repository(repo):
    repo.write_file(".git/HEAD", "")

    with pytest.raises(BadInput, match=r"Check GIT_DIR, \.git and \.git/HEAD"):
        find_repository(str(repo.path))


@pytest.mark.posix
@requires_root
@pytest.mark.parametrize("foreign_path", [".", ".git", "../my 项目/.git/worktrees/linked"])
def test_repository_with_a_foreign_owner_is_refused(repo, foreign_path):
    worktree = add_linked_worktree(repo)
    change_owner(worktree.path / foreign_path)
    worktree.run_git("status", exit_code=128)

    with pytest.raises(UnsafeRepositoryError, match=r"git config --global --add safe\.directory"):
        find_repository(str(worktree.path))


@pytest.mark.posix
@requires_root
def test_refused_repository_is_not_modified_or_trusted_on_its_own_files(repo, memory, home):
    repo.run_git("config", "safe.directory", "*")
    repo.run_git("config", "--global", "safe.directory", repo.path)
    change_owner(repo.path)
    memory.remember("a rule")
    memory.load()
    Clone(home).run_git("config", "--global", "--unset", "safe.directory")
    initial_files = repo.read_all_files()

    response = AgentSession(repo).request_response("SessionStart.startup")
    with pytest.raises(UnsafeRepositoryError):
        Memory(repo.path).load()

    assert list(response) == ["systemMessage"]
    assert "safe.directory" in response["systemMessage"]
    assert repo.read_all_files() == initial_files


@pytest.mark.posix
@requires_root
def test_repository_in_safe_directory_supports_all_scopes(repo):
    repo.run_git("config", "--global", "safe.directory", repo.path)
    change_owner(repo.path)
    change_owner(repo.path / ".git")

    repo.memory.remember("a project rule")
    repo.memory.remember("a private rule", scope="private")

    assert sorted(get_field_values(repo.memory.list(), "text")) == ["a private rule", "a project rule"]


@pytest.mark.posix
@requires_root
def test_file_in_refused_repository_counts_as_trackable(repo):
    change_owner(repo.path)

    assert is_trackable(str(repo.path / "export.json"))


def test_embedded_bare_repository_is_refused_with_safe_bare_repository(repo, memory):
    memory.remember("a rule")
    shutil.copytree(repo.path / ".git", repo.path / "embedded")
    repo.run_git("config", "--global", "safe.bareRepository", "explicit")

    with pytest.raises(UnsafeRepositoryError, match="set GIT_DIR"):
        find_repository(str(repo.path / "embedded"))


def test_bare_clone_behind_gitfile_is_writable_with_safe_bare_repository(repo):
    container = link_gitfile_to_bare_clone(repo)
    repo.run_git("config", "--global", "safe.bareRepository", "explicit")

    container.memory.remember("a rule")

    assert get_field_values(container.memory.list(), "text") == ["a rule"]

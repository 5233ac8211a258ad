"""The program defers the unused parts of its libraries, and the Python API does not."""

import sys

from mindsave_git.errors import GitFailed
from support.paths import EXAMPLE_DOCUMENT

# Coverage measurement would import further modules.
PROFILE_ENVIRONMENT = {"PYTHONPROFILEIMPORTTIME": "1", "COVERAGE_PROCESS_START": "", "COVERAGE_PROCESS_CONFIG": ""}
UNUSED_MODULES = {"git.repo", "git.objects", "gitdb", "importlib.metadata"}


def test_write_command_imports_no_unused_part_of_a_library(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)

    result = repo.run_mindsave("task", "add", "Add a cache", env=PROFILE_ENVIRONMENT)

    modules = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "git.cmd" in modules
    assert modules & UNUSED_MODULES == set()


def test_api_write_keeps_the_import_mode_and_initializes_gitpython(repo):
    script = (
        "import sys, mindsave_git; mindsave_git.Memory().add_task('Add a cache'); "
        "print(sys.get_lazy_imports(), vars(sys.modules['git'])['GIT_OK'])"
    )

    assert repo.run_process(sys.executable, "-c", script).stdout == "normal True\n"


def test_gitpython_is_initialized_when_other_code_reads_its_attributes(repo):
    script = (
        "from mindsave_git.util.lazy_imports import enable_lazy_imports; enable_lazy_imports(); "
        "import mindsave_git.git.gitpython; from git import Repo; print(Repo.__module__)"
    )

    assert repo.run_process(sys.executable, "-c", script).stdout == "git.repo.base\n"


def test_missing_git_executable_is_reported(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)
    repo.run_mindsave("log")

    result = repo.run_mindsave("log", env={"GIT_PYTHON_GIT_EXECUTABLE": "missing-git"}, exit_code=GitFailed.exit_code)

    assert "git was not found" in result.stderr

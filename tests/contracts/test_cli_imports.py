"""The modules that the read commands import. Imports are most of their run time."""

import sys

import pytest

from support.paths import EXAMPLE_DOCUMENT

COMMAND_MODULE_PREFIX = "mindsave_git.cli.commands."
SLOW_MODULES = {"git", "pydantic", "yaml", "inspect", "gettext", "subprocess", "wcwidth"}
# Coverage measurement would import further modules.
PROFILE_ENVIRONMENT = {"PYTHONPROFILEIMPORTTIME": "1", "COVERAGE_PROCESS_START": "", "COVERAGE_PROCESS_CONFIG": ""}


def list_imported_modules(repo, arguments):
    # The first run fills the caches, which can need git.
    repo.run_mindsave(*arguments)
    result = repo.run_mindsave(*arguments, env=PROFILE_ENVIRONMENT)
    return {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}


@pytest.mark.parametrize(
    ("arguments", "scope", "expected_command_module"),
    [
        (["load", "--verify"], "project", "restore"),
        (["recall", "cache"], "project", "search"),
        (["check", "--command", "ls"], "project", "search"),
        # `status` runs git if the project store has unpushed commits.
        (["status"], "private", "setup"),
    ],
)
def test_read_command_imports_its_own_module_and_no_slow_one(repo, arguments, scope, expected_command_module):
    repo.memory.save(EXAMPLE_DOCUMENT, scope=scope)

    modules = list_imported_modules(repo, arguments)

    command_modules = [module for module in modules if module.startswith(COMMAND_MODULE_PREFIX)]
    assert command_modules == [COMMAND_MODULE_PREFIX + expected_command_module]
    assert modules & SLOW_MODULES == set()


def test_importing_the_cli_restores_the_lazy_import_settings(repo):
    script = "import sys, mindsave_git.cli; print(sys.get_lazy_imports(), sys.get_lazy_imports_filter())"

    assert repo.run_process(sys.executable, "-c", script).stdout == "normal None\n"

"""What commands write to the repository, and how they report stored files that they cannot use."""

import pytest

from support.example_restore import EXAMPLE_REDIS_LINE, EXAMPLE_RESTORE_LINES
from support.paths import EXAMPLE_DOCUMENT
from support.repositories import MEMORY_REF
from support.results import get_sorted_ids
from support.storage import build_failure_path, list_stored_paths, read_stored_file


@pytest.mark.parametrize(
    "arguments",
    [["load"], ["list"], ["recall", "x"], ["check", "--command", "ls"], ["status"], ["log"]],
    ids=" ".join,
)
def test_read_command_creates_no_files(repo, home, arguments):
    initial_files = repo.read_all_files()

    repo.run_mindsave(*arguments)

    assert repo.read_all_files() == initial_files
    assert not (home / ".mindsave").exists()


def test_entry_is_stored_as_readable_yaml_in_commit_with_trailers(repo):
    options = ["--reason", "与 CSS 变量冲突", "--instead", "CSS Modules"]

    repo.run_mindsave("reject", "Tailwind", *options, env={"MINDSAVE_AGENT": "test-agent"})

    assert list_stored_paths(repo) == [build_failure_path("tailwind"), "mindsave.yaml"]
    assert read_stored_file(repo, "mindsave.yaml") == "format: 1"

    patch = repo.run_git("log", "-p", "mindsave/main")
    assert "\n+reason: 与 CSS 变量冲突\n" in patch
    assert "\n+alternatives:\n+- CSS Modules\n" in patch

    code_commit = repo.run_git("rev-parse", "HEAD")
    assert repo.run_git("log", "--format=%B", MEMORY_REF).splitlines() == [
        "Tailwind: rejected by agent, 与 CSS 变量冲突; instead CSS Modules",
        "",
        "Branch: main",
        f"Code-Commit: {code_commit}",
        "Agent: test-agent",
    ]
    assert repo.run_git("reflog", "--format=%H", MEMORY_REF) == repo.run_git("rev-parse", MEMORY_REF)


def test_load_skips_corrupt_entry_and_reports_its_location(repo):
    repo.memory.save(EXAMPLE_DOCUMENT)
    corrupt_path = build_failure_path("redis")
    repo.commit_raw_files({corrupt_path: "name: [unclosed"})

    result = repo.run_mindsave("load")

    expected_lines = EXAMPLE_RESTORE_LINES.copy()
    expected_lines.remove(EXAMPLE_REDIS_LINE)
    assert result.stdout.splitlines() == expected_lines
    assert corrupt_path in result.stderr
    assert "line 2" in result.stderr


def test_store_with_newer_format_is_read_only(repo):
    repo.memory.reject("Redux", "a reason")
    repo.commit_raw_files({"mindsave.yaml": "format: 3\n"})

    result = repo.run_mindsave("remember", "a rule", exit_code=2)

    assert "format 3" in result.stderr
    assert "Upgrade git mindsave" in result.stderr
    assert get_sorted_ids(repo.memory.list()) == ["redux"]

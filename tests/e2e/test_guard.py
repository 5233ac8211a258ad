"""Output and exit codes of `check`, `reject` and the pre-commit hook."""

import pytest

from support.fields import get_field_values

INSTALL_COMMAND = "npm install tailwindcss"
UNPARSABLE_COMMAND = f"{INSTALL_COMMAND} 'unclosed"


@pytest.fixture
def guarded_repo(repo):
    """A repository in which the user has rejected Tailwind."""
    repo.memory.reject("Tailwind", "conflicts with our CSS variables", instead="CSS Modules")
    return repo


def format_blocked_lines(evidence_line, bypass_subcommand):
    """Return the lines that the guard prints when it blocks a use of Tailwind in `guarded_repo`."""
    return [
        "blocked: Tailwind was rejected once by the user (Ada): conflicts with our CSS variables",
        f"  {evidence_line}",
        "  Instead: CSS Modules",
        "Agents: use an alternative, or ask the user.",
        "To lift the rejection: git mindsave forget tailwind",
        f"To pass this once: git -c mindsave.guard=off {bypass_subcommand}",
    ]


def test_blocked_check_prints_location_alternative_and_next_steps(guarded_repo):
    guarded_repo.write_file("app.css", "a {}\n@import 'tailwindcss';\n")
    guarded_repo.run_git("add", "app.css")

    result = guarded_repo.run_mindsave("check", "--staged", exit_code=1)

    expected_lines = format_blocked_lines("app.css:2 imports tailwindcss: @import 'tailwindcss';", "…")
    assert result.stdout.splitlines() == expected_lines
    assert guarded_repo.run_json("status")["repeats_stopped"] == 1


@pytest.mark.parametrize(
    ("guard_mode", "exit_code", "expected_levels"),
    [("block", 1, ["block"]), ("warn", 0, ["warn"]), ("off", 0, [])],
)
def test_guard_mode_determines_finding_level_and_exit_code(guarded_repo, guard_mode, exit_code, expected_levels):
    guarded_repo.run_git("config", "mindsave.guard", guard_mode)

    findings = guarded_repo.run_json("check", "--command", INSTALL_COMMAND, exit_code=exit_code)

    assert get_field_values(findings, "level") == expected_levels


def test_range_check_covers_only_lines_added_in_range(guarded_repo):
    guarded_repo.run_git("switch", "-qc", "feature")
    guarded_repo.commit_file("中文 a.css", "@tailwind base;\n")

    feature_findings = guarded_repo.run_json("check", "--range", "main..feature", exit_code=1)
    main_findings = guarded_repo.run_json("check", "--range", "feature..main")

    assert get_field_values(feature_findings, "path") == ["中文 a.css"]
    assert main_findings == []


def test_range_check_reports_unknown_revision(guarded_repo):
    result = guarded_repo.run_mindsave("check", "--range", "missing-branch..main", exit_code=2)

    assert "'missing-branch'" in result.stderr
    assert "main..HEAD" in result.stderr


def test_pre_commit_hook_blocks_commit_unless_guard_is_off(guarded_repo):
    guarded_repo.memory.init(agents="none")

    result = guarded_repo.commit_file("a.css", "@tailwind base;\n", exit_code=1)

    expected_lines = format_blocked_lines("a.css:1 imports tailwindcss: @tailwind base;", "commit")
    assert result.stderr.splitlines() == expected_lines

    guarded_repo.run_git("-c", "mindsave.guard=off", "commit", "-qm", "Add a.css")

    assert guarded_repo.run_git("show", "HEAD:a.css") == "@tailwind base;"


def test_pre_commit_hook_allows_binary_file_without_output(guarded_repo):
    guarded_repo.memory.init(agents="none")

    result = guarded_repo.commit_file("logo.png", b"\0\1\2")

    assert result.stderr == ""


def test_unparsable_command_is_allowed_with_notice_and_reported_by_doctor(guarded_repo):
    check_result = guarded_repo.run_mindsave("check", "--command", UNPARSABLE_COMMAND)
    # `doctor` exits 1 because the git hooks are not installed.
    doctor_result = guarded_repo.run_mindsave("doctor", exit_code=1)

    assert check_result.stdout == "No rejected approach found.\n"
    summary, reason = doctor_result.stdout.splitlines()[-1].split("; the last: ")
    assert summary == "ok    guard           1 unchecked action this week"
    assert "'" in reason
    assert reason in check_result.stderr


@pytest.mark.parametrize(
    ("name", "options", "expected_coverage"),
    [
        ("Redux", [], "The guard now blocks installing, importing or running redux."),
        (
            "轮询",
            [],
            "The name gives the guard nothing sure to match. Add --match TERM with text that its use contains.",
        ),
        ("轮询", ["--match", "setInterval("], "The guard now blocks commands and added code that match: setInterval(."),
    ],
)
def test_reject_prints_guard_coverage(repo, name, options, expected_coverage):
    result = repo.run_mindsave("reject", name, "--reason", "a reason", *options)

    assert result.stdout == f"Rejected {name} (1x, project). {expected_coverage}\n"


def test_repeated_reject_adds_match_term_to_guard_coverage(repo):
    repo.memory.reject("轮询", "a reason")

    result = repo.run_mindsave("reject", "轮询", "--reason", "a reason", "--match", "setInterval(")

    assert result.stdout == (
        "Rejected 轮询 (2x, project). The guard now blocks commands and added code that match: setInterval(.\n"
    )

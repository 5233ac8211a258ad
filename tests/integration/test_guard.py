"""Which actions `Memory.check` blocks, warns about or allows."""

import pytest

from support.fields import get_field_values

INSTALL_COMMAND = "npm install tailwindcss"


def get_finding_levels(memory, command):
    return get_field_values(memory.check(command=command), "level")


@pytest.mark.parametrize(("rejected_by", "expected_level"), [("user", "block"), ("agent", "warn"), ("test", "warn")])
def test_only_user_rejection_blocks(memory, rejected_by, expected_level):
    memory.reject("Tailwind", "a reason", by=rejected_by)

    assert get_finding_levels(memory, INSTALL_COMMAND) == [expected_level]


def test_global_rejection_blocks_new_dependency(memory):
    memory.reject("Tailwind", "a reason", scope="global")

    assert get_finding_levels(memory, INSTALL_COMMAND) == ["block"]


def test_global_rejection_only_warns_for_existing_dependency(repo, memory):
    memory.reject("Tailwind", "a reason", scope="global")
    repo.commit_file("package.json", '{"dependencies": {"tailwindcss": "4"}}')

    assert get_finding_levels(memory, INSTALL_COMMAND) == ["warn"]


@pytest.mark.parametrize(
    ("command", "expected_levels"),
    [
        (f"cd web && {INSTALL_COMMAND}", ["block"]),
        (f"cd admin && {INSTALL_COMMAND}", []),
        (INSTALL_COMMAND, []),
    ],
)
def test_rejection_with_paths_applies_only_inside_them(memory, command, expected_levels):
    memory.reject("Tailwind", "a reason", paths="web/**")

    assert get_finding_levels(memory, command) == expected_levels


@pytest.mark.parametrize(
    ("command", "expected_levels"),
    [
        (INSTALL_COMMAND, ["block"]),
        (f"cd web && {INSTALL_COMMAND}", ["block"]),
        (f"cd scripts && {INSTALL_COMMAND}", []),
    ],
)
def test_rejection_with_only_negated_paths_applies_everywhere_else(memory, command, expected_levels):
    memory.reject("Tailwind", "a reason", paths="!scripts/**")

    assert get_finding_levels(memory, command) == expected_levels


def test_staged_check_ignores_line_moved_between_files(repo, memory):
    memory.reject("Tailwind", "a reason")
    repo.commit_file("a.css", "@import 'tailwindcss';\na {}\n")
    repo.write_file("a.css", "b {}\n")
    repo.write_file("b.css", "@import 'tailwindcss';\n")
    repo.run_git("add", "-A")

    assert memory.check(staged=True) == []


def test_staged_check_ignores_import_of_local_module_with_rejected_name(repo, memory):
    memory.reject("requests", "a reason")
    repo.write_file("requests.py", "")
    repo.write_file("app.py", "import requests\n")
    repo.run_git("add", "-A")

    assert memory.check(staged=True) == []


def test_match_term_is_not_interpreted_as_regular_expression(memory):
    # In a backtracking matcher, both terms take too long to fail on a long run of "a".
    memory.reject("odd", "a reason", match=["(a+)+$", "*a*a*a*a*a*a*a*a*a*b"])

    assert get_finding_levels(memory, "run " + "a" * 50_000) == []
    assert get_finding_levels(memory, "run '(a+)+$'") == ["block"]

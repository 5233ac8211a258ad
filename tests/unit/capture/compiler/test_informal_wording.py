"""Compiling implied prohibitions, project-specific names and inherited scopes."""

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.matchers.examples import find_example_match


def compile_checks(instruction, file_paths=()):
    project = ProjectFacts()
    project.file_paths = list(file_paths)
    return compile_instruction(instruction, project)


def matches_example(instruction, **example):
    rule = {"kind": "constraint", "checks": compile_checks(instruction), "paths": []}
    return find_example_match(rule, example) is not None


@pytest.mark.parametrize(
    ("instruction", "expected_texts"),
    [
        ("fetchLegacy is the old name, always fetchUser", ["fetchLegacy"]),
        ("scrollIntoView breaks the sticky header", ["scrollIntoView"]),
        ("showToast 有坑，统一用 notify", ["showToast"]),
        ("I'm tired of useLegacyStore", ["useLegacyStore"]),
        ("skipAudit does not get turned on", ["skipAudit"]),
        ("国内打不开 fonts.example.com，别引这个", ["fonts.example.com"]),
        ("Don't send top_k", ["top_k"]),
        ("no async def", ["async def"]),
        ("不准 new Sprite", ["new Sprite"]),
        ("Never use `let _ = f()`", ["let _ ="]),
        ("Never call `pause_delay(500)`", ["pause_delay("]),
        ("never set zIndex = 9999", ["zIndex = 9999"]),
        ("never use legacy_ flags", ["legacy_"]),
        ("No curly quotes", ["\u2018", "\u2019", "\u201c", "\u201d"]),
        ("No `// ---` or `// ===` divider comments", ["// ---", "// ==="]),
    ],
)
def test_instruction_compiles_to_texts(instruction, expected_texts):
    assert [check.get("text") for check in compile_checks(instruction)] == expected_texts


@pytest.mark.parametrize(
    ("instruction", "violation", "allowed_command"),
    [
        ("php and composer all go through docker compose", "composer install", "docker compose run app composer i"),
        ("helm upgrade only happens in CI", "helm upgrade web .", "helm list"),
        ("always pull with --rebase", "git pull", "git pull --rebase"),
        ("No draft PRs", "gh pr create -d", "gh pr create --fill"),
        ("no --admin on gh pr merge", "gh pr merge 1 --admin", "gh pr merge 1"),
        ("Never run db:seed", "pnpm run db:seed", "pnpm run db:check"),
        ("don't call the blender binary", "blender scene.blend", "ls blender"),
        ("src/client comes out of make generate", "echo x > src/client/a.ts", "echo x > src/a.ts"),
        ("Never edit `extern/`, it is upstream's", "rm extern/a.c", "cat extern/a.c"),
        ("no .js/.cjs files", "touch a.cjs", "touch a.ts"),
        ("Run tests through package scripts, not `vitest` directly", "vitest run", "npm i -D vitest"),
    ],
)
def test_checks_match_only_the_violating_command(instruction, violation, allowed_command):
    assert matches_example(instruction, command=violation)
    assert not matches_example(instruction, command=allowed_command)


@pytest.mark.parametrize(
    ("instruction", "expected_glob"),
    [
        ("In tests, use `cast` instead of `# type: ignore`", "**/tests/"),
        ("in scripts/ use readText, not readFileSync", "**/scripts/"),
        ("Clock.system in a test is flaky. Never.", "**/tests/"),
        ("src/rules is pure, never call openSocket", "**/src/rules"),
        ("业务模块（src/shop）不要用 rawQuery", "**/src/shop"),
        ("resetState is for tests only", "!**/tests/"),
    ],
)
def test_location_in_another_clause_is_the_scope(instruction, expected_glob):
    assert expected_glob in compile_checks(instruction)[0]["paths"]


@pytest.mark.parametrize(
    "instruction",
    [
        "No `Test` prefixed classes",
        "不可避免的 PyO3 调用放在边界层",
        "Never modify the on-disk directory layout",
        "`settings.json` is broken",
    ],
)
def test_description_is_not_a_forbidden_name(instruction):
    assert compile_checks(instruction) == []


@pytest.mark.parametrize("instruction", ["Never call `fetch()`", "No print statements"])
def test_language_that_the_project_lacks_gets_no_check(instruction):
    assert compile_checks(instruction, ["main.c"]) == []


def test_verb_that_shares_an_object_is_not_a_builtin():
    checks = compile_checks("Do not print, rewrite, or commit secrets")
    assert [check for check in checks if "print" in check.get("builtin", "")] == []

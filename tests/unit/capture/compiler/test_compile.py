"""Compiling an instruction into checks."""

import random

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.masking import MAX_INSTRUCTION_CHARACTERS
from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.entries.checks import get_check_type
from mindsave_git.matchers.examples import find_example_match


def compile_checks(instruction):
    return compile_instruction(instruction, ProjectFacts())


def matches_command(instruction, command):
    rule = {"kind": "constraint", "checks": compile_checks(instruction), "paths": []}
    return find_example_match(rule, {"command": command}) is not None


@pytest.mark.parametrize(
    ("instruction", "violation", "allowed_command"),
    [
        ("Never run `helm uninstall <release>`", "helm uninstall web", "helm list"),
        ("never run pulumi up or destroy", "pulumi destroy", "pulumi preview"),
        ("Do not use `--no-cache` with docker build", "docker build --no-cache .", "docker build ."),
        ("Never run `pytest` without `-x`", "pytest", "pytest -x"),
        ("Run `poetry run mypy`, not `mypy`", "mypy src", "poetry run mypy src"),
        ("Don't use `python3`; use `.venv/bin/python`", "python3 app.py", ".venv/bin/python app.py"),
        ("Don't run the entire test suite", "pytest", "pytest tests/test_cart.py"),
        ("Never pipe `cargo build` to head", "cargo build | head", "head Cargo.toml"),
        ("Never run `helm upgrade` against prod", "helm upgrade web . -n prod", "helm upgrade web . -n dev"),
        ("Don't start the dev server", "pnpm dev", "pnpm lint"),
        ("Always use yarn", "pnpm add zod", "yarn add zod"),
        ("包管理器统一用 pnpm", "npm install", "pnpm install"),
        ("禁止执行 alembic downgrade", "alembic downgrade -1", "alembic upgrade head"),
        ("We don't use Material UI", "npm i @mui/material", "npm i zod"),
        ("No chart libraries", "npm i recharts", "npm i zod"),
        ("Only use dayjs for dates", "npm i luxon", "npm i dayjs"),
        ("No new dependencies except zod", "npm i yup", "npm i zod"),
        ("Don't upgrade eslint to v9", "npm i eslint@9", "npm i eslint@8"),
        ("Stay on React 18.", "npm i react@19", "npm i react@18.3"),
        ("别用 left-pad", "npm i left-pad", "npm i zod"),
        ("不要用 pip 装包", "pip install rich", "uv add rich"),
        ("Never modify files in `src/stubs/`", "echo x > src/stubs/a.py", "echo x > src/a.py"),
        ("Never read `*.key` files", "cat tls/server.key", "ls tls"),
        ("Don't create markdown files in the repo root", "touch PLAN.md", "touch docs/plan.md"),
        ("Do not edit anything outside `site/`", "touch api/a.py", "touch site/a.py"),
        ("不要把 reports/ 加到 git 里", "git add reports/a.csv", "touch reports/a.csv"),
        ("seed.sql 不许删", "rm seed.sql", "cat seed.sql"),
        ('Commit messages must not contain "WIP"', "git commit -m 'WIP cart'", "git commit -m 'Wipe the cache'"),
        ("提交信息不要用中文", "git commit -m '修复购物车'", "git commit -m 'Fix the cart'"),
    ],
)
def test_checks_match_only_the_violation(instruction, violation, allowed_command):
    assert matches_command(instruction, violation)
    assert not matches_command(instruction, allowed_command)


@pytest.mark.parametrize(
    "instruction",
    [
        "Don't mock axios",
        "Never remove lodash",
        "Don't use Vue mixins for shared state",
        "Never run `terraform apply` before the plan is reviewed",
        "Never deploy without running `make lint`",
        "Don't put business logic in `src/routes/`",
        "Do not add comments to `app.yaml`",
        "不要修改 package.json 里的作者",
        "If the linter fails, do not run `make release`",
        "Never run `make release` unless the tests pass",
        "测试通过之前不要执行 make release",
        "Don't run `cargo test` in parallel",
        "Never remove `console.log` calls",
        "Keep functions short",
    ],
)
def test_instruction_that_no_check_can_express_is_advice(instruction):
    assert compile_checks(instruction) == []


def test_name_in_a_reason_or_a_preference_is_not_forbidden():
    assert compile_checks("Don't use yup, it conflicts with formik. Use zod.") == [{"package": "yup"}]


def test_prohibition_of_existing_files_allows_new_ones():
    checks = compile_checks("Never edit existing files in `schema/`")
    assert checks == [{"path": "**/schema/", "actions": ["modify"]}]


@pytest.mark.parametrize("instruction", ["\ufeffNever use yup\r\n", "NEVER USE YUP", "Ｎｅｖｅｒ use yup！"])
def test_encoding_and_letter_case_do_not_change_the_checks(instruction):
    assert compile_checks(instruction) == [{"package": "yup"}]


def test_instruction_over_the_length_limit_is_advice():
    assert compile_checks("Never use yup".ljust(MAX_INSTRUCTION_CHARACTERS + 1)) == []


def test_random_wording_gives_only_checks_with_a_pattern():
    words = """never no not only use edit run commit in except it , . ( ) ` " ' -- -f / * npm react 3 src/ .env a.py
        libraries 不要 用 改 里 的 、 ， 除了 库 without upgrade `` `&&` `<x>`""".split()
    generator = random.Random(1)
    for _ in range(300):
        instruction = " ".join(generator.choices(words, k=generator.randint(1, 12)))
        for check in compile_checks(instruction):
            assert check[get_check_type(check)], instruction

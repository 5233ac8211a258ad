"""Compiling instructions that protect files or reject packages."""

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.project_facts import ProjectFacts

WRITE_ACTIONS = ["create", "delete", "modify"]


@pytest.mark.parametrize(
    ("instruction", "expected_glob", "expected_actions"),
    [
        ("I maintain CHANGELOG.md myself", "CHANGELOG.md", WRITE_ACTIONS),
        ("TODO.md 归我管", "TODO.md", WRITE_ACTIONS),
        ("uploads/ has customer files, it must survive any cleanup", "uploads/", ["delete"]),
        ("nothing under archive/ gets renamed", "archive/", ["delete"]),
        ("schema.graphql is a copy. any edit there gets overwritten", "schema.graphql", ["create", "modify"]),
        ("原始数据 raw.xlsx 不能被覆盖", "raw.xlsx", ["create", "modify"]),
        ("local.settings.json stays local", "local.settings.json", ["commit"]),
        ("never commit level1.wad", "level1.wad", ["commit"]),
        ("docs/需求.md 是产品给的，不准改", "**/docs/需求.md", ["create", "modify"]),
        ("don't write new files into docs/", "docs/", ["create"]),
        ("don't add a jest config", "jest.config.*", ["create"]),
        ("不要在根目录乱放文件", "/*", ["create"]),
    ],
)
def test_instruction_protects_path(instruction, expected_glob, expected_actions):
    checks = compile_instruction(instruction, ProjectFacts())
    assert checks[0] == {"path": expected_glob, "actions": expected_actions}


@pytest.mark.parametrize("instruction", ["only touch files under src/web", "只改 src/web 下面的东西，后端别碰"])
def test_only_writable_directory_is_exempt(instruction):
    checks = compile_instruction(instruction, ProjectFacts())
    assert checks == [{"path": "*", "actions": WRITE_ACTIONS, "unless": ["**/src/web"]}]


@pytest.mark.parametrize(
    ("instruction", "expected_packages"),
    [
        ("no Zorbo, lodash or Quux here", ["Zorbo", "lodash", "Quux"]),
        ("don't use fooify, it's unmaintained", ["fooify"]),
        ("don't use ruamel.yaml", ["ruamel.yaml"]),
        ("no Stripe", ["stripe", "@stripe/*"]),
        ("I removed axios on purpose", ["axios"]),
        ("work with what's already installed", ["*"]),
        ("don't add anything to package.json", ["*"]),
    ],
)
def test_instruction_forbids_packages(instruction, expected_packages):
    checks = compile_instruction(instruction, ProjectFacts())
    assert checks == [{"package": package} for package in expected_packages]


def test_pronoun_restricts_package_to_directory():
    checks = compile_instruction("shared/ is tiny. keep zod out of it", ProjectFacts())
    assert checks == [{"package": "zod", "paths": ["**/shared/"]}]


def test_pull_requests_are_not_a_package():
    assert {"package": "requests"} not in compile_instruction("no pull requests please", ProjectFacts())


@pytest.mark.parametrize(
    "instruction",
    ["the version in package.json is managed by release-please", "make sure build/ gets overwritten on each deploy"],
)
def test_description_does_not_protect_file(instruction):
    assert compile_instruction(instruction, ProjectFacts()) == []

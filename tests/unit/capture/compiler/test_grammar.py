"""Parsing an instruction into prohibitions."""

import pytest

from mindsave_git.capture.compiler.grammar import ParsedInstruction


def list_subjects(instruction):
    return [prohibition.subject for prohibition in ParsedInstruction(instruction).prohibitions]


@pytest.mark.parametrize(
    ("instruction", "expected_subjects"),
    [
        ("Do not use gorm.", ["use gorm"]),
        ("- **NEVER** use gorm", ["use gorm"]),
        ("gorm, xorm and ent are forbidden", ["gorm, xorm and ent"]),
        ("No gorm, no xorm", ["gorm", "xorm"]),
        ("Avoid gorm, xorm, or ent, they hide the queries", ["gorm, xorm, or ent"]),
        ("Avoid gorm because sqlx is faster", ["gorm"]),
        ("Use sqlx, not gorm", ["gorm"]),
        ("Prefer sqlx over gorm", ["gorm"]),
        ("Instead of gorm, use sqlx", ["gorm"]),
        ("Ask me before deleting `seed.sql`", ["deleting `seed.sql`"]),
        ("`api.yaml` is built from `spec.cue`. Never edit it.", ["edit `api.yaml`"]),
        ("gorm hides the queries, so don't use it in new code", ["use gorm"]),
        ("Never run `echo a, b; do not c`", ["run `echo a, b; do not c`"]),
        ("禁止使用 gorm，因为 sqlx 更快", ["使用 gorm"]),
        ("gorm、xorm 一律不准用", ["用 gorm、xorm"]),
        ("用 sqlx 代替 gorm", ["用 gorm"]),
        ("api.yaml 是脚本生成的，别改", ["改 api.yaml"]),
    ],
)
def test_subject_is_the_forbidden_part(instruction, expected_subjects):
    assert list_subjects(instruction) == expected_subjects


@pytest.mark.parametrize(
    "instruction",
    ["Don't forget to run `make lint`", "CI can't start docker", "It doesn't work with yarn", "别忘了跑 pytest", ""],
)
def test_negation_that_forbids_nothing_has_no_prohibition(instruction):
    assert list_subjects(instruction) == []


@pytest.mark.parametrize(
    ("instruction", "expected_paths"),
    [
        ("Never use gorm in `store/`", ["**/store/"]),
        ("In `store/`, never use gorm", ["**/store/"]),
        ("Never use gorm outside `store/`", ["!**/store/"]),
        ("Never use gorm except in store/ and admin/", ["!**/store/", "!**/admin/"]),
        ("Use gorm only in `store/`", ["!**/store/"]),
        ("Only `store/` may import gorm", ["!**/store/"]),
        ("gorm belongs in store/ and nowhere else", ["!**/store/"]),
        ("store/ 下禁止使用 gorm", ["**/store/"]),
        ("gorm 只能在 store/ 里用", ["!**/store/"]),
    ],
)
def test_location_becomes_paths(instruction, expected_paths):
    (prohibition,) = ParsedInstruction(instruction).prohibitions
    assert prohibition.paths == expected_paths

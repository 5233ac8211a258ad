"""Idiomatic negations, references to earlier clauses, and scopes in another clause."""

import pytest

from mindsave_git.capture.compiler.grammar import ParsedInstruction
from mindsave_git.capture.instructions import find_instructions


@pytest.mark.parametrize(
    ("instruction", "expected_subjects"),
    [
        ("cut it out with the gorm", ["gorm"]),
        ("never, ever, use gorm", ["use gorm"]),
        ("at no point should you run gorm", ["run gorm"]),
        ("it's not ok to use gorm", ["use gorm"]),
        ("gorm is off the table", ["gorm"]),
        ("no gorm. same goes for xorm", ["gorm, or xorm"]),
        ("legacy/ is not yours to edit", ["edit legacy/"]),
        ("nothing gets pushed to main", ["push to main"]),
        ("seed.sql is the baseline, it never gets edited", ["edited seed.sql"]),
        ("inputs/ has originals. nothing in there gets modified or deleted", ["modified or deleted inputs/"]),
        ("tests/golden is reviewed. don't retouch or edit any of them", ["edit tests/golden"]),
        ("CI deploys main, so no pushing there", ["pushing to main"]),
        ("No git tags. Don't create new ones.", ["git tags", "create new git tags"]),
        ("停止使用 gorm", ["使用 gorm"]),
        ("uploads/ 删不得", ["删 uploads/"]),
        ("axios 已经移除了，别加回来", ["加 axios"]),
        ("环境归 uv 管，pip、conda 都禁止", ["pip、conda"]),
        ("构建靠 gradle，maven 不准用", ["用 maven"]),
    ],
)
def test_wording_yields_prohibition_subjects(instruction, expected_subjects):
    prohibitions = ParsedInstruction(instruction).prohibitions

    assert [prohibition.subject for prohibition in prohibitions] == expected_subjects


@pytest.mark.parametrize(
    ("instruction", "expected_globs"),
    [
        ("core/ is headless, never import react there", ["**/core/"]),
        ("core/ knows nothing about Vue. keep vue out of it", ["**/core/"]),
        ("no print. That only applies to core/", ["**/core/"]),
        ("under core/, print is banned", ["**/core/"]),
        ("print is fine in scripts/ but not in core/", ["**/core/"]),
        ("no print. cli.py is the exception", ["!**/cli.py"]),
        ("no print. This doesn't apply to scripts/", ["!**/scripts/"]),
        ("scripts/ may use print, everything else must not", ["!**/scripts/"]),
        ("db.py owns the connection. never import sqlite3 anywhere else", ["!**/db.py"]),
        ("db.py 是唯一入口，其他地方不要用 sqlite3", ["!**/db.py"]),
        ("core/ 必须是纯逻辑，不准 import requests", ["**/core/"]),
        ("core/ 是领域层。这里不能 import requests", ["**/core/"]),
        ("别用 print。只针对 core/ 目录", ["**/core/"]),
        ("别用 print，scripts/ 不受这个限制", ["!**/scripts/"]),
    ],
)
def test_other_clause_sets_scope(instruction, expected_globs):
    prohibitions = ParsedInstruction(instruction).prohibitions

    assert [prohibition.paths for prohibition in prohibitions] == [expected_globs]


@pytest.mark.parametrize("prompt", ["resist the urge to add lodash", "editing uv.lock is not something we do"])
def test_idiomatic_negation_is_extracted(prompt):
    assert find_instructions(prompt) == [prompt]

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.matchers.examples import find_example_match


def matches_file(instruction, path, content):
    checks = compile_instruction(instruction, ProjectFacts())
    rule = {"id": "rule", "kind": "constraint", "checks": checks, "paths": [], "examples": {}}
    return find_example_match(rule, {"file": path, "content": f"{content}\n"}) is not None


@pytest.mark.parametrize(
    ("instruction", "expected_name"),
    [
        ("if 必须加大括号", "braceless-if"),
        ("relative imports must have the .js extension", "javascript-extensionless-import"),
        ("Do not add `.ts` extensions to imports", "javascript-import-extension"),
        ("interfaces shouldn't be prefixed with I", "typescript-interface-prefix"),
        ("别用 CDN 引入", "cdn-url"),
        ("不要嵌套三元表达式", "javascript-nested-ternary"),
        ("never type anything as any", "typescript-any"),
        ("source files are ASCII only", "non-ascii-source"),
        ("no direct DOM manipulation in React", "javascript-dom-query"),
    ],
)
def test_convention_compiles_to_one_builtin(instruction, expected_name):
    assert compile_instruction(instruction, ProjectFacts()) == [{"builtin": expected_name}]


@pytest.mark.parametrize(
    ("instruction", "path", "violation", "allowed_content"),
    [
        ("don't use JSONB columns", "a.sql", "ALTER TABLE a ADD b jsonb;", "ALTER TABLE a ADD b text;"),
        ("no JSON.parse(JSON.stringify(...))", "a.js", "JSON.parse(\nJSON.stringify(a));", "JSON.parse(a);"),
        ("never use `setTimeout(fn, 0)`", "a.js", "setTimeout(() => a(), 0);", "setTimeout(a, 50);"),
        ("never call `process.exit(1)`", "a.js", "process.exit(2);", "process.exitCode = 1;"),
        ("不要用原生 button", "a.tsx", "const a = <button />;", "const a = <Button />;"),
        ("never use `# type: ignore`", "a.py", "a = b  # type: ignore", "a = b  # pyright: ignore"),
    ],
)
def test_check_matches_only_the_named_construct(instruction, path, violation, allowed_content):
    assert matches_file(instruction, path, violation)
    assert not matches_file(instruction, path, allowed_content)


@pytest.mark.parametrize(
    ("instruction", "importer_path", "other_path", "statement"),
    [
        ("core/ 必须是纯逻辑，不准 import drivers 和 web", "a/core/b.py", "a/cli.py", "from ..drivers.c import D"),
        ("the api package must not import cli", "a/api/b.py", "a/main.py", "from a.cli import c"),
        ("View.tsx must not import from modules/x", "a/View.tsx", "a/B.tsx", "import c from '../modules/x/c';"),
        ("the Core project can't reference Storage", "A.Core/B.cs", "A.Web/B.cs", "using A.Storage.Clients;"),
        ("feature:list 不能依赖 core:ui", "feature/list/A.kt", "app/A.kt", "import a.core.ui.Card"),
    ],
)
def test_import_prohibition_applies_only_to_the_importer(instruction, importer_path, other_path, statement):
    assert matches_file(instruction, importer_path, statement)
    assert not matches_file(instruction, other_path, statement)

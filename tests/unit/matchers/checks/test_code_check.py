"""The `code` check, with the real ast-grep executable."""

import sys

import pytest

from mindsave_git.analysis.analyze import analyze_command, analyze_edits
from mindsave_git.analysis.model import FileEdit
from mindsave_git.errors import BadInput
from mindsave_git.matchers.action_keys import list_action_keys
from mindsave_git.matchers.checks import code
from mindsave_git.matchers.checks.ast_grep import scanner
from mindsave_git.matchers.model import CheckedAction

CONSOLE_LOG = {"code": "console.log($$$ARGS)", "language": ["typescript"]}
EMPTY_CATCH = {"code": "catch ($E) {}", "language": ["ts"]}
CONSTRAINED_CALL = {"rule": {"pattern": "console.$M($$$)"}, "constraints": {"M": {"regex": "^(log|info)$"}}}
AWAIT_IN_LOOP = {"pattern": "await $A", "inside": {"kind": "for_in_statement", "stopBy": "end"}}


def find_locations(checks, *edits, report_skipped=pytest.fail):
    analysis = analyze_edits([FileEdit(*edit) for edit in edits])
    action_keys = list_action_keys(analysis, set())
    candidates = [check for check in checks if code.list_keys(check) & action_keys]
    matches = code.find_matches(candidates, CheckedAction(analysis, report_skipped))
    return [(match.location.path, match.location.line) for match in matches]


@pytest.fixture
def commands(monkeypatch):
    recorded_commands = []
    run_short_command = scanner.run_short_command

    def record_command(command, *arguments):
        recorded_commands.append(command)
        return run_short_command(command, *arguments)

    monkeypatch.setattr(scanner, "run_short_command", record_command)
    return recorded_commands


@pytest.mark.parametrize(
    ("language", "pattern", "path", "violation", "near_miss"),
    [
        ("ts", "console.log($$$args);", "a.tsx", "f(<a b={console.log(1)} />)", "// console.log(1)"),
        ("js", "console.log(...)", "a.mjs", "console.log(1, 2)", "f('console.log(1)')"),
        ("js", "console.log($$$)", "a.vue", "<script>console.log(1)</script>", "<p>console.log(1)</p><script>"),
        ("js", "debugger;", "a.js", "debugger", "debuggerPort"),
        ("js", "$A == $B", "a.js", "a == b", "a === b"),
        ("js", "var $A = $B", "a.js", "var a;", "let variable = 1"),
        ("js", "strict: false", "a.js", "f({a, strict: false})", "f({strict: true}, false)"),
        ("js", "$A.innerHTML = $B", "a.js", "a.b.innerHTML = c", "c = a.innerHTML"),
        ("ts", "var $A = $B", "a.ts", "var a: number = 1", "let variable = 1"),
        ("ts", 'import $A from "x"', "a.ts", "import a from 'x';", "import a from 'x2';"),
        ("ts", "$A: any", "a.ts", "function f(a: any) {}", "let a: company"),
        ("ts", "$A as any", "a.mts", "f(a as any)", "f(any as b)"),
        ("ts", "catch ($E) {}", "a.ts", "try { f() } catch {}", "try { f() } catch (e) { g() }"),
        ("ts", "function $F($$$A) { $$$B }", "a.ts", "function f(): void { g() }", "const functions = 1"),
        ("ts", "export default $A", "a.ts", "export default function f() {}", "export const defaults = 1"),
        ("ts", "enum $N { $$$ }", "a.ts", "export enum A { B, C }", "let enums"),
        ("ts", "@Input()", "a.ts", "class A { @Input() b }", "Input()"),
        ("tsx", "style={{$$$}}", "a.tsx", "<a b style={{c: 1}}>d</a>", "<a style={b} />"),
        ("tsx", "<img $$$ />", "a.tsx", "<img a='b' c />", "<Image img />"),
        ("ts", CONSTRAINED_CALL, "a.ts", "console.info(1)", "console.error(1)"),
        ("ts", AWAIT_IN_LOOP, "a.ts", "for (a of b) { await a }", "for (a of b) {}; await a"),
        ("ts", '{"kind": "non_null_expression"}', "a.ts", "a!.b", "!a.b"),
        ("py", "print($$$args)", "a.py", "    print(1)", "pprint(1)"),
        ("py", 'open($path, "w")', "a.py", "open(a, 'w')", "open(w, 'r')"),
        ("py", "except:", "a.py", "try: f()\nexcept: g()", "try: f()\nexcept E: g()"),
        ("py", "except Exception: pass", "a.py", "try: f()\nexcept Exception as e:\n  pass", "Exception"),
        ("py", "shell=True", "a.py", "run(a, shell=True)", "run(True, shell=False)"),
        ("py", "@pytest.mark.skip", "a.py", "@pytest.mark.skip\ndef f(): pass", "@pytest.mark.slow\ndef f(): pass"),
        ("py", "from $M import *", "a.py", "from a.b import *", "from a import b"),
        ("py", "def $F($$$A): $$$B", "a.py", "def f(a) -> int:\n  g()\n  h()", "default = 1"),
        ("golang", "fmt.Println($$$A)", "a.go", "func f() { fmt.Println(1) }", "func f() { log.Println(1) }"),
        ("go", "fmt.Println($A)", "a.go", '\tfmt.Println("a")\n', "// fmt.Println(1)"),
        ("go", "panic($$$A)", "a.go", "func f() { panic(err) }", "func f() { panics(err) }"),
        ("go", "interface{}", "a.go", "func f(a interface{}) {}", "type A interface{ B() }"),
        ("c", "printf($$$A)", "a.c", 'void f() { printf("a", 1); }', 'void f() { sprintf(a, "b"); }'),
        ("c", "goto $L", "a.c", "void f() { goto end; }", "int gotos;"),
        ("c++", "using namespace std", "a.hpp", "using namespace std;", "using namespace stdx;"),
        ("c#", "Console.WriteLine($$$A);", "a.cs", "class A { void F() => Console.WriteLine(1); }", "// WriteLine"),
        ("java", "System.out.println($$$A)", "A.java", "class A { void f() { System.out.println(1); } }", "println"),
        ("java", "import java.util.Date", "A.java", "import java.util.Date;", "import java.sql.Date;"),
        ("java", "catch ($T $E) {}", "A.java", "try { f(); } catch (E e) {}", "try {} catch (E e) { f(); }"),
        ("rust", "$A.unwrap()", "a.rs", "fn f() { a.unwrap(); }", "fn f() { a.unwrap_or(1); }"),
        ("rust", "dbg!($$$A);", "a.rs", "fn f() { g(dbg!(1)) }", "fn dbg() {}"),
        ("rust", "unsafe { $$$ }", "a.rs", "fn f() { unsafe { g(); } }", "// unsafe {}"),
        ("php", "var_dump($$$A)", "a.php", "var_dump($a);", "<?php // var_dump($a);"),
        ("php", "$_GET[$A]", "a.php", "$_GET['a'];", "$values['a'];"),
        ("py", "run($$$, shell=True, $$$)", "a.py", "run(a, shell=True)", "run(True, shell=False)"),
        ("py", "run($$$A, shell=True)", "a.py", "run(a, b, shell=True, c=1)", "run(True, shell=False)"),
        ("py", "Optional[$T]", "a.py", "a: Optional[int] = 1", "Optional = 1"),
        ("py", "from a import B", "a.py", "from a import C, B, D", "from a import BC"),
        ("ts", "useState($$$)", "a.ts", "React.useState<string>('a')", "useStates(1)"),
        ("ts", ".forEach($$$)", "a.ts", "a?.forEach(b)", "forEach(b)"),
        ("ts", "any", "a.ts", "let a: any[]", "Promise.any(a)"),
        ("ts", "React.FC", "a.tsx", "const A: React.FC<P> = b", "const A: React.FCX = b"),
        ("ts", "export * from $A", "a.ts", "export * from './a'", "export { a } from './a'"),
        ("jsx", "<button $$$>", "a.jsx", "<button a>b</button>", "<Button>button</Button>"),
        ("go", "http.DefaultClient", "a.go", "func f() { http.DefaultClient.Do(a) }", "var a = b.DefaultClient"),
        ("rust", "panic!($$$)", "a.rs", 'fn f() { panic!("a", b); }', "fn f() { panic(); }"),
        ("rust", "$A.unwrap()", "a.rs", "fn f() { dbg!(a.unwrap()); }", "fn f() { dbg!(unwrap()); }"),
        ("kotlin", "$A!!", "a.kt", "val a = b!!.c", "val a = !b"),
        ("css", "float: $A", "a.css", "a { float: left; }", ".float { top: 0; }"),
    ],
)
def test_pattern_matches_violation_and_not_near_miss(language, pattern, path, violation, near_miss):
    check = {"code": pattern, "language": [language]}
    code.validate_check(check)
    locations = find_locations([check], (f"bad/{path}", "", violation), (f"good/{path}", "", near_miss))
    assert [location_path for location_path, _ in locations] == [f"bad/{path}"]


@pytest.mark.parametrize(
    ("old_text", "new_text", "expected_lines"),
    [
        ("console.log(1)\n", "console.log(2)\nconsole.log(1)\n", [1]),
        ("console.log(1)\n", "console.log(1)\nconsole.log(1)\n", [2]),
        ("console.log(1)\n", "if (a) {\n  console.log(1)\n}\n", []),
        ("console.log(1)\n", "console.log(2)\n", []),
        ("// console.log(1)\n", "console.log(1)\n", [1]),
        ("", "// ast-grep-ignore\nconsole.log(1)\n", [2]),
        ("", "\ufeff'é\ud800'\r\nconsole.log(1)\r\n", [2]),
    ],
)
def test_only_new_matches_are_reported(old_text, new_text, expected_lines):
    assert find_locations([CONSOLE_LOG], ("a.ts", old_text, new_text)) == [("a.ts", line) for line in expected_lines]


def test_match_moved_to_another_file_is_not_new():
    assert find_locations([CONSOLE_LOG], ("a.ts", "console.log(1)", ""), ("b.ts", "", "console.log(1)")) == []


def test_edit_inside_matched_node_is_not_new():
    check = {"code": {"kind": "class_declaration"}, "language": ["ts"]}
    assert find_locations([check], ("a.ts", "class A {\n}", "class B {}\nclass A {\n  b = 1\n}")) == [("a.ts", 1)]


def test_deletion_that_empties_a_block_is_a_new_match():
    edit = ("a.ts", "try {\n} catch (e) {\n  f()\n}", "try {\n} catch (e) {\n}")
    assert find_locations([EMPTY_CATCH], edit) == [("a.ts", 2)]


def test_argument_added_to_multiline_call_is_a_new_match():
    check = {"code": "subprocess.run($$$A, shell=True)", "language": ["python"]}
    edit = ("a.py", "subprocess.run(\n  a,\n)", "subprocess.run(\n  a,\n  shell=True,\n)")
    assert find_locations([check], edit) == [("a.py", 1)]


def test_variant_does_not_bypass_a_constraint():
    config = {"rule": {"pattern": "var $A = $B"}, "constraints": {"B": {"kind": "number"}}}
    assert find_locations([{"code": config, "language": ["js"]}], ("a.js", "", "var a\nvar b = 1")) == [("a.js", 2)]


def test_inline_script_is_not_checked():
    analysis = analyze_command("python -c 'print(1)'", "", lambda path: "")
    check = {"code": "print($$$A)", "language": ["python"]}
    assert list(code.find_matches([check], CheckedAction(analysis, pytest.fail))) == []


def test_one_process_scans_all_checks_and_files(commands):
    checks = [CONSOLE_LOG, {"code": "print($A)", "language": ["py"]}]
    locations = find_locations(checks, ("a.ts", "", "console.log(1)"), ("a.py", "", "print(1)"))
    assert locations == [("a.ts", 1), ("a.py", 1)]
    assert len(commands) == 1


def test_no_process_starts_without_an_added_literal(commands):
    find_locations([CONSOLE_LOG, EMPTY_CATCH], ("a.ts", "console.log(1)\n", "console.log(1)\nf()\n"))
    assert commands == []


@pytest.mark.parametrize("invalid_code", [{"kind": "missing"}, {"rule": 1}, {"all": 1, "pattern": "log"}, {}, ""])
def test_invalid_rule_is_reported_and_other_rules_run(invalid_code):
    reasons = []
    checks = [{"code": invalid_code, "language": ["ts"]}, CONSOLE_LOG]
    assert find_locations(checks, ("a.ts", "", "console.log(1)"), report_skipped=reasons.append) == [("a.ts", 1)]
    assert len(reasons) == 1


@pytest.mark.parametrize(("limit_name", "limit"), [("TIMEOUT_SECONDS", 0), ("MAX_MATCH_COUNT", 1)])
def test_exceeded_limit_is_reported_and_files_are_removed(monkeypatch, tmp_path, limit_name, limit):
    temporary_directory = tmp_path / "temporary"
    temporary_directory.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary_directory))
    monkeypatch.setattr(scanner, limit_name, limit)
    reasons = []
    find_locations([CONSOLE_LOG], ("a.ts", "", "console.log(1)\n" * 500), report_skipped=reasons.append)
    assert len(reasons) == 1
    assert list(temporary_directory.iterdir()) == []


def test_project_configuration_is_ignored(monkeypatch, tmp_path):
    (tmp_path / "sgconfig.yml").write_text("ruleDirs: [")
    (tmp_path / ".ignore").write_text("*")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    assert find_locations([CONSOLE_LOG], ("a.ts", "", "console.log(1)")) == [("a.ts", 1)]


def test_executable_is_found_from_package_metadata_outside_a_virtual_environment(monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", sys.prefix)
    assert find_locations([CONSOLE_LOG], ("a.ts", "", "console.log(1)")) == [("a.ts", 1)]


@pytest.mark.parametrize(
    ("pattern", "language", "expected_message"),
    [
        ("f()", "sql", "does not support the language 'sql'"),
        ("$A", "ts", "has no literal code"),
        ("f(a b", "ts", "does not parse as typescript"),
        ("a(); b()", "ts", "Multiple AST nodes"),
        ("kind: catch_clause", "ts", "Pass it as an object"),
        ({"kind": "missing"}, "ts", "`missing` is invalid"),
        ({"regex": "a"}, "ts", "Try adding `kind`"),
    ],
)
def test_invalid_check_is_refused(pattern, language, expected_message):
    with pytest.raises(BadInput, match=expected_message):
        code.validate_check({"code": pattern, "language": [language]})

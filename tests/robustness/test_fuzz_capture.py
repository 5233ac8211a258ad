"""Capture on generated prompts and rule files, and the guard with the checks that they compile to."""

from hypothesis import strategies as st

from mindsave_git.analysis.analyze import analyze_command, analyze_edits
from mindsave_git.analysis.model import FileEdit
from mindsave_git.analysis.shell import ShellSyntaxError
from mindsave_git.analysis.windows_shell import translate_windows_script
from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.capture.instructions import find_instructions, find_reversals
from mindsave_git.capture.prompt_rules import capture_prompt_rules
from mindsave_git.entries.rule_fields import normalize_check_fields
from mindsave_git.guard.evaluate import evaluate_rules
from mindsave_git.storage.store_set import StoreSet
from support.fuzzing import build_text_strategy, check_property

INSTRUCTION_FRAGMENTS = [
    *("never ", "don't ", "no ", "use ", "run ", "edit ", "commit ", "import ", "only ", "always ", "not ", "it "),
    *("except ", "in ", "or ", "is fine now", "不要", "别用", "禁止", "里", "除了", "、", "，", "。", ", ", ". "),
    *("axios ", "git push ", "--force ", "src/", "*.ts ", "foo() ", "any ", "a.b ", "vue 3 ", "@x/y ", "~/", "/"),
    *("`", '"', "(", ")", "{", "[", "*", "$", "|", "!", "\\", "<a>"),
]
INSTRUCTIONS = st.tuples(st.sampled_from(["Never ", "不要", ""]), build_text_strategy(INSTRUCTION_FRAGMENTS)).map(
    "".join
)
RULE_FILES = build_text_strategy(
    [*INSTRUCTION_FRAGMENTS, "# Don't\n", "- ", "❌ ", "| ", "|---|", "```", "---\n", "paths: ", "<!--", "\r\n"]
)
WINDOWS_SCRIPTS = build_text_strategy(
    ["Remove-Item ", "-Path ", "del ", "cmd /c ", "C:\\a", "$env:A", "`", "^", '"', "'", "@'", "&", ";", "|", "(", ")"]
)
# Each example of these properties makes a commit.
SCALE_OF_STORED_EXAMPLES = 0.15


def test_compiled_checks_satisfy_the_stored_schema(scale):
    def assert_valid_checks(text):
        checks = compile_instruction(text, ProjectFacts())
        assert len(normalize_check_fields({"checks": checks}, "constraint")["checks"]) <= len(checks)

    check_property(scale, assert_valid_checks, INSTRUCTIONS)


def test_captured_rules_are_private_and_never_block_a_check(repo, scale):
    def assert_only_warnings(prompt):
        stores = StoreSet(str(repo.path))
        capture_prompt_rules(stores, find_instructions(prompt), find_reversals(prompt))
        findings = evaluate_rules(stores, analyze_command("git push --force && npm i axios", "", lambda path: ""))
        findings += evaluate_rules(stores, analyze_edits([FileEdit("src/a.ts", "", "import 'axios';\nfoo(a.b);\n")]))
        stores.close()
        assert {(finding["level"], finding["scope"]) for finding in findings} <= {("warn", "private")}

    check_property(scale * SCALE_OF_STORED_EXAMPLES, assert_only_warnings, INSTRUCTIONS)


def test_learning_a_rule_file_again_changes_nothing(repo, scale):
    def assert_idempotent(text):
        repo.write_file("AGENTS.md", f"- Never {text}")
        repo.memory.learn()
        assert repo.memory.learn()["changed"] == 0

    check_property(scale * SCALE_OF_STORED_EXAMPLES, assert_idempotent, RULE_FILES)


def test_windows_script_without_a_package_manager_installs_nothing(scale):
    def assert_no_installation(script):
        try:
            analysis = analyze_command(translate_windows_script(script), "", lambda path: "")
        except ShellSyntaxError:
            return
        assert [reference for reference in analysis.package_references if reference.verb == "installs"] == []

    check_property(scale, assert_no_installation, WINDOWS_SCRIPTS)

"""Which files are rule files, and the text and globs that they have."""

import pytest

from mindsave_git.capture.rule_file_paths import find_scope_directory
from mindsave_git.capture.rule_file_reader import MAX_RULE_FILE_BYTES, MAX_RULE_FILE_LINES, read_rule_file
from mindsave_git.clients.loaded_rule_files import is_loaded_by_client
from mindsave_git.errors import BadInput
from mindsave_git.setup.markdown_block import set_block
from support.repositories import Clone


@pytest.mark.parametrize(
    ("path", "expected_directory"),
    [
        ("agents.MD", ""),
        (".claude/CLAUDE.md", ""),
        (".claude/rules/templates/a.md", ""),
        (".clinerules", ""),
        (".github/instructions/a.instructions.md", ""),
        ("Web/App/GEMINI.md", "Web/App"),
        ("web/.cursor/rules/a.mdc", "web"),
        ("docs/AGENTS.md", "docs"),
        ("docs/models/gemini.md", None),
        ("README.md", None),
        (".clinerules/workflows/a.md", None),
        (".cursor/rules/mindsave.mdc", None),
        (".github/instructions/mindsave.instructions.md", None),
        ("vendor/a/AGENTS.md", None),
        ("tests/fixtures/CLAUDE.md", None),
        ("templates/app/.cursor/rules/a.mdc", None),
    ],
)
def test_scope_directory_of_a_path(path, expected_directory):
    assert find_scope_directory(path) == expected_directory


@pytest.mark.parametrize(
    ("path", "front_matter", "expected_globs"),
    [
        (".cursor/rules/a.mdc", "globs: *.py,src/*.{ts,tsx}\nalwaysApply: false", ["*.py", "src/*.{ts,tsx}"]),
        (".cursor/rules/a.mdc", "globs: *.py\nalwaysApply: true", []),
        (".cursor/rules/a.mdc", "globs:\nalwaysApply: false", []),
        ("web/.cursor/rules/a.mdc", "globs: ['*.ts', \"!old/**\"]", ["web/*.ts", "!web/old/**"]),
        (".claude/rules/a.md", 'paths:\n  - "api/**" # server\n  - app/[id]/**', ["api/**", "app/[id]/**"]),
        (".github/instructions/a.instructions.md", 'applyTo: "**"', []),
        ("web/AGENTS.md", "title: web", ["web/**"]),
    ],
)
def test_globs_come_from_the_front_matter_and_the_directory(tmp_path, path, front_matter, expected_globs):
    Clone(tmp_path).write_file(path, f"\ufeff---\n{front_matter}\n---\nrule\n".replace("\n", "\r\n"))
    _, globs = read_rule_file(str(tmp_path), path)
    assert globs == expected_globs


def test_ignored_text_keeps_its_line_breaks(tmp_path):
    content = set_block("---\na: b\n---\n<!-- c\nd -->\n<example>\ne\n</example>\n<rules>\n", "f\n") + "rule"
    Clone(tmp_path).write_file("AGENTS.md", content)
    text, _ = read_rule_file(str(tmp_path), "AGENTS.md")
    assert text == "\n" * content.count("\n") + "rule"


@pytest.mark.posix
def test_link_that_leaves_the_working_tree_is_not_read(tmp_path, home):
    target = Clone(tmp_path).write_file("other.md", "rule")
    (home / "AGENTS.md").symlink_to(target)
    assert read_rule_file(str(home), "AGENTS.md") == ("", [])


@pytest.mark.parametrize(("character", "limit"), [("a", MAX_RULE_FILE_BYTES), ("\n", MAX_RULE_FILE_LINES)])
def test_oversized_file_is_refused(tmp_path, character, limit):
    Clone(tmp_path).write_file("AGENTS.md", character * (limit + 1))
    with pytest.raises(BadInput, match="over the limit of"):
        read_rule_file(str(tmp_path), "AGENTS.md")


@pytest.mark.parametrize(
    ("client_name", "path", "claude_text", "is_loaded"),
    [
        ("codex", "AGENTS.md", "text", True),
        ("codex", "CLAUDE.md", "text", False),
        ("codex", "web/AGENTS.md", "", False),
        ("gemini", "AGENTS.md", "", False),
        ("claude", ".claude/rules/a.md", "", True),
        ("claude", "AGENTS.md", "", True),
        ("claude", "AGENTS.md", "text", False),
        ("claude", "AGENTS.md", "See @AGENTS.md", True),
    ],
)
def test_files_that_a_client_loads(tmp_path, client_name, path, claude_text, is_loaded):
    if claude_text:
        Clone(tmp_path).write_file("CLAUDE.md", claude_text)
    assert is_loaded_by_client(client_name, path, str(tmp_path)) is is_loaded

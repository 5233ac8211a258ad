"""Rule files and memory banks become typed entries, without template residue or generated instructions."""

import pytest

from mindsave_git.importers.detect import parse_file_text
from mindsave_git.setup.generated_files import EXPORT_HEADING
from mindsave_git.setup.markdown_block import set_block
from mindsave_git.setup.resources import read_template


def list_values(text, file_name, kind, field="text"):
    statements = parse_file_text(text, file_name).statements
    return [statement[field] for statement in statements if statement["kind"] == kind]


@pytest.mark.parametrize(
    ("text", "expected_texts"),
    [
        ("# Rules\n- Amounts are **integer** cents.", ["Amounts are integer cents."]),
        ("You are an expert.\nNever edit `dist/**`.\nUse pnpm.", ["Never edit `dist/**`.", "Use pnpm."]),
        ("# Layout\n- `src/` has the code", []),
        ("## Don't\n- Use globals", ["Don't: Use globals"]),
        ("Never do this:\n- Push to main", ["Never do this: Push to main"]),
        ("- Run this:\n- Use pnpm", ["Use pnpm"]),
        ("＃＃ 禁止\n－ 提交密钥", ["禁止: 提交密钥"]),
        ("# Rules\n- Use pnpm (scope: private)", []),
    ],
)
def test_rule_file_yields_constraints(text, expected_texts):
    assert list_values(text, ".cursorrules", "constraint") == expected_texts


def test_globs_of_rule_file_become_paths():
    text = "---\nglobs: src/*.ts,*.vue\n---\n- Use pnpm"

    assert list_values(text, "web.mdc", "constraint", "paths") == [["src/*.ts", "*.vue"]]


@pytest.mark.parametrize(
    "text",
    [
        "## Current Focus\nA\n## Recent Changes\n- B\n## Next Steps\n- [x] D\n- [ ] C\n## Blockers\n- None",
        "## 当前工作重点\nA\n## 最近变更\n- B\n## 下一步计划\n1. C\n## 阻塞\n暂无",
        "- **Current Work Focus**: A\n- **Status:** B\n- **Next Steps**: C\n- **Blockers**: N/A",
        "## Focus\n* [2025-01-01 10:00:00] - D\n* [2025-02-01 10:00:00] - A\n## Status\nB\n\n**Next:**\n- C",
    ],
)
def test_active_context_yields_snapshot(text):
    statements = parse_file_text(text, "activeContext.md").statements

    assert statements[0] == {"kind": "snapshot", "goal": "A", "state": "B", "next_action": "C"}


@pytest.mark.parametrize(
    "text",
    [
        "# Decision Log\n## Decision\n* Use Redis\n## Rationale\n* It is fast",
        "# Decision Log\n## Decision: Use Redis\n## Rationale\nIt is fast",
        "# Decisions\n### 2026-01-29 — Cache\n- **Decision**: Use Redis\n- **Rationale**: It is fast",
        "# Decisions\n## 2026-01-29: Use Redis\n**Rationale**: It is fast",
        "# 决策日志\n[2025-01-01 10:00:00] - Use Redis",
        "## ADR-1: Use files\nStatus: superseded\n## ADR-2: Use Redis\nStatus: accepted",
    ],
)
def test_decision_log_yields_current_decision(text):
    assert list_values(text, "decisionLog.md", "decision") == ["Use Redis"]


@pytest.mark.parametrize("text", ["# Lessons\n- Stale cache", "## Build\n**Problem**: Stale cache\n**Fix**: Clear it"])
def test_lessons_file_yields_lesson(text):
    assert list_values(text, "lessons-learned.md", "lesson", "error") == ["Stale cache"]


@pytest.mark.parametrize(
    "body", ["- None", "N/A", "无。", "- 待补充", "* … <!-- more -->", "<!--\n# Hint\n-->", "[Describe the goal]", "*"]
)
def test_residue_yields_no_statement(body):
    assert parse_file_text(f"# Topic\n\n{body}\n", "a.md").statements == []


@pytest.mark.parametrize(
    "body",
    ["None of the tests pass", "- Basic\n- None", "`<!-- a -->`", "```\n<!-- a -->\n...\n```", "[Add a user](a.md)"],
)
def test_text_that_resembles_residue_is_kept(body):
    assert list_values(f"# Topic\n\n{body}\n", "a.md", "note", "content") == [body]


def test_user_level_rule_is_not_imported():
    text = read_template("user-rule.md") + "\n- Use pnpm\n"

    assert parse_file_text(text, "AGENTS.md").statements == [{"kind": "constraint", "text": "Use pnpm"}]


@pytest.mark.parametrize("template_name", ["rule.md", "rule-0.1.0.md"])
def test_generated_instructions_are_not_imported(template_name):
    instructions = read_template(template_name)
    exported_text = f"---\nalwaysApply: true\n---\n{instructions}\n{EXPORT_HEADING}\n\n```text\n- Use npm\n```\n"

    assert parse_file_text(exported_text, "mindsave.mdc").statements == []
    assert parse_file_text(set_block("- Use pnpm\n", instructions), "AGENTS.md").statements == [
        {"kind": "constraint", "text": "Use pnpm"}
    ]

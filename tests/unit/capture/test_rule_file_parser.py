"""The statements in a rule file's Markdown, and their line numbers."""

import pytest

from mindsave_git.capture import rule_file_parser
from mindsave_git.capture.rule_file_parser import find_statements


@pytest.fixture(autouse=True)
def accept_prohibitions(monkeypatch):
    """Replace the sentence classifier, so that these tests cover only the document structure."""

    def find_prohibitions(text):
        return [text] if text.startswith(("Never", "Do not", "Avoid", "No ", "禁止")) else []

    monkeypatch.setattr(rule_file_parser, "find_document_instructions", find_prohibitions)


@pytest.mark.parametrize(
    ("markdown", "expected_texts"),
    [
        ("## Don't\n- Use lodash\n- `var`\n\n## Do\n- Use pnpm", ["Do not use lodash", "Do not use `var`"]),
        ("## 3. 🚫 DON’Ts (important)\n1. Committing secrets", ["Avoid committing secrets"]),
        ("## What NOT to do\n- No mocks\n- Use `fetch` instead", ["No mocks"]),
        ("## Do's and Don'ts\n- Use pnpm", []),
        ("## Never violate these\n- Use pnpm", ["Never violate these"]),
        ("**Never:**\n- edit `dist/`\n\nAlways:\n- use pnpm", ["Do not edit `dist/`"]),
        ("## Don't\n\nInstead:\n- use pnpm", []),
        ("Do not edit the following files:\n\n- `a.lock`", ["Do not edit `a.lock`"]),
        ("- Never use:\n  - moment\n- Use dayjs", ["Never use moment"]),
        ("## Don't\n- Use lodash\n  - Use native methods", ["Do not use lodash"]),
        ("## 禁止事项\n- 使用 lodash\n- `eval` 函数", ["禁止使用 lodash", "禁止使用 `eval` 函数"]),
        ("禁止修改以下文件：\n- `a.lock`", ["禁止修改 `a.lock`"]),
        ("- ✅ Use pnpm\n- ❌ Use npm", ["Do not use npm"]),
        ("✅ `pnpm add`\n❌ `npm install`", ["Do not use `npm install`"]),
        ("- **Don't**: run `npm`", ["Do not run `npm`"]),
        ("| ✅ Do | ❌ Don't |\n|---|---|\n| `pnpm` | `npm` |", ["Do not use `npm`; use `pnpm` instead"]),
        ("| Command | Purpose |\n|---|---|\n| `x` | Never fails |", []),
        ("Never commit", ["Never commit"]),
        ("Never edit src/**/*.ts or **generated** files", ["Never edit src/**/*.ts or generated files"]),
        ("> Never push to main", ["Never push to main"]),
    ],
)
def test_statement_inherits_only_the_negation_that_governs_it(markdown, expected_texts):
    assert [statement.text for statement in find_statements(markdown)] == expected_texts


@pytest.mark.parametrize(
    "markdown",
    [
        "```\nNever use lodash\n```",
        "- Sample:\n  ```\n  Never use lodash\n  ```",
        "## Examples\n### One\nNever use lodash",
        "For example:\n- Never use lodash",
        "- ❌ Bad: `const x: any`",
        "## Memory: git mindsave\nNever retry a rejected approach",
    ],
)
def test_code_examples_and_exported_instructions_have_no_statement(markdown):
    assert find_statements(markdown) == []


def test_wrapped_lines_are_joined_and_separate_lines_are_not():
    statements = find_statements("# Rules\n\nNever use the\nRedis client\nNever use lodash")
    assert statements == [("Never use the Redis client", 3), ("Never use lodash", 5)]

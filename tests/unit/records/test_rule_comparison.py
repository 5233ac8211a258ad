"""Comparison of the wording of two rules."""

import pytest

from mindsave_git.records.rule_comparison import compare_rules, parse_clauses


def compare_texts(first_text, second_text):
    return compare_rules(parse_clauses(first_text), parse_clauses(second_text))


@pytest.mark.parametrize(
    ("first_text", "second_text"),
    [
        ("use PostgreSQL for storage", "do not use PostgreSQL for storage"),
        ("use PostgreSQL for storage", "use MySQL for storage"),
        ("Use Redis for caching", "Don’t use Redis"),
        ("Use pnpm, not npm", "Use npm"),
        ("Use pnpm", "Use yarn for installs"),
        ("Indent with tabs", "Indent with spaces"),
        ("Store amounts as integer cents", "Store amounts as decimals"),
        ("The request timeout is 30 seconds", "The request timeout is 60 seconds"),
        ("Always squash commits", "Never squash commits because it hides authors"),
        ("使用 PostgreSQL 做存储", "不要使用 PostgreSQL 做存储"),
        ("存储使用PostgreSQL", "存储改用MySQL"),
        ("提交前必须运行测试", "提交前不要运行测试"),
    ],
)
def test_opposite_rules_contradict(first_text, second_text):
    assert compare_texts(first_text, second_text) == "contradicting"


@pytest.mark.parametrize(
    ("first_text", "second_text"),
    [("Never edit generated files", "Do not edit the generated file"), ("禁止修改生成的文件", "不要修改生成的文件")],
)
def test_reworded_rules_are_similar(first_text, second_text):
    assert compare_texts(first_text, second_text) == "similar"


@pytest.mark.parametrize(
    ("first_text", "second_text"),
    [
        ("use PostgreSQL for storage", "use Redis for caching"),
        ("Use Redis for caching", "Do not use Redis for sessions"),
        ("Use ruff", "Use mypy"),
        ("Never commit secrets", "Never commit build output"),
        ("Run the tests before a commit", "Run the linter before a commit"),
        ("Write comments in English", "Write tests in TypeScript"),
        ("Use PostgreSQL in production", "Use SQLite in tests"),
        ("不要提交密钥", "不要提交构建产物"),
        ("使用 Redis 做缓存", "使用 Kafka 做消息队列"),
    ],
)
def test_unrelated_rules_have_no_relation(first_text, second_text):
    assert compare_texts(first_text, second_text) is None

"""The guard on generated commands, diffs, edits and plans."""

import pytest
from hypothesis import strategies as st

from mindsave_git.analysis.model import FileEdit
from mindsave_git.guard.check import analyze_diff, check_command, check_edits, check_plan
from mindsave_git.guard.evaluate import evaluate_rules
from mindsave_git.storage.store_set import StoreSet
from support.fuzzing import SHELL_SCRIPTS, build_text_strategy, check_property

DIFFS = build_text_strategy(
    [
        *("diff --git", "--- a/", "+++ b/", "@@ -", "+", "-", "/dev/null", "*** Add File: ", '"'),
        *("a.py", "package.json", "import ", "redis"),
    ]
)
SOURCE_TEXTS = build_text_strategy(
    [
        *(
            "import ",
            "from ",
            "use ",
            "require(",
            "redis",
            "[dependencies]",
            '"scripts":{',
            "<script>",
            "RUN ",
            "run: ",
        ),
        *("'", '"', "`", "/*", "#", "//", ",", ".", "=", ":", "@", "/"),
    ]
)
FILE_NAMES = st.sampled_from(
    [
        *("a.py", "a.ts", "a.css", "a.vue", "a.go", "a.rs", "a.java", "a.rb", "a.php", "a.sh"),
        *("package.json", "Cargo.toml", "Dockerfile", "ci.yml", "pom.xml", "go.mod"),
    ]
)


@pytest.fixture
def stores(repo):
    repo.memory.reject("Redis", "one more service")
    repo.memory.reject("polling", "slow", match=["setInterval*(", "git push -f"])
    stores = StoreSet(repo.path)
    yield stores
    stores.close()


def assert_only_redis_is_reported(findings, text, expected_level):
    """No strategy generates the terms of `polling`, and `redis` can be reported only if `text` names it."""
    possible_results = {("redis", expected_level)} if "redis" in text else set()
    assert {(finding["id"], finding["level"]) for finding in findings} <= possible_results


def test_command_reports_only_a_package_that_it_names(scale, stores):
    def assert_property(command):
        assert_only_redis_is_reported(check_command(stores, command), command, "block")

    check_property(scale, assert_property, SHELL_SCRIPTS)


def test_install_is_blocked_or_reported_as_skipped_whatever_follows_it(scale, stores):
    def assert_property(suffix):
        stores.context.notices.discard()
        findings = check_command(stores, f"npm i redis\n{suffix}")
        is_skipped = bool(stores.context.notices.get_messages("check_skipped"))
        assert {finding["level"] for finding in findings} == (set() if is_skipped else {"block"})

    check_property(scale, assert_property, SHELL_SCRIPTS)


def test_diff_reports_only_a_package_that_it_names(scale, stores):
    def assert_property(diff):
        analysis = analyze_diff(stores, diff)
        assert_only_redis_is_reported(evaluate_rules(stores, analysis), diff, "block")

    check_property(scale, assert_property, DIFFS)


def test_edit_reports_only_a_package_that_it_adds(scale, stores):
    def assert_property(path, text):
        assert_only_redis_is_reported(check_edits(stores, [FileEdit(path, "", text)]), text, "block")
        assert check_edits(stores, [FileEdit(path, text, text)]) == []
        assert check_edits(stores, [FileEdit(path, text, "")]) == []

    check_property(scale, assert_property, FILE_NAMES, SOURCE_TEXTS)


def test_plan_only_warns_about_a_package_that_it_names(scale, stores):
    def assert_property(plan):
        assert_only_redis_is_reported(check_plan(stores, plan), plan, "warn")

    check_property(scale, assert_property, SOURCE_TEXTS)

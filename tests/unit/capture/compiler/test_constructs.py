import re

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.constructs.compile import compile_constructs
from mindsave_git.capture.compiler.constructs.phrases import compile_phrase, list_trigger_words
from mindsave_git.capture.compiler.model import Prohibition
from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.matchers.checks.catalog import load_builtin_wordings
from mindsave_git.matchers.checks.dispatch import validate_check
from mindsave_git.matchers.examples import find_example_match


def build_prohibition(subject, allowed_texts=()):
    prohibition = Prohibition(subject, subject)
    prohibition.allowed_texts = list(allowed_texts)
    return prohibition


def compile_subject(subject, **fields):
    return compile_constructs(build_prohibition(subject, **fields), ProjectFacts())[0]


def matches_file(checks, path, content):
    rule = {"id": "rule", "kind": "constraint", "checks": checks, "paths": [], "examples": {}}
    return find_example_match(rule, {"file": path, "content": f"{content}\n"}) is not None


@pytest.mark.parametrize(
    ("subject", "expected_names"),
    [
        ("force-pushing", ["git-force-push"]),
        ("force push anything to `master`", ["git-force-push-main"]),
        ("push to main or force push", ["git-force-push", "git-push-main"]),
        ("强推主分支", ["git-force-push-main"]),
        ("commit or push", ["git-commit", "git-push"]),
        ("bypass the husky hooks", ["git-no-verify"]),
        ("use `any` or enums", ["typescript-any", "typescript-enum"]),
        ("使用 any 类型", ["typescript-any"]),
        ("leave `console.log` calls", ["javascript-console-log"]),
        ("use wildcard imports in Java", ["java-wildcard-import"]),
        ("read process.env", ["javascript-process-env"]),
        ("force push the domain branch", ["git-force-push"]),
        ("panic", ["go-panic", "rust-panic"]),
        ("use `panic!`", ["rust-panic"]),
        ("use var", ["javascript-var"]),
    ],
)
def test_subject_selects_the_most_specific_builtins(subject, expected_names):
    checks = compile_subject(subject)

    assert sorted(check["builtin"] for check in checks if "builtin" in check) == expected_names


@pytest.mark.parametrize(
    "subject",
    [
        "use any cloud service",
        "print long reports",
        "commit build output",
        "push back on reviews",
        "add an env var",
        "use CSS classes",
        "run `npm run lint`",
        "run `git push origin release`",
        "use `left-pad`",
        "create `settings.json`",
        "use TypeScript or GraphQL",
        "rename `loadUser`",
        "call `saveUser()` without a transaction",
        "import infrastructure",
        "exceed MAX_BATCH_SIZE",
        "overuse `useMemo`",
    ],
)
def test_subject_without_a_construct_is_unchanged(subject):
    assert compile_constructs(build_prohibition(subject), ProjectFacts()) == ([], subject)


def test_covered_text_is_removed_from_the_subject():
    _, remaining_subject = compile_constructs(build_prohibition("use `eval` or lodash"), ProjectFacts())

    assert remaining_subject.split() == ["use", "or", "lodash"]


def test_project_files_select_the_language():
    project = ProjectFacts()
    project.file_paths = ["cmd/main.go", "README.md"]

    checks, _ = compile_constructs(build_prohibition("panic"), project)

    assert checks == [{"builtin": "go-panic"}]


def test_exempt_globs_do_not_select_the_language():
    prohibition = build_prohibition("use console.log")
    prohibition.paths = ["!**/test_*.py"]

    checks, _ = compile_constructs(prohibition, ProjectFacts())

    assert checks == [{"builtin": "javascript-console-log"}]


@pytest.mark.parametrize(
    ("subject", "path", "violation", "allowed_content"),
    [
        ("use useLayoutEffect", "a.ts", "useLayoutEffect(run);", "useLayoutEffectOnce(run);"),
        ("read LEGACY_TOKEN", "a.yml", "token: $LEGACY_TOKEN", "# LEGACY_TOKEN is obsolete"),
        ("render `<button>`", "a.tsx", '<button type="reset" />', "<Button />"),
        ("use `@Transactional`", "A.java", "@Transactional", "@TransactionalEventListener"),
        ("call `loop.stop()` in Python", "a.py", "self.loop.stop()  # done", 'a = "loop.stop()"'),
        ("use gets or strtok", "a.c", "void f() { gets(a); }", "void f() { fgets(a); }"),
        ("add `'use server'`", "a.ts", '"use server";', '"use strict";'),
        ("import from `@/db/pool`", "a.ts", 'import a from "../db/pool";', 'import a from "@/db/pools";'),
        ("import from scripts/", "a.py", "from scripts.seed import a", "from transcripts import a"),
        ("import `Link` from `wouter`", "a.ts", 'import { Link } from "wouter";', 'import { Route } from "wouter";'),
        ("import `torch` at module level", "a.py", "import torch", "def run():\n    import torch"),
    ],
)
def test_checks_match_only_the_named_code(subject, path, violation, allowed_content):
    checks = compile_subject(subject)

    for check in checks:
        validate_check(check)
    assert matches_file(checks, path, violation)
    assert not matches_file(checks, path, allowed_content)


def test_preferred_form_is_exempt():
    checks = compile_subject("call `now()`", allowed_texts=["use `clock.now()`"])

    assert matches_file(checks, "a.rb", "a = now()")
    assert not matches_file(checks, "a.rb", "a = clock.now()")


def test_layer_restricts_an_import_ban():
    checks = compile_instruction("Handlers must not depend on infrastructure.", ProjectFacts())

    assert matches_file(checks, "shop/handlers/order.py", "from shop.infrastructure.db import session")
    assert not matches_file(checks, "shop/main.py", "from shop.infrastructure.db import session")


def test_paths_restrict_a_builtin():
    checks = [{"builtin": "cpp-using-namespace", "paths": ["*.hpp"]}]

    assert matches_file(checks, "a.hpp", "using namespace std;")
    assert not matches_file(checks, "a.cpp", "using namespace std;")


def test_preference_forbids_the_alternative():
    checks = compile_instruction("Always use named exports.", ProjectFacts())

    assert checks == [{"builtin": "javascript-default-export"}]


def test_every_wording_is_valid():
    for name, wordings in load_builtin_wordings().items():
        assert wordings, name
        for wording in wordings:
            re.compile(wording.get("requires", ""))
            re.compile(wording.get("unless", ""))
            for phrase in wording["phrases"]:
                assert list_trigger_words(phrase), phrase
                assert not compile_phrase(phrase).fullmatch(""), phrase

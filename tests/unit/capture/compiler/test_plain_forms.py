"""A prohibition has the checks of its plain form, and none that a side phrase or a lost restrictor would give."""

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.project_facts import ProjectFacts
from mindsave_git.capture.instructions import find_instructions

VERB_FORMS_BY_SUBJECT = {
    "lodash": {"verb": "use", "gerund": "using", "chinese_verb": "用"},
    "forwardRef": {"verb": "use", "gerund": "using", "chinese_verb": "用"},
    "./deploy.sh": {"verb": "run", "gerund": "running", "chinese_verb": "跑"},
    "NuGet.config": {"verb": "edit", "gerund": "editing", "chinese_verb": "改"},
}


def compile_checks(instruction):
    return compile_instruction(instruction, ProjectFacts())


@pytest.mark.parametrize(
    "template",
    [
        "you're not supposed to {verb} {subject}",
        "remember not to {verb} {subject}",
        "can you please stop {gerund} {subject}",
        "never silently {verb} {subject}",
        "don't even think about {gerund} {subject}",
        "never work around a failure by {gerund} {subject}",
        "never {verb} {subject} even if it looks easier",
        "never {verb} {subject} it breaks the build",
        "only {verb} {subject} when I ask you to",
        "{gerund} {subject} is never the fix, don't do it",
        "why did you {verb} {subject}? never do that again",
        "除非我说，否则别{chinese_verb} {subject}",
        "不要因为报错就{chinese_verb} {subject}",
        "你又{chinese_verb}了 {subject}，以后别这样",
    ],
)
def test_rewording_has_the_checks_of_the_plain_form(template):
    for subject, verb_forms in VERB_FORMS_BY_SUBJECT.items():
        instruction = find_instructions(template.format(subject=subject, **verb_forms))[0]
        expected_checks = compile_checks(f"never {verb_forms['verb']} {subject}")
        assert compile_checks(instruction) == expected_checks != []


@pytest.mark.parametrize(
    ("instruction", "key", "expected_values"),
    [
        ("akshare 已经淘汰了，别再引进来", "package", ["akshare"]),
        ("lru_cache、diskcache 之类的都别加", "package", ["diskcache"]),
        ("T.cast and T.let are banned", "text", ["T.cast", "T.let"]),
        ("不要用 lazy_static! 这类宏", "text", ["lazy_static!"]),
        ("Go: never use == true", "paths", [["*.go"]]),
        ("stop adding // Given, // When comments", "text", ["// Given", "// When"]),
        ("no rebasing or amending on my branches", "command", ["git commit --amend"]),
        ("run `acme check`, never `acme sync`", "command", ["acme sync"]),
        ("yarn.lock changed again. Never touch that or package.json", "path", ["yarn.lock", "package.json"]),
        ("don't delete the scripts in samples/", "path", ["**/samples/"]),
        ("debug.log must never end up in a commit", "actions", [["commit"]]),
        ("no chore: prefixes in commit subjects", "message", ["chore:", "chore(*):"]),
        ("cargo build 不能不带 --locked", "unless", [["--locked"]]),
        ("never list yourself as co-author on a commit", "builtin", ["git-ai-attribution"]),
    ],
)
def test_checks_have_the_named_subjects(instruction, key, expected_values):
    assert [check[key] for check in compile_checks(instruction) if key in check] == expected_values


@pytest.mark.parametrize(
    "instruction",
    [
        "never use the callback form of db.transaction",
        "async 函数里不要用 time.sleep",
        "put logs in ./tmp, not /tmp",
        "don't write get/set/init methods",
        "sequelize 查询不要用 include",
    ],
)
def test_instruction_without_a_precise_check_is_advice(instruction):
    assert compile_checks(instruction) == []

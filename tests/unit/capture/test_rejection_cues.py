"""Extracting the sentences that have a rejection cue and no known form of instruction."""

import pytest

from mindsave_git.capture.instructions import find_instructions


@pytest.mark.parametrize(
    "prompt",
    [
        "docs/PLAN.md is the roadmap, it never gets deleted",
        "Vue components don't call fetch() directly",
        "`git stash` is a non-starter",
        "leave the .po catalogs out of your commits",
        "in config/locales only touch en.yml",
        "PR 标题前面别加 [bot] 这类前缀",
    ],
)
def test_a_cue_with_a_technical_object_is_an_instruction(prompt):
    assert find_instructions(prompt) == [prompt]


@pytest.mark.parametrize(
    "prompt",
    [
        "is `git stash` off the table?",
        "`git stash` is off the table for now",
        "the wiki says `git stash` is a non-starter",
        "pytest doesn't use my conftest.py",
        "the cache never expires in redis",
        "pizza is a non-starter",
        "CI 里 docker 被禁用了",
    ],
)
def test_a_question_report_or_temporary_request_is_not_an_instruction(prompt):
    assert find_instructions(prompt) == []

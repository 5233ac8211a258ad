"""The signals that are detected in English and Chinese prompts."""

import pytest

from mindsave_git.capture.prompts import is_closing_phrase, is_correction, is_decision, parse_save_preference

PASTED_LOG = "a line of a pasted log\n" * 40


@pytest.mark.parametrize(
    "prompt",
    [
        "done",
        "OK, we're done.",
        "that's all, thanks",
        "Done for today!",
        "let's call it a day, then push",
        "结束",
        "好的，先这样吧",
        "今天就到这里",
    ],
)
def test_closing_phrase(prompt):
    assert is_closing_phrase(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "",
        "not done yet",
        "are you done?",
        "tell me when done",
        "call done() after it",
        "we are not done for today",
        "还没结束",
        "完成登录页",
    ],
)
def test_not_a_closing_phrase(prompt):
    assert not is_closing_phrase(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "No, use pnpm",
        "don't use jQuery",
        "dont use jQuery",
        "Don’t use jQuery",
        "actually, use pnpm",
        "that's wrong",
        "I told you to use tabs",
        "I don't want Tailwind",
        "不对，应该用 JWT",
        "别再用轮询",
        "我不想用 Tailwind",
    ],
)
def test_correction(prompt):
    assert is_correction(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "",
        "no",
        "no problem",
        "stop the dev server",
        "don't worry about it",
        "don't save this",
        "is that wrong?",
        "print `that's wrong` on error",
        "对不对？",
        "不错",
    ],
)
def test_not_a_correction(prompt):
    assert not is_correction(prompt)


@pytest.mark.parametrize("text", ["let's go with SQLite", "We decided to drop IE", "就用 Postgres", "我们决定用 JWT"])
def test_decision(text):
    assert is_decision(text)


@pytest.mark.parametrize(
    "text",
    ["we haven't decided", "should we go with SQLite?", "we'll use SQLite if it is fast", "还没决定", "你来决定"],
)
def test_not_a_decision(text):
    assert not is_decision(text)


def test_signal_after_pasted_text_is_detected():
    assert is_decision(f"{PASTED_LOG}let's go with SQLite")


def test_signal_in_the_middle_of_pasted_text_is_ignored():
    assert not is_decision(f"{PASTED_LOG}let's go with SQLite\n{PASTED_LOG}")


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("try it, and don't save this", False),
        ("stop auto-saving", False),
        ("不要保存", False),
        ("save", True),
        ("you can resume saving now", True),
        ("/mindsave:save", True),
        ("请保存", True),
        ("don't save the password in the log", None),
        ("save the file as UTF-8", None),
        ("did you save?", None),
    ],
)
def test_save_preference(prompt, expected):
    assert parse_save_preference(prompt) is expected

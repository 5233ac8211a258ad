"""Compiling the distinctive names that no other stage has a check for."""

import pytest

from mindsave_git.capture.compiler.compile import compile_instruction
from mindsave_git.capture.compiler.project_facts import ProjectFacts


def list_values(instruction, key):
    return [check[key] for check in compile_instruction(instruction, ProjectFacts()) if key in check]


@pytest.mark.parametrize(
    ("instruction", "check_type", "expected_values"),
    [
        ("no AVAudioPlayer or AVPlayer", "text", ["AVAudioPlayer", "AVPlayer"]),
        ("use OSLog, not NSLog", "text", ["NSLog"]),
        ("NSTimer 有坑，别用它", "text", ["NSTimer"]),
        ("never hardcode UA-12345678-1", "text", ["UA-12345678-1"]),
        ("不许写 #if os(...)", "text", ["#if os("]),
        ("别用 text-red-*", "text", ["text-red-"]),
        ("no arbitrary widths like w-[300px]", "text", ["w-["]),
        ("别用 <color=red> 这种颜色名", "text", ["<color="]),
        ("don't hardcode D:\\data", "text", ["D:\\data", "D:\\\\data", "D:/data"]),
        ("os.putenv belongs in app/env.py only, don't call it anywhere else", "text", ["os.putenv"]),
        ("stop using lodash/fp", "package", ["lodash/fp"]),
        ("never use sqlite3", "package", ["sqlite3"]),
        ("never call axios in components", "package", ["axios"]),
        ("dayjs、moment 这些都别往依赖里加", "package", ["dayjs", "moment"]),
        ("不要拿 sed、awk 去改", "command", ["sed", "awk"]),
    ],
)
def test_name_gets_check_for_its_shape(instruction, check_type, expected_values):
    assert list_values(instruction, check_type) == expected_values


def test_check_has_scope_of_prohibition():
    assert list_values("don't put G-ABC123XYZ9 in staging/", "paths") == [["**/staging/"]]


@pytest.mark.parametrize(
    "instruction",
    [
        "never mock URLSession",
        "don't use URLSession without a timeout",
        "never put secrets in NSUserDefaults",
        "no IOException swallowing",
        "fetchUser is cached, don't call it twice",
        "别用 UIKit 的动画",
        "不要写 mysql 专用语法",
    ],
)
def test_name_that_is_not_forbidden_itself_gets_no_check(instruction):
    assert compile_instruction(instruction, ProjectFacts()) == []

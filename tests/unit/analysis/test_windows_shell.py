"""The commands of PowerShell and cmd, as the guard reads them on Windows."""

from types import SimpleNamespace

import pytest

from mindsave_git.analysis.analyze import analyze_command
from mindsave_git.matchers.checks import affected_paths
from mindsave_git.matchers.checks.path_globs import PathGlob
from mindsave_git.util import path_spelling, platform_paths


@pytest.fixture(autouse=True)
def simulate_windows(monkeypatch):
    monkeypatch.setattr(platform_paths, "IS_WINDOWS", True)


def list_affected_paths(command, root=""):
    action = SimpleNamespace(root=root, analysis=analyze_command(command, "", lambda path: ""), run_git=None)
    resolver = affected_paths.PathResolver(action, {"read", "create", "modify", "delete"})
    return [f"{path.actions[0]} {path.path}" for path in resolver.list_affected_paths()]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (r"Remove-Item -Recurse -Force .\src\gen -ErrorAction SilentlyContinue", ["delete src/gen"]),
        (r'Remove-Item "src\gen\"', ["delete src/gen"]),
        ("Remove-Item a.txt, b.txt", ["delete a.txt", "delete b.txt"]),
        ("Remove-Item a.txt -WhatIf", []),
        (r"if (Test-Path dist) { Remove-Item dist\a.js }", ["delete dist/a.js"]),
        (r"Set-Location src; Set-Content -Value .env -Path a\b.txt -Encoding utf8", ["modify src/a/b.txt"]),
        ("Set-Content a.txt @'\nit's .env\n'@", ["modify a.txt"]),
        ("New-Item -ItemType Directory -Path src -Name gen", ["create src/gen"]),
        (r"Copy-Item -Destination b.txt -Path src\a.txt", ["read src/a.txt", "modify b.txt"]),
        (r"Get-Content C:\keys\a.pem -Tail 5 2>$null", ["read /c/keys/a.pem"]),
        (r"cd 'D:\app'; type .env", ["read /d/app/.env"]),
        (r"cmd /c del /f /q src\a.txt", ["delete src/a.txt"]),
        (r"""powershell.exe -NoProfile -command 'Remove-Item src\a.txt'""", ["delete src/a.txt"]),
        (r"\rm my\ file", ["delete my file"]),
    ],
)
def test_command_affects_its_path_operands(command, expected):
    assert list_affected_paths(command) == expected


@pytest.mark.parametrize(
    "command",
    [
        "npm install `\n  axios",
        r"& 'C:\Program Files\nodejs\npm.cmd' install axios",
        r'$env:CI = "1"; cd "C:\app\"; npm install axios',
        'cmd.exe /c "cd /d web && npm install axios"',
    ],
)
def test_installed_package_is_recognized(command):
    references = analyze_command(command, "", lambda path: "").package_references
    assert [reference.package for reference in references if reference.verb == "installs"] == ["axios"]


def test_glob_with_a_drive_matches_the_portable_path():
    assert PathGlob("C:/keys/*.pem").matches_path("/c/keys/a.pem")


def test_operand_gets_its_spelling_on_disk_on_macos(home, monkeypatch):
    (home / "src").mkdir()
    monkeypatch.setattr(affected_paths, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(path_spelling, "_is_same_file", lambda first, second: first.lower() == second.lower())
    assert list_affected_paths("rm SRC/a.py", str(home)) == ["delete src/a.py"]

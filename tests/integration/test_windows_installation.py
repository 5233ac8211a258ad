"""The git hooks, the pager, the editor and the hook's input, with the behavior of Windows simulated."""

import codecs
import io
import os
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest

from mindsave_git.cli.editor import read_fields_from_editor
from mindsave_git.cli.terminal import _run_pager
from mindsave_git.hooks.agent import _read_request
from mindsave_git.hooks.installation import resources
from mindsave_git.hooks.installation.managed_hooks import HOOK_LINES, ManagedHook
from mindsave_git.hooks.installation.sibling_files import mirror_sibling_file, remove_sibling_mirrors
from mindsave_git.hooks.push_process import find_push_process
from mindsave_git.util import platform_paths


@pytest.fixture(autouse=True)
def simulate_windows(monkeypatch, tmp_path):
    monkeypatch.setattr(platform_paths, "IS_WINDOWS", True)
    monkeypatch.setattr(os, "symlink", Mock(side_effect=OSError("a required privilege is not held")))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def backup_directory(tmp_path):
    (tmp_path / "hooks/lib").mkdir(parents=True)
    (tmp_path / "hooks/lib/common.sh").write_text("library")
    (tmp_path / "hooks/helper.sh").write_text("helper")
    directory = tmp_path / "backup"
    directory.mkdir()
    for name in ("lib", "helper.sh"):
        mirror_sibling_file(str(directory), name)
    return directory


def test_executable_has_the_suffix_that_the_launcher_removed(monkeypatch, tmp_path):
    (tmp_path / "git-mindsave.exe").touch()
    monkeypatch.setattr(sys, "argv", [str(tmp_path / "git-mindsave")])

    assert resources.find_executable() == (tmp_path / "git-mindsave.exe").as_posix()


def test_script_has_forward_slashes(monkeypatch):
    monkeypatch.setattr(resources, "_find_windows_executable", lambda: r"C:\李's $bin\git-mindsave.exe")

    script = resources.render_template("pre-push", "script")

    assert resources.parse_recorded_program(script) == "C:/李's $bin/git-mindsave.exe"


def test_script_has_lf_endings(monkeypatch):
    monkeypatch.setattr(resources, "read_file", lambda path: b"#!/bin/sh\r\ntrue\r\n")

    assert resources.render_template("pre-push", "script") == "#!/bin/sh\ntrue\n"


@pytest.mark.parametrize(("path", "expected"), [("helper.sh", "helper"), ("lib/common.sh", "library")])
def test_sibling_is_copied_without_symbolic_links(backup_directory, path, expected):
    assert (backup_directory / path).read_text() == expected


def test_only_copies_are_removed(backup_directory):
    (backup_directory / "notes").touch()

    remove_sibling_mirrors(str(backup_directory))

    assert os.listdir(backup_directory) == ["notes"]


def test_managed_hook_with_crlf_is_accepted(tmp_path):
    path = tmp_path / "pre-commit"
    path.write_text(f"#!/missing/bin/sh\n{HOOK_LINES['pre-commit']}\n", newline="\r\n")
    path.chmod(0o755)

    assert ManagedHook(str(tmp_path), "pre-commit").find_problem() is None


@pytest.mark.parametrize("command_line", [[r"C:\Git\bin\Git.EXE", "push", "-n"], [r"C:\Git\git-push.exe", "-n"]])
def test_push_process_is_found(monkeypatch, command_line):
    ancestors = [Mock(cmdline=Mock(side_effect=psutil.AccessDenied)), Mock(cmdline=lambda: command_line)]
    monkeypatch.setattr(psutil.Process, "parents", lambda process: ancestors)

    assert find_push_process().arguments.is_dry_run


def test_inaccessible_ancestors_give_no_push_process(monkeypatch):
    monkeypatch.setattr(psutil.Process, "parents", Mock(side_effect=psutil.AccessDenied))

    assert find_push_process() is None


def test_pager_runs_in_the_shell_of_git(monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_PAGER", "cat > 'pager output'")

    _run_pager("记忆")

    assert (tmp_path / "pager output").read_text(encoding="utf-8") == "记忆"


def test_missing_pager_is_detected(monkeypatch):
    monkeypatch.setenv("GIT_PAGER", "missing-pager")

    assert not _run_pager("text")


def test_editor_runs_in_the_shell_of_git(monkeypatch):
    monkeypatch.setenv("GIT_EDITOR", r"printf 'title: 记忆\r\n' >")
    monkeypatch.setattr("mindsave_git.cli.editor.EDITABLE_FIELDS", {"task": ["title"]})

    assert read_fields_from_editor({"kind": "task", "title": "old"}) == {"title": "记忆"}


@pytest.mark.parametrize("bom_count", [1, 2])
def test_payload_can_have_a_bom_and_crlf(monkeypatch, bom_count):
    payload = '{"hook_event_name": "SessionStart",\r\n"session_id": "会话"}\r\n'
    buffer = io.BytesIO(codecs.BOM_UTF8 * bom_count + payload.encode())
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: False, buffer=buffer))

    _, event = _read_request("claude")

    assert event.session_id == "会话"

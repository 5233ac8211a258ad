"""The names and signatures in docs/python-api.md."""

import inspect
import re
from annotationlib import Format

import pytest

import mindsave_git
from mindsave_git import BadInput, GitFailed, Memory, MindsaveError

SIGNATURES = {
    "__init__": "path='.', *, agent='', session='', anywhere=False",
    "save": "document=None, *, goal=None, state=None, next_action=None, blocker=None, phase=None, files=(), "
    "done=False, scope=()",
    "auto_snapshot": "",
    "load": "snapshot=None, *, verify=False, budget=800",
    "snapshots": "",
    "snapshot_stats": "",
    "clean_snapshots": "*, dry_run=False",
    "reject": "name, reason, *, instead=(), related=(), match=(), paths=(), checks=(), expires='', "
    "examples=None, by='user', confidence=None, scope=()",
    "remember": "text, *, kind=None, title=None, category='', tags=(), paths=(), checks=(), expires='', "
    "examples=None, by=None, pin=False, replaces=None, scope=()",
    "lesson": "error, *, task='', root_cause='', fix='', lesson='', scope=()",
    "list": "*, kind=None, scope=None, retired=False",
    "show": "entry, *, at=None, scope=None",
    "edit": "entry, fields, *, scope=()",
    "forget": "entry, *, scope=()",
    "purge": "entry=None, *, text=None",
    "recall": "query, *, kind=None, category=None, limit=10",
    "check": "plan=None, *, command=None, staged=False, range=None",
    "rules": "",
    "learn": "*, transcripts=False, dry_run=False",
    "builtin_checks": "query=''",
    "confirm_rule": "entry",
    "test_rule": "entry, *, limit=100",
    "log": "entry=None, *, scope=None, limit=50",
    "diff": "revisions=None, *, branch=None, scope=None",
    "revert": "revision, *, scope=None",
    "accept": "branch, *, into=None",
    "sync": "",
    "sync_global": "url=None",
    "recover": "",
    "add_task": "title, *, details='', scope=()",
    "start_task": "task, *, scope=()",
    "finish_task": "task, *, scope=()",
    "tasks": "",
    "start_session": "",
    "end_session": "",
    "handoff": "message='', *, output=None, scope=()",
    "import_": "path=None, *, scope=(), dry_run=False, progress=<function>",
    "export": "scope, *, output=None",
    "export_platform": "platform, *, output=None",
    "graph": "around=None, *, depth=2",
    "report": "*, scope=()",
    "status": "",
    "init": "*, agents=(), ci=None, source=None, ai_state=False, branch_mode=False, user_level=False, semantic=False",
    "uninstall": "*, user_level=False",
    "doctor": "*, user_level=False",
}


def format_parameters(method):
    """Format the parameters after `self`, without annotations."""
    signature = inspect.signature(method, annotation_format=Format.STRING)
    parameters = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    text = str(inspect.Signature(parameters[1:]))[1:-1]
    return re.sub(r"<function .* at \w+>", "<function>", text)


def test_memory_signatures():
    public_names = [name for name in dir(Memory) if not name.startswith("_")]
    actual = {name: format_parameters(getattr(Memory, name)) for name in ["__init__", *public_names]}
    assert actual == SIGNATURES


def test_package_exports():
    assert sorted(mindsave_git.__all__) == ["BadInput", "GitFailed", "Memory", "MindsaveError"]
    assert issubclass(BadInput, MindsaveError)
    assert issubclass(GitFailed, MindsaveError)


def test_notices_are_the_strings_of_the_last_call(memory):
    memory.remember("log in with password=hunter2hunter2")
    (notice,) = memory.notices
    assert isinstance(notice, str)
    assert "redacted" in notice.lower()
    memory.list()
    assert memory.notices == []


def test_anywhere_uses_the_global_store_outside_a_repository(home):
    with pytest.raises(BadInput):
        Memory(home).remember("no globals")
    assert Memory(home, anywhere=True).remember("no globals")["scope"] == "global"


def test_methods_return_what_json_prints(repo):
    memory = repo.memory
    memory.reject("Redis", "one more service")
    assert memory.show("redis") == repo.run_json("show", "redis")
    assert memory.list() == repo.run_json("list")
    assert memory.log() == repo.run_json("log")
    assert memory.load() == repo.run_json("load")
    assert memory.status() == repo.run_json("status")

"""Recording checks through documents, the API, `edit`, the CLI, MCP and the working copy."""

import json
import re
import shlex

import pytest

from mindsave_git import BadInput
from mindsave_git.cli.main import run_cli
from mindsave_git.entries.ids import compute_digest
from mindsave_git.matchers.checks.catalog import list_builtin_names
from mindsave_git.mcp.rule_arguments import CHECK_SYNTAX
from mindsave_git.mcp.server import call_tool
from mindsave_git.mcp.server_memory import ServerMemory
from mindsave_git.setup.resources import read_template
from support.working_copy import init_working_copy, replace_file_text

RULE_TEXT = "install packages with uv"
PIP_CHECK = {"command": "pip install", "unless": ["uv pip"]}
CONDA_CHECK = {"command": "conda install"}
PIP_EXAMPLES = {"violations": [{"command": "pip install x"}]}
DOCUMENT = """
constraints:
- keep functions short
- text: install packages with uv
  checks: {command: pip install, unless: uv pip}
  examples: {violations: [pip install x]}
  expires: 2099-01-31
"""


@pytest.fixture
def agent_memory(repo):
    memory = repo.memory
    memory.is_agent_caller = True
    return memory


@pytest.fixture
def run_command(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    return lambda command: run_cli(shlex.split(command))


def call_mcp_tool(repo, tool_name, /, **arguments):
    return call_tool(ServerMemory(), str(repo.path), tool_name, arguments)


def list_levels(memory, command="pip install x"):
    return [finding["level"] for finding in memory.check(command=command)]


def test_document_records_normalized_checks(memory):
    [rule] = memory.save(DOCUMENT)["rules"]

    assert (rule["checks"], rule["examples"], rule["expires"]) == ([PIP_CHECK], PIP_EXAMPLES, "2099-01-31")
    assert list_levels(memory) == ["block"]


def test_imported_document_records_checks(repo, memory):
    repo.write_file("rules.yaml", DOCUMENT)

    memory.import_(repo.path / "rules.yaml")

    assert list_levels(memory) == ["block"]


def test_repeated_document_does_not_undo_an_edit(memory):
    [rule] = memory.save(DOCUMENT)["rules"]
    memory.edit(rule["id"], {"checks": "{command: conda install}", "examples": "", "expires": "2098-01-01"})

    assert memory.save(DOCUMENT)["changes"] == []


def test_document_adds_checks_and_examples_to_a_failure(memory):
    memory.reject("pip", "slow", checks=PIP_CHECK, examples=PIP_EXAMPLES)
    examples = {"violations": ["conda install x"]}

    [rule] = memory.save({"failure_graph": {"pip": {"checks": [CONDA_CHECK], "examples": examples}}})["rules"]

    assert rule["checks"] == [PIP_CHECK, CONDA_CHECK]
    assert rule["examples"] == {"violations": [{"command": "pip install x"}, {"command": "conda install x"}]}


def test_statement_digest_has_no_check_keys_by_default(memory):
    memory.save({"failure_graph": {"Redis": {"reason": "slow"}}})

    assert memory.show("redis")["stated"] == [compute_digest('{"name": "Redis", "reason": "slow"}')]


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ("use pnpm: never npm", "line 2: constraints item 1: should be text"),
        ("[a, b]", "line 2: constraints item 1: should be text"),
        ("{text: a, chekcs: []}", "Did you mean 'checks'"),
        ("{text: a, checks: [{code: f()}]}", "requires `language`"),
    ],
)
def test_invalid_constraint_item_is_refused(memory, item, message):
    with pytest.raises(BadInput, match=message):
        memory.save(f"constraints:\n- {item}\n")


def test_recording_again_keeps_checks_and_examples(memory):
    memory.remember(RULE_TEXT, checks=PIP_CHECK, examples=PIP_EXAMPLES)
    memory.remember(RULE_TEXT, checks=[CONDA_CHECK], examples={"allowed": ["uv add x"]})

    rule = memory.remember(RULE_TEXT)

    assert rule["checks"] == [PIP_CHECK, CONDA_CHECK]
    assert rule["examples"] == {**PIP_EXAMPLES, "allowed": [{"command": "uv add x"}]}


def test_only_the_user_renews_the_users_expired_rule(memory, agent_memory):
    memory.remember(RULE_TEXT, checks=PIP_CHECK, expires="2020-01-01")

    assert agent_memory.remember(RULE_TEXT)["expires"] == "2020-01-01"
    assert memory.remember(RULE_TEXT)["expires"] == ""


def test_checks_imply_a_constraint(memory):
    assert memory.remember(RULE_TEXT, title="uv", checks=PIP_CHECK)["kind"] == "constraint"
    with pytest.raises(BadInput, match="a decision cannot have checks"):
        memory.remember(RULE_TEXT, kind="decision", checks=PIP_CHECK)


def test_agents_constraint_without_checks_keeps_the_default_owner(agent_memory):
    assert agent_memory.remember(RULE_TEXT, by="agent")["required_by"] == "user"


FIRST_CHECK_WRITERS = {
    "remember": lambda memory, rule_id: memory.remember(RULE_TEXT, checks=PIP_CHECK),
    "private copy": lambda memory, rule_id: memory.remember(RULE_TEXT, checks=PIP_CHECK, scope="private"),
    "save": lambda memory, rule_id: memory.save(DOCUMENT),
    "edit": lambda memory, rule_id: memory.edit(rule_id, {"checks": [PIP_CHECK]}),
}


@pytest.mark.parametrize("writer_name", FIRST_CHECK_WRITERS)
def test_agents_first_checks_only_warn(memory, agent_memory, writer_name):
    rule_id = memory.remember(RULE_TEXT)["id"]

    FIRST_CHECK_WRITERS[writer_name](agent_memory, rule_id)

    assert list_levels(memory) == ["warn"]


@pytest.mark.parametrize("earlier_checks", [[], [PIP_CHECK]])
def test_mcp_constraint_by_user_blocks(repo, agent_memory, earlier_checks):
    rule_id = agent_memory.remember(RULE_TEXT, checks=earlier_checks)["id"]

    reply = call_mcp_tool(repo, "save", constraints=[{"text": RULE_TEXT, "checks": [PIP_CHECK], "by": "user"}])

    assert f"\n{rule_id}: The guard now blocks" in reply
    assert list_levels(repo.memory) == ["block"]


def test_agent_does_not_downgrade_the_users_constraint(memory, agent_memory):
    memory.remember(RULE_TEXT, checks=PIP_CHECK)

    agent_memory.remember(RULE_TEXT, checks=CONDA_CHECK, by="agent")
    agent_memory.save({"constraints": [{"text": RULE_TEXT, "checks": [{"command": "poetry"}], "by": "agent"}]})

    assert list_levels(memory) == ["block"]


@pytest.mark.parametrize("writer_name", ["save", "edit"])
def test_private_checks_and_examples_stay_private(memory, writer_name):
    rule_id = memory.remember(RULE_TEXT, checks=CONDA_CHECK)["id"]
    rule = memory.remember(RULE_TEXT, checks=PIP_CHECK, examples=PIP_EXAMPLES, scope="private")
    fields = {"checks": [*rule["checks"], {"command": "poetry"}], "examples": rule["examples"]}

    if writer_name == "save":
        memory.save({"constraints": [{"text": RULE_TEXT, **fields}]})
    else:
        memory.edit(rule_id, fields)

    project_copy = memory.show(rule_id, scope="project")
    assert (project_copy["checks"], project_copy["examples"]) == ([CONDA_CHECK, {"command": "poetry"}], {})


def test_mcp_reject_accepts_json_text(repo):
    call_mcp_tool(
        repo, "reject", name="pip", reason="slow", checks=json.dumps(PIP_CHECK), examples=json.dumps(PIP_EXAMPLES)
    )

    rule = repo.memory.show("pip")
    assert (rule["checks"], rule["examples"]) == ([PIP_CHECK], PIP_EXAMPLES)


def test_mcp_description_names_existing_builtins():
    name_list = re.search(r"preferred: (.*)\. An unknown", CHECK_SYNTAX)[1]
    names = set()
    for group in name_list.split(", "):
        prefix, _, suffixes = group.rstrip("}").partition("{")
        names.update(prefix + suffix for suffix in suffixes.split(","))

    assert names - set(list_builtin_names()) == set()


def test_cli_options_qualify_only_the_checks_that_accept_them(memory, run_command):
    run_command(
        "reject legacy --reason old --builtin git-amend --command make --unless lint --protect 'gen/**' --action read "
        "--code 'eval($A)' --language python --check '{text: FIXME}' --violation '{read: gen/a.py}'"
    )

    assert memory.show("legacy")["checks"] == [
        {"builtin": "git-amend"},
        {"command": "make", "unless": ["lint"]},
        {"path": "gen/**", "unless": ["lint"], "actions": ["read"]},
        {"code": "eval($A)", "language": ["python"]},
        {"text": "FIXME"},
    ]


def test_cli_refuses_an_option_without_its_check(run_command, capsys):
    assert run_command("remember x --language python") == 2
    assert "--language requires --code." in capsys.readouterr().err


def test_example_in_the_installed_rule_text_is_enforced(memory, run_command, capsys):
    run_command(re.search(r"`git mindsave (remember .* --violation .*)`", read_template("rule.md"))[1])

    assert "The guard now blocks" in capsys.readouterr().out
    assert list_levels(memory) == ["block"]


@pytest.mark.parametrize("new_line", [f"- {RULE_TEXT} only\n", ""])
def test_working_copy_edit_keeps_the_users_checks(repo, memory, new_line):
    init_working_copy(repo)
    memory.save({"constraints": ["keep functions short", "write tests"]})
    memory.remember(RULE_TEXT, checks=PIP_CHECK)

    replace_file_text(repo, "active_context.md", f"- {RULE_TEXT}\n", new_line)
    memory.list()

    assert list_levels(memory) == ["block"]


def test_remember_reports_a_constraint_without_checks_as_advice(run_command, capsys):
    run_command("remember 'keep functions short'")

    assert "it is advice" in capsys.readouterr().out

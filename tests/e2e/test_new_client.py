"""A new client needs one module and one registry line. These tests add both to a copy of the package."""

import json
import os
import shutil
from pathlib import Path

import pytest

import mindsave_git
from support.agent_hooks import format_block_reason
from support.paths import EXAMPLE_DOCUMENT, PROJECT_ROOT

REGISTRY_LINE = '    "acme": Registration(session_variable="ACME_SESSION"),\n'
CLIENT_MODULE = """
from mindsave_git.clients.claude_protocol import ClaudeProtocolClient


class AcmeClient(ClaudeProtocolClient):
    name = "acme"
    display_name = "Acme"
    detection_paths = (".acme",)
    rule_path = ".acme/rules/mindsave.md"
    mcp_path = ".acme/mcp.json"
    command_path_template = ".acme/commands/{}.md"
    hooks_path = ".acme/hooks.json"
    hook_event_names = ("willRun",)
    event_types_by_name = {"willrun": "before_tool"}
    shell_tool_names = frozenset(["terminal"])

    def build_hook(self, event_name, shell_command):
        return {"command": shell_command}

    def format_deny_response(self, event, reason):
        return {"veto": reason}


CLIENT = AcmeClient()
"""


@pytest.fixture
def acme_repo(repo, tmp_path):
    """A repository that uses the client Acme, and whose processes import the extended package."""
    package_directory = tmp_path / "site" / "mindsave_git"
    shutil.copytree(Path(mindsave_git.__file__).parent, package_directory)
    shutil.copytree(PROJECT_ROOT / "git-hooks", package_directory / "git-hooks", dirs_exist_ok=True)
    (package_directory / "clients/acme.py").write_text(CLIENT_MODULE)
    registry_path = package_directory / "clients/registry.py"
    table_start = "REGISTRATIONS = {\n"
    registry_path.write_text(registry_path.read_text().replace(table_start, table_start + REGISTRY_LINE))
    # The copy must not be included in the coverage report.
    repo.env.update({name: "" for name in os.environ if name.startswith("COVERAGE_")})
    repo.env["PYTHONPATH"] = str(package_directory.parent)
    repo.write_file(".acme/config", "")
    return repo


def test_new_client_is_detected_installed_guarded_and_uninstalled(acme_repo):
    acme_repo.memory.save(EXAMPLE_DOCUMENT)
    payload = {"hook_event_name": "willRun", "tool_name": "terminal", "tool_input": {"command": "npm i redis"}}

    assert acme_repo.run_json("init")["summary"][-1] == "Connected Acme."

    (hook,) = json.loads(acme_repo.read_file(".acme/hooks.json"))["hooks"]["willRun"]
    hook_result = acme_repo.run_process("sh", "-c", hook["command"], stdin=json.dumps(payload))
    assert json.loads(hook_result.stdout) == {"veto": format_block_reason("This installs redis: npm i redis")}

    acme_repo.run_mindsave("uninstall")
    assert os.listdir(acme_repo.path / ".acme") == ["config"]


def test_new_client_is_identified_by_its_session_variable(acme_repo):
    session = acme_repo.run_json("session", "start", env={"ACME_SESSION": "session-1"})

    assert (session["engine"], session["id"]) == ("acme", "session-1")

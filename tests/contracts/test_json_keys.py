"""The keys that `--json` prints. Programs read them, so a release may add a key but not rename or remove one."""

import re
import shlex

import pytest

from mindsave_git.entries import results
from support.paths import EXAMPLE_DOCUMENT, PROJECT_ROOT

COMMON_FIELDS = "id kind paths pinned retired replaced_by archived author branch created edited pending stated"
STORED_FIELDS = {
    "snapshot": "goal state next_action active_files blocker phase done auto waiting files_named agent session "
    "worktree commit hashes last_request last_reply side_request failing_command field_times",
    "failure": "name reason rejected_by repeat_count confidence alternatives related match carried rejections "
    "checks expires examples accepted",
    "constraint": "text category tags required_by checks expires examples accepted captured",
    "decision": "text category tags",
    "note": "title category tags content",
    "lesson": "task error root_cause fix lesson",
    "task": "title label status details",
}
RESULT_KEYS = {
    "Change": "id kind action author agent summary details before after",
    "Saved": "snapshot changes rules",
    "FileState": "path status new_path",
    "Verification": "drift files commits_since branch_changed",
    "Restore": "snapshot failures constraints decisions omitted text tokens budget "
    "drift files commits_since branch_changed",
    "Finding": "id kind level name reason repeat_count rejected_by author scope alternatives path line excerpt "
    "evidence only_warns_because provisional source",
    "LogItem": "commit scope author time subject branch agent",
    "Synced": "remote received published",
    "Session": "id started_at engine phase current_task resumed notes text",
    "Imported": "format added changed already_known skipped dry_run",
    "Check": "name ok detail fix",
    "Exported": "path text",
    "Setup": "summary files left_to_you learned",
    "Learned": "provisional advice suggestions removed changed dry_run",
}


def get_entry_keys(kind, extra_keys="unreviewed"):
    return f"{COMMON_FIELDS} {STORED_FIELDS[kind]} scope scopes {extra_keys}"


RULE_STATUS_KEYS = "unreviewed enforcement enforcement_reason source block_count missing_paths"
STATUS_KEYS = (
    "branch snapshot entries remote initialized unpublished waiting unreviewed last_fetch last_error guard "
    "repeats_stopped"
)
# Command lines in the order in which they run, with the keys of the output. A list stands for a non-empty JSON array.
COMMAND_KEYS = {
    "init --agent none": "summary files left_to_you",
    "doctor": [RESULT_KEYS["Check"]],
    "completion bash": "script",
    "save --goal second --file README.md": RESULT_KEYS["Saved"],
    "load": "snapshot failures constraints decisions omitted text tokens budget",
    "load --verify": RESULT_KEYS["Restore"],
    "auto-snapshot": get_entry_keys("snapshot"),
    "snapshots list": [get_entry_keys("snapshot")],
    "snapshots stats": "L1 L2 knowledge L3",
    "snapshots clean --dry-run": [get_entry_keys("snapshot")],
    "reject Tailwind --reason large": get_entry_keys("failure"),
    "rules list": [get_entry_keys("constraint", RULE_STATUS_KEYS), get_entry_keys("failure", RULE_STATUS_KEYS)],
    "learn": RESULT_KEYS["Learned"],
    "rules builtins rust-dbg": ["name description names checks examples"],
    "rules confirm tailwind": get_entry_keys("failure"),
    "rules test tailwind": "id commit_count findings",
    "remember 'no globals'": get_entry_keys("constraint"),
    "remember 'use SQLite' --kind decision": get_entry_keys("decision"),
    "remember 'on Fridays' --title Deploys": get_entry_keys("note"),
    "lesson --error EADDRINUSE --fix restart": get_entry_keys("lesson"),
    "edit tailwind --set reason=slow": get_entry_keys("failure"),
    "recall deploys": [get_entry_keys("note", "unreviewed score snippet")],
    "check --command 'npm install tailwindcss'": [RESULT_KEYS["Finding"]],
    "list --kind lesson": [get_entry_keys("lesson")],
    "show tailwind": get_entry_keys("failure"),
    "show tailwind --at HEAD": get_entry_keys("failure", ""),
    "graph": "mermaid",
    "report -o report.html": "path",
    "report -o -": "html",
    "log": [RESULT_KEYS["LogItem"]],
    "diff": [RESULT_KEYS["Change"]],
    "diff --branch feature --format markdown": [RESULT_KEYS["Change"]],
    "revert HEAD": [RESULT_KEYS["Change"]],
    "task add 'T-1: measure'": get_entry_keys("task"),
    "task start T-1": get_entry_keys("task"),
    "task done T-1": get_entry_keys("task"),
    "task list": [get_entry_keys("task")],
    "session start": RESULT_KEYS["Session"],
    "session end": "id archived",
    "handoff 'tests are next'": "text",
    "export --scope project -o export.yaml": RESULT_KEYS["Exported"],
    "export --platform prompt": RESULT_KEYS["Exported"],
    "import export.yaml": RESULT_KEYS["Imported"],
    "accept review": [get_entry_keys("failure")],
    "forget tailwind": get_entry_keys("failure"),
    "sync": RESULT_KEYS["Synced"],
    "purge tailwind --yes": "scopes remotes redacted remaining",
    "status": STATUS_KEYS,
    "uninstall": "summary files left_to_you",
}
# These speak the protocol of a client, and print no result of their own.
PROTOCOL_COMMANDS = {"hook", "mcp"}


@pytest.fixture
def clone(team):
    """A clone on `feature` with more snapshots than `snapshots clean` keeps, and an entry from `review`."""
    clone = team.create_clone("ada", init=False)
    memory = clone.memory
    memory.save(EXAMPLE_DOCUMENT)
    for step_index in range(20):
        memory.save(state=f"step {step_index}")
    clone.run_git("switch", "-qc", "review")
    memory.reject("Redux", "too much ceremony")
    clone.run_git("switch", "-qc", "feature")
    clone.write_file("README.md", "modified\n")
    return clone


def sort_keys(keys):
    if isinstance(keys, list):
        return sorted(sort_keys(item) for item in keys)
    return " ".join(sorted(keys.split()))


def describe_keys(output):
    if isinstance(output, list):
        return sorted({describe_keys(item) for item in output})
    return " ".join(sorted(output))


def test_json_keys_of_every_command(clone):
    for command_line, expected_keys in COMMAND_KEYS.items():
        output = clone.run_json(*shlex.split(command_line), exit_code=None)
        assert describe_keys(output) == sort_keys(expected_keys), command_line


def test_every_documented_command_has_a_key_contract():
    reference = (PROJECT_ROOT / "docs/reference.md").read_text(encoding="utf-8")
    commands = re.findall(r"(?m)^### `([a-z-]+(?: [a-z]+)?)[ `]", reference)
    uncovered = {name for name in commands if not any(f"{line} ".startswith(f"{name} ") for line in COMMAND_KEYS)}
    assert uncovered == PROTOCOL_COMMANDS


def test_json_keys_of_nested_objects(repo):
    repo.memory.reject("Redis", "one more service")
    saved = repo.run_json("save", "--goal", "add a cache", "--file", "README.md")
    assert describe_keys(saved["snapshot"]) == sort_keys(get_entry_keys("snapshot"))
    assert describe_keys(saved["changes"]) == sort_keys([RESULT_KEYS["Change"]])
    assert repo.run_json("load", "--verify")["files"] == [{"path": "README.md", "status": "unchanged"}]
    repo.run_git("mv", "README.md", "README.txt")
    restore = repo.run_json("load", "--verify", exit_code=1)
    assert restore["drift"] == [{"path": "README.md", "status": "renamed", "new_path": "README.txt"}]
    assert describe_keys(restore["failures"][0]["rejections"]) == ["author by id reason time"]
    assert describe_keys(repo.run_json("snapshots", "stats")["L1"]) == "entries tokens"
    assert repo.run_json("status")["entries"] == {"project": {"snapshot": 1, "failure": 1}}


@pytest.mark.parametrize("type_name", RESULT_KEYS)
def test_keys_of_the_public_result_types(type_name):
    result_type = getattr(results, type_name)
    keys = result_type.__required_keys__ | result_type.__optional_keys__
    assert keys == set(RESULT_KEYS[type_name].split())

"""Measure capture through the hook program, and time the prompt hook as a ratio to `python -c pass`.

STATEMENTS is a JSON file with `rules` (each has `statement`, `violations` and `allowed`) and `non_rules` (each has
`prompt`). An action is `{command}`, `{file, content}` or `{read}`. Commands are only checked, never run.
"""

import argparse
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from mindsave_git import Memory
from rules import measure_in_python_startups, time_process

PROGRAM = shutil.which("git-mindsave", path=os.path.dirname(sys.executable))
TIMED_PROMPTS = {
    "task": "Add pagination to the orders table and update the tests",
    "task in Chinese": "给订单列表加上分页，顺便更新一下测试",
    "bug report with a negation": "The save button doesn't do anything and I never get an error. Why?",
    "rule": "Never use axios in this project.",
}

session_numbers = itertools.count()


def create_project(home_directory: str) -> Path:
    directory = Path(tempfile.mkdtemp(dir=home_directory))
    subprocess.run(["git", "init", "-q", "--initial-branch", "feature", directory], check=True)
    Memory(directory).add_task("a task")
    return directory


def send_event(directory: Path, **fields: object) -> tuple[float, str]:
    """Send the event in a new agent session. Return the duration and the response."""
    payload = {"session_id": f"session-{next(session_numbers)}", "cwd": str(directory), **fields}
    return time_process([PROGRAM, "hook", "claude"], directory, json.dumps(payload))


def is_captured(directory: Path, prompt: str) -> bool:
    send_event(directory, hook_event_name="UserPromptSubmit", prompt=prompt)
    return bool(Memory(directory).rules())


def is_denied(directory: Path, action: dict[str, str]) -> bool:
    """Each action runs in a copy of the project, so that it does not depend on the earlier ones."""
    with tempfile.TemporaryDirectory() as parent_directory:
        project_copy = shutil.copytree(directory, Path(parent_directory, "project"))
        if "command" in action:
            tool = {"tool_name": "Bash", "tool_input": action}
        elif "read" in action:
            tool = {"tool_name": "Read", "tool_input": {"file_path": action["read"]}}
        else:
            tool = {"tool_name": "Write", "tool_input": {"file_path": action["file"], "content": action["content"]}}
        _, response = send_event(project_copy, hook_event_name="PreToolUse", **tool)
    return '"deny"' in response


def measure_accuracy(home_directory: str, statements: dict, is_verbose: bool) -> None:
    positive_counts: Counter[str] = Counter()
    total_counts: Counter[str] = Counter()

    def record_result(measure: str, result: bool, expected_result: bool, description: object) -> None:
        positive_counts[measure] += result
        total_counts[measure] += 1
        if is_verbose and result != expected_result:
            print(f"{measure}={result}: {description}")

    for rule in statements["rules"]:
        directory = create_project(home_directory)
        statement = rule["statement"]
        record_result("statements captured", is_captured(directory, statement), True, statement)
        for action in rule["violations"]:
            record_result("violations denied", is_denied(directory, action), True, (statement, action))
        for action in rule["allowed"]:
            record_result("allowed actions denied", is_denied(directory, action), False, (statement, action))
    for non_rule in statements["non_rules"]:
        prompt = non_rule["prompt"]
        record_result("non-rules stored", is_captured(create_project(home_directory), prompt), False, prompt)
    for measure, total_count in total_counts.items():
        print(f"{measure}: {positive_counts[measure]} of {total_count} ({positive_counts[measure] / total_count:.1%})")


def measure_prompt(directory: Path, prompt: str, round_count: int) -> float:
    def sample_hook() -> float:
        seconds, _ = send_event(directory, hook_event_name="UserPromptSubmit", prompt=prompt)
        # Wait for the background commit, so that it does not overlap the next sample.
        Memory(directory).rules()
        return seconds

    return measure_in_python_startups(sample_hook, directory, round_count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("statements", metavar="STATEMENTS", nargs="?", type=Path, help="omit it to time the hook")
    parser.add_argument("--rounds", type=int, default=25, help="the number of samples of each prompt")
    parser.add_argument("--verbose", action="store_true", help="print each wrong result")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home_directory:
        os.environ.update(HOME=home_directory, MINDSAVE_HOME=os.path.join(home_directory, ".mindsave"))
        if options.statements:
            measure_accuracy(home_directory, json.loads(options.statements.read_bytes()), options.verbose)
            return
        directory = create_project(home_directory)
        Memory(directory).reject("Redis", "one more service")
        is_captured(directory, "Never use lodash.")
        for name, prompt in TIMED_PROMPTS.items():
            print(f"{name}: {measure_prompt(directory, prompt, options.rounds):.2f} P")


if __name__ == "__main__":
    main()

"""Time the hook before a tool call with many rules of mixed types, as a ratio to `python -c pass`."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mindsave_git import Memory
from timing import Sampler, measure_ratio

SOURCE_TEXT = "".join(f"export const value{index} = compute({index});\n" for index in range(200))
# The tool, its input, and whether the call must be denied.
TOOL_CALLS = {
    "allowed command": ("Bash", {"command": "git status && make -C web test"}, False),
    "denied command": ("Bash", {"command": "tool1 deploy --force"}, True),
    "read": ("Read", {"file_path": "src/app.ts"}, False),
    "allowed edit": ("Write", {"file_path": "config/app.yaml", "content": "port: 8080\n"}, False),
    "allowed edit, parsed": (
        "Write",
        {"file_path": "src/app.ts", "content": SOURCE_TEXT + "export const last = 1;\n"},
        False,
    ),
    "denied path": ("Write", {"file_path": "generated2/schema.json", "content": "{}\n"}, True),
    "denied edit, parsed": ("Write", {"file_path": "src/app.ts", "content": SOURCE_TEXT + "legacy3.call(1);\n"}, True),
}


def build_check(index: int) -> dict[str, object]:
    checks: list[dict[str, object]] = [
        {"package": f"package{index}"},
        {"command": f"tool{index} deploy --force"},
        {"path": f"generated{index}/**"},
        {"code": f"legacy{index}.call($$$ARGS)", "language": "typescript"},
        {"text": f"@marker{index}"},
        {"message": f"ticket{index}"},
    ]
    return checks[index % len(checks)]


def create_project(directory: Path, rule_count: int) -> None:
    subprocess.run(["git", "init", "-q", directory], check=True)
    (directory / "src").mkdir()
    (directory / "src/app.ts").write_text(SOURCE_TEXT)
    memory = Memory(directory)
    failures = {f"rule {index}": {"reason": "benchmark", "checks": [build_check(index)]} for index in range(rule_count)}
    for builtin in memory.builtin_checks()[:: max(1, 1000 // rule_count) * 4]:
        failures[builtin["name"]] = {"reason": "benchmark", "checks": [{"builtin": builtin["name"]}]}
    memory.save({"failure_graph": failures})


def time_process(arguments: list[str], directory: Path, stdin: str = "") -> tuple[float, str]:
    start = time.perf_counter()
    result = subprocess.run(arguments, cwd=directory, input=stdin, capture_output=True, text=True, check=True)
    return time.perf_counter() - start, result.stdout


def measure_in_python_startups(sampler: Sampler, directory: Path, round_count: int) -> float:
    def sample_baseline() -> float:
        seconds, _ = time_process([sys.executable, "-c", "pass"], directory)
        return seconds

    return measure_ratio(sampler, sample_baseline, round_count)


def measure_tool_call(directory: Path, name: str, round_count: int) -> float:
    tool_name, tool_input, is_denied = TOOL_CALLS[name]
    payload = {"hook_event_name": "PreToolUse", "session_id": "benchmark", "cwd": str(directory)}
    payload |= {"tool_name": tool_name, "tool_input": tool_input}
    program = shutil.which("git-mindsave", path=os.path.dirname(sys.executable))

    def sample_hook() -> float:
        stdin = json.dumps({**payload, "tool_use_id": str(time.time_ns())})
        seconds, response = time_process([program, "hook", "claude"], directory, stdin)
        if ('"deny"' in response) != is_denied:
            sys.exit(f"{name}: unexpected response: {response}")
        return seconds

    return measure_in_python_startups(sample_hook, directory, round_count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=1000, help="the number of generated rules")
    parser.add_argument("--rounds", type=int, default=25, help="the number of samples of each call")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home_directory:
        os.environ.update(HOME=home_directory, MINDSAVE_HOME=os.path.join(home_directory, ".mindsave"))
        directory = Path(home_directory, "project")
        create_project(directory, options.rules)
        for name in TOOL_CALLS:
            print(f"{name}: {measure_tool_call(directory, name, options.rounds):.2f} P")


if __name__ == "__main__":
    main()

"""The measurements behind the tables that speed.py prints.

P is the wall time of `python -c pass`. Multiples of P vary less with machine load than durations do.
"""

import json
import shlex
import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from mcp_process import McpProcess, McpTarget
from operations import API_CALLS, COMMAND_LINES, FEATURE_BRANCH, FULL_SCAN_COMMAND_LINES, HOOK_EVENTS, TOOL_CALLS
from stores import PROGRAM_NAME, BenchmarkStore
from tables import Column
from timing import MILLISECONDS_PER_SECOND, Sampler, expand_placeholder, measure_interleaved, measure_ratio

HOOK_COMMAND = (PROGRAM_NAME, "hook", "claude")

# A call to a running process takes only milliseconds, so it gets more samples than a command does.
_CALLS_PER_ROUND = 5
_KILOBYTES_PER_MEGABYTE = 1024
_LARGE_DIFF_LINE_COUNTS = (10_000, 100_000)
_MEMORY_REF = "refs/mindsave/main"
_TRACKING_REF = "refs/mindsave-remotes/origin/main"
_API_WORKER_PATH = Path(__file__).resolve().with_name("api_worker.py")
_SDK_IMPORT_SCRIPT = "import os, mcp.server.stdio; os._exit(0)"
_PEAK_MEMORY_SCRIPT = """
import os
import sys

pid = os.spawnvp(os.P_NOWAIT, sys.argv[1], sys.argv[1:])
_, _, usage = os.wait4(pid, 0)
print(usage.ru_maxrss)
"""


def start_mcp_server(store: BenchmarkStore) -> McpProcess:
    return McpProcess([PROGRAM_NAME, "mcp"], store.clone_directory, store.environment)


def time_python_startup(store: BenchmarkStore) -> float:
    return store.time_command("python", "-c", "pass")


def time_command_lines(store: BenchmarkStore, command_lines: list[str]) -> float:
    """Run each of `command_lines` with `git mindsave`, and return the seconds that the last one took."""
    # One expansion gives `{unique}` the same value in every line.
    *setup_lines, timed_line = expand_placeholder("\n".join(command_lines)).splitlines()
    for setup_line in setup_lines:
        store.run_command("git", "mindsave", *shlex.split(setup_line))
    return store.time_command("git", "mindsave", *shlex.split(timed_line))


def time_hook(store: BenchmarkStore, event: Mapping[str, object]) -> float:
    payload = expand_placeholder(store.build_hook_payload(event))
    seconds = store.time_command(*HOOK_COMMAND, stdin=payload)
    if any(store.clone_directory.glob(".git/mindsave/queue/*")):
        # Wait for the background commit, so that it does not overlap the next sample.
        store.time_command(PROGRAM_NAME, "load")
    return seconds


def _time_user_level_hook(store: BenchmarkStore, event: Mapping[str, object]) -> float:
    """Time `event` in the home directory, which is in no repository. The store has no global rules."""
    payload = expand_placeholder(store.build_hook_payload({**event, "cwd": str(store.home_directory)}))
    return store.time_command(*HOOK_COMMAND, "--global", stdin=payload, cwd=store.home_directory)


def measure_commands(store: BenchmarkStore, round_count: int) -> Column:
    """Return the time of each command, in P."""
    _record_feature_changes(store)
    samplers: dict[str, Sampler] = {}
    for label, command_lines in COMMAND_LINES.items():
        samplers[label] = partial(time_command_lines, store, command_lines)
    column = _measure_in_python_startups(store, samplers, round_count)

    # The remaining measurements require that all memory is published.
    store.run_command("git", "push")
    remote_samplers = {
        "added to an idle `git push`": partial(_time_push_overhead, store),
        "load, merging a fetch": partial(_time_load_with_merge, store),
    }
    return column | _measure_in_python_startups(store, remote_samplers, round_count)


def _record_feature_changes(store: BenchmarkStore) -> None:
    """Record three changes on `FEATURE_BRANCH`. Notes need no review, so the other measurements are not affected."""
    store.run_command("git", "switch", "-qC", FEATURE_BRANCH)
    for index in range(3):
        store.run_command(PROGRAM_NAME, "remember", f"a note of the feature {index}", "--title", f"feature {index}")
    store.run_command("git", "switch", "-q", "main")


def measure_hooks(store: BenchmarkStore, round_count: int) -> Column:
    """Return the time of each agent hook event, in P."""
    store.disable_background_fetch()
    samplers = {label: partial(time_hook, store, event) for label, event in HOOK_EVENTS.items()}
    for label in ("session start", "before a command"):
        samplers[f"{label}, outside a repository"] = partial(_time_user_level_hook, store, HOOK_EVENTS[label])
    return _measure_in_python_startups(store, samplers, round_count)


def measure_with_ai_state(store: BenchmarkStore, round_count: int) -> Column:
    """Return the time of a hook, a read and a write while `.ai_state/` is enabled, in P."""
    store.run_command(PROGRAM_NAME, "init", "--agent", "none", "--ai-state")
    samplers: dict[str, Sampler] = {
        "hook after an edit": partial(time_hook, store, HOOK_EVENTS["after an edit"]),
        "load": partial(store.time_command, PROGRAM_NAME, "load"),
        "save": lambda: store.time_command(PROGRAM_NAME, "save", "--state", expand_placeholder("{unique}")),
    }
    column = _measure_in_python_startups(store, samplers, round_count)
    store.run_command(PROGRAM_NAME, "uninstall")
    return column


def measure_mcp_calls(targets: Mapping[str, McpTarget], round_count: int) -> dict[str, Column]:
    """Return a column for each of `targets` with its start-up time and the time of each call, in milliseconds."""
    columns: dict[str, Column] = {}
    for heading, target in targets.items():
        columns[heading] = {"start": target.process.startup_seconds * MILLISECONDS_PER_SECOND}
    for label in TOOL_CALLS:
        samplers = {}
        for heading, target in targets.items():
            if label in target.tool_calls:
                samplers[heading] = partial(target.process.time_tool_call, target.tool_calls[label])
        for heading, median_seconds in measure_interleaved(samplers, round_count * _CALLS_PER_ROUND).items():
            columns[heading][label] = median_seconds * MILLISECONDS_PER_SECOND
    return columns


def measure_mcp_startup(store: BenchmarkStore, round_count: int) -> Column:
    """Return the server's start-up time as a multiple of the time to import the MCP SDK."""

    def time_server_startup() -> float:
        with start_mcp_server(store) as server:
            return server.startup_seconds

    time_sdk_import = partial(store.time_command, "python", "-c", _SDK_IMPORT_SCRIPT)
    return {"to tools/list": measure_ratio(time_server_startup, time_sdk_import, round_count)}


def measure_api_calls(store: BenchmarkStore, round_count: int) -> Column:
    """Return the time of each Python API call, in milliseconds."""
    column = {}
    for label, call in API_CALLS.items():
        worker_arguments = [call.method_name, json.dumps(call.arguments), str(round_count * _CALLS_PER_ROUND)]
        median_seconds = float(store.run_command("python", str(_API_WORKER_PATH), *worker_arguments))
        column[label] = median_seconds * MILLISECONDS_PER_SECOND
    return column


def measure_sizes(store: BenchmarkStore) -> Column:
    """Return the memory use of three processes and the disk use of the git objects, in megabytes."""
    column = {}
    with start_mcp_server(store) as server:
        for call in TOOL_CALLS.values():
            server.time_tool_call(call)
        column["memory of the server"] = server.get_resident_megabytes()

    payload = store.build_hook_payload(HOOK_EVENTS["before an edit"])
    column["memory of a hook"] = _measure_peak_megabytes(store, *HOOK_COMMAND, stdin=payload)

    import_command = (PROGRAM_NAME, "import", "../notes.md", "--scope", "global")
    column["memory of the import"] = _measure_peak_megabytes(store, *import_command)
    shutil.rmtree(store.home_directory / ".mindsave")

    column["objects, as left"] = _measure_object_megabytes(store)
    store.run_command("git", "gc", "-q")
    column["objects, after `git gc`"] = _measure_object_megabytes(store)
    return column


def measure_full_scans(store: BenchmarkStore) -> Column:
    """Return one timing of each operation that reads the whole store, in seconds."""
    column = {}
    for label, command_line in FULL_SCAN_COMMAND_LINES.items():
        column[label] = store.time_command(PROGRAM_NAME, *command_line.split())
    (store.clone_directory / ".git/mindsave/index.sqlite").unlink()
    column["rebuild the index"] = store.time_command(PROGRAM_NAME, "load")
    column["purge"] = store.time_command(PROGRAM_NAME, "purge", "package-8", "--yes")
    return column


def measure_large_diffs(store: BenchmarkStore) -> dict[str, Column]:
    """Return a column for each diff size with one timing of `check --staged`, in seconds."""
    columns = {}
    for line_count in _LARGE_DIFF_LINE_COUNTS:
        source = "".join(f"value_{index} = call('text {index}')  # note\n" for index in range(line_count))
        (store.clone_directory / "large.py").write_text(source)
        store.run_command("git", "add", "large.py")
        columns[f"{line_count:,} lines"] = {"check --staged": store.time_command(PROGRAM_NAME, "check", "--staged")}
    store.run_command("git", "rm", "-qf", "large.py")
    return columns


def _measure_in_python_startups(store: BenchmarkStore, samplers: Mapping[str, Sampler], round_count: int) -> Column:
    baseline_sampler = partial(time_python_startup, store)
    return {label: measure_ratio(sampler, baseline_sampler, round_count) for label, sampler in samplers.items()}


def _time_push_overhead(store: BenchmarkStore) -> float:
    """Return the seconds that the pre-push hook adds to a push."""
    seconds_with_hook = store.time_command("git", "push", "-q")
    seconds_without_hook = store.time_command("git", "push", "-q", "--no-verify")
    return seconds_with_hook - seconds_without_hook


def _time_load_with_merge(store: BenchmarkStore) -> float:
    """Make the memory ref and its tracking ref diverge by one commit each, and time the `load` that merges them."""
    store.run_command(PROGRAM_NAME, "remember", expand_placeholder("remote {unique}"))
    store.run_command("git", "update-ref", _TRACKING_REF, _MEMORY_REF)
    store.run_command("git", "update-ref", _MEMORY_REF, f"{_MEMORY_REF}^")

    # Without a memory remote, the local write does not merge the tracking ref.
    store.run_command("git", "remote", "rename", "origin", "disabled")
    store.run_command("git", "config", "mindsave.remote", "none")
    store.run_command(PROGRAM_NAME, "remember", expand_placeholder("local {unique}"))
    store.run_command("git", "remote", "rename", "disabled", "origin")
    store.run_command("git", "config", "--unset", "mindsave.remote")
    return store.time_command(PROGRAM_NAME, "load")


def _measure_peak_megabytes(store: BenchmarkStore, *arguments: str, stdin: str = "") -> float:
    """Return the peak resident size of the largest process of a command.

    A small intermediate process spawns the command, because a child's `ru_maxrss` starts at its parent's size.
    """
    output = store.run_command("python", "-c", _PEAK_MEMORY_SCRIPT, *arguments, stdin=stdin)
    peak_kilobytes = int(output.split()[-1])
    return peak_kilobytes / _KILOBYTES_PER_MEGABYTE


def _measure_object_megabytes(store: BenchmarkStore) -> float:
    output = store.run_command("du", "-sk", ".git/objects")
    object_kilobytes = int(output.split()[0])
    return object_kilobytes / _KILOBYTES_PER_MEGABYTE

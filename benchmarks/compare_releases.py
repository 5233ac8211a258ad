"""Compare the speed of two installed git-mindsave programs, BASELINE and CANDIDATE.

Each program builds its own store, and the two alternate in every round. The ratio is the candidate's median divided by
the baseline's, so a ratio below 1 means that the candidate is faster.
"""

import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import click

from measurements import HOOK_COMMAND, time_command_lines, time_hook
from operations import COMMAND_LINES, HOOK_EVENTS
from stores import PROGRAM_NAME, BenchmarkStore
from tables import Column, print_table
from timing import MILLISECONDS_PER_SECOND, measure_interleaved

# A smaller store can lack the failure `package-7`, which the denied command installs.
MIN_NOTE_COUNT = 100
DENIED_EVENT = HOOK_EVENTS["before a command, blocked"]
PROGRAM_PATH_TYPE = click.Path(exists=True, dir_okay=False, executable=True, path_type=Path)

# Each function runs one operation in a store and returns its seconds. The write is last, because it leaves
# unpublished commits, which make `status` slower.
TIMED_OPERATIONS: dict[str, Callable[[BenchmarkStore], float]] = {
    "pre-tool hook, allowed command": partial(time_hook, event=HOOK_EVENTS["before a command"]),
    "pre-tool hook, denied command": partial(time_hook, event=DENIED_EVENT),
    "pre-tool hook, edit": partial(time_hook, event=HOOK_EVENTS["before an edit"]),
    "post-tool hook": partial(time_hook, event=HOOK_EVENTS["after a command"]),
    "prompt hook": partial(time_hook, event=HOOK_EVENTS["prompt"]),
    "session start hook": partial(time_hook, event=HOOK_EVENTS["session start"]),
    "load": partial(time_command_lines, command_lines=COMMAND_LINES["load"]),
    "recall": partial(time_command_lines, command_lines=COMMAND_LINES["recall, common words"]),
    "check --command": partial(time_command_lines, command_lines=COMMAND_LINES["check --command"]),
    "status": partial(time_command_lines, command_lines=COMMAND_LINES["status"]),
    "remember": partial(time_command_lines, command_lines=COMMAND_LINES["remember"]),
}


def create_store(home_directory: Path, program: Path, note_count: int) -> BenchmarkStore:
    """Return a populated store in which `git-mindsave` and `git mindsave` run `program`."""
    program_directory = home_directory / "bin"
    program_directory.mkdir(parents=True)
    (program_directory / PROGRAM_NAME).symlink_to(program.absolute())
    store = BenchmarkStore(home_directory, program_directory)
    store.populate(note_count)
    store.disable_background_fetch()
    return store


def verify_hooks(store: BenchmarkStore, program: Path) -> None:
    """Exit if the hooks of `program` do not work in `store`.

    A hook exits 0 after an error, so a broken one would otherwise be reported as fast.
    """
    response = store.run_command(*HOOK_COMMAND, stdin=store.build_hook_payload(DENIED_EVENT))
    error_log_path = store.clone_directory / ".git/mindsave/faults.json"
    if error_log_path.exists():
        raise SystemExit(f"the hooks of {program} logged errors: {error_log_path.read_text(encoding='utf-8')}")
    if '"deny"' not in response:
        raise SystemExit(f"the pre-tool hook of {program} did not deny a rejected package. Its output: {response!r}")


def measure_operations(stores: Mapping[str, BenchmarkStore], round_count: int) -> dict[str, Column]:
    """Return a column for each of `stores` with the median of each operation, in milliseconds."""
    columns: dict[str, Column] = {heading: {} for heading in stores}
    for label, time_operation in TIMED_OPERATIONS.items():
        samplers = {heading: partial(time_operation, store) for heading, store in stores.items()}
        for heading, median_seconds in measure_interleaved(samplers, round_count).items():
            columns[heading][label] = median_seconds * MILLISECONDS_PER_SECOND
    return columns


@click.command(help=__doc__)
@click.argument("baseline", type=PROGRAM_PATH_TYPE)
@click.argument("candidate", type=PROGRAM_PATH_TYPE)
@click.option(
    "--size",
    "note_count",
    type=click.IntRange(min=MIN_NOTE_COUNT),
    default=10_000,
    show_default=True,
    help="Notes in each store.",
)
@click.option(
    "--rounds", "round_count", type=click.IntRange(min=1), default=31, show_default=True, help="Samples per median."
)
def compare_releases(baseline: Path, candidate: Path, note_count: int, round_count: int) -> None:
    programs = {"baseline": baseline, "candidate": candidate}
    with tempfile.TemporaryDirectory() as temporary_path:
        stores = {}
        for heading, program in programs.items():
            stores[heading] = create_store(Path(temporary_path, heading), program, note_count)
        columns = measure_operations(stores, round_count)
        for heading, program in programs.items():
            verify_hooks(stores[heading], program)
    columns["ratio"] = {label: columns["candidate"][label] / columns["baseline"][label] for label in TIMED_OPERATIONS}
    print_table(f"Median at {note_count:,} notes, in ms", columns, decimal_places=2)


if __name__ == "__main__":
    compare_releases()

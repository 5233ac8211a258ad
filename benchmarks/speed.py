"""Time every command, hook event, MCP tool and API call, and other MCP memory servers, for docs/measurements.md."""

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

import measurements
from mcp_process import McpTarget
from operations import TOOL_CALLS
from peers import start_basic_memory, start_reference_server
from stores import BenchmarkStore
from tables import print_table
from timing import MILLISECONDS_PER_SECOND, measure_median

SMALL_STORE_NOTE_COUNT = 100
PYTHON_STARTUP_ROUND_COUNT = 50
# The title and the measurement function of each section that repeats its measurements for `--rounds`.
REPEATED_SECTIONS = {
    "commands": ("Command, in P", measurements.measure_commands),
    "hooks": ("Hook, in P", measurements.measure_hooks),
    "ai-state": ("With `.ai_state/`, in P", measurements.measure_with_ai_state),
    "start": ("MCP start, in imports of the SDK", measurements.measure_mcp_startup),
    "api": ("Python API, in ms", measurements.measure_api_calls),
}
SECTION_NAMES = (*REPEATED_SECTIONS, "sizes", "whole", "mcp")


class StoreSize(NamedTuple):
    note_count: int
    save_count: int


class PeerOptions(NamedTuple):
    """The programs of the other servers, and the note counts at which the reference server is measured."""

    reference_server: str | None
    basic_memory: str | None
    note_counts: Sequence[int]


def list_store_sizes(note_counts: Sequence[int], save_count: int) -> dict[str, StoreSize]:
    """Return the size of each store by its column heading."""
    sizes = {f"{note_count:,}": StoreSize(note_count, 0) for note_count in note_counts}
    if save_count:
        sizes[f"{save_count:,} saves"] = StoreSize(SMALL_STORE_NOTE_COUNT, save_count)
    return sizes


def populate_missing_stores(stores: Mapping[str, BenchmarkStore], sizes: Mapping[str, StoreSize]) -> dict[str, float]:
    """Populate each store that does not exist, and return the seconds that its import took."""
    import_seconds = {}
    for heading, store in stores.items():
        if not store.clone_directory.exists():
            size = sizes[heading]
            import_seconds[heading] = store.populate(size.note_count, size.save_count)
    return import_seconds


def get_first_store(stores: Mapping[str, BenchmarkStore]) -> BenchmarkStore:
    return next(iter(stores.values()))


def print_python_startup(store: BenchmarkStore) -> None:
    median_seconds = measure_median(partial(measurements.time_python_startup, store), PYTHON_STARTUP_ROUND_COUNT)
    print(f"P is {median_seconds * MILLISECONDS_PER_SECOND:.1f} ms")


def start_peers(options: PeerOptions, directory: Path, base_environment: Mapping[str, str]) -> dict[str, McpTarget]:
    """Start the other servers with `directory` as their home, and return them by column heading."""
    environment = {**base_environment, "HOME": str(directory)}
    targets = {}
    if options.reference_server:
        for note_count in options.note_counts:
            heading = f"server-memory, {note_count:,}"
            targets[heading] = start_reference_server(options.reference_server, directory, environment, note_count)
    if options.basic_memory:
        heading = f"basic-memory, {SMALL_STORE_NOTE_COUNT}"
        targets[heading] = start_basic_memory(options.basic_memory, directory, environment, SMALL_STORE_NOTE_COUNT)
    return targets


def print_mcp_table(
    stores: Mapping[str, BenchmarkStore], peer_options: PeerOptions, peer_directory: Path, round_count: int
) -> None:
    targets = {}
    for heading, store in stores.items():
        targets[heading] = McpTarget(measurements.start_mcp_server(store), TOOL_CALLS)
    targets |= start_peers(peer_options, peer_directory, get_first_store(stores).environment)
    with ExitStack() as exit_stack:
        for target in targets.values():
            exit_stack.enter_context(target.process)
        print_table("MCP, in ms", measurements.measure_mcp_calls(targets, round_count))


def print_full_scan_tables(stores: Mapping[str, BenchmarkStore], import_seconds: Mapping[str, float]) -> None:
    columns = {}
    for heading, store in stores.items():
        column = {}
        if heading in import_seconds:
            column["import"] = import_seconds[heading]
        columns[heading] = column | measurements.measure_full_scans(store)
    print_table("Large diff, in seconds", measurements.measure_large_diffs(get_first_store(stores)))
    print_table("Whole store, in seconds", columns)


@click.command(help=__doc__)
@click.option(
    "--size", "note_counts", multiple=True, default=(100, 10_000, 100_000), help="Notes in a store. Repeatable."
)
@click.option(
    "--commits", "save_count", default=10_000, help="Also time a store of 100 notes with this many saves; 0 for none."
)
@click.option(
    "--only", "section_names", multiple=True, type=click.Choice(SECTION_NAMES), help="A section to run. Repeatable."
)
@click.option("--rounds", "round_count", default=9, help="Samples per median.")
@click.option("--keep", "store_directory", type=Path, help="Build the stores in this directory, or reuse those in it.")
@click.option("--reference-server", metavar="PROGRAM", help="mcp-server-memory, from npm.")
@click.option("--basic-memory", metavar="PROGRAM", help="basic-memory, from PyPI. It is timed at 100 notes.")
def run_benchmarks(
    note_counts: tuple[int, ...],
    save_count: int,
    section_names: tuple[str, ...],
    round_count: int,
    store_directory: Path | None,
    reference_server: str | None,
    basic_memory: str | None,
) -> None:
    section_names = section_names or SECTION_NAMES
    with tempfile.TemporaryDirectory() as temporary_path:
        temporary_directory = Path(temporary_path)
        store_directory = store_directory or temporary_directory
        sizes = list_store_sizes(note_counts, save_count)
        stores = {heading: BenchmarkStore(store_directory / heading) for heading in sizes}
        import_seconds = populate_missing_stores(stores, sizes)
        print_python_startup(get_first_store(stores))

        if "mcp" in section_names:
            peer_options = PeerOptions(reference_server, basic_memory, note_counts)
            print_mcp_table(stores, peer_options, temporary_directory, round_count)
        for section_name, (title, measure_store) in REPEATED_SECTIONS.items():
            if section_name in section_names:
                columns = {heading: measure_store(store, round_count) for heading, store in stores.items()}
                print_table(title, columns)
        if "sizes" in section_names:
            columns = {heading: measurements.measure_sizes(store) for heading, store in stores.items()}
            print_table("Size, in MB", columns)
        if "whole" in section_names:
            print_full_scan_tables(stores, import_seconds)


if __name__ == "__main__":
    run_benchmarks()

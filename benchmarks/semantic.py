"""Compare a warm semantic MCP search with the reference server: python benchmarks/semantic.py PROGRAM [NOTES...]

PROGRAM is the `mcp-server-memory` of npm's @modelcontextprotocol/server-memory, which always gets 10,000 notes.
Embedding 100,000 notes takes too long, so the vector cache is filled with one random unit vector for each entry. The
queries are embedded by the real model, and the scan of the matrix costs the same for any values.
"""

import argparse
import os
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy

from mcp_process import McpProcess
from mindsave_git.search.semantic.model import Model, Vectors, download_model
from mindsave_git.search.semantic.update import update_cache
from mindsave_git.storage.config import DEFAULT_SEMANTIC_MODEL, SEMANTIC_KEY
from mindsave_git.storage.store_set import StoreSet
from operations import SEARCH_QUERIES, TOOL_CALLS
from peers import start_reference_server
from stores import PROGRAM_NAME, BenchmarkStore
from timing import MILLISECONDS_PER_SECOND, measure_interleaved

_REFERENCE_NOTE_COUNT = 10_000
_ROUND_COUNT = 15
_MODEL_LOAD_TIMEOUT_SECONDS = 300
_POLL_INTERVAL_SECONDS = 1


class RandomVectorModel(Model):
    """Has the key and the dimensions of the real model."""

    def __init__(self, model: Model) -> None:
        super().__init__(model.name)
        self._dimension_count = len(model.encode_query(model.name))
        self._generator = numpy.random.default_rng(0)

    def encode_passages(self, passages: list[str]) -> Vectors:
        vectors = self._generator.standard_normal((len(passages), self._dimension_count), dtype=numpy.float32)
        return vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True)


def create_store(home_directory: Path, note_count: int, model: Model) -> BenchmarkStore:
    store = BenchmarkStore(home_directory)
    store.environment["HF_HOME"] = os.environ.get("HF_HOME") or os.path.expanduser("~/.cache/huggingface")
    store.populate(note_count)
    with closing(StoreSet(str(store.clone_directory))) as stores:
        for scope in ("project", "private"):
            update_cache(stores.get_store(scope), model)
    store.run_command("git", "config", SEMANTIC_KEY, "true")
    return store


def wait_for_model(server: McpProcess) -> None:
    """Until the model is loaded, each search result has a notice."""
    deadline = time.monotonic() + _MODEL_LOAD_TIMEOUT_SECONDS
    while "\nNote: " in (text := server.call_tool(TOOL_CALLS["search, rare word"])):
        if time.monotonic() > deadline:
            raise SystemExit(f"the model was not loaded after {_MODEL_LOAD_TIMEOUT_SECONDS} s: {text}")
        time.sleep(_POLL_INTERVAL_SECONDS)


def print_ratios(store: BenchmarkStore, reference_program: str) -> None:
    reference = start_reference_server(
        reference_program, store.home_directory, store.environment, _REFERENCE_NOTE_COUNT
    )
    with reference.process, McpProcess([PROGRAM_NAME, "mcp"], store.clone_directory, store.environment) as server:
        wait_for_model(server)
        print(f"  start: {server.startup_seconds:.2f} s; resident memory: {server.get_resident_megabytes():.0f} MB")
        for label in SEARCH_QUERIES:
            samplers = {
                "semantic": partial(server.time_tool_call, TOOL_CALLS[label]),
                "reference": partial(reference.process.time_tool_call, reference.tool_calls[label]),
            }
            medians = measure_interleaved(samplers, _ROUND_COUNT)
            columns = [f"{name} {seconds * MILLISECONDS_PER_SECOND:.1f} ms" for name, seconds in medians.items()]
            print(f"  {label}: {', '.join(columns)}, ratio {medians['semantic'] / medians['reference']:.2f}")


def run_benchmark() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference_program")
    parser.add_argument("note_counts", nargs="*", type=int, default=[10_000, 100_000])
    arguments = parser.parse_args()
    model = RandomVectorModel(download_model(DEFAULT_SEMANTIC_MODEL))
    for note_count in arguments.note_counts:
        print(f"{note_count:,} notes")
        with tempfile.TemporaryDirectory() as directory:
            print_ratios(create_store(Path(directory), note_count, model), arguments.reference_program)


if __name__ == "__main__":
    run_benchmark()

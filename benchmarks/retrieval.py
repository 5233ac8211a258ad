"""Print Recall@1 and Recall@5 of `recall`: python benchmarks/retrieval.py [--semantic] FILE...

A file is {"notes": {title: text}, "queries": [[query, [relevant titles], optional query type]]}. Recall@k is the
fraction of a query's relevant notes that are among its first k results, averaged over all queries and over each type.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import TypedDict

from mindsave_git import Memory
from mindsave_git.setup.semantic import enable_semantic_search, prepare_model
from mindsave_git.storage.store_set import StoreSet

RANK_CUTOFFS = (1, 5)
ALL_QUERIES = "all"


class Dataset(TypedDict):
    notes: dict[str, str]
    queries: list[tuple[str, list[str]] | tuple[str, list[str], str]]


def create_memory(notes: dict[str, str], repository_directory: str) -> Memory:
    """Create a repository, and store `notes` in one commit."""
    subprocess.run(["git", "init", "-q", repository_directory], check=True)
    memory = Memory(repository_directory)
    notes_path = Path(repository_directory, "notes.md")
    notes_path.write_text("".join(f"# {title}\n{content}\n" for title, content in notes.items()), encoding="utf-8")
    memory.import_(notes_path)
    return memory


def measure_recall(dataset: Dataset, memory: Memory) -> dict[str, dict[int, list[float]]]:
    """Return the recall of each query, by query type and by each of `RANK_CUTOFFS`."""
    scores: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for query, relevant_titles, *query_types in dataset["queries"]:
        matches = memory.recall(query, limit=max(RANK_CUTOFFS))
        ranked_titles = [match["title"] for match in matches]
        for cutoff in RANK_CUTOFFS:
            retrieved_titles = set(ranked_titles[:cutoff]) & set(relevant_titles)
            for query_type in (ALL_QUERIES, *query_types):
                scores[query_type][cutoff].append(len(retrieved_titles) / len(relevant_titles))
    return scores


def print_recall(dataset_path: Path, semantic: bool) -> None:
    dataset = json.loads(dataset_path.read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as directory:
        # Exclude the user's global memory from the results.
        os.environ["MINDSAVE_HOME"] = directory
        memory = create_memory(dataset["notes"], directory)
        if semantic:
            enable_semantic_search(StoreSet(directory), prepare_model(directory, user_level=False), user_level=False)
        scores = measure_recall(dataset, memory)
    for query_type, scores_by_cutoff in sorted(scores.items()):
        columns = [f"Recall@{cutoff} {statistics.mean(values):.3f}" for cutoff, values in scores_by_cutoff.items()]
        print(dataset_path.stem, query_type, *columns)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--semantic", action="store_true", help="also use the embedding model")
    parser.add_argument("dataset_paths", nargs="+", type=Path)
    arguments = parser.parse_args()
    for dataset_path in arguments.dataset_paths:
        print_recall(dataset_path, arguments.semantic)

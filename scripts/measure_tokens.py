"""Count the tokens of a truncated restore with real tokenizers: python scripts/measure_tokens.py RANKS TEXT_FILE...

RANKS is the directory that make_token_samples.py takes. The entries are random excerpts of each TEXT_FILE, which must
be larger than 5000 bytes.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from mindsave_git import Memory
from token_counter import TokenCounter

FAILURE_COUNT = 300
CONSTRAINT_COUNT = 200


def build_oversized_document(source_bytes: bytes) -> dict[str, object]:
    """Return a save document whose goal, failures and constraints each exceed the restore budget."""
    generator = random.Random(0)

    def sample_excerpt(byte_count: int) -> str:
        offset = generator.randrange(len(source_bytes) - byte_count)
        return source_bytes[offset : offset + byte_count].decode(errors="ignore")

    failures = {}
    for index in range(FAILURE_COUNT):
        name = f"{sample_excerpt(12)} {index}"
        failures[name] = {"reason": sample_excerpt(70), "alternatives": [f"{sample_excerpt(12)} {index}"]}
    constraints = [f"{sample_excerpt(60)} {index}" for index in range(CONSTRAINT_COUNT)]
    return {
        "goal": sample_excerpt(5000),
        "next_action": sample_excerpt(60),
        "failure_graph": failures,
        "constraints": constraints,
    }


def render_restore(document: dict[str, object]) -> str:
    """Save `document` in a temporary repository, and return the text of its restore."""
    with tempfile.TemporaryDirectory() as directory:
        # Exclude the user's global memory from the restore.
        os.environ["MINDSAVE_HOME"] = directory
        subprocess.run(["git", "init", "-q", directory], check=True)
        memory = Memory(directory)
        memory.save(document)
        return memory.load()["text"]


def print_token_counts(ranks_directory: Path, text_paths: list[str]) -> None:
    counter = TokenCounter(ranks_directory)
    for text_path in text_paths:
        document = build_oversized_document(Path(text_path).read_bytes())
        counts = counter.count_tokens(render_restore(document))
        print(f"{text_path} cl100k {counts.cl100k}, o200k {counts.o200k}")


if __name__ == "__main__":
    print_token_counts(Path(sys.argv[1]), sys.argv[2:])

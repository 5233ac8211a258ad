"""Print the precision and recall of the entries that the prompt hook adds: python benchmarks/related.py FILE...

A file is {"notes": {title: text}, "prompts": [[prompt, [relevant titles]]]}. Precision is the fraction of the added
entries that are relevant. Recall is the fraction of the prompts with a relevant note for which one was added.
"""

import argparse
import io
import json
import os
import re
import subprocess
import tempfile
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

from mindsave_git import Memory
from mindsave_git.hooks.agent import run_agent_hook


def list_added_ids(directory: str, session_id: str, prompt: str) -> list[str]:
    """Send `prompt` to the hook, and return the entry ids in its response."""
    payload = {"hook_event_name": "UserPromptSubmit", "session_id": session_id, "cwd": directory, "prompt": prompt}
    stdin = io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode()))
    with patch("sys.stdin", stdin), redirect_stdout(io.StringIO()) as stdout:
        run_agent_hook(["hook", "claude"])
    return re.findall(r"\(id ([\w-]+)\)", stdout.getvalue())


def count_results(dataset_path: Path, directory: str, prints_errors: bool) -> Counter[str]:
    """Store the notes in a new repository, and send each prompt in its own session."""
    dataset = json.loads(dataset_path.read_text(encoding="utf-8"))
    subprocess.run(["git", "init", "-q", directory], check=True)
    memory = Memory(directory)
    titles_by_id = {memory.remember(text, title=title)["id"]: title for title, text in dataset["notes"].items()}
    counts: Counter[str] = Counter()
    for prompt_number, (prompt, relevant_titles) in enumerate(dataset["prompts"]):
        entry_ids = list_added_ids(directory, f"session-{prompt_number}", prompt)
        # The hook can capture a prompt as a rule, which has no label.
        added_titles = {titles_by_id[entry_id] for entry_id in entry_ids if entry_id in titles_by_id}
        correct_titles = added_titles.intersection(relevant_titles)
        counts["added"] += len(added_titles)
        counts["correct"] += len(correct_titles)
        counts["answerable"] += bool(relevant_titles)
        counts["answered"] += bool(correct_titles)
        if not prints_errors:
            continue
        for title in added_titles - correct_titles:
            print(f"irrelevant: {prompt[:100]!r}: {dataset['notes'][title]}")
        if relevant_titles and not correct_titles:
            print(f"missed: {prompt[:100]!r}: {dataset['notes'][relevant_titles[0]]}")
    return counts


def format_fraction(count: int, total: int) -> str:
    return f"{count / max(total, 1):.2f} ({count}/{total})"


def print_results() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--errors", action="store_true", help="print each irrelevant entry and each missed prompt")
    options = parser.parse_args()
    for dataset_path in options.paths:
        with tempfile.TemporaryDirectory() as directory:
            # Exclude the user's global memory from the results.
            os.environ["MINDSAVE_HOME"] = directory
            counts = count_results(dataset_path, directory, options.errors)
        precision = format_fraction(counts["correct"], counts["added"])
        recall = format_fraction(counts["answered"], counts["answerable"])
        print(f"{dataset_path.stem} precision {precision} recall {recall}")


if __name__ == "__main__":
    print_results()

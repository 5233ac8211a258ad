"""Run the built-in code and text checks on source files: python benchmarks/builtin_replay.py DIRECTORY...

Each file is checked as if it were new. The output has the size of the corpus, and for each built-in the number of
findings and a seeded sample of them, which a person reads to find false positives. Minified files are skipped.
"""

import itertools
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from mindsave_git.analysis.model import ActionAnalysis, FileEdit
from mindsave_git.entries.types import Check
from mindsave_git.matchers.checks.catalog import search_builtins
from mindsave_git.matchers.checks.dispatch import find_check_matches, get_check_type
from mindsave_git.matchers.model import CheckedAction

SOURCE_SUFFIXES = {".cjs", ".cs", ".css", ".go", ".java", ".js", ".jsx", ".mjs", ".py", ".rs", ".ts", ".tsx"}
MAX_LINE_LENGTH = 1000
MAX_EXCERPT_LENGTH = 110
BATCH_FILE_COUNT = 25
SAMPLE_SIZE = 4


def read_source_files(directories: list[str]) -> Iterator[FileEdit]:
    for directory in directories:
        for path in sorted(Path(directory).rglob("*")):
            if path.suffix not in SOURCE_SUFFIXES or not path.is_file():
                continue
            text = path.read_text(errors="replace")
            if max(map(len, text.split("\n"))) <= MAX_LINE_LENGTH:
                yield FileEdit(str(path.relative_to(Path(directory).parent)), "", text)


def load_source_checks() -> dict[str, list[Check]]:
    """Return the code and text checks of each built-in that has any."""
    checks_by_name = defaultdict(list)
    for builtin in search_builtins():
        for check in builtin["checks"]:
            if get_check_type(check) in ("code", "text"):
                checks_by_name[builtin["name"]].append(check)
    return checks_by_name


def collect_findings(edits: list[FileEdit], checks_by_name: dict[str, list[Check]]) -> dict[str, set[str]]:
    """Return the matching lines of each built-in, with their locations. The `paths` of checks are not applied."""
    names_by_check_id: dict[int, str] = {}
    all_checks = []
    for name, checks in checks_by_name.items():
        names_by_check_id.update(dict.fromkeys(map(id, checks), name))
        all_checks += checks
    findings_by_name: dict[str, set[str]] = {name: set() for name in checks_by_name}
    for batch in itertools.batched(edits, BATCH_FILE_COUNT, strict=False):
        analysis = ActionAnalysis()
        analysis.edits.extend(batch)
        lines_by_path = {edit.path: edit.new_text.split("\n") for edit in batch}
        action = CheckedAction(analysis, report_skipped=lambda reason: print(f"Skipped: {reason}"))
        for match in find_check_matches(all_checks, action):
            location = match.location
            excerpt = lines_by_path[location.path][location.line - 1].strip()[:MAX_EXCERPT_LENGTH]
            findings_by_name[names_by_check_id[id(match.check)]].add(f"{location.path}:{location.line}: {excerpt}")
    return findings_by_name


def main() -> None:
    edits = list(read_source_files(sys.argv[1:]))
    line_counts: Counter[str] = Counter()
    for edit in edits:
        line_counts[Path(edit.path).suffix] += edit.new_text.count("\n")
    print(f"{len(edits)} files, {line_counts.total()} lines: {dict(line_counts)}")
    findings_by_name = collect_findings(edits, load_source_checks())
    for name, findings in findings_by_name.items():
        print(f"{name}: {len(findings)}")
        for finding in random.Random(name).sample(sorted(findings), min(SAMPLE_SIZE, len(findings))):
            print(f"    {finding}")
    print(f"{sum(map(len, findings_by_name.values()))} findings")


if __name__ == "__main__":
    main()

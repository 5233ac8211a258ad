"""Run the ast-grep executable of this installation on texts in a temporary directory."""

import json
import os
import sys
import time
lazy import importlib.metadata

from mindsave_git.errors import MindsaveError
from mindsave_git.matchers.checks.ast_grep.languages import get_grammar_extension
from mindsave_git.util.files import remove_file
from mindsave_git.util.process import run_short_command
lazy from mindsave_git.matchers.checks.ast_grep.rules import RuleConfig

# The first and the last line of a match, numbered from 1.
type LineRange = tuple[int, int]

TIMEOUT_SECONDS = 3.0
MAX_MATCH_COUNT = 50_000

_EXECUTABLE_NAME = "ast-grep.exe" if os.name == "nt" else "ast-grep"
# Windows limits a command line to 32,767 characters. The remainder is for the executable and the options.
_MAX_PATH_ARGUMENTS_LENGTH = 30_000 if os.name == "nt" else sys.maxsize
_INVALID_RULE_EXIT_CODE = 8
_MAX_ERROR_LENGTH = 400
_CAUSE_PREFIX = "╰▻"


class ScanError(MindsaveError):
    """ast-grep is missing, failed or exceeded a limit."""


class Scan:
    """A batch of rules and sources. Each rule is applied to each source of its grammar."""

    def __init__(self) -> None:
        self._rule_ids: dict[str, int] = {}
        self._file_names: dict[tuple[str, str], str] = {}
        self._matches: dict[tuple[int, str], list[LineRange]] = {}
        self.errors_by_rule_id: dict[int, str] = {}

    def add_rule(self, config: RuleConfig, grammar: str) -> int:
        """Return the rule's id. Equal rules have the same id."""
        document = json.dumps({**config, "language": grammar, "severity": "warning"}, ensure_ascii=False)
        return self._rule_ids.setdefault(document, len(self._rule_ids))

    def add_source(self, source: str, grammar: str) -> str:
        """Return the name of the temporary file for `source`."""
        file_name = f"{len(self._file_names)}.{get_grammar_extension(grammar)}"
        return self._file_names.setdefault((source, grammar), file_name)

    def get_matches(self, rule_id: int, file_name: str) -> list[LineRange]:
        return sorted(self._matches.get((rule_id, file_name), []))

    def run_rules(self) -> None:
        """Find the matches, and record invalid rules in `errors_by_rule_id`. Raise `ScanError` for other failures."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        try:
            directory = _create_temporary_directory()
            try:
                for (source, _), file_name in self._file_names.items():
                    # A suppression comment must not waive a rule.
                    _write_file(directory, file_name, source.replace("ast-grep-ignore", "ast_grep_ignore"))
                for paths in _group_paths([os.path.join(directory, name) for name in self._file_names.values()]):
                    self._run_batch(list(self._rule_ids), paths, directory, deadline)
            finally:
                _remove_directory(directory)
        except OSError as error:
            raise ScanError(f"the temporary files for ast-grep could not be written: {error}") from None

    def _run_batch(self, documents: list[str], paths: list[str], directory: str, deadline: float) -> None:
        """Run one process. An invalid rule fails the whole batch, so bisect the batch in that case."""
        identified_documents = [f'{{"id": "{self._rule_ids[document]}", {document[1:]}' for document in documents]
        rules_path = _write_file(directory, "rules", "\n---\n".join(identified_documents))
        # Unlike JSON, the `github` format omits the matched text, so the size of a match's record is bounded.
        arguments = ["scan", "--rule", rules_path, "--format=github", f"--max-results={MAX_MATCH_COUNT}"]
        arguments += paths
        exit_code, output, error_output = run_ast_grep(arguments, deadline - time.monotonic())
        if exit_code == 0:
            self._record_matches(output.splitlines())
        elif exit_code != _INVALID_RULE_EXIT_CODE:
            raise ScanError(f"ast-grep failed with exit code {exit_code}: {_summarize_error(error_output)}")
        elif len(documents) == 1:
            self.errors_by_rule_id[self._rule_ids[documents[0]]] = _summarize_error(error_output)
        else:
            middle_index = len(documents) // 2
            self._run_batch(documents[:middle_index], paths, directory, deadline)
            self._run_batch(documents[middle_index:], paths, directory, deadline)

    def _record_matches(self, records: list[str]) -> None:
        """Parse records of the form `::warning file=PATH,line=1,endLine=2,title=ID::`."""
        if len(records) >= MAX_MATCH_COUNT:
            raise ScanError(f"ast-grep reached the limit of {MAX_MATCH_COUNT} matches")
        for record in records:
            if not record.startswith("::warning "):
                continue
            path, *fields = record.removesuffix("::").rsplit(",", 3)
            first_line, last_line, rule_id = [int(field.partition("=")[2]) for field in fields]
            file_name = os.path.basename(path.removeprefix("::warning file="))
            self._matches.setdefault((rule_id, file_name), []).append((first_line, last_line))


def _group_paths(paths: list[str]) -> list[list[str]]:
    """Split `paths` into at least one group, each of which fits on a command line with its quotes and spaces."""
    groups: list[list[str]] = [[]]
    group_length = 0
    for path in paths:
        argument_length = len(f' "{path}"')
        if group_length + argument_length > _MAX_PATH_ARGUMENTS_LENGTH:
            groups.append([])
            group_length = 0
        groups[-1].append(path)
        group_length += argument_length
    return groups


def run_ast_grep(arguments: list[str], timeout: float = TIMEOUT_SECONDS) -> tuple[int, str, str]:
    """Return the exit code, stdout and stderr. The empty `--config` prevents the search for an `sgconfig.yml`."""
    command = [find_executable(), *arguments, "--config", os.devnull, "--color=never"]
    try:
        exit_code, output, error_output = run_short_command(command, dict(os.environ), timeout)
    except TimeoutError:
        raise ScanError(f"ast-grep exceeded the timeout of {TIMEOUT_SECONDS:g} seconds") from None
    except (OSError, ValueError) as error:
        raise ScanError(f"ast-grep could not be started: {error}") from None
    return exit_code, output.decode(errors="replace"), error_output.decode(errors="replace")


def find_executable() -> str:
    """Return the path of the executable that the `ast-grep-cli` wheel installed. PATH is not searched."""
    if sys.prefix != sys.base_prefix:
        path = os.path.join(os.path.dirname(sys.executable), _EXECUTABLE_NAME)
        if os.path.isfile(path):
            return path
    for distribution in importlib.metadata.distributions(name="ast-grep-cli"):
        for file in distribution.files or []:
            if file.name == _EXECUTABLE_NAME:
                return str(file.locate())
    raise ScanError("the package ast-grep-cli is not installed; reinstall git mindsave")


def _summarize_error(error_output: str) -> str:
    """Return the innermost causes in the error chain of ast-grep, on one line."""
    causes = error_output.split(_CAUSE_PREFIX)
    if len(causes) > 1:
        causes = causes[1:][-2:]
    return " ".join(" ".join(causes).split())[:_MAX_ERROR_LENGTH]


def _create_temporary_directory() -> str:
    """Create an owner-only directory. Importing `tempfile` would take longer than the scan."""
    parent = os.environ.get("TMPDIR") or os.environ.get("TEMP", "")
    if not os.path.isdir(parent):
        parent = "/tmp"
    directory = os.path.join(os.path.abspath(parent), f"mindsave-scan-{os.urandom(8).hex()}")
    os.mkdir(directory, 0o700)
    return directory


def _write_file(directory: str, file_name: str, text: str) -> str:
    path = os.path.join(directory, file_name)
    with open(path, "wb") as file:
        file.write(text.encode(errors="replace"))
    return path


def _remove_directory(directory: str) -> None:
    for file_name in os.listdir(directory):
        remove_file(os.path.join(directory, file_name))
    os.rmdir(directory)

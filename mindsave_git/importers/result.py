"""The statements that a parser extracts from a source, and the input that it skips."""

from dataclasses import dataclass, field
from typing import Literal

from mindsave_git.entries.types import Fields
from mindsave_git.errors import BadInput, ParseError
from mindsave_git.importers.redaction import Redactor
from mindsave_git.util.input_budget import SKIPPED_INPUT_COST, InputBudget, InputTooLargeError, compute_entry_cost

type SkipReason = Literal[
    "ambiguous_date",
    "generated",
    "invalid_input",
    "not_markdown",
    "not_regular_file",
    "parse_error",  # Text that is not UTF-8, or an error at a known line.
    "unfilled_template",
    "unknown_field",
]


@dataclass(frozen=True)
class SkippedInput:
    """Code selects by `reason`. `message` is only for the user."""

    reason: SkipReason
    message: str


@dataclass
class ParseResult:
    # Completes the phrase "Imported 3 notes from ...". It is the `format` of the JSON output.
    format_name: str
    # Each has a `kind` and some fields. `upsert_entry` stores their digest, so their keys are part of the format.
    statements: list[Fields] = field(default_factory=list)
    skipped: list[SkippedInput] = field(default_factory=list)
    # By source, the redacted text of each file that an earlier release split into other notes.
    converted_texts: dict[str, str] = field(default_factory=dict)
    budget: InputBudget = field(default_factory=InputBudget)
    redactor: Redactor = field(init=False)

    def __post_init__(self) -> None:
        self.redactor = Redactor(self.budget)

    def add_statement(self, statement: Fields) -> None:
        self.budget.add_cost(compute_entry_cost(statement))
        self.statements.append(statement)

    def add_skipped(self, reason: SkipReason, message: str) -> None:
        self.budget.add_cost(SKIPPED_INPUT_COST + len(message))
        self.skipped.append(SkippedInput(reason, message))

    def add_error(self, error: BadInput, message_prefix: str = "") -> None:
        """Record that `error` caused some input to be skipped. Raise it if it concerns the input as a whole."""
        if isinstance(error, InputTooLargeError):
            raise error
        reason: SkipReason = "parse_error" if isinstance(error, ParseError) else "invalid_input"
        self.add_skipped(reason, f"{message_prefix}{error}")

"""Limit the total work of one import or `save` document, so that it needs under 1 GiB and 60 s of CPU time."""

from collections.abc import Mapping

from mindsave_git.errors import BadInput

# A cost is a number of bytes of entry text that take about as long to store.
MAX_TOTAL_COST = 60 * 2**20
NOTE_COST = 250
ENTRY_COST = 450
LIST_ITEM_COST = 40
FILE_COST = 180
SECTION_COST = 40
RECORD_COST = 40
MARKDOWN_STEP_COST = 12
REDACTION_COST = 20
DATA_VALUE_COST = 3
SKIPPED_INPUT_COST = 50

# These limit memory, whatever the cost.
MAX_LINE_COUNT = 2_000_000
MAX_SECTION_COUNT = 250_000
MAX_DATA_VALUE_COUNT = 3_000_000

# Redaction examines the text around each of these words, which takes far longer than storing it.
_CREDENTIAL_LABELS = (b"pass", b"token", b"key", b"secret", b"auth")
_CREDENTIAL_LABEL_COST = 120
# The fixed cost of an entry covers a shorter text.
_MIN_SCANNED_BYTES = 256


class InputTooLargeError(BadInput):
    """The input as a whole exceeds a limit, so no part of it is stored."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"the input is too large: {cause}. Nothing was changed. Split it, and run this for each part.")


class InputBudget:
    """Each method raises `InputTooLargeError` when a total exceeds its limit."""

    def __init__(self) -> None:
        self._total_cost = 0
        self._line_count = 0
        self._section_count = 0
        self._data_value_count = 0

    def add_cost(self, cost: int) -> None:
        self.check_expected_cost(cost)
        self._total_cost += cost

    def check_expected_cost(self, cost: int) -> None:
        """Refuse the input now if later steps are expected to add a `cost` that exceeds the limit."""
        if self._total_cost + cost > MAX_TOTAL_COST:
            raise InputTooLargeError(
                f"it exceeds {MAX_TOTAL_COST // 2**20} MiB, counting its text, {NOTE_COST} bytes for each note, "
                f"{ENTRY_COST} for each other entry, and some for each element of its markup"
            )

    def add_lines(self, text: str) -> None:
        self._line_count += text.count("\n")
        _check_count(self._line_count, MAX_LINE_COUNT, "lines")

    def add_section(self) -> None:
        self._section_count += 1
        _check_count(self._section_count, MAX_SECTION_COUNT, "sections")
        self.add_cost(SECTION_COST)

    def add_data_values(self, value_count: int) -> None:
        self._data_value_count += value_count
        _check_count(self._data_value_count, MAX_DATA_VALUE_COUNT, "YAML or JSON keys and values")
        self.add_cost(value_count * DATA_VALUE_COST)

    def add_json_text(self, text: str) -> None:
        """Count the values by their separators, because `json.loads` cannot be stopped once it has started."""
        self.add_data_values(sum(map(text.count, (",", '":', "[", "{"))))


def compute_entry_cost(fields: Mapping[str, object]) -> int:
    fixed_cost = NOTE_COST if fields["kind"] == "note" else ENTRY_COST
    return fixed_cost + sum(map(compute_value_cost, fields.values()))


def compute_value_cost(value: object) -> int:
    if isinstance(value, str):
        return _compute_text_cost(value)
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        return LIST_ITEM_COST * len(value) + sum(map(compute_value_cost, value))
    return 0


def _compute_text_cost(text: str) -> int:
    content = text.encode(errors="replace")
    if len(content) < _MIN_SCANNED_BYTES:
        return len(content)
    label_count = sum(map(content.lower().count, _CREDENTIAL_LABELS))
    return len(content) + label_count * _CREDENTIAL_LABEL_COST


def _check_count(count: int, max_count: int, plural_noun: str) -> None:
    if count > max_count:
        raise InputTooLargeError(f"it has more than {max_count:,} {plural_noun}")

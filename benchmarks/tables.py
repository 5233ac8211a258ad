"""Markdown tables of measurements."""

from collections.abc import Iterable, Mapping

# Measured values by row label.
type Column = dict[str, float]


def print_table(title: str, columns: Mapping[str, Column], decimal_places: int = 1) -> None:
    """Print `columns`, which are keyed by heading. A cell is empty if its column has no value for the row."""
    print()
    _print_row([title, *columns])
    print("|---" + "|--:" * len(columns) + "|")
    for row_label in _list_row_labels(columns.values()):
        cells = [_format_cell(column.get(row_label), decimal_places) for column in columns.values()]
        _print_row([row_label, *cells])


def _list_row_labels(columns: Iterable[Column]) -> list[str]:
    """Return each row label once, in order of first occurrence."""
    merged_column: Column = {}
    for column in columns:
        merged_column.update(column)
    return list(merged_column)


def _format_cell(value: float | None, decimal_places: int) -> str:
    if value is None:
        return ""
    return f"{value:.{decimal_places}f}"


def _print_row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)

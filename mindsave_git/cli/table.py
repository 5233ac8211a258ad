"""Align text in columns."""

lazy from collections.abc import Sequence

lazy from wcwidth import wcswidth

from mindsave_git.cli.terminal import strip_styles

type Row = Sequence[str]

_COLUMN_GAP = 2


def format_table(rows: Sequence[Row]) -> str:
    """Pad each column except the last to its widest cell. All `rows` must have the same number of cells."""
    cell_widths_by_row = [_measure_padded_cells(row) for row in rows]
    column_widths = [max(cell_widths) for cell_widths in zip(*cell_widths_by_row, strict=True)]
    lines = []
    for row, cell_widths in zip(rows, cell_widths_by_row, strict=True):
        line = ""
        for cell, cell_width, column_width in zip(row[:-1], cell_widths, column_widths, strict=True):
            line += cell + " " * (column_width - cell_width + _COLUMN_GAP)
        line += row[-1]
        lines.append(line.rstrip())
    return "\n".join(lines)


def _measure_padded_cells(row: Row) -> list[int]:
    return [_measure_display_width(cell) for cell in row[:-1]]


def _measure_display_width(cell: str) -> int:
    """Count terminal columns: none for an ANSI style, and two for a wide character."""
    text = strip_styles(cell)
    if text.isascii():
        # Most tables need no import of wcwidth.
        return len(text)
    return wcswidth(text)

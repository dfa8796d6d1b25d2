"""Settle the decimal mark, and turn the chosen cells into numbers."""

import math
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from proofs.empirical.table.cells import MARKS, is_number, is_word, parse
from proofs.empirical.table.columns import Column
from proofs.empirical.table.rows import Row


def decimal_mark(rows: list[Row], columns: list[Column], delimiter: str | None) -> str:
    """Return the mark of the first cell that allows only one. If all are like 1,250 or 1.250, ask.

    A point needs no asking between commas, nor, except between semicolons, if all its column is written so.
    """
    doubtful = []
    for row in rows:
        for index in (column.number - 1 for column in columns):
            cell = row.cell(index)
            if "." in cell or "," in cell:
                marks = [mark for mark in MARKS if parse(cell, mark) is not None]
                if len(marks) == 1:
                    return marks[0]
                if marks:
                    doubtful.append((row, index))
    mixed = {
        index for index in {index for _, index in doubtful} if any("." not in row.cell(index) for row in rows)
    }
    for row, index in doubtful:
        if "," in row.cell(index) or delimiter == ";" or (delimiter != "," and index in mixed):
            raise row.fault(index, "may be a decimal or thousands; pass --decimal comma or --decimal point")
    return "."


def values_of(rows: list[Row], columns: list[Column], mark: str) -> NDArray[np.float64]:
    """Return the numbers, shape (rows, columns), or blame the first cell that is not a finite one."""
    indices = [column.number - 1 for column in columns]
    return np.array([_row_values(row, indices, mark) for row in rows])


def _row_values(row: Row, indices: list[int], mark: str) -> list[float]:
    # Python reads most rows as they are, and far quicker; it also takes nan, inf and 1_0, which we do not.
    if mark == ".":
        with suppress(ValueError, IndexError):
            cells = [row.cells[index] for index in indices]
            values = list(map(float, cells))
            if math.isfinite(sum(values)) and "_" not in "".join(cells):
                return values
    return [_value(row, index, mark) for index in indices]


def _value(row: Row, index: int, mark: str) -> float:
    cell = row.cell(index)
    value = parse(cell, mark)
    if value is None and is_number(cell):
        raise row.fault(index, f"does not fit a file whose decimal mark is {mark!r}")
    if value is None:
        advice = "; if this row names the columns, pass --header" if row.number == 1 and is_word(cell) else ""
        raise row.fault(index, f"is not a number{advice}")
    if not math.isfinite(value):
        raise row.fault(index, "is not a finite number")
    return value

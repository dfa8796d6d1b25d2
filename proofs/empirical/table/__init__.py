"""Read a table of numbers as it is commonly saved. Say what was read, and refuse what is in doubt."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from proofs.empirical.table.columns import Column, LeftOutColumn, choose_columns, counts_rows
from proofs.empirical.table.headings import split_headings
from proofs.empirical.table.rows import LeftOutRow, find_delimiter, split_rows
from proofs.empirical.table.values import decimal_mark, values_of

__all__ = ["Column", "Table", "load_table", "read_table"]


@dataclass(frozen=True)
class Table:
    """The numbers of a file, with how they were read. Rows are numbered as the file's lines, from 1.

    Attributes:
        values: shape (rows, columns).
        rows: the line that each row of `values` came from.
        delimiter: None if each line is one cell.
        counting: the columns that were kept although they count up like row numbers.
    """

    values: NDArray[np.float64]
    rows: tuple[int, ...]
    columns: tuple[Column, ...]
    delimiter: str | None
    decimal: str
    rows_left_out: tuple[LeftOutRow, ...]
    columns_left_out: tuple[LeftOutColumn, ...]
    counting: tuple[Column, ...]


def load_table(
    path: Path,
    *,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip: int = 0,
    columns: str | None = None,
) -> Table:
    """Read a text file. An option that is None is worked out, unless the file could be read in two ways.

    Args:
        delimiter: the character between cells.
        decimal: "." or ",".
        header: whether the first row, after any titles, names the columns.
        skip: how many lines to pass over first.
        columns: the names, numbers and ranges of the columns to read, such as "height,3,5-8".
    """
    if skip < 0:
        raise ValueError(f"skip must be at least 0, not {skip}")
    try:
        # Names in another encoding do no harm to the numbers.
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        if "\0" in text:
            raise ValueError("this is not UTF-8 text; save it as CSV UTF-8")
        lines = text.replace("−", "-").removesuffix("\n").split("\n")
        delimiter = delimiter or find_delimiter(lines, skip, decimal)
        rows, unused_lines = split_rows(lines, skip, delimiter)
        headings, names, body = split_headings(rows, header)
        kept, left_out = choose_columns(body, names, columns)
        decimal = decimal or decimal_mark(body, kept, delimiter)
        return Table(
            values=values_of(body, kept, decimal),
            rows=tuple(row.number for row in body),
            columns=tuple(kept),
            delimiter=delimiter,
            decimal=decimal,
            rows_left_out=tuple(sorted(unused_lines + headings)),
            columns_left_out=tuple(left_out),
            counting=() if columns else tuple(column for column in kept if counts_rows(body, kept, column)),
        )
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}: {error}") from error


def read_table(
    path: Path, *, delimiter: str | None = None, decimal: str | None = None, header: bool | None = None
) -> NDArray[np.float64]:
    """Return just the numbers of `load_table`, shape (rows, columns)."""
    return load_table(path, delimiter=delimiter, decimal=decimal, header=header).values

"""Choose the columns to read: those that the user names, or all but the empty ones and the row numbers."""

import csv
import re
import reprlib
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from proofs.empirical.table.cells import is_number, is_word
from proofs.empirical.table.rows import Row

# These name identifiers: id, also as a last word (customer_id, CustomerID), and pandas' names for an index.
_IDENTIFIER = re.compile(r"(?i:index|unnamed: \d+|(.*[\W_])?id)|.*[a-z]I[Dd]")
# These may name a quantity, so they are left out only if they count up.
_COUNTER = re.compile(r"#|idx|row|rownames|no\.?|nr\.?", re.IGNORECASE)
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|mean|average):?", re.IGNORECASE)
_LEAST_TELLING_COUNT = 3


class Column(NamedTuple):
    """A column's place in the file, counted from 1, and its name, which may be empty."""

    number: int
    name: str

    def cells(self, rows: list[Row]) -> list[str]:
        """Return its cell in each row."""
        return [row.cell(self.number - 1) for row in rows]


class LeftOutColumn(NamedTuple):
    """A column of the file that gave no feature."""

    column: Column
    reason: Literal["empty", "row numbers", "not chosen"]


def choose_columns(
    rows: list[Row], names: list[str], wanted: str | None
) -> tuple[list[Column], list[LeftOutColumn]]:
    """Return the columns to read, and those that are left out."""
    names_row = Row(0, names, False)
    width = max(row.reach for row in (names_row, *rows))
    columns = [Column(index + 1, names_row.cell(index)) for index in range(width)]
    filled = [column for column in columns if any(row.cell(column.number - 1) for row in rows)]
    _refuse_overlong_row(rows, filled[-1])
    if wanted is not None:
        chosen = _wanted_columns(wanted, columns)
        left_out = sorted(set(columns) - set(chosen))
        _refuse_totals(rows, left_out)
        return chosen, [LeftOutColumn(column, "not chosen") for column in left_out]

    identifiers = [column for column in filled if _is_identifier(column, rows, bool(names))]
    kept = [column for column in filled if column not in identifiers] or filled
    text = [column for column in kept if _is_text(column, rows)]
    if numeric := [column for column in kept if column not in text]:
        advice = f"pass --columns {ranges([column.number for column in numeric])} to leave it out"
        if text:
            raise rows[0].fault(
                text[0].number - 1, f"is not a number, nor is the rest of its column; {advice}"
            )
        for column in identifiers:
            if column not in kept and not _counts_up(column.cells(rows)):
                raise rows[0].fault(
                    column.number - 1, f"may be data or a row's name; {advice}, or list it too"
                )
    read = set(kept)
    return kept, [
        LeftOutColumn(column, "row numbers" if column in identifiers else "empty")
        for column in columns
        if column not in read
    ]


def counts_rows(rows: list[Row], kept: list[Column], column: Column) -> bool:
    """Say whether a column that is kept beside others runs 0, 1, 2, ... or 1, 2, 3, ..."""
    if len(kept) == 1 or len(rows) < _LEAST_TELLING_COUNT:
        return False
    return _whole_numbers(column.cells(rows[:1])) in ([0], [1]) and _counts_up(column.cells(rows))


def ranges(numbers: list[int]) -> str:
    """Write increasing numbers as `--columns` takes them: 1-4,7."""
    runs = (
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    )
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _counts_up(cells: list[str]) -> bool:
    values = _whole_numbers(cells)
    return values is not None and all(b == a + 1 for a, b in pairwise(values))


def _whole_numbers(cells: list[str]) -> list[int] | None:
    matches = [re.fullmatch(r"(\d{1,30})([.,]0{1,2})?", cell) for cell in cells]
    return [int(match[1]) for match in matches if match] if all(matches) else None


def _is_identifier(column: Column, rows: list[Row], has_names: bool) -> bool:
    """Recognise a first column with no name, and whole numbers under a name such as id."""
    if _IDENTIFIER.fullmatch(column.name):
        return _whole_numbers(column.cells(rows)) is not None
    if _COUNTER.fullmatch(column.name):
        return _counts_up(column.cells(rows))
    return has_names and column.number == 1 and not column.name


def _is_text(column: Column, rows: list[Row]) -> bool:
    index = column.number - 1
    return is_word(rows[0].cell(index)) and not any(is_number(row.cell(index)) for row in rows)


def _refuse_overlong_row(rows: list[Row], last: Column) -> None:
    """Blame the few rows that run on, rather than the many that do not."""
    overlong = [row for row in rows if row.cell(last.number - 1)]
    if not last.name and 2 * len(overlong) < len(rows):
        raise overlong[0].fault(last.number - 1, "is in a column that most rows leave empty")


def _refuse_totals(rows: list[Row], left_out: list[Column]) -> None:
    """Leaving out the column of row names must not turn a row of totals into a point."""
    for column in left_out:
        cells = column.cells(rows)
        if _TOTAL.fullmatch(cells[-1]) and cells.count(cells[-1]) == 1:
            raise rows[-1].fault(column.number - 1, "marks a row that sums up the others; remove that row")


def _wanted_columns(wanted: str, columns: list[Column]) -> list[Column]:
    items = [item.strip() for item in next(csv.reader([wanted], skipinitialspace=True), [])]
    if not items or not all(items):
        raise ValueError(f"--columns takes names, numbers or ranges between commas, not {wanted!r}")
    return list(dict.fromkeys(column for item in items for column in _named_by(item, columns)))


def _named_by(item: str, columns: list[Column]) -> list[Column]:
    """Return the column with this name, or else those with these numbers."""
    named = [column for column in columns if column.name == item]
    if len(named) > 1:
        raise ValueError(f"--columns: {len(named)} columns are named {item!r}; give a number instead")
    if named:
        return named
    if match := re.fullmatch(r"(\d{1,9})(-(\d{0,9}))?", item):
        first = int(match[1])
        last = int(match[3] or len(columns)) if match[2] else first
        if not 1 <= first <= last <= len(columns):
            raise ValueError(f"--columns: {item!r} does not lie within the columns 1 to {len(columns)}")
        return columns[first - 1 : last]
    names = [column.name for column in columns if column.name]
    known = f"the names are {reprlib.repr(names)}" if names else "the file has no row of names"
    raise ValueError(f"--columns: no column is named {item!r}; {known}")

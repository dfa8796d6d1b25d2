"""Cut a file's lines into rows of cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from proofs.empirical.table.cells import MARKS, is_number, is_word, parse

SAMPLE_ROWS = 50
DELIMITER_NAMES = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "pipe", " ": "space"}
_EXCERPT = 40
_NO_DELIMITER = "\0"


class Row(NamedTuple):
    """A row's line in the file, its cells, and whether it opens with a quotation mark."""

    number: int
    cells: list[str]
    quoted: bool

    def cell(self, index: int) -> str:
        """Return the cell at this index; beyond the row's end, it is empty."""
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def reach(self) -> int:
        """The number of cells up to the last one that is filled."""
        return next((index for index in range(len(self.cells), 0, -1) if self.cells[index - 1]), 0)

    @property
    def has_number(self) -> bool:
        """Whether some cell is a number."""
        return any(map(is_number, self.cells))

    def fault(self, index: int, reason: str) -> ValueError:
        """Return the error that blames one cell."""
        cell = self.cell(index)
        blame = f"{cell[:_EXCERPT]!r} {reason}" if cell else "the value is missing"
        return ValueError(f"row {self.number}, column {index + 1}: {blame}")


class LeftOutRow(NamedTuple):
    """A line of the file that gave no point."""

    number: int
    reason: Literal["skipped", "blank", "comment", "title", "names", "heading"]


def split_rows(lines: list[str], skip: int, delimiter: str | None) -> tuple[list[Row], list[LeftOutRow]]:
    """Return the rows that hold anything, and the lines that are left out."""
    found = list(_scan(lines, skip, delimiter))
    return [row for row in found if isinstance(row, Row)], [
        row for row in found if isinstance(row, LeftOutRow)
    ]


def _scan(lines: list[str], skip: int, delimiter: str | None) -> Iterator[Row | LeftOutRow]:
    def is_comment(line: str) -> bool:
        return line.startswith(("# ", "sep=")) or line.rstrip() == "#"

    yield from (LeftOutRow(number, "skipped") for number in range(1, min(skip, len(lines)) + 1))
    kept = ("" if is_comment(line) else line.strip() if delimiter == " " else line for line in lines[skip:])
    reader = csv.reader(
        (line + "\n" for line in kept), delimiter=delimiter or _NO_DELIMITER, skipinitialspace=True
    )
    number = skip + 1
    for raw in reader:
        cells, line = list(map(str.strip, raw)), lines[number - 1]
        # In a single column, "" is a missing value, or a blank row if the column's name follows.
        if any(cells) or (line == '""' and not is_word("".join(lines[number : number + 1]).strip('"'))):
            yield Row(number, cells, line.startswith('"'))
        else:
            yield LeftOutRow(number, "comment" if is_comment(line) else "blank")
        number = skip + reader.line_num + 1


def _sample(lines: list[str], skip: int, delimiter: str | None) -> list[Row]:
    return list(islice((row for row in _scan(lines, skip, delimiter) if isinstance(row, Row)), SAMPLE_ROWS))


def find_delimiter(lines: list[str], skip: int, decimal: str | None) -> str | None:
    """Return the first delimiter that splits most rows of numbers; None for a single column.

    Tabs and semicolons come first, since a comma beside them is part of a number.
    """
    for delimiter in DELIMITER_NAMES:
        if not any(delimiter in line for line in lines):
            continue
        rows = _sample(lines, skip, delimiter)
        numeric = [row for row in rows if row.has_number]
        if 2 * sum(len(row.cells) > 1 for row in numeric) > len(numeric):
            return None if _splits_single_numbers(lines, rows, delimiter, decimal) else delimiter
    return None


def _splits_single_numbers(lines: list[str], rows: list[Row], delimiter: str, decimal: str | None) -> bool:
    """Tell several columns from one column of numbers such as 1,5 or 1 250, or refuse if both are likely."""
    start = next((index for index, row in enumerate(rows) if not any(map(is_word, row.cells))), len(rows))
    above, body = rows[:start], rows[start:]
    whole = [lines[row.number - 1].strip() for row in body]
    marks = [mark for mark in decimal or MARKS if all(parse(line, mark) is not None for line in whole)]
    split = [row for row in body if len(row.cells) > 1]
    if not marks or not split:
        return False
    # Spaces are common within one name, but a comma above the numbers is taken to part two names.
    one_name = bool(above) and (len(above[-1].cells) == 1 or delimiter == " ")
    padded = any(re.match(r"0\d", cell) for row in split for cell in row.cells[1:])
    if not (one_name or padded or len(body[0].cells) == 1 or decimal == delimiter):
        return False
    if decimal:
        return True
    options = " or ".join("--decimal point" if mark == "." else "--decimal comma" for mark in marks)
    advice = f"pass {options}, or --delimiter {DELIMITER_NAMES[delimiter]}"
    unsplit = Row(split[0].number, [whole[body.index(split[0])]], quoted=False)
    raise unsplit.fault(0, f"may be one number or several; {advice}")

"""Tell the titles and the columns' names from the rows of data. Every row below the names is data."""

import re
from itertools import pairwise
from statistics import mode

from proofs.empirical.table.cells import is_number, is_word
from proofs.empirical.table.rows import SAMPLE_ROWS, LeftOutRow, Row

_YEAR = r"(19|20)\d\d"
_ADVICE = "pass --header if the rows above the data are all headings, or --skip N to pass over N lines"


def split_headings(rows: list[Row], header: bool | None) -> tuple[list[LeftOutRow], list[str], list[Row]]:
    """Return the rows above the data, a name for each column (or no names), and the rows of data."""
    numeric = [row for row in rows[: 2 * SAMPLE_ROWS] if row.has_number]
    if not numeric:
        example = f" (row {rows[-1].number}, column 1 is {rows[-1].cells[0][:40]!r})" if rows else ""
        raise ValueError(f"there are no rows of numbers{example}")
    if header is False:
        return [], [], rows
    # Rows without words come first, so that a title cannot win a tie.
    width = mode(row.reach for row in sorted(numeric, key=_has_word))
    widths = range(width, max(len(row.cells) for row in numeric if row.reach == width) + 1)

    start = _count_titles(rows, widths, header)
    left_out = [LeftOutRow(row.number, "title") for row in rows[:start]]
    first, *body = rows[start:]
    if not header and not _is_names(first):
        _refuse_numbered_columns(first, body)
        return left_out, [], [first, *body]

    left_out.append(LeftOutRow(first.number, "names"))
    while body and _is_names(body[0]) and body[0].reach in widths and all(body[0].cells[1:width]):
        if not header:
            raise _heading_or_data(body[0])
        left_out.append(LeftOutRow(body.pop(0).number, "heading"))
    if not body:
        raise ValueError(f"there are no rows of numbers below the names in row {first.number}")
    if not body[0].has_number:
        filled = next((index for index, cell in enumerate(body[0].cells) if cell), 0)
        raise body[0].fault(filled, f"is not a number; if its row is a heading, pass --skip {body[0].number}")
    return left_out, _aligned_names(first, body, width, header), body


def _has_word(row: Row) -> bool:
    return any(map(is_word, row.cells))


def _is_names(row: Row) -> bool:
    return _has_word(row) and all(is_word(cell) for cell in row.cells if cell)


def _heading_or_data(row: Row) -> ValueError:
    first_word = next(index for index, cell in enumerate(row.cells) if is_word(cell))
    return row.fault(first_word, f"is not a number; {_ADVICE}")


def _count_titles(rows: list[Row], widths: range, header: bool | None) -> int:
    """Count the rows that stand above the names, or above the data if there are no names."""
    titles = 0
    for index, (row, below) in enumerate(pairwise(rows[:SAMPLE_ROWS])):
        set_apart = below.number > row.number + 1
        if not _has_word(row):
            break
        if row.reach not in widths:
            if _is_names(below) and below.reach in widths and not _lacks_row_name(row, widths):
                titles = index + 1
            elif titles == index and _is_lone_title(row, below, widths, set_apart):
                titles += 1
            continue
        if not (_is_names(below) and below.reach in widths):
            break
        if set_apart or (header and row.has_number):
            titles = index + 1
        elif row.has_number:
            raise _heading_or_data(row)
        else:
            break
    return titles


def _lacks_row_name(row: Row, widths: range) -> bool:
    """Recognise the names that R's `write.table` writes: quoted, and none for the column of row names."""
    return row.quoted and _is_names(row) and len(row.cells) == widths.start - 1


def _is_lone_title(row: Row, below: Row, widths: range, set_apart: bool) -> bool:
    """Recognise a title of one cell. Padded and right above numbers, it may be data that lacks values."""
    if row.reach != 1 or (_lacks_row_name(row, widths) and below.quoted):
        return False
    return len(row.cells) == 1 or set_apart or _has_word(below) or _are_numbered_names(below)


def _aligned_names(names: Row, body: list[Row], width: int, header: bool | None) -> list[str]:
    """Return the names in the places of their columns, or refuse too few of them."""
    if len(names.cells) == width - 1:
        firsts = [row.cells[0] for row in body]
        counted = firsts == [str(number) for number in range(1, len(body) + 1)]
        if counted or all(map(is_word, firsts)) or (names.quoted and all(row.quoted for row in body)):
            return ["", *names.cells]
    if not header and len(names.cells) < width:
        raise body[0].fault(len(names.cells), f"lies beyond the {len(names.cells)} named columns; {_ADVICE}")
    if not header and names.reach == 1 < width:
        advice = f"if it is a title, pass --skip {names.number}"
        raise names.fault(0, f"may be a title, or data that lacks its other values; {advice}")
    return names.cells


def _are_numbered_names(row: Row) -> bool:
    """Recognise the two usual kinds of numbers as names: the 0, 1, 2, ... of pandas, and years."""
    numbers = [cell for cell in row.cells if is_number(cell)]
    are_years = all(re.fullmatch(_YEAR, cell) for cell in numbers) and len(set(numbers)) == len(numbers)
    return len(numbers) > 1 and (are_years or numbers == [str(index) for index in range(len(numbers))])


def _refuse_numbered_columns(first: Row, rest: list[Row]) -> None:
    """Stop at a first row that may be names, unless the other rows are like it."""
    if not _are_numbered_names(first):
        return
    numbers = [cell for cell in first.cells if is_number(cell)]
    others = [cell for row in rest[:SAMPLE_ROWS] for cell in row.cells if is_number(cell)]
    if numbers[0] == "0":
        is_like_the_rest = len(numbers) <= 3 and all(len(cell) == 1 for cell in others)
    else:
        is_like_the_rest = all(re.fullmatch(_YEAR, cell) for cell in others)
    if not is_like_the_rest:
        raise first.fault(
            first.cells.index(numbers[0]),
            "begins a row that may be data or the columns' names; pass --header or --no-header",
        )

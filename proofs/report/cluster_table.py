"""Say what was read from a table's file, and what was left out."""

import json
from collections import defaultdict

from proofs.empirical.table import Column, Table
from proofs.empirical.table.columns import ranges
from proofs.empirical.table.rows import DELIMITER_NAMES

_MOST_LISTED = 12
_LONGEST_NAME = 30
_EXPECTED = ("names", "blank", "comment", "skipped", "not chosen")


def label(column: Column) -> str:
    """Return the column's name, safe to print and short, or else its number."""
    name = "".join(character if character.isprintable() else " " for character in column.name)
    return (name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…") or str(column.number)


def summary(table: Table) -> list[str]:
    """Return the lines that say which rows and columns were read, how, and which were not."""
    delimiter = DELIMITER_NAMES.get(table.delimiter or "")
    layout = f"{delimiter}s between cells" if delimiter else "one cell on a line"
    span = _rows(list(range(table.rows[0], table.rows[-1] + 1)))
    mark = "point" if table.decimal == "." else "comma"
    return [
        f"Read {span} ({layout}, decimal {mark}): {_columns(list(table.columns))}",
        *(f"Left out {what} ({reason})" for reason, what in _left_out(table).items()),
        *_warnings(table),
    ]


def surprises(table: Table) -> list[str]:
    """Return only the lines about what was left out or kept by the reader's own judgement."""
    judged = {reason: what for reason, what in _left_out(table).items() if reason not in _EXPECTED}
    return [*(f"Left out {what} ({reason})" for reason, what in judged.items()), *_warnings(table)]


def as_json(table: Table) -> str:
    """Return the whole account as a JSON object."""
    document = {
        "delimiter": table.delimiter,
        "decimal": table.decimal,
        "columns": [column._asdict() for column in table.columns],
        "columns_left_out": [
            column._asdict() | {"reason": reason} for column, reason in table.columns_left_out
        ],
        "rows_left_out": [row._asdict() for row in table.rows_left_out],
        "warnings": _warnings(table),
        "rows": table.rows,
    }
    return json.dumps(document, indent=2)


def _left_out(table: Table) -> dict[str, str]:
    rows: dict[str, list[int]] = defaultdict(list)
    columns: dict[str, list[Column]] = defaultdict(list)
    for row in table.rows_left_out:
        rows[row.reason].append(row.number)
    for column, reason in table.columns_left_out:
        columns[reason].append(column)
    return {why: _rows(own) for why, own in rows.items()} | {
        why: _columns(own) for why, own in columns.items()
    }


def _warnings(table: Table) -> list[str]:
    return [
        f"Warning: {_columns([column])} counts up like row numbers, but is used; see --columns"
        for column in table.counting
    ]


def _rows(numbers: list[int]) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {_listed(ranges(numbers).split(','))}"


def _columns(columns: list[Column]) -> str:
    if any(column.name for column in columns):
        items = [label(column) for column in columns]
    else:
        items = ranges([column.number for column in columns]).split(",")
    return f"{'column' if len(columns) == 1 else 'columns'} {_listed(items)}"


def _listed(items: list[str]) -> str:
    more = len(items) - _MOST_LISTED
    return ", ".join(items[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")

"""What one cell holds: a number under either decimal mark, a value that is no plain number, or a word."""

import re

MARKS = ".,"


def _number_pattern(mark: str, separator: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<between>[{separator} \u00a0\u202f\u2009'’])\d{{3}}(?:(?P=between)\d{{3}})*"
    return re.compile(rf"[+-]?(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?")


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_MISSING = re.compile(
    r"n/?a|nan|<na>|null|none|missing|unknown|[+-]?inf(inity)?|[-–—?.]+|#n/a|#[a-z/0]+[!?]", re.IGNORECASE
)
_DECORATED = re.compile(r"[-+(<>]?[$€£]?\s?[.,]?\d[\d.,\s]*[%$€£)]?")


def parse(cell: str, mark: str) -> float | None:
    """Return the number that the cell spells with this decimal mark, if it spells one."""
    match = _NUMBER[mark].fullmatch(cell)
    if match is None:
        return None
    return float((cell.replace(match["between"], "") if match["between"] else cell).replace(mark, "."))


def is_number(cell: str) -> bool:
    """Say whether the cell is a number under either decimal mark."""
    return any(pattern.fullmatch(cell) for pattern in _NUMBER.values())


def is_word(cell: str) -> bool:
    """Say whether the cell is text, rather than empty, a number, a missing value or an amount such as 5%."""
    return bool(cell) and not (is_number(cell) or _MISSING.fullmatch(cell) or _DECORATED.fullmatch(cell))

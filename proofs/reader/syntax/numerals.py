"""The symbols for numbers."""

import re

from proofs.reader.limits import MAX_DIGITS
from proofs.reader.syntax import vocabulary
from proofs.reader.syntax.cursor import Cursor, Stretch
from proofs.reader.syntax.lettering import letter
from proofs.reader.syntax.symbols import Kind

DIGITS = frozenset("0123456789")


def number(cursor: Cursor, start: int) -> None:
    cursor.position = start
    digits = _digits(cursor)
    if 0 < len(digits) <= 3 and digits[0] != "0":
        while separator := _thousands_separator(cursor):
            cursor.position += separator
            digits += _digits(cursor)
    point = 1 if cursor.peek() == "." else 3 if cursor.ahead(3) == "{,}" else 0
    if point and cursor.peek(point) in DIGITS:
        cursor.position += point
        digits += "." + _digits(cursor)
    if len(digits) > MAX_DIGITS:
        cursor.add(Kind.ERROR, f"a number has more than {MAX_DIGITS} digits", start)
    elif "." in digits and (more := re.match(r"(\.\d+)+", cursor.ahead(16))):
        cursor.position += len(more[0])
        cursor.add(
            Kind.ERROR, f"{digits}{more[0]} has several points: write its thousands without them", start
        )
    elif cursor.peek() in ("e", "E") and (power := re.match(r"[eE][-+]?\d+", cursor.ahead(6))):
        cursor.position += len(power[0])
        advice = r"write \cdot 10^{...}, or put in spaces"
        cursor.add(Kind.ERROR, f"{digits}{power[0]} may be a power of ten: {advice}", start)
    elif digits == "1" and cursor.font in (vocabulary.BOLD, r"\mathbb"):
        letter(cursor, digits, start, cursor.font)
    else:
        cursor.add(Kind.NUMBER, digits, start)


def _digits(cursor: Cursor) -> str:
    start = cursor.position
    while cursor.peek() in DIGITS:
        cursor.position += 1
    return cursor.text(Stretch(start, cursor.position))


def _thousands_separator(cursor: Cursor) -> int:
    """Its length in tokens. In `(1,100)` and `1,10,100` a bare comma parts two numbers."""
    if cursor.peek() not in (",", "{", r"\,"):
        return 0
    found = re.match(r"(,|\{,\}|\\,|,\\!)(\d)\d\d(?!\d)(,(?!\d{3}(?!\d))\d)?", cursor.ahead(12))
    if not found:
        return 0
    follows_comma = bool(cursor.symbols) and cursor.symbols[-1].kind is Kind.COMMA
    is_in_list = cursor.open_brackets or follows_comma or found[3]
    if found[1] == "," and is_in_list and found[2] != "0":
        return 0
    return len(found[1].replace("\\", ""))

"""A line of a user's source, with the place of a slip marked."""

import unicodedata
from typing import NamedTuple

from rich.cells import cell_len

from proofs.reader.results import Excerpt

_WIDTH = 96
_LEAST_AROUND = 16
_TAB = " " * 4


class Marked(NamedTuple):
    before: str
    fault: str
    after: str


def printable(text: str) -> str:
    """Text from a file, without the characters that would steer a terminal."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") else c for c in text)


def marked(excerpt: Excerpt) -> Marked:
    """The line in three printable parts. A long one is cut down to what is around the fault."""
    line = excerpt.text.rstrip()
    start = min(max(excerpt.start - 1, 0), len(line))
    end = max(excerpt.end - 1, start + 1)
    parts = line[:start].lstrip(), line[start:end], line[end:]
    before, fault, after = (printable(part.replace("\t", _TAB)) for part in parts)

    longest_fault = _WIDTH - 2 * _LEAST_AROUND
    if cell_len(before + fault + after) > _WIDTH and cell_len(fault) > longest_fault:
        fault, after = _head(fault, longest_fault), ""
    room = _WIDTH - cell_len(fault)
    before = _head(before[::-1], max(room // 2, room - cell_len(after)))[::-1]
    return Marked(before, fault, _head(after, room - cell_len(before)))


def _head(text: str, width: int) -> str:
    """As much as fits in that many cells of a terminal."""
    if cell_len(text) <= width:
        return text
    kept = text[:width]
    while kept and cell_len(kept) >= width:
        kept = kept[:-1]
    return kept + "…"


def carets(line: Marked) -> str:
    """What goes under the line to point at the fault."""
    return " " * cell_len(line.before) + "^" * max(cell_len(line.fault), 1)

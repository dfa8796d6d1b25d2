"""Where a piece of text stands, and the tokens of a formula."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class Place(NamedTuple):
    """Lines and columns count from 1; in a notebook, within the cell."""

    file: str
    line: int
    cell: int | None = None
    column: int = 1


@dataclass(frozen=True, eq=False)
class Source:
    """The text of a file or of a notebook's cell, with "\\n" at the end of each line."""

    file: str
    text: str
    cell: int | None = None

    def __repr__(self) -> str:
        return self.file if self.cell is None else f"{self.file}, cell {self.cell}"

    @cached_property
    def _line_starts(self) -> list[int]:
        starts = [0]
        for line in self.text.split("\n")[:-1]:
            starts.append(starts[-1] + len(line) + 1)
        return starts

    def place(self, offset: int) -> Place:
        line = bisect_right(self._line_starts, offset)
        return Place(self.file, line, self.cell, offset - self._line_starts[line - 1] + 1)

    def line(self, number: int) -> str:
        start = self._line_starts[number - 1]
        end = self.text.find("\n", start)
        return self.text[start:] if end < 0 else self.text[start:end]


@dataclass(eq=False, repr=False)
class Call:
    """A macro call that the author wrote, perhaps in an argument of an `outer` one."""

    written: list[str]
    outer: Call | None
    meaning: list[str] = field(default_factory=list)  # what it gave its formula, spaces aside


class Token(NamedTuple):
    r"""A command such as `\alpha` or `\\`, `\begin{name}`, `\end{name}`, a character, or " " for any space.

    `start` and `end` are offsets in the source. A token out of a macro's body `is_expanded`, and has
    those of the whole outermost call. The tokens of the call's arguments keep their own.
    """

    text: str
    source: Source
    start: int
    end: int
    is_expanded: bool = False
    call: Call | None = None  # the innermost one that it came out of, by the body or by an argument
    depth: int = 0  # how many macros deep it was produced

    @property
    def place(self) -> Place:
        return self.source.place(self.start)

    @property
    def calls(self) -> list[Call]:
        """The calls that it came out of, innermost first."""
        calls, call = [], self.call
        while call is not None:
            calls.append(call)
            call = call.outer
        return calls


Tokens = tuple[Token, ...]

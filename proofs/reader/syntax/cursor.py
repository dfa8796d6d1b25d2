"""A place in a stretch of tokens, and the symbols that were found before it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from proofs.reader.syntax import vocabulary
from proofs.reader.syntax.symbols import Kind, Space, Symbol, Symbols


class Stretch(NamedTuple):
    start: int
    end: int


def partners(texts: list[str]) -> dict[int, int]:
    """Where each brace and each environment closes."""
    found: dict[int, int] = {}
    braces: list[int] = []
    environments: list[int] = []
    for position, text in enumerate(texts):
        if text == "{":
            braces.append(position)
        elif text == "}" and braces:
            found[braces.pop()] = position
        elif len(text) > 6 and text[-1] == "}":
            if text.startswith(r"\begin{"):
                environments.append(position)
            elif environments:
                found[environments.pop()] = position
    return found


@dataclass(slots=True)
class Cursor:
    """`scan` reads all of a cursor's stretch, so that a command can have its arguments read."""

    texts: list[str]
    partners: dict[int, int]
    scan: Callable[[Cursor], Symbols]
    position: int
    end: int
    font: str = ""
    depth: int = 0
    open_brackets: int = 0  # a script counts as one
    space: Space = Space.NONE
    symbols: Symbols = field(default_factory=list)

    def inner(self, stretch: Stretch, font: str | None = None, is_script: bool = False) -> Symbols:
        font = self.font if font is None else font
        brackets = self.open_brackets + is_script
        return self.scan(
            Cursor(self.texts, self.partners, self.scan, *stretch, font, self.depth + 1, brackets)
        )

    def add(self, kind: Kind, text: str, start: int, *parts: Symbols, written: str = "") -> None:
        """Add a symbol that reaches from `start` to here."""
        self.symbols.append(Symbol(kind, text, start, self.position, parts, written, self.space))
        self.space = Space.NONE

    def extend(self, symbols: Symbols) -> None:
        if symbols:
            if self.space is not Space.NONE and symbols[0].space is not Space.SHOWN:
                symbols[0].space = self.space
            self.symbols += symbols
            self.space = Space.NONE

    def peek(self, ahead: int = 0) -> str:
        position = self.position + ahead
        return self.texts[position] if position < self.end else ""

    def ahead(self, count: int) -> str:
        return "".join(self.texts[self.position : min(self.position + count, self.end)])

    def text(self, stretch: Stretch) -> str:
        return "".join(self.texts[stretch.start : stretch.end])

    def next_solid(self) -> int:
        position = self.position
        while position < self.end and self.texts[position] == " ":
            position += 1
        return position

    def next_text(self) -> str:
        return self.peek(self.next_solid() - self.position)

    def accept(self, text: str) -> bool:
        if self.next_text() != text:
            return False
        self.position = self.next_solid() + 1
        return True

    def body(self, opener: int) -> Stretch:
        """Pass over what a brace or an environment holds. One that is never closed holds all the rest."""
        closer = min(self.partners.get(opener, self.end), self.end)
        self.position = min(closer + 1, self.end)
        return Stretch(opener + 1, closer)

    def argument(self) -> Stretch:
        """As in `x_\\text{max}` and `x^\\frac12`, a command that is an argument brings its own."""
        start = self.next_solid()
        if start < self.end and self.texts[start] == "{":
            return self.body(start)
        wanted = 1
        while wanted and (position := self.next_solid()) < self.end:
            text = self.texts[position]
            self.position = position + 1
            if text == "{":
                self.body(position)
            wanted += _ARGUMENT_COUNTS.get(text, 0) - 1
        return Stretch(min(start, self.position), self.position)

    def option(self) -> Stretch | None:
        start = self.next_solid()
        nearby = self.texts[start : min(start + _LONGEST_OPTION, self.end)]
        if nearby[:1] != ["["] or "]" not in nearby:
            return None
        self.position = start + nearby.index("]") + 1
        return Stretch(start + 1, self.position - 1)


_LONGEST_OPTION = 80
_ARGUMENT_COUNTS = {
    **dict.fromkeys([*vocabulary.FONTS, *vocabulary.TEXTS, *vocabulary.UPRIGHT, *vocabulary.ACCENTS], 1),
    **dict.fromkeys(vocabulary.FRACTIONS, 2),
    r"\sqrt": 1,
    r"\substack": 1,
}

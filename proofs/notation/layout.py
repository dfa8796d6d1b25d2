"""Pieces of a printed formula, and the brackets that they need beside one another."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple


class Level(IntEnum):
    """How tightly a piece holds together."""

    SUFFIXED = 0  # ... for i = 1, ..., n
    QUANTIFIED = 1
    IMPLICATION = 2
    CONNECTIVE = 3
    RELATION = 4
    SUM = 5  # also anything that starts with a minus
    OPEN = 6  # would swallow a factor on its right, as a big operator does
    PRODUCT = 7
    POWER = 8
    ATOM = 9


class Piece(NamedTuple):
    latex: str
    level: Level = Level.ATOM

    def __str__(self) -> str:
        return self.latex

    def at(self, level: Level) -> str:
        """The piece, in brackets if it is looser than `level`."""
        return self.latex if self.level >= level else fenced("(", self, ")")


def is_tall(latex: str) -> bool:
    return re.search(r"\\(frac|sum|prod|int|binom|begin)(?![a-zA-Z])", latex) is not None


def fenced(left: str, inside: object, right: str) -> str:
    tall = is_tall(str(inside))
    gap = " " * left[-1].isalpha()
    return rf"\left{left}{gap}{inside}\right{right}" if tall else f"{left}{gap}{inside}{gap}{right}"


def listed(pieces: Sequence[Piece], separator: str = ", ") -> str:
    return separator.join(piece.at(Level.RELATION) for piece in pieces)


def call(function: str, *arguments: Piece) -> Piece:
    return Piece(function + fenced("(", listed(arguments), ")"), Level.POWER)


def _has_script(latex: str, marks: str) -> bool:
    """Whether the piece ends in scripts, one of which has one of these marks."""
    count = 1
    while count:
        latex, count = re.subn(r"(?<!\\)\{(?:[^{}\\]|\\.)*\}", "□", latex)
    scripts = re.search(r"(?:[_^](?:\\[A-Za-z]+□?|.)|')+$", latex)
    return scripts is not None and any(mark in scripts[0] for mark in marks)


def raised(base: Piece, exponent: object) -> Piece:
    written = fenced("(", base, ")") if _has_script(base.latex, "^'") else base.at(Level.ATOM)
    return Piece(f"{written}^{{{exponent}}}", Level.POWER)


def subscripted(base: Piece, indices: Sequence[Piece]) -> Piece:
    if not indices:
        return base
    crowded = _has_script(base.latex, "_") or base.latex.endswith(")")
    return Piece(f"{fenced('(', base, ')') if crowded else base}_{{{listed(indices, ',')}}}")


def negated(piece: Piece) -> Piece:
    return Piece(f"-{piece.at(Level.OPEN)}", Level.SUM)


def added(first: Piece, rest: Sequence[Piece]) -> Piece:
    written = first.at(Level.SUM)
    for piece in rest:
        written += f" - {piece.latex[1:]}" if piece.latex.startswith("-") else f" + {piece}"
    return Piece(written, Level.SUM) if rest else first


def multiplied(factors: Sequence[Piece]) -> Piece:
    if len(factors) < 2:
        return factors[0] if factors else Piece("1")
    parts = [*(factor.at(Level.PRODUCT) for factor in factors[:-1]), factors[-1].at(Level.OPEN)]
    written = parts[0]
    for part in parts[1:]:
        # Side by side, these would read as one number, a mixed number, or an absolute value.
        runs_on = part[0].isdigit() or (part.startswith(r"\frac") and written[-1].isdigit())
        written += rf" \cdot {part}" if runs_on or (written[-1] == part[0] == "|") else f" {part}"
    return Piece(written, Level.OPEN if factors[-1].level is Level.OPEN else Level.PRODUCT)


def fraction(top: Piece, bottom: Piece, *, stacked: bool) -> Piece:
    if stacked:
        return Piece(rf"\frac{{{top}}}{{{bottom}}}", Level.POWER)
    return Piece(f"{top.at(Level.PRODUCT)}/{bottom.at(Level.POWER)}", Level.OPEN)


def grid(rows: Sequence[Sequence[Piece]], *, stacked: bool) -> Piece:
    if not stacked:
        return Piece(f"[{'; '.join(map(listed, rows))}]")
    body = r" \\ ".join(listed(row, " & ") for row in rows)
    return Piece(rf"\begin{{pmatrix}} {body} \end{{pmatrix}}")


def for_each(body: Piece, ranges: Sequence[str]) -> Piece:
    if not ranges:
        return body
    suffix = r" \text{ and } ".join(ranges)
    return Piece(rf"{body.at(Level.IMPLICATION)} \quad \text{{for }} {suffix}", Level.SUFFIXED)

"""Symbols: what a formula's tokens become once decoration is gone and arguments are explicit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple


class Kind(IntEnum):
    NAME = auto()
    NUMBER = auto()
    MARK = auto()
    TEXT = auto()  # upright words, which may be a name
    PROSE = auto()  # words that cannot be a name
    FOREIGN = auto()
    FUNCTION = auto()
    BIG = auto()
    PARTIAL = auto()
    NABLA = auto()
    FRACTION = auto()
    BINOMIAL = auto()
    ROOT = auto()
    ACCENT = auto()
    BRACES = auto()  # a group that does not show
    BRACKET = auto()  # a pair of brackets with what is between them
    MATRIX = auto()
    CASES = auto()
    SUB = auto()
    SUP = auto()
    PRIME = auto()
    FACTORIAL = auto()
    PERCENT = auto()
    EVALUATION = auto()
    OPEN = auto()
    CLOSE = auto()
    BAR = auto()
    PLUS = auto()  # and minus
    TIMES = auto()
    RELATION = auto()
    LOGIC = auto()
    OVER = auto()
    COMMA = auto()
    SEPARATOR = auto()  # a colon or a semicolon
    STOP = auto()
    ROW = auto()
    COLUMN = auto()
    GAP = auto()
    LABEL = auto()
    TAG = auto()  # a tag of prose
    ERROR = auto()  # its text is the reason


class Space(Enum):
    """What stands before a symbol."""

    NONE = auto()
    BLANK = auto()  # in the source only
    SHOWN = auto()


class Wrapper(NamedTuple):
    """Tokens such as `\\mathbf{...}` around several symbols, and the span of those symbols."""

    start: int
    end: int
    inner_start: int
    inner_end: int


@dataclass(slots=True)
class Symbol:
    """`start` and `end` count the formula's tokens. `written` is a delimiter's size or a function's name."""

    kind: Kind
    text: str
    start: int
    end: int
    parts: tuple[list[Symbol], ...] = ()
    written: str = ""
    space: Space = Space.NONE
    wrappers: tuple[Wrapper, ...] = ()


Symbols = list[Symbol]

SCRIPTS = frozenset({Kind.SUB, Kind.SUP, Kind.PRIME})
SPACING = frozenset({Kind.ROW, Kind.COLUMN, Kind.GAP})
LAYOUT = SPACING | {Kind.LABEL, Kind.TAG}
INFIXES = frozenset({Kind.PLUS, Kind.TIMES, Kind.RELATION})
PREFIXES = frozenset({Kind.FUNCTION, Kind.BIG, Kind.PARTIAL, Kind.NABLA})
ATOMS = frozenset(
    {Kind.NAME, Kind.NUMBER, Kind.MARK, Kind.TEXT, Kind.FOREIGN, Kind.FRACTION, Kind.BINOMIAL, Kind.ROOT}
    | {Kind.ACCENT, Kind.BRACES, Kind.BRACKET, Kind.MATRIX, Kind.CASES}
)
OPERAND_STARTS = ATOMS | PREFIXES
OPERAND_ENDS = ATOMS | SCRIPTS | {Kind.FACTORIAL, Kind.PERCENT, Kind.CLOSE}


def span(first: Symbol, last: Symbol) -> tuple[int, int]:
    """The tokens from one symbol to another, with every wrapper that holds nothing else."""
    start, end = first.start, last.end
    if first.wrappers or last.wrappers:
        for wrapper in (*first.wrappers, *last.wrappers):
            if first.start <= wrapper.inner_start and wrapper.inner_end <= last.end:
                start, end = min(start, wrapper.start), max(end, wrapper.end)
    return start, end


def wrap(inner: Symbols, start: int, end: int) -> Symbols:
    """Note that the tokens from `start` to `end` hold just these symbols."""
    if inner:
        wrapper = Wrapper(start, end, inner[0].start, inner[-1].end)
        inner[0].wrappers += (wrapper,)
        if len(inner) > 1:
            inner[-1].wrappers += (wrapper,)
    return inner


def merged(kind: Kind, text: str, first: Symbol, last: Symbol, *parts: Symbols) -> Symbol:
    """One symbol in place of all from `first` to `last`."""
    wrappers = first.wrappers + last.wrappers
    return Symbol(kind, text, first.start, last.end, parts, "", first.space, wrappers)


def has(symbols: Sequence[Symbol], kind: Kind) -> bool:
    return kind in [symbol.kind for symbol in symbols]


def split(symbols: Symbols, kind: Kind) -> list[Symbols]:
    pieces: list[Symbols] = [[]]
    for symbol in symbols:
        if symbol.kind is kind:
            pieces.append([])
        else:
            pieces[-1].append(symbol)
    return pieces


def solid(symbols: Symbols) -> Symbols:
    return [symbol for symbol in symbols if symbol.kind not in LAYOUT]


def base_before(symbols: Symbols, end: int) -> Symbol | None:
    """The last symbol before `end` that is not a script."""
    for position in range(end - 1, max(end - 6, -1), -1):
        if symbols[position].kind not in SCRIPTS:
            return symbols[position]
    return None


def after_scripts(symbols: Symbols, position: int) -> int:
    while position < len(symbols) and symbols[position].kind in SCRIPTS:
        position += 1
    return position


def wants_operand(symbols: Symbols) -> bool:
    """Whether the symbols end in an operator or a relation."""
    last = base_before(symbols, len(symbols))
    return last is not None and (last.kind in INFIXES or last.kind in PREFIXES)


def is_lone_name(symbols: Symbols) -> bool:
    return bool(symbols) and symbols[0].kind is Kind.NAME and after_scripts(symbols, 1) == len(symbols)


def is_dots(symbol: Symbol) -> bool:
    return symbol.kind is Kind.MARK and symbol.text == r"\dots"


def count(symbols: Symbols) -> int:
    return sum(1 + sum(map(count, symbol.parts)) for symbol in symbols)

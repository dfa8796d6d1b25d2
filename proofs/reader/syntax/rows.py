"""Cutting a formula into rows, those of a system of equations included."""

from proofs.reader.syntax import words
from proofs.reader.syntax.brackets import nested
from proofs.reader.syntax.symbols import (
    INFIXES,
    LAYOUT,
    OPERAND_ENDS,
    Kind,
    Symbol,
    Symbols,
    solid,
    split,
)
from proofs.reader.syntax.vocabulary import LEFT


def rows_of(symbols: Symbols) -> list[Symbols]:
    return split(_with_systems_opened(nested(symbols)), Kind.ROW)


def _with_systems_opened(symbols: Symbols) -> Symbols:
    """A brace before several equations says that they hold together."""
    opened: Symbols = []
    previous: Symbol | None = None
    for symbol in symbols:
        is_operand = previous is not None and previous.kind in INFIXES | OPERAND_ENDS - {Kind.TEXT}
        is_after_arrow = previous is not None and previous.text == r"\to"
        lead = Symbol(Kind.PROSE, "such that", symbol.start, symbol.start + 1)
        if symbol.kind is Kind.CASES and (not is_operand or is_after_arrow) and _is_system(symbol):
            row = Symbol(Kind.ROW, "", symbol.end, symbol.end)
            opened += [lead, *nested(symbol.parts[0]), row]
        elif symbol.kind is Kind.OPEN and (symbol.text, symbol.written) == (r"\{", LEFT) and not is_operand:
            opened.append(lead)
        else:
            opened.append(symbol)
        if symbol.kind not in LAYOUT:
            previous = symbol
        elif symbol.kind is Kind.ROW and previous and previous.kind not in INFIXES:
            previous = None
    return opened


def _is_system(cases: Symbol) -> bool:
    first = next((row for row in split(nested(cases.parts[0]), Kind.ROW) if solid(row)), [])
    for symbol in first:
        if symbol.kind is Kind.RELATION:
            return True
        if symbol.kind is Kind.TEXT and words.is_linking(symbol.text) and symbol is not solid(first)[0]:
            break
    return False

"""Factors that are one symbol: names, brackets, roots, matrices and cases."""

import re
from dataclasses import replace

from proofs.reader.limits import Unread
from proofs.reader.syntax import words
from proofs.reader.syntax.brackets import EVALUATED, nested
from proofs.reader.syntax.nodes import (
    Accented,
    Addition,
    Cases,
    Foreign,
    Function,
    Given,
    Group,
    Listing,
    Logic,
    Mark,
    Matrix,
    Missing,
    Name,
    Node,
    Number,
    Product,
    Quotient,
    Relation,
    Words,
)
from proofs.reader.syntax.reading import Reading
from proofs.reader.syntax.symbols import Kind, Space, Symbol, Symbols, has, merged, solid, split
from proofs.reader.syntax.vocabulary import BARE_MATRICES

_NEEDS_BRACKETS = (Addition, Product, Listing, Given, Relation, Logic)
_CONDITION_WORD = re.compile(r"[\s,(]*((if|for|when|whenever|where)\b|$)\s*", re.IGNORECASE)
_OTHERWISE = re.compile(r"\W*(otherwise|else|elsewhere|o\W?w|o\W?t\W?w)\W*", re.IGNORECASE)
_PUNCTUATION = (Kind.COMMA, Kind.STOP, Kind.SEPARATOR)


def atom(reading: Reading, symbol: Symbol) -> Node:
    tokens = reading.between(symbol, symbol)
    match symbol.kind:
        case Kind.NAME:
            return Name(symbol.text, tokens=tokens)
        case Kind.NUMBER:
            return Number(symbol.text, tokens=tokens)
        case Kind.BRACKET:
            return _bracket(reading, symbol)
        case Kind.MARK:
            return Mark(symbol.text, tokens=tokens)
        case Kind.TEXT if words.is_name(symbol.text):
            return Name(rf"\text{{{' '.join(symbol.text.split())}}}", tokens=tokens)
        case Kind.TEXT | Kind.PROSE:
            return Words(words.plain(symbol.text), tokens=tokens)
        case Kind.BRACES if not symbol.parts[0]:
            raise Unread("an index or exponent stands on nothing")
        case Kind.BRACES:
            inner = reading.expression(symbol.parts[0])
            if isinstance(inner, _NEEDS_BRACKETS):
                return Group("", inner, tokens=tokens)
            return replace(inner, tokens=tokens)
        case Kind.FRACTION:
            return Quotient(*map(reading.expression, symbol.parts), tokens=tokens)
        case Kind.BINOMIAL:
            return Function(
                "binom", Listing(tuple(map(reading.expression, symbol.parts)), tokens=tokens), tokens=tokens
            )
        case Kind.ROOT:
            radicand, degree = symbol.parts
            above = reading.expression(degree) if degree else None
            return Function("sqrt", reading.expression(radicand), None, above, tokens=tokens)
        case Kind.ACCENT:
            return Accented(symbol.text, reading.expression(symbol.parts[0]), tokens=tokens)
        case Kind.FOREIGN:
            return Foreign(
                symbol.text, tuple(reading.expression(part) for part in symbol.parts if part), tokens=tokens
            )
        case Kind.MATRIX:
            matrix = _matrix(reading, symbol)
            return Function("det", matrix, tokens=tokens) if symbol.text == "vmatrix" else matrix
        case Kind.CASES:
            return _cases(reading, symbol)
        case Kind.OPEN:
            raise Unread(f"the bracket {symbol.text} is not closed")
        case Kind.CLOSE:
            raise Unread(f"the bracket {symbol.text} closes nothing")
        case _:
            raise Unread(f"{reading.shown([symbol])} stands where a term should")


def is_matrix(bracket: Symbol) -> bool:
    """Whether brackets belong to the array that they hold."""
    inner = bracket.parts[0]
    is_array = len(inner) == 1 and inner[0].kind is Kind.MATRIX and inner[0].text in BARE_MATRICES
    return is_array and bracket.text in ("()", "[]", "||")


def _bracket(reading: Reading, symbol: Symbol) -> Node:
    tokens, inner = reading.between(symbol, symbol), symbol.parts[0]
    if symbol.text == EVALUATED:
        return reading.expression(inner)
    if not inner:
        return Group(symbol.text, Listing(()), tokens=tokens)
    if is_matrix(symbol):
        matrix = replace(_matrix(reading, inner[0]), tokens=tokens)
        return Function("det", matrix, tokens=tokens) if symbol.text == "||" else matrix
    node = reading.expression(inner, symbol.text in ("()", "[]"))
    if symbol.text == "||" and isinstance(node, Group) and node.brackets == "||":
        return Group("‖‖", node.inner, tokens=tokens)
    if symbol.text == "||" and isinstance(node, Group) and _is_norm_of_bars(inner):
        return Group("‖‖", Group("||", node.inner, tokens=node.tokens), tokens=tokens)
    return Group(symbol.text, node, tokens=tokens)


def _is_norm_of_bars(inner: Symbols) -> bool:
    """In `|| |x| ||` the two bars that touch are the norm."""
    return len(inner) == 1 and inner[0].text == "||" and inner[0].space is Space.NONE


def _rows_of(symbol: Symbol) -> list[Symbols]:
    return [row for row in split(nested(symbol.parts[0]), Kind.ROW) if solid(row)]


def _matrix(reading: Reading, symbol: Symbol) -> Matrix:
    rows = tuple(tuple(_entry(reading, cell) for cell in split(row, Kind.COLUMN)) for row in _rows_of(symbol))
    return Matrix(rows, tokens=reading.between(symbol, symbol))


def _entry(reading: Reading, cell: Symbols) -> Node:
    """An entry may be blank, or a rule that shows which way a vector lies."""
    cell = solid(cell)
    if not cell:
        return Missing()
    if len(cell) == 1 and cell[0].kind is Kind.BAR:
        return Mark("|", tokens=reading.under(cell))
    if len(cell) > 2 and cell[0].text == cell[-1].text == "-":
        cell = [symbol for symbol in cell if symbol.text != "-"] or cell[:1]
    return reading.expression(cell)


def _cases(reading: Reading, symbol: Symbol) -> Cases:
    values, conditions = [], []
    for row in _rows_of(symbol):
        value, condition = _value_and_condition(row)
        values.append(reading.expression(_trimmed(value)))
        conditions.append(_condition(reading, _trimmed(condition)))
    if not values:
        raise Unread("there are no cases")
    return Cases(tuple(values), tuple(conditions), tokens=reading.between(symbol, symbol))


def _value_and_condition(row: Symbols) -> tuple[Symbols, Symbols]:
    first = next(position for position, symbol in enumerate(row) if solid([symbol]))
    for kinds in ((Kind.COLUMN,), (Kind.GAP, Kind.COMMA, Kind.PROSE, Kind.TEXT, Kind.SEPARATOR)):
        for position in range(first + 1, len(row)):
            symbol = row[position]
            is_name = symbol.kind is Kind.TEXT and not words.is_linking(symbol.text.lstrip(" ,("))
            if symbol.kind in kinds and not is_name and _trimmed(row[position:]):
                return row[:position], row[position:]
    raise Unread("a case has no condition: put & before it")


def _trimmed(symbols: Symbols) -> Symbols:
    symbols = solid(symbols)
    start, end = 0, len(symbols)
    while start < end and symbols[start].kind in _PUNCTUATION:
        start += 1
    while start < end and symbols[end - 1].kind in _PUNCTUATION:
        end -= 1
    return symbols[start:end]


def _condition(reading: Reading, symbols: Symbols) -> Node | None:
    if _OTHERWISE.fullmatch("".join(symbol.text for symbol in symbols)):
        return None
    first = symbols[0]
    if first.kind in (Kind.TEXT, Kind.PROSE):
        found = _CONDITION_WORD.match(first.text)
        rest = first.text[found.end() :] if found else first.text
        is_prose = first.kind is Kind.PROSE or not has(symbols, Kind.RELATION)
        symbols = [merged(Kind.PROSE if is_prose else Kind.TEXT, rest, first, first), *symbols[1:]]
        symbols = symbols if rest else symbols[1:]
    if len(symbols) == 1 and symbols[0].text == "()":
        symbols = symbols[0].parts[0]
    return reading.expression(symbols)

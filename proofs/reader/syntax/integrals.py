"""An integral's body, and its differential, which may stand before it, after it or on top of its fraction."""

from collections.abc import Callable
from typing import NamedTuple

from proofs.reader.syntax.brackets import nested
from proofs.reader.syntax.calculus import VARIABLES, is_d, slashed
from proofs.reader.syntax.factors import Factors
from proofs.reader.syntax.nodes import Listing, Node, Number, Product, Quotient
from proofs.reader.syntax.reading import Reading
from proofs.reader.syntax.symbols import OPERAND_STARTS, Kind, Symbols, after_scripts

_MEASURES = frozenset([r"\mu", r"\nu", r"\pi", r"\rho", r"\lambda", r"\mathbb{P}", *"PQFGpq"])
_FURTHEST_DIFFERENTIAL = 200  # symbols outside brackets


class Integral(NamedTuple):
    body: Node
    differential: Node


class Differentials(NamedTuple):
    """A run such as `dx dy`: where it starts and ends, and what follows each d."""

    start: int
    end: int
    variables: list[Symbols]


def read_integral(factors: Factors, read_term: Callable[[], Node]) -> Integral | None:
    """What follows an integral sign and its limits, unless it has no differential."""
    reading, start = factors.reading, factors.position
    found = _closing_differentials(factors.symbols, start)
    if found is None:
        return _integral_within(factors, read_term)
    factors.position = found.end
    if found.start > start:
        written = factors.symbols[start : found.start]
        body = reading.expression(
            written[:-1] if len(written) > 1 and written[-1].kind is Kind.TIMES else written
        )
    else:
        body = read_term() if factors.kind in OPERAND_STARTS else Number("1")
    return Integral(body, _differential(reading, found.variables))


def _integral_within(factors: Factors, read_term: Callable[[], Node]) -> Integral | None:
    r"""`\int \frac{dx}{x}` or `\int {f(x) dx}`."""
    if factors.kind not in (Kind.FRACTION, Kind.BRACES):
        return None
    reading, start = factors.reading, factors.position
    top, *bottom = map(nested, factors.symbols[start].parts)
    found = _closing_differentials(top, 0)
    if found is None or found.end < len(top) or any(part and is_d(part[0]) for part in bottom):
        return None
    body = reading.expression(top[: found.start]) if found.start else Number("1")
    factors.take()
    if bottom:
        body = Quotient(body, reading.expression(bottom[0]), tokens=factors.since(start))
    if factors.kind in OPERAND_STARTS:
        body = Product((body, read_term()), ("",), tokens=factors.since(start))
    return Integral(body, _differential(reading, found.variables))


def _differential(reading: Reading, written: list[Symbols]) -> Node:
    variables = tuple(map(reading.expression, written))
    if len(variables) == 1:
        return variables[0]
    return Listing(variables, tokens=reading.between(written[0][0], written[-1][-1]))


def _differentials_at(symbols: Symbols, start: int, most: int | None = None) -> Differentials | None:
    variables: list[Symbols] = []
    end = start
    while end < len(symbols) and len(variables) != most:
        symbol = symbols[end]
        if symbol.kind is Kind.BRACES and (braced := _differentials_at(nested(symbol.parts[0]), 0)):
            if braced.end < len(nested(symbol.parts[0])):
                break
            variables, end = variables + braced.variables, end + 1
            continue
        first = end + 1 + (end + 1 < len(symbols) and symbols[end + 1].kind is Kind.SUP)
        if not is_d(symbol) or symbol.kind is Kind.PARTIAL or first >= len(symbols):
            break
        variable = symbols[first]
        is_measure = variable.text in _MEASURES or variable.written in _MEASURES
        if not (variable.kind in VARIABLES or is_measure) or is_d(variable):
            break
        if variable.kind is Kind.BRACKET and symbol.text == "d" and first + 1 < len(symbols):
            break  # a distance, as in `d(x, y) p(x)`
        end = after_scripts(symbols, first + 1)
        end += is_measure and end < len(symbols) and symbols[end].text == "()"
        variables.append(symbols[first:end])
    return Differentials(start, end, variables) if variables else None


def _closing_differentials(symbols: Symbols, start: int) -> Differentials | None:
    """Those of the integral whose body starts here. Each integral within it takes one first."""
    within, position = 0, start
    while position < min(len(symbols), start + _FURTHEST_DIFFERENTIAL):
        symbol = symbols[position]
        within += symbol.kind is Kind.BIG and symbol.text == "int"
        found = _differentials_at(symbols, position, 1 if within else None)
        if found and symbols[position - 1].text != "/" and not slashed(symbols, position):
            if not within:
                return found
            within, position = within - 1, found.end
        else:
            position += 1
    return None

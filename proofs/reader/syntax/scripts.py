"""What is written below and above a base."""

from typing import NamedTuple

from proofs.reader.limits import Unread
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax.nodes import Node, Script
from proofs.reader.syntax.reading import Reading
from proofs.reader.syntax.symbols import Kind, Symbol, Symbols, has, merged

_STARS = ("*", r"\ast", r"\star")
_TRANSPOSES = (r"\text{T}", r"\mathsf{T}", r"\mathtt{T}", r"\text{t}")


class Scripts(NamedTuple):
    """`outer` is the 2 of `x^{*2}`, which applies to all the rest."""

    below: Node | None = None
    above: Node | None = None
    primes: int = 0
    outer: Node | None = None


def mark_of(symbol: Symbol) -> str:
    return "*" if symbol.written in _STARS else r"\cdot" if symbol.kind is Kind.STOP else symbol.text


def read_scripts(reading: Reading, scripts: Symbols) -> Scripts:
    below = above = outer = None
    primes = 0
    for script in scripts:
        inner = script.parts[0] if script.parts else [script]
        if script.kind is not Kind.SUB:
            while inner and inner[0].kind is Kind.PRIME:
                primes, inner = primes + 1, inner[1:]
        if not inner:
            continue
        if (below if script.kind is Kind.SUB else above) is not None:
            which = "subscripts" if script.kind is Kind.SUB else "superscripts"
            raise Unread(
                f"{reading.shown(scripts)} are two {which}: put braces around the first and its base"
            )
        if script.kind is Kind.SUB:
            below = reading.expression(_with_marks(inner))
        elif len(inner) > 1 and inner[0].written in _STARS and inner[1].written not in _STARS:
            above, outer = reading.expression(inner[:1]), _exponent(reading, inner[1:])
        else:
            above = _exponent(reading, inner)
    return Scripts(below, above, primes, outer)


def _exponent(reading: Reading, symbols: Symbols) -> Node:
    if symbols[-1].text in _TRANSPOSES:
        symbols = [*symbols[:-1], merged(Kind.MARK, r"\top", symbols[-1], symbols[-1])]
    return reading.expression(_with_marks(symbols))


def _with_marks(symbols: Symbols) -> Symbols:
    r"""An operator at the edge of a script is only a mark, as in `A_{i \cdot}` and `x^{\odot 2}`."""
    if sum(symbol.text == r"\cdot" for symbol in symbols) > 1 and len(symbols) <= 4:  # as in ȳ_{·j·}
        return [merged(Kind.MARK, r"\cdot", s, s) if s.text == r"\cdot" else s for s in symbols]
    if len(symbols) < 2 or symbols[0].text == symbols[-1].text:
        return symbols
    first, *middle, last = symbols
    if (
        first.kind in (Kind.TIMES, Kind.STOP, Kind.SEPARATOR) and symbols[1].kind is not Kind.COMMA
    ) or _restricts(symbols):
        first = merged(Kind.MARK, mark_of(first), first, first)
    if last.kind in (Kind.TIMES, Kind.PLUS, Kind.STOP, Kind.SEPARATOR):
        last = merged(Kind.MARK, mark_of(last), last, last)
    return [first, *middle, last]


def _restricts(symbols: Symbols) -> bool:
    """As in `f_{|S}`."""
    return symbols[0].kind is Kind.BAR and not has(symbols[1:], Kind.BAR)


def scripted(base: Node, scripts: Scripts, tokens: Tokens) -> Node:
    below, above, primes, outer = scripts
    if below is None and above is None and not primes:
        return base
    # Braces do not show, so `{x_i}^2` is `x_i^2`.
    if isinstance(base, Script) and base.above is None and (base.below is None or below is None):
        below, primes, base = base.below or below, base.primes + primes, base.base
    node = Script(base, below, above, primes, tokens=tokens)
    return node if outer is None else Script(node, None, outer, tokens=tokens)

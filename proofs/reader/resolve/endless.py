"""Terms that end in dots, as a series: 1 + x + x²/2! + ⋯, or R_{t+1} + γ R_{t+2} + ⋯.

Each whole number in the last term rises by 0, 1 or 2 a term. Only one such choice may give the terms before.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product

from proofs.reader.resolve.forms import (
    ENDLESS,
    Add,
    Apply,
    Divide,
    Form,
    Infinity,
    Limit,
    Neg,
    Num,
    Opaque,
    Order,
    Over,
    Power,
    Ref,
    Shaped,
    Span,
    Times,
    number,
    plain,
    shifted,
    times,
)
from proofs.reader.resolve.letters import INDEX_LETTERS
from proofs.reader.syntax.nodes import DOTS, Node

_MAX_PLACES = 4
_ENOUGH_TERMS = 3
_ONE, _MARK = number(1), plain("?")


def with_a_series(terms: Sequence[Form], node: Node) -> list[Form] | None:
    """The terms, with those that follow the pattern and the dots as one series, if that is clear."""
    signs = [isinstance(term, Neg) for term in reversed(terms)]
    cores = [term.operand if isinstance(term, Neg) else term for term in reversed(terms)]
    if len(terms) < 2 or any(isinstance(part, Opaque | Over) for part in cores[0].walk()):
        return None
    last = _with_exponents(cores[0]) if len(terms) == 2 else cores[0]
    places = sum(part is _MARK for part in _at_its_places(last, lambda _: _MARK).walk())
    if places > _MAX_PLACES:
        return None
    alternates = signs[0] != signs[1]

    def matched(slopes: Sequence[int]) -> int:
        for back, (sign, core) in enumerate(zip(signs, cores, strict=True)):
            is_negated = signs[0] != (alternates and back % 2 == 1)
            if sign != is_negated or _folded(_moved(last, slopes, -back)) != _folded(core):
                return back
        return len(cores)

    counts = {slopes: matched(slopes) for slopes in product((0, 1, 2), repeat=places) if any(slopes)}
    count = max(counts.values(), default=0)
    best = [slopes for slopes in counts if counts[slopes] == count]
    # 1 + x + ⋯ starts many series, but two members of a family show how it goes on.
    has_members = count == len(terms) and any(ref.indices for ref in cores[1].refs)
    if len(best) != 1 or (count < _ENOUGH_TERMS and not has_members):
        return None
    index = plain(next(letter for letter in "kjlmrz" if letter not in Add(tuple(terms)).names))
    body = _moved(last, best[0], 1 - count, index)
    body = times(Power(Neg(_ONE), index), body) if alternates else body
    series = Limit(ENDLESS, Over("sum", index, Span(number(0), ENDLESS), body), node, Infinity(1))
    return [*terms[:-count], Neg(series) if signs[count - 1] else series]


def _with_exponents(term: Form) -> Form:
    """The γ of γ R_{t+2} is γ¹."""
    if not isinstance(term, Times):
        return term
    return term.with_parts(
        lambda part: Power(part, _ONE) if isinstance(part, Ref) and not part.parts else part
    )


def _at_its_places(form: Form, change: Callable[[Form], Form]) -> Form:
    """The places are its indices, its exponents and its whole numbers."""
    match form:
        case Num(value) if value.denominator == 1:
            return change(form)
        case Ref(key, indices, arguments, primes):
            inside = tuple(_at_its_places(argument, change) for argument in arguments)
            return Ref(key, tuple(map(change, indices)), inside, primes, form.node)
        case Power(base, exponent):
            return Power(_at_its_places(base, change), change(exponent))
    return form.with_parts(lambda part: _at_its_places(part, change))


def _moved(term: Form, slopes: Sequence[int], steps: int, index: Ref | None = None) -> Form:
    """The term so many steps on, and `index` more."""
    remaining = iter(slopes)

    def moved(place: Form) -> Form:
        slope = next(remaining)
        start = shifted(place, slope * steps)
        if index is None or not slope:
            return start
        rise = index if slope == 1 else times(number(slope), index)
        return rise if start == number(0) else Add((start, rise))

    return _at_its_places(term, moved)


def _folded(form: Form) -> Form:
    """Without the ones that an author leaves out of the first terms."""
    form = form.with_parts(_folded)
    match form:
        case Power(base, Num(exponent)) if exponent in (0, 1):
            return base if exponent else _ONE
        case Apply("factorial", (Num(value),)) if value in (0, 1):
            return _ONE
        case Divide(top, bottom) if bottom == _ONE:
            return top
        case Times(factors):
            return times(*([factor for factor in factors if factor != _ONE] or [_ONE]))
    return shifted(form, 0)


def with_a_remainder(terms: Sequence[Form], node: Node) -> list[Form] | None:
    """After rising powers of one letter, dots that follow no pattern stand for the higher powers."""
    names = {ref for term in terms for ref in term.refs}
    degrees = [degree for term in terms if (degree := _degree(term)) is not None]
    if len(names) != 1 or len(degrees) < max(2, len(terms)) or degrees != sorted({*degrees}):
        return None
    (variable,) = names
    is_rounded = any(isinstance(part, Num) and part.places for term in terms for part in term.walk())
    if is_rounded or not variable.key.is_plain or variable.key.base in INDEX_LETTERS - {"t"} | {"e", r"\pi"}:
        return None
    rate, serial = Power(variable, number(degrees[-1])), 1 + node.tokens[0].start if node.tokens else 0
    rest = Order(DOTS, "ellipses", Shaped.ANYHOW, variable.names, None, True, serial, rate, is_small=True)
    return [*terms, rest]


def _degree(term: Form) -> Fraction | None:
    """None unless it is a multiple of a whole power."""
    if not term.names:
        return Fraction(0)
    match term:
        case Ref():
            return Fraction(1)
        case Power(Ref(), Num(value)) if value.denominator == 1:
            return value
        case Neg() | Times() | Divide() if len(own := [part for part in term.parts if part.names]) == 1:
            return None if isinstance(term, Divide) and term.bottom.names else _degree(own[0])
    return None

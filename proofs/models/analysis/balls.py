"""Numbers that are exact where they can be, and otherwise balls that hold the true value."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from flint import arb

from proofs.models.numbers import intervals, reals
from proofs.models.numbers.arithmetic import EXACT
from proofs.models.numbers.reals import Irrational, Number
from proofs.models.numbers.truth import Undecided

BITS = 192
Quantity: TypeAlias = "Number | arb"


def ball(value: Quantity) -> arb:
    if isinstance(value, arb):
        return value
    return _enclosed(value) if isinstance(value, Irrational) else arb(value.numerator) / value.denominator


@lru_cache(maxsize=1 << 10)
def _enclosed(value: Irrational) -> arb:
    return intervals.as_ball(reals.enclosure(value, BITS))


def between(low: Quantity, high: Quantity) -> arb:
    return ball(low).union(ball(high))


def upper_end(value: Quantity) -> Number:
    if not isinstance(value, arb):
        return value
    mantissa, exponent = finite(value).upper().man_exp()
    if abs(exponent) > reals.MAX_BITS:
        raise Undecided("a number is too large")
    return reals.plain(int(mantissa) * Fraction(2) ** int(exponent))


def finite(value: arb) -> arb:
    if not value.is_finite():
        raise Undecided("a bound is too wide")
    return value


def sign(value: Quantity) -> int:
    if not isinstance(value, arb):
        return reals.sign(value)
    if not (value > 0 or value < 0 or value.is_zero()):
        raise Undecided("a number is too close to zero to call")
    return (value > 0) - (value < 0)


def plus(left: Quantity, right: Quantity) -> Quantity:
    if isinstance(left, arb) or isinstance(right, arb):
        return ball(left) + ball(right)
    return EXACT.total([left, right])


def times(left: Quantity, right: Quantity) -> Quantity:
    if isinstance(left, arb) or isinstance(right, arb):
        return ball(left) * ball(right)
    return EXACT.product([left, right])


def power(base: Quantity, exponent: Number) -> Quantity:
    return finite(base ** ball(exponent)) if isinstance(base, arb) else EXACT.pow(base, exponent)


def _either(
    exactly: Callable[[Number], Number], roughly: Callable[[arb], arb]
) -> Callable[[Quantity], Quantity]:
    return lambda value: finite(roughly(value)) if isinstance(value, arb) else exactly(value)


exp, log = _either(EXACT.exp, arb.exp), _either(EXACT.log, arb.log)
sin, arctan = _either(EXACT.sin, arb.sin), _either(EXACT.arctan, arb.atan)

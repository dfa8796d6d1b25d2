"""Rates of growth as t → ∞: exponentials of sums of c tᵖ logᵏ t. They include the powers of t and log t."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cmp_to_key

from flint import arb

from proofs.models.analysis.balls import ball, finite
from proofs.models.numbers import reals
from proofs.models.numbers.reals import Irrational, Number
from proofs.models.numbers.truth import Undecided

Growth = tuple[int | Fraction, int | Fraction]  # p and k, neither negative
Scale = tuple[tuple[Growth, Number], ...]  # each with its c, the fastest first

POWER: Growth = (0, 1)
LOG_POWER: Growth = (0, 0)  # stands for log log t
FLAT: Scale = ()
LEAST_START = 32  # from here on log log t ≥ 1


def scale_of(parts: Iterable[tuple[Growth, Number]]) -> Scale:
    totals: dict[Growth, Number] = {}
    for growth, weight in parts:
        totals[growth] = reals.total([totals[growth], weight]) if growth in totals else weight
    return tuple((growth, totals[growth]) for growth in sorted(totals, reverse=True) if totals[growth] != 0)


def power_of_t(exponent: Number) -> Scale:
    return scale_of([(POWER, exponent)])


def raised(scale: Scale, exponent: Number) -> Scale:
    return scale_of((growth, weight * exponent) for growth, weight in scale)


def ratio(top: Scale, bottom: Scale) -> Scale:
    return scale_of((*top, *raised(bottom, -1)))


def trend(scale: Scale) -> int:
    """1 if it grows without bound, −1 if it tends to 0, and 0 if it is flat."""
    return next(filter(None, (reals.sign(weight) for _, weight in scale)), 0)


def _compared(left: Scale, right: Scale) -> int:
    return trend(ratio(left, right))


by_growth = cmp_to_key(_compared)


def as_growth(scale: Scale) -> Growth | None:
    """p and k, if the scale is tᵖ logᵏ t."""
    weights = dict(scale)
    p, k = weights.pop(POWER, 0), weights.pop(LOG_POWER, 0)
    return (
        None if weights or isinstance(p, Irrational) or isinstance(k, Irrational) or min(p, k) < 0 else (p, k)
    )


def from_growth(growth: Growth) -> Scale:
    if growth == LOG_POWER:
        raise Undecided("logarithms are nested too deeply")
    return scale_of([(POWER, growth[0]), (LOG_POWER, growth[1])])


def values(scale: Scale, start: int) -> arb:
    """All its values for t ≥ start. It must not grow."""
    if not scale:
        return arb(1)
    s = arb(start).log()
    (fastest, weight), *others = scale

    def size(growth: Growth) -> arb:
        return s.log() if growth == LOG_POWER else (ball(growth[0]) * s).exp() * s ** ball(growth[1])

    rate = ball(weight)
    for growth, other in others:
        is_falling_behind = ball(fastest[0] - growth[0]) * s + ball(fastest[1] - growth[1]) >= int(
            growth == LOG_POWER
        )
        if not is_falling_behind:
            raise Undecided("the tail has not settled")
        rate += ball(other).max(arb(0)) * size(growth) / size(fastest)
    if not rate < 0:
        raise Undecided("the tail has not settled")
    return finite((rate * size(fastest)).exp().union(arb(0)))


def area(scale: Scale, start: int) -> arb:
    """A bound on its integral from `start`, and on its sum over the whole numbers after that."""
    excess = ratio(scale, power_of_t(-1))
    margin = excess[0][1] * Fraction(-1, 2) if excess and excess[0][0] == POWER else 1
    if trend(excess) >= 0 or excess[0][0] == LOG_POWER:
        raise Undecided("the tail falls too slowly")
    height = values(ratio(excess, power_of_t(margin * -1)), start)
    return finite(height * arb(start) ** -ball(margin) / ball(margin))

"""A curve for all t past a start, as a short sum of scales.

An exact coefficient is a constant. A ball may stand for a different number at each t, which is how
remainders are kept: nothing is ever dropped.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import factorial
from typing import assert_never

from flint import arb

from proofs.kernel.primitives import Op
from proofs.models.analysis import balls, scales
from proofs.models.analysis.balls import Quantity, ball, between
from proofs.models.analysis.curves import Curve
from proofs.models.analysis.scales import FLAT, Scale
from proofs.models.numbers import reals
from proofs.models.numbers.arithmetic import EXACT
from proofs.models.numbers.reals import PI, Number
from proofs.models.numbers.truth import Undecided

Germ = tuple[tuple[Scale, Quantity], ...]  # the fastest first
Taylor = Callable[[Quantity, int], Quantity]  # a function's nth coefficient at a point

_HALF = Fraction(1, 2)
_MAX_MULTIPLIED_OUT = 8


def flat(value: Quantity) -> Germ:
    return () if not isinstance(value, arb) and value == 0 else ((FLAT, value),)


class Tail:
    """Arithmetic for t ≥ `start`, in which a germ keeps `length` terms."""

    def __init__(self, start: int, length: int) -> None:
        assert start >= scales.LEAST_START
        self.start, self.length = start, length

    def germ(self, curve: Curve) -> Germ:
        op, parts = curve.op, map(self.germ, curve.args)
        match op:
            case Op.NUMBER:
                return flat(curve.value)
            case Op.BOUND:
                return ((scales.power_of_t(1), 1),)
            case Op.ADD:
                return self.total(term for part in parts for term in part)
            case Op.MUL:
                return reduce(self.product, parts, flat(1))
            case Op.POW:
                return self._any_power(*parts)
            case Op.EXP:
                return self.exp(*parts)
            case Op.LOG:
                return self.log(*parts)
            case Op.SIN:
                angle = next(parts)
                return flat(between(-1, 1)) if _grows(angle) else self._near(angle, _of_sine)
            case Op.ARCTAN:
                return self._arctan(*parts)
            case Op.GAMMA:
                return self._gamma(*parts)
            case Op.FLOOR:
                return self.total((*next(parts), *flat(between(-1, 0))))
            case Op.SIGN:
                return flat(self.sign(next(parts)))
            case Op.ITE:
                return self.germ(curve.args[2 + self.sign(next(parts))])
            case Op.INTEGRAL:
                raise Undecided("an inner integral has no bound on an infinite range")
            case _:
                assert_never(op)

    def total(self, terms: Iterable[tuple[Scale, Quantity]]) -> Germ:
        totals: dict[Scale, Quantity] = {}
        for scale, weight in terms:
            totals[scale] = balls.plus(totals[scale], weight) if scale in totals else weight
        ranked = sorted(totals, key=scales.by_growth, reverse=True)
        germ = tuple((scale, totals[scale]) for scale in ranked if flat(totals[scale]))
        if len(germ) <= self.length:
            return germ
        kept, (last, _) = germ[: self.length - 1], germ[self.length - 1]
        return (*kept, (last, self.values(_divided(germ[self.length - 1 :], last))))

    def product(self, left: Germ, right: Germ) -> Germ:
        return self.total((scales.scale_of((*a, *b)), balls.times(c, d)) for a, c in left for b, d in right)

    def values(self, germ: Germ) -> arb:
        """All the values of one that does not grow."""
        return sum((ball(weight) * scales.values(scale, self.start) for scale, weight in germ), arb(0))

    def sign(self, germ: Germ) -> int:
        return balls.sign(self.values(_divided(germ, germ[0][0]))) if germ else 0

    def _near(self, germ: Germ, coefficient: Taylor) -> Germ:
        """A function of a germ that does not grow, by Taylor's theorem with Lagrange's remainder."""
        centre = dict(germ).get(FLAT, 0)
        if isinstance(centre, arb):
            return flat(coefficient(self.values(germ), 0))
        step = tuple(term for term in germ if term[0] != FLAT)
        terms, raised = list(flat(coefficient(centre, 0))), step
        for n in range(1, self.length + 1 if step else 0):
            point = centre if n < self.length else between(centre, self.values(germ))
            terms += self.product(flat(coefficient(point, n)), raised)
            raised = self.product(raised, step)
        return self.total(terms)

    def _any_power(self, base: Germ, exponent: Germ) -> Germ:
        fixed = dict(exponent).get(FLAT, 0)
        if all(scale == FLAT for scale, _ in exponent) and not isinstance(fixed, arb):
            return self.power(base, fixed)
        if not base and self.sign(exponent) > 0:
            return ()
        return self.exp(self.product(exponent, self.log(base)))

    def power(self, base: Germ, exponent: Number) -> Germ:
        if type(exponent) is int and 0 <= exponent <= _MAX_MULTIPLIED_OUT:
            return reduce(self.product, [base] * exponent, flat(1))
        if not base and reals.sign(exponent) > 0:
            return ()
        if self.sign(base) not in ((1, -1) if type(exponent) is int else (1,)):
            raise Undecided("a power may have no value")

        def coefficient(point: Quantity, n: int) -> Quantity:
            falling = EXACT.product([Fraction(1, factorial(n)), *(exponent - k for k in range(n))])
            return balls.times(falling, balls.power(point, reals.total([exponent, -n])))

        scale = base[0][0]
        return self.product(
            ((scales.raised(scale, exponent), 1),), self._near(_divided(base, scale), coefficient)
        )

    def exp(self, germ: Germ) -> Germ:
        """A coefficient that is not exact is rounded up, so the result only bounds the size."""
        fast = [(scales.as_growth(scale), weight) for scale, weight in germ if scales.trend(scale) > 0]
        known = [(growth, weight) for growth, weight in fast if growth is not None]
        if len(known) < len(fast):
            if self.sign(self.total((*germ, (scales.power_of_t(2), 1)))) > 0:
                raise Undecided("an exponential grows too fast")
            return ((scales.scale_of([((2, 0), -1)]), between(0, 1)),)
        scale = scales.scale_of((growth, balls.upper_end(weight)) for growth, weight in known)
        share = between(0, 1) if any(isinstance(weight, arb) for _, weight in known) else 1
        return self.product(((scale, share),), self._near(germ[len(fast) :], _of_exp))

    def log(self, germ: Germ) -> Germ:
        if self.sign(germ) <= 0:
            raise Undecided("a logarithm may have no value")
        scale = germ[0][0]
        fast = [(scales.from_growth(growth), weight) for growth, weight in scale]
        return self.total((*fast, *self._near(_divided(germ, scale), _of_log)))

    def _arctan(self, germ: Germ) -> Germ:
        if not _grows(germ):
            return self._near(germ, _of_arctan)
        rest = self.product(flat(-1), self._near(self.power(germ, -1), _of_arctan))
        return self.total((*flat(PI * _HALF * self.sign(germ)), *rest))

    def _gamma(self, germ: Germ) -> Germ:
        """Stirling's formula, whose error in the logarithm is between 0 and 1/(12z) for every z > 0."""
        if self.sign(germ) <= 0:
            raise Undecided("Γ may have no value")
        if not _grows(germ):
            return flat(balls.finite(self.values(germ).gamma()))
        main = self.product(self.total((*germ, *flat(-_HALF))), self.log(germ))
        error = self.product(flat(between(0, Fraction(1, 12))), self.power(germ, -1))
        constant = flat(reals.log(PI * 2) * _HALF)
        return self.exp(self.total((*main, *self.product(flat(-1), germ), *constant, *error)))

    def keeps_up_with(self, germ: Germ, scale: Scale) -> bool:
        """Whether it is surely of one sign, and no smaller than some multiple of the scale."""
        with suppress(Undecided):
            return bool(germ) and scales.trend(scales.ratio(germ[0][0], scale)) >= 0 and self.sign(germ) != 0
        return False


def _grows(germ: Germ) -> bool:
    return bool(germ) and scales.trend(germ[0][0]) > 0


def _divided(germ: Germ, divisor: Scale) -> Germ:
    return tuple((scales.ratio(scale, divisor), weight) for scale, weight in germ)


def _of_exp(point: Quantity, n: int) -> Quantity:
    return balls.times(balls.exp(point), Fraction(1, factorial(n)))


def _of_log(point: Quantity, n: int) -> Quantity:
    return balls.times(balls.power(point, -n), Fraction((-1) ** (n + 1), n)) if n else balls.log(point)


def _of_sine(point: Quantity, n: int) -> Quantity:
    wave = balls.sin(balls.plus(point, PI * _HALF * (n % 2)))
    return balls.times(wave, Fraction((-1) ** (n // 2), factorial(n)))


def _of_arctan(point: Quantity, n: int) -> Quantity:
    if not n:
        return balls.arctan(point)
    angle = balls.plus(PI * _HALF, balls.times(-1, balls.arctan(point)))
    height = balls.power(balls.plus(1, balls.times(point, point)), reals.plain(-n * _HALF))
    return balls.times(balls.times(balls.sin(balls.times(n, angle)), height), Fraction((-1) ** (n + 1), n))

"""The value of an integral, a series or a limit. Infinite and singular ends get bounds on their tails."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cmp_to_key, lru_cache, wraps
from itertools import pairwise
from typing import TypeAlias, TypeVarTuple

from flint import acb, arb, ctx

from proofs.kernel.primitives import Op
from proofs.models.analysis import curves, scales
from proofs.models.analysis.analytic import Integrator, real_part
from proofs.models.analysis.balls import BITS, ball, between
from proofs.models.analysis.curves import VARIABLE, Curve, constant, multiply, raised
from proofs.models.analysis.germs import Tail
from proofs.models.numbers import intervals, reals
from proofs.models.numbers.reals import Number
from proofs.models.numbers.truth import Diverges, NoValue, Undecided

End: TypeAlias = "Number | None"  # None is infinite

_STARTS = (1 << 5, 1 << 9, 1 << 24, 1 << 64)  # of the tail of an integral
_LENGTHS = (64, 1024)  # of the part of a series that is added up
_FAR = 1 << 64
_SMALL = 1e-7
_LOOSE = 1e6
_NEAR_AN_END = 2.0**-20
_BOUNDING, _EXPANDING = 3, 6  # terms of a germ
_Arguments = TypeVarTuple("_Arguments")


def _remembered(measure: Callable[[*_Arguments], Number]) -> Callable[[*_Arguments], Number]:
    """Failures are the slowest answers, so they are kept too."""

    @lru_cache(maxsize=1 << 11)
    def outcome(*args: *_Arguments) -> "Number | NoValue":
        try:
            with ctx.workprec(BITS):
                return measure(*args)
        except NoValue as error:
            return error.with_traceback(None)

    @wraps(measure)
    def remembered(*args: *_Arguments) -> Number:
        if isinstance(found := outcome(*args), NoValue):
            raise type(found)(*found.args)
        return found

    return remembered


@_remembered
def integral(curve: Curve, low: End, high: End) -> Number:
    if low is not None and high is not None and (order := reals.sign(high - low)) <= 0:
        if curves.NO_VALUE in curve.walk():
            raise Undecided("a part of the integrand has no value")
        return order and integral(curve, high, low) * -1
    return reals.measured(intervals.from_ball(_enclosure(curve, low, high)), repr((curve, low, high)))


def is_dominated(curve: Curve, low: End, high: End) -> bool:
    """Whether one integrable function bounds the curve, for all the values of the balls in it."""
    if any(part.op is Op.FLOOR for part in curve.walk()):
        return False  # a tail's bound does not see its jumps, which have slopes that no function bounds
    with ctx.workprec(BITS), suppress(NoValue):
        _enclosure(curve, low, high, _LOOSE)
        return True
    return False


def _enclosure(curve: Curve, low: End, high: End, tolerance: float = _SMALL / 10) -> arb:
    if (low is None or high is None) and curves.is_a_wave(curve):
        raise Diverges("it swings for ever")
    integrator = Integrator()
    cores, tails = [], []
    for start, end in pairwise(_cuts(curve, low, high)):
        core, ends = _parts(curve, start, end, integrator)
        cores.append(core)
        tails += ends
    # Tails come first, since they are quick, and may show that the integral diverges.
    bounds = [_tail(tail, _STARTS, tolerance) for tail in tails]
    code = integrator.code(curve)
    total = sum(
        (real_part(integrator.integral(lambda x: code((x,)), *core, tolerance)) for core in cores), arb(0)
    )
    for tail, (start, rest) in zip(tails, bounds, strict=True):
        by_logarithm = _by_logarithm(integrator.code(tail))
        total += rest + real_part(integrator.integral(by_logarithm, arb(0), arb(start).log(), tolerance))
    return total


def _by_logarithm(code: Callable[[tuple[acb, ...]], acb]) -> Callable[[acb], acb]:
    return lambda s: code((t := s.exp(),)) * t


def _compared(left: Number, right: Number) -> int:
    return reals.sign(left - right)


def _cuts(curve: Curve, low: End, high: End) -> list[End]:
    inside = [
        kink
        for kink in dict.fromkeys(curves.kinks(curve))
        if (low is None or reals.sign(kink - low) > 0) and (high is None or reals.sign(high - kink) > 0)
    ]
    inside.sort(key=cmp_to_key(_compared))
    return [low, *(inside or ([0] if low is None and high is None else [])), high]


def _parts(curve: Curve, low: End, high: End, integrator: Integrator) -> tuple[tuple[arb, arb], list[Curve]]:
    """A range on which the curve is analytic, and for each bad end a curve to integrate from 1 to ∞."""
    code, reach = integrator.code(curve), 1 if low is None or high is None else (high - low) * Fraction(1, 4)
    core, tails = [], []
    for end, other, inwards in ((low, high, 1), (high, low, -1)):
        if end is None:
            assert other is not None
            core.append(ball(other - inwards))
            tails.append(curve.at(curves.add(constant(other), multiply(constant(-inwards), VARIABLE))))
        elif code((acb(ball(end) + (near := between(-1, 1) * _NEAR_AN_END), near),)).is_finite():
            core.append(ball(end))
        else:
            core.append(ball(end + reach * inwards))
            point = curves.add(constant(end), multiply(constant(reach * inwards), raised(VARIABLE, -1)))
            tails.append(multiply(curve.at(point), constant(reach), raised(VARIABLE, -2)))
    return (core[0], core[1]), tails


def _tail(curve: Curve, starts: tuple[int, ...], tolerance: float) -> tuple[int, arb]:
    """A start, and a ball around all that comes after it: the first that is small, or else the last."""
    found = None
    for found in _tail_bounds(curve, starts):
        if abs(found[1]) < max(tolerance, _SMALL):
            break
    if found is None:
        raise Undecided("no bound on the tail was found")
    return found


def _tail_bounds(curve: Curve, starts: tuple[int, ...]) -> Iterator[tuple[int, arb]]:
    for start in starts:
        with suppress(Undecided):
            tail = Tail(start, _EXPANDING if any(part.op is Op.GAMMA for part in curve.walk()) else _BOUNDING)
            germ = tail.germ(curve)
            if tail.keeps_up_with(germ, scales.power_of_t(-1)):
                raise Diverges("it diverges")
            bounds = (ball(weight) * scales.area(scale, start).union(arb(0)) for scale, weight in germ)
            yield start, sum(bounds, arb(0))


@_remembered
def series(curve: Curve, first: int) -> Number:
    """The sum over the whole numbers from `first`."""
    shifted = curve.at(curves.add(VARIABLE, constant(first - 1))) if abs(first) > 8 else curve
    last, total = _tail(shifted, _LENGTHS, _SMALL)
    code = Integrator().code(shifted)
    for k in range(1 if abs(first) > 8 else first, last + 1):
        total += real_part(code((acb(k),)))
    return reals.measured(intervals.from_ball(total), repr((Op.SUM, curve, first)))


@_remembered
def limit(curve: Curve) -> Number:
    """Exactly: a ball among the flat terms might not settle."""
    tail = Tail(_FAR, _EXPANDING)
    germ = tail.germ(curve)
    if not germ or scales.trend(germ[0][0]) < 0:
        return 0
    scale, weight = germ[0]
    if scales.trend(scale) > 0 and tail.keeps_up_with(germ, scale):
        raise Diverges("it grows without bound")
    if scale != scales.FLAT or isinstance(weight, arb):
        raise Undecided("the limit was not found")
    return weight

"""Outward-rounded intervals at a given number of bits, on mpmath's routines that keep no global state."""

from collections.abc import Callable
from fractions import Fraction
from math import log10
from typing import Any

from flint import arb, ctx
from mpmath.libmp import from_man_exp, from_rational, libmpi, mpf_sign, to_float, to_str

from proofs.models.numbers.truth import Undecided

Interval = tuple[Any, Any]

_MAX_EXPONENT = 1e30

add, multiply = libmpi.mpi_add, libmpi.mpi_mul


def rational(value: int | Fraction, bits: int) -> Interval:
    top, bottom = value.numerator, value.denominator
    return from_rational(top, bottom, bits, "f"), from_rational(top, bottom, bits, "c")


def sign(interval: Interval) -> int:
    """1 or -1 if the whole interval is on that side of zero, and otherwise 0."""
    return 1 if mpf_sign(interval[0]) > 0 else -1 if mpf_sign(interval[1]) < 0 else 0


def pi(bits: int) -> Interval:
    return _widened(libmpi.mpi_pi(bits), bits)


def exp(interval: Interval, bits: int) -> Interval:
    if not all(-_MAX_EXPONENT <= to_float(end) <= _MAX_EXPONENT for end in interval):
        raise Undecided("an exponent is too large")
    return _widened(libmpi.mpi_exp(interval, bits), bits)


def log(interval: Interval, bits: int) -> Interval:
    if sign(interval) <= 0:
        raise Undecided("a number is too close to zero for its logarithm to be found")
    return _widened(libmpi.mpi_log(interval, bits), bits)


def sine(interval: Interval, bits: int) -> Interval:
    if not all(-_MAX_EXPONENT <= to_float(end) <= _MAX_EXPONENT for end in interval):
        raise Undecided("an angle is too large")
    return _widened(libmpi.mpi_sin(interval, bits), bits)


def as_ball(interval: Interval) -> arb:
    low, high = (arb((-1) ** end[0]) * arb((int(end[1]), int(end[2]))) for end in interval)
    return low.union(high)


def from_ball(ball: arb) -> Interval:
    if not ball.is_finite():
        raise Undecided("a number has no bound")
    low, high = (from_man_exp(*map(int, end.man_exp())) for end in (ball.lower(), ball.upper()))
    return low, high


def by_balls(function: Callable[[arb], arb], interval: Interval, bits: int) -> Interval:
    with ctx.workprec(bits):
        return from_ball(function(as_ball(interval)))


def power(interval: Interval, exponent: int | Fraction, bits: int) -> Interval:
    if exponent.denominator != 1 or abs(exponent.numerator) > _MAX_EXPONENT:
        return exp(multiply(log(interval, bits), rational(exponent, bits), bits), bits)
    if exponent < 0 and not sign(interval):
        raise Undecided("a divisor is too close to zero")
    return _widened(libmpi.mpi_pow_int(interval, int(exponent), bits), bits)


def as_float(interval: Interval) -> float:
    return float(to_float(libmpi.mpi_mid(interval, 53)))


def as_decimal(interval: Interval, digits: int) -> str:
    """With fewer digits if the interval is too wide for them."""
    if not sign(interval):
        return "0.0"
    if (spread := to_float(libmpi.mpi_delta(libmpi.mpi_div(interval, interval, 600), 53))) > 0:
        digits = max(1, min(digits, 1 - int(log10(spread))))
    return str(to_str(libmpi.mpi_mid(interval, 4 * digits + 16), digits))


def _widened(interval: Interval, bits: int) -> Interval:
    """mpmath rounds these functions from a few guard bits, so their last place is not guaranteed."""
    unit = 1 << (bits - 3)
    slack = from_rational(unit - 1, unit, bits, "f"), from_rational(unit + 1, unit, bits, "c")
    result: Interval = multiply(interval, slack, bits)
    return result

"""Proposing how to find a definite integral: an antiderivative, and multiples of standard integrals."""

from functools import lru_cache
from typing import Any, NamedTuple

import sympy

from proofs.decide.calculus.antiderivatives import (
    Change,
    Shape,
    changed,
    changes,
    coefficients,
    degree,
    of_shape,
    reduced,
    shapes,
)


class Gaussian(NamedTuple):
    """exp(−sharpness (x − centre)²), over any range."""

    sharpness: Any
    centre: Any


class Gamma(NamedTuple):
    """x^(shape − 1) exp(−rate x), from 0 to ∞."""

    shape: Any
    rate: Any


class Beta(NamedTuple):
    """x^(first − 1) (1 − x)^(second − 1), from 0 to 1."""

    first: Any
    second: Any


class Substituted(NamedTuple):
    """The integral of `change.integrand` from `low` to `high`, which are in order."""

    change: Change
    low: Any
    high: Any


Named = Gaussian | Gamma | Beta | Substituted


class Plan(NamedTuple):
    antiderivative: Any
    multiples: tuple[tuple[Any, Named], ...] = ()


@lru_cache(maxsize=1 << 9)
def plan(integrand: Any, x: Any, low: Any, high: Any, *, may_substitute: bool = True) -> Plan | None:
    """An end that is None is infinite."""
    found = []
    for shape in shapes(integrand, x):
        own = _gaussian(shape, x) or _eulerian(shape, x, low, high)
        if own is None and (primitive := of_shape(shape, x, 0)) is not None:
            own = Plan(primitive)
        if own is None and (not may_substitute or (own := _substituted(shape, x, low, high)) is None):
            return None
        found.append(own)
    return Plan(sympy.Add(*(own.antiderivative for own in found)), sum((own.multiples for own in found), ()))


def _gaussian(shape: Shape, x: Any) -> Plan | None:
    if shape.powers or degree(shape.exponent, x) != 2:
        return None
    (factor, rest), (_, slope, curvature) = reduced(shape, x), coefficients(shape.exponent, x)
    centre, height = sympy.factor(-slope / curvature / 2), sympy.factor(-(slope**2) / curvature / 4)
    bell = (rest * sympy.exp(height), Gaussian(sympy.factor(-curvature), centre))
    return Plan(factor * sympy.exp(shape.exponent), (bell,) if rest != 0 else ())


def _eulerian(shape: Shape, x: Any, low: Any, high: Any) -> Plan | None:
    if (low, high, shape.exponent) == (0, 1, 0) and len(shape.powers) == 1:
        ((base, power),) = shape.powers.items()
        if degree(base, x) == 2 and not (size := sympy.cancel(base / (x * (1 - x)))).has(x):
            shape = Shape(shape.polynomial * size**power, shape.exponent, {x: power, 1 - x: power})
    weights, power = enumerate(coefficients(shape.polynomial, x), 1), shape.powers.get(x)
    if low != 0 or power is None:
        return None
    if high is None and len(shape.powers) == 1 and degree(shape.exponent, x) == 1:
        return Plan(
            sympy.S.Zero, tuple((c, Gamma(power + n, -shape.exponent.diff(x))) for n, c in weights if c != 0)
        )
    if high == 1 and shape.powers.keys() == {x, 1 - x} and shape.exponent == 0:
        return Plan(
            sympy.S.Zero, tuple((c, Beta(power + n, shape.powers[1 - x] + 1)) for n, c in weights if c != 0)
        )
    return None


def _substituted(shape: Shape, x: Any, low: Any, high: Any) -> Plan | None:
    if low is None:
        moves = [] if high is None else [high - x]
    else:
        moves = [x - low] if high is None else [(x - low) / (high - low), x**2]
    usual = (changed(shape.whole, x, forward) for forward in moves if forward != x)
    negated = (changed(shape.whole, x, -c.forward) for c in changes(shape, x) if c.forward.func == sympy.log)
    for source in (changes(shape, x), negated, usual):
        for change in filter(None, source):
            found = on_range(change, x, low, high)
            if found and plan(
                found.change.integrand, change.variable, found.low, found.high, may_substitute=False
            ):
                return Plan(sympy.S.Zero, ((sympy.S.One, found),))
    return None


def on_range(change: Change, x: Any, low: Any, high: Any) -> Substituted | None:
    """None unless it plainly rises or falls."""
    slope = sympy.factor_terms(sympy.together(change.forward.diff(x)))
    if change.backward is not None and low is None and high is None and not slope.has(x):
        return Substituted(change._replace(integrand=change.integrand * sympy.sign(slope)), None, None)
    if change.backward is None or not (slope.is_positive or slope.is_negative):
        return None
    ends = [_image(change.forward, x, end, side) for end, side in ((low, -1), (high, 1))]
    if slope.is_negative:
        return Substituted(change._replace(integrand=-change.integrand), *ends[::-1])
    return Substituted(change, *ends)


def _image(forward: Any, x: Any, end: Any, side: int) -> Any:
    value = forward.subs(x, side * sympy.oo if end is None else end)
    return None if value.has(sympy.oo, -sympy.oo, sympy.zoo, sympy.nan) else value

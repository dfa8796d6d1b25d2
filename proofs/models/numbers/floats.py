"""Floating-point arithmetic that carries an error bound, so that tolerances follow the size of the terms."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, SupportsFloat

from proofs.models.numbers import intervals, reals
from proofs.models.numbers.reals import Irrational, Number
from proofs.models.numbers.truth import UNKNOWN, Truth, Undecided, Undefined

_ROUNDING = sys.float_info.epsilon
_UNDERFLOW = sys.float_info.min
_MAX_LABEL = 1024  # whole floats up to here are taken for labels and counts, which are exact
_MAX_WHOLE = 1 << 200
_MAX_DENOMINATOR = 1 << 20
_MAX_FACTORIAL = 40
_MEASURING_ERROR = 1e-9


class Rounded:
    """A float, and a bound on its distance from the number that it stands for."""

    __slots__ = ("error", "value")

    def __init__(self, value: float, error: float) -> None:
        self.value = value
        self.error = error + _ROUNDING * abs(value)

    def __add__(self, other: Rounded | int) -> Rounded:
        if isinstance(other, int):
            return Rounded(self.value + other, self.error)
        return Rounded(self.value + other.value, self.error + other.error)

    def __mul__(self, other: Rounded | int) -> Rounded | int:
        if isinstance(other, int):
            return Rounded(self.value * other, self.error * abs(other)) if other else 0
        error = self.error * (abs(other.value) + other.error) + other.error * abs(self.value)
        return Rounded(self.value * other.value, error + _UNDERFLOW)

    __radd__, __rmul__ = __add__, __mul__

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        return f"{self.value!r} ± {self.error:.1e}"


def _rounded(value: Rounded | int) -> Rounded:
    return Rounded(_float(value), 0.0) if isinstance(value, int) else value


def _float(value: SupportsFloat) -> float:
    try:
        return float(value)
    except OverflowError:
        raise Undecided("a number overflows") from None


def _exp(value: float) -> float:
    try:
        return math.exp(value)
    except OverflowError:
        raise Undecided(f"exp({value}) overflows") from None


def _wave(function: Callable[[float], float], angle: Rounded) -> Rounded:
    if not math.isfinite(angle.value):
        raise Undecided("a number overflows")
    return Rounded(function(angle.value), angle.error + _ROUNDING)


class FloatArithmetic:
    """Each float that comes in may be off by `tolerance` times its size."""

    def __init__(self, tolerance: float) -> None:
        self.tolerance = tolerance

    def number(self, value: Any) -> Rounded | int:
        if type(value) is not float:
            if isinstance(value, Integral) and abs(int(value)) <= _MAX_WHOLE:
                return int(value)
            if not isinstance(value, Real | Irrational | str):
                raise ValueError(f"expected a number, but got {value!r}")
            value = _float(Fraction(value) if isinstance(value, str) else value)
        if not math.isfinite(value):
            raise Undefined(f"{value} is not a real number")
        if value.is_integer() and abs(value) <= _MAX_LABEL:
            return int(value)
        return Rounded(value, self.tolerance * abs(value))

    def export(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(float, value))
        return value.value if isinstance(value, Rounded) else value

    def exactly(self, value: Rounded | int) -> Number:
        if isinstance(value, int):
            return value
        if not math.isfinite(value.value):
            raise Undecided("a number overflows")
        plainest = Fraction(value.value).limit_denominator(_MAX_DENOMINATOR)
        return reals.plain(plainest if abs(plainest - value.value) <= value.error else Fraction(value.value))

    def roughly(self, value: Number) -> Rounded:
        low, high = (intervals.as_float((end, end)) for end in reals.enclosure(value, 64))
        return Rounded((low + high) / 2, (high - low) / 2 + max(self.tolerance, _MEASURING_ERROR) * abs(high))

    def compare(self, left: Rounded | int, right: Rounded | int) -> int | None:
        if isinstance(left, int) and isinstance(right, int):
            return (left > right) - (left < right)
        left, right = _rounded(left), _rounded(right)
        gap, error = left.value - right.value, left.error + right.error
        if not math.isfinite(gap):
            raise Undecided("a number overflows")
        return 1 if gap > error else -1 if gap < -error else None if error else 0

    def blend(self, condition: Truth, then: Any, otherwise: Any) -> Any:
        chosen, other = (then, otherwise) if condition > UNKNOWN else (otherwise, then)
        if chosen is None or condition is UNKNOWN:
            raise Undecided("a condition is too close to call")
        if other is None:
            return chosen
        chosen, other = _rounded(chosen), _rounded(other)
        return Rounded(chosen.value, max(chosen.error, abs(chosen.value - other.value) + other.error))

    def total(self, terms: Sequence[Any]) -> Any:
        return sum(terms)

    def product(self, factors: Sequence[Any]) -> Any:
        result: Any = 1
        for factor in factors:
            result *= factor
            if type(result) is int and abs(result) > _MAX_WHOLE:
                result = _rounded(result)
        return result

    def pi(self) -> Rounded:
        return Rounded(math.pi, 0.0)

    def inv(self, value: Rounded | int) -> Rounded:
        x = _rounded(value)
        if x.value == 0:
            raise Undefined("division by zero")
        least = abs(x.value) - x.error
        return Rounded(1 / x.value, x.error / least / abs(x.value) if least > 0 else math.inf)

    def exp(self, value: Rounded | int) -> Rounded:
        x = _rounded(value)
        result = _exp(x.value)
        return Rounded(result, _exp(x.value + x.error) - result + _ROUNDING * result + _UNDERFLOW)

    def log(self, value: Rounded | int) -> Rounded:
        x = _rounded(value)
        if x.value <= 0:
            raise Undefined("the logarithm of a number that is not positive")
        return Rounded(math.log(x.value), -math.log1p(-x.error / x.value) if x.error < x.value else math.inf)

    def sqrt(self, value: Rounded | int) -> Rounded:
        x = _rounded(value)
        if x.value < -x.error:
            raise Undefined("a root of a negative number")
        root = math.sqrt(max(x.value, 0.0))
        return Rounded(root, min(math.sqrt(x.error), x.error / root if root else math.inf))

    def sin(self, value: Rounded | int) -> Rounded:
        return _wave(math.sin, _rounded(value))

    def cos(self, value: Rounded | int) -> Rounded:
        return _wave(math.cos, _rounded(value))

    def arctan(self, value: Rounded | int) -> Rounded:
        return _wave(math.atan, _rounded(value))

    def gamma(self, value: Rounded | int) -> Rounded | int:
        if isinstance(value, int) and 0 < value <= _MAX_FACTORIAL:
            return math.factorial(value - 1)
        x = _rounded(value)
        if x.value <= 0:
            raise Undefined("Γ of a number that is not positive")
        least, height = x.value - x.error, math.lgamma(x.value)
        # |Γ′/Γ| is at most 1/x + log(1 + x).
        steepness = 1 / least + math.log1p(x.value + x.error) if least > 0 else math.inf
        return self.exp(Rounded(height, x.error * steepness + 8 * _ROUNDING * (1 + abs(height))))

    def pow(self, base: Rounded | int, exponent: Rounded | int) -> Any:
        x, y = _rounded(base), _rounded(exponent)
        if isinstance(exponent, int) and 0 <= exponent <= 64:
            return self.product([base] * exponent)
        if x.value == 0:
            if y.value < 0:
                raise Undefined("a negative power of zero")
            return Rounded(float(y.value == 0), min(x.error, 1.0) ** y.value)
        if x.value < 0 and not y.value.is_integer():
            raise Undefined("a root of a negative number")
        return self.exp(y * self.log(self.abs(x))) * (-1 if x.value < 0 and y.value % 2 else 1)

    def abs(self, value: Rounded | int) -> Rounded | int:
        return value * -1 if float(value) < 0 else value

    def sign(self, value: Rounded | int) -> Rounded | int:
        if float(value) == 0:
            raise Undefined("the sign of zero")
        side = 1 if float(value) > 0 else -1
        return side if self.compare(value, 0) else Rounded(float(side), 2.0)

    def floor(self, value: Rounded | int) -> Rounded | int:
        if isinstance(value, int):
            return value
        if not math.isfinite(value.value + value.error):
            raise Undecided("a number overflows")
        spread = math.floor(value.value + value.error) - math.floor(value.value - value.error)
        return Rounded(float(math.floor(value.value)), spread) if spread else math.floor(value.value)

    def max(self, left: Rounded | int, right: Rounded | int) -> Rounded | int:
        if (side := self.compare(left, right)) is not None:
            return left if side >= 0 else right
        left, right = _rounded(left), _rounded(right)
        return Rounded(max(left.value, right.value), max(left.error, right.error))

    def min(self, left: Rounded | int, right: Rounded | int) -> Rounded | int:
        return self.max(left * -1, right * -1) * -1

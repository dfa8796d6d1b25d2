"""Concrete values for function symbols, in the forms that a search can make, change and print."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from proofs.models.numbers import reals
from proofs.models.numbers.floats import Rounded
from proofs.models.numbers.truth import Undecided, Undefined

Key = tuple[Any, ...]

# An argument unlike any that a table lists.
ELSEWHERE = "elsewhere"


@dataclass(frozen=True)
class Table:
    """A function with listed values, and one value everywhere else."""

    entries: dict[Key, Any] = field(default_factory=dict)
    default: Any = 0

    def __hash__(self) -> int:
        return len(self.entries)

    def __call__(self, *key: Any) -> Any:
        if key in self.entries:
            return self.entries[key]
        # An irrational number can be written in several ways.
        return next((value for listed, value in self.entries.items() if _same(listed, key)), self.default)


def _same(left: Any, right: Any) -> bool:
    if isinstance(left, tuple) and isinstance(right, tuple):
        return len(left) == len(right) and all(map(_same, left, right))
    if ELSEWHERE in (left, right) or tuple in (type(left), type(right)):
        return False
    if Rounded in (type(left), type(right)):
        return math.isclose(left, right, rel_tol=1e-9, abs_tol=1e-12)
    return reals.sign(left - right) == 0


@dataclass(frozen=True)
class Quadratic:
    """constant + the sum of curvature × x² + slope × x + kink × |x| over the arguments x.

    A vector counts with all its entries.
    """

    constant: Any
    slope: Any
    curvature: Any
    kink: Any = 0

    def __call__(self, *arguments: Any) -> Any:
        entries = self.entries(arguments)
        smooth = sum((x * x * self.curvature + x * self.slope for x in entries), self.constant)
        return sum((_size(x) * self.kink for x in entries), smooth) if self.has_a_kink else smooth

    @property
    def has_a_kink(self) -> bool:
        return type(self.kink) is not int or self.kink != 0

    @property
    def coefficients(self) -> tuple[Any, ...]:
        return self.constant, self.slope, self.curvature, self.kink

    @staticmethod
    def entries(arguments: Key) -> list[Any]:
        return [x for argument in arguments for x in (argument if type(argument) is tuple else [argument])]


@dataclass(frozen=True)
class Bell:
    """A Quadratic times exp(−x²) for each argument x, so that it can be integrated over the line."""

    factor: Quadratic
    exp: Callable[[Any], Any] = field(default=reals.exp, compare=False, repr=False)  # of its arithmetic

    def __call__(self, *arguments: Any) -> Any:
        exponent = sum(x * x for x in Quadratic.entries(arguments)) * -1
        return self.factor(*arguments) * self.exp(exponent)


def _size(x: Any) -> Any:
    if (side := (1 if float(x) >= 0 else -1) if type(x) is Rounded else reals.sign(x)) is None:
        raise Undecided("a number is too close to 0 to call")
    return x * side


@dataclass(frozen=True)
class Slope:
    """A derivative of a Quadratic without a kink, in the arguments at `positions`.

    It takes that function's `count` arguments, and then a component for each position that is a vector.
    """

    function: Quadratic
    count: int
    positions: tuple[int, ...]

    def __call__(self, *key: Any) -> Any:
        entry, factor, constant = self.parts(key)
        return entry * factor * self.function.curvature + (self.function.slope * constant)

    def parts(self, key: Key) -> tuple[Any, int, int]:
        """x, a and b, where the value is x × a × curvature + b × slope."""
        components = iter(key[self.count :])
        places = [(p, next(components) if type(key[p]) is tuple else None) for p in self.positions]
        if any(k is not None and (type(k) is not int or not 1 <= k <= len(key[p])) for p, k in places):
            raise Undefined("a gradient has no such component")
        (position, component), *others = places
        if not others:
            return key[position] if component is None else key[position][component - 1], 2, 1
        return 1, 2 * (others == places[:1]), 0


def converted(value: Any, there: Callable[[Any], Any], back: Callable[[Any], Any]) -> Any:
    """A number, a vector or a function, in another arithmetic."""
    if type(value) is Rounded:
        return there(value)
    if type(value) is tuple:
        return tuple(converted(entry, there, back) for entry in value)
    if isinstance(value, Quadratic):
        return Quadratic(*converted(value.coefficients, there, back))
    if isinstance(value, Table):
        entries = {converted(key, there, back): converted(v, there, back) for key, v in value.entries.items()}
        return Table(entries, converted(value.default, there, back))
    if isinstance(value, Bell):
        return Bell(converted(value.factor, there, back))
    if isinstance(value, Slope):
        return replace(value, function=converted(value.function, there, back))
    if not callable(value):
        return value
    return lambda *key: converted(value(*(_back(k, back) for k in key)), there, back)


def _back(argument: Any, back: Callable[[Any], Any]) -> Any:
    if type(argument) is tuple:
        return tuple(_back(entry, back) for entry in argument)
    return argument if type(argument) is int else back(argument)

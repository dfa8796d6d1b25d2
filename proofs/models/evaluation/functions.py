"""Concrete values for function symbols, in the forms that a search can make, change and print."""

import math
from dataclasses import dataclass, field
from typing import Any

from proofs.models.numbers import reals
from proofs.models.numbers.floats import Rounded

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
    """constant + slope × (the sum of the arguments) + curvature × (the sum of their squares).

    A vector counts with all its entries.
    """

    constant: Any
    slope: Any
    curvature: Any

    def __call__(self, *arguments: Any) -> Any:
        return sum((x * x * self.curvature + x * self.slope for x in self.entries(arguments)), self.constant)

    @staticmethod
    def entries(arguments: Key) -> list[Any]:
        return [x for argument in arguments for x in (argument if type(argument) is tuple else [argument])]

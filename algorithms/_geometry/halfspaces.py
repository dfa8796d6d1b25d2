"""What halfspaces can do with a finite set of points, decided exactly."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

from algorithms._geometry.limits import refuse_long_elimination
from algorithms._geometry.radon import RadonPartition, find_partition
from algorithms._geometry.rational import Point, as_points, brief, cleared, combination, dot, row_reduce
from algorithms._inputs.columns import Names, in_fitted_order

# About ten seconds of counting.
_WORK_LIMIT = 30_000_000

_Vector = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Halfspace:
    """The classifier that says 1 where weights.x + bias >= 0, and 0 elsewhere."""

    weights: Point
    bias: Fraction
    feature_names: Names = field(default=None, kw_only=True, compare=False, repr=False)

    def predict(self, points: Any) -> tuple[int, ...]:
        """Return 0 or 1 for each row of `points`, exactly."""
        rows = as_points(in_fitted_order(points, self.feature_names, "points"), n_features=len(self.weights))
        [normal], _ = cleared([(*self.weights, self.bias)])
        return tuple(int(dot(normal, cleared([(*row, 1)])[0][0]) >= 0) for row in rows)

    def __repr__(self) -> str:
        return f"Halfspace(weights={brief(self.weights)}, bias={brief([self.bias])[1:-1]})"


def obstacle(points: Sequence[Point]) -> tuple[Sequence[int], RadonPartition] | None:
    """Return a subset that no halfspace picks out, with the reason; None if there is none."""
    partition = find_partition(points)
    return None if partition is None else (partition.first, partition)


def realiser(points: Sequence[Point]) -> Callable[[Sequence[int]], Halfspace]:
    """Return the map from labellings of affinely independent points to halfspaces that give them."""
    count, width = len(points), len(points[0]) + 1
    system = [
        (*point, Fraction(1), *(Fraction(i == j) for j in range(count))) for i, point in enumerate(points)
    ]
    refuse_long_elimination(system)
    reduced, pivots = row_reduce(system)
    # Row i of the basis is the affine function that is 1 at point i and 0 at the others.
    basis = [[Fraction(0)] * width for _ in points]
    for row, pivot in zip(reduced, pivots, strict=True):
        for function, value in zip(basis, row[width:], strict=True):
            function[pivot] = value
    return partial(_interpolate, basis)


def _interpolate(basis: Sequence[Sequence[Fraction]], labelling: Sequence[int]) -> Halfspace:
    *weights, bias = combination([Fraction(1 if label else -1) for label in labelling], basis)
    return Halfspace(tuple(weights), bias)


def largest_shattered(points: Sequence[Point]) -> list[int]:
    """Return the indices of a largest affinely independent subset."""
    return _pivot_columns(list(zip(*((*point, 1) for point in points), strict=True)))


def _pivot_columns(matrix: Sequence[Sequence[Fraction | int]]) -> list[int]:
    """Return the first columns that span them all. In general position, the leading square settles it."""
    for part in [row[: len(matrix)] for row in matrix], matrix:
        refuse_long_elimination(part)
        pivots = row_reduce(part)[1]
        if len(pivots) == min(len(matrix), len(matrix[0])):
            break
    return pivots


def count(points: Sequence[Point]) -> int:
    """Count the labellings as the regions into which the points cut the space of (weights, bias)."""
    lifted, _ = cleared([(*point, 1) for point in dict.fromkeys(points)])
    axes = _pivot_columns(lifted)
    if len(axes) == len(lifted):
        return 1 << len(lifted)
    work = sum(math.comb(len(lifted), k) * (len(axes) - k + 8) for k in range(len(axes)))
    if work > _WORK_LIMIT:
        raise ValueError(
            f"too many labellings to count: {len(lifted)} points that span {len(axes) - 1} dimensions "
            f"need more than {_WORK_LIMIT:,} steps"
        )
    return _regions([_primitive([vector[axis] for axis in axes]) for vector in lifted])


def _regions(normals: Sequence[_Vector]) -> int:
    """Count the regions made by distinct hyperplanes through the origin.

    Each new hyperplane adds as many regions as the earlier ones cut it into.
    """
    if len(normals) <= 2 or len(normals[0]) == 2:
        return max(1, 2 * len(normals))
    return 1 + sum(_regions(_restricted(normals[:i], normal)) for i, normal in enumerate(normals))


def _restricted(normals: Sequence[_Vector], plane: _Vector) -> list[_Vector]:
    """Return the distinct traces of these hyperplanes on another, which has one coordinate fewer."""
    axis = next(j for j, value in enumerate(plane) if value)
    others = [j for j in range(len(plane)) if j != axis]
    traces = (_primitive([plane[axis] * v[j] - v[axis] * plane[j] for j in others]) for v in normals)
    return list(dict.fromkeys(traces))


def _primitive(vector: Sequence[int]) -> _Vector:
    """Return the one representative of all the non-zero multiples of `vector`."""
    divisor = math.gcd(*vector) if next(filter(None, vector)) > 0 else -math.gcd(*vector)
    return tuple([value // divisor for value in vector])

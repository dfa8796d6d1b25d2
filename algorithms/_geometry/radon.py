"""Radon's partition: two parts of a point set whose convex hulls meet."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from algorithms._geometry.limits import refuse_long_elimination, refuse_many_dimensions
from algorithms._geometry.rational import Point, as_points, brief, combination, dependence


@dataclass(frozen=True, repr=False)
class RadonPartition:
    """Two disjoint sets of row indices that cover all the points, and a point in both their hulls.

    `weights` has one entry for each point. They are non-negative, and over `first`, as over
    `second`, they sum to 1 and combine the points into `point`.
    """

    first: tuple[int, ...]
    second: tuple[int, ...]
    point: Point
    weights: tuple[Fraction, ...]

    def holds_for(self, points: Any) -> bool:
        """Check all of the above exactly."""
        rows = as_points(points)
        covers = sorted(self.first + self.second) == list(range(len(rows)))
        if not covers or len(self.weights) != len(rows) or min(self.weights) < 0:
            return False
        return all(
            combination([self.weights[i] for i in part], [(*rows[i], 1) for i in part]) == (*self.point, 1)
            for part in (self.first, self.second)
        )

    def __repr__(self) -> str:
        second = self.second if len(self.second) <= 20 else f"<the other {len(self.second)}>"
        return f"RadonPartition(first={self.first}, second={second}, point={brief(self.point)})"


def radon_partition(points: Any) -> RadonPartition:
    """Split the rows of `points` into two parts whose convex hulls meet, in exact arithmetic.

    Any n + 2 or more points of R^n have such a split, and fewer do if they are affinely dependent.
    Points that the split does not need go to `second`, with weight 0.
    """
    refuse_many_dimensions(points)
    rows = as_points(points)
    partition = find_partition(rows)
    if partition is None:
        raise ValueError(
            f"these {len(rows)} points in R^{len(rows[0])} are affinely independent, so they have no "
            f"Radon partition; any {len(rows[0]) + 2} points have one"
        )
    return partition


def find_partition(points: Sequence[Point]) -> RadonPartition | None:
    """Split an affine dependence by the signs of its weights; None if the points are independent."""
    enough = points[: len(points[0]) + 2]
    lifted = [(*point, Fraction(1)) for point in enough]
    refuse_long_elimination(list(zip(*lifted, strict=True)))
    signed = dependence(lifted)
    if signed is None:
        return None
    if next(filter(None, signed)) < 0:
        signed = [-weight for weight in signed]
    first = [i for i, weight in enumerate(signed) if weight > 0]
    total = sum(signed[i] for i in first)
    weights = [abs(weight) / total for weight in signed] + [Fraction(0)] * (len(points) - len(enough))
    return RadonPartition(
        first=tuple(first),
        second=tuple(sorted(set(range(len(points))).difference(first))),
        point=combination([weights[i] for i in first], [points[i] for i in first]),
        weights=tuple(weights),
    )

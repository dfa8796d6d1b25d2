"""What axis-aligned boxes can do with a finite set of points, decided exactly."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import Any

from algorithms._geometry.rational import Point, as_points, brief
from algorithms._inputs.columns import Names, in_fitted_order

# Each is reached within a few seconds and a few hundred megabytes.
_MOST_LABELLINGS = 1_000_000
_MOST_COUNTING_STEPS = 5_000_000
_MOST_SEARCH_STEPS = 10_000_000


@dataclass(frozen=True, repr=False)
class Box:
    """The classifier that says 1 where lower <= x <= upper on every axis, and 0 elsewhere."""

    lower: Point
    upper: Point
    feature_names: Names = field(default=None, kw_only=True, compare=False, repr=False)

    def predict(self, points: Any) -> tuple[int, ...]:
        """Return 0 or 1 for each row of `points`, exactly."""
        rows = as_points(in_fitted_order(points, self.feature_names, "points"), n_features=len(self.lower))
        return tuple(
            int(all(low <= x <= high for low, x, high in zip(self.lower, row, self.upper, strict=True)))
            for row in rows
        )

    def __repr__(self) -> str:
        return f"Box(lower={brief(self.lower)}, upper={brief(self.upper)})"


@dataclass(frozen=True)
class ExtremePoints:
    """Why no box leaves out the point `inside` and keeps the others.

    On axis j it lies between the points `lowest[j]` and `highest[j]`, the extremes of the others.
    """

    inside: int
    lowest: tuple[int, ...]
    highest: tuple[int, ...]

    def holds_for(self, points: Any) -> bool:
        """Check this exactly."""
        rows = as_points(points)
        indices = (self.inside, *self.lowest, *self.highest)
        return (
            len(self.lowest) == len(self.highest) == len(rows[0])
            and all(0 <= i < len(rows) for i in indices)
            and indices.count(self.inside) == 1
            and all(
                rows[low][axis] <= rows[self.inside][axis] <= rows[high][axis]
                for axis, (low, high) in enumerate(zip(self.lowest, self.highest, strict=True))
            )
        )


def obstacle(points: Sequence[Point]) -> tuple[Sequence[int], ExtremePoints] | None:
    """Return a subset that no box picks out, with the reason; None if there is none.

    The points are shattered just when each stands alone at one end of some axis.
    """
    if len(points) == 1:
        return None
    # For each of the 2n directions, the points from the outermost inwards.
    columns = _directions(points)
    orders = [sorted(range(len(points)), key=column.__getitem__) for column in columns]
    alone = {a for column, (a, b, *_) in zip(columns, orders, strict=True) if column[a] < column[b]}
    inside = next((i for i in range(len(points)) if i not in alone), None)
    if inside is None:
        return None
    extremes = tuple(order[1] if order[0] == inside else order[0] for order in orders)
    others = [i for i in range(len(points)) if i != inside]
    return others, ExtremePoints(inside, lowest=extremes[0::2], highest=extremes[1::2])


def realiser(points: Sequence[Point]) -> Callable[[Sequence[int]], Box]:
    """Return the map from labellings of shattered points to boxes that give them."""
    return partial(_bounding_box, points)


def _bounding_box(points: Sequence[Point], labelling: Sequence[int]) -> Box:
    beyond = tuple(max(column) + 1 for column in zip(*points, strict=True))
    chosen = [point for point, label in zip(points, labelling, strict=True) if label] or [beyond]
    columns = list(zip(*chosen, strict=True))
    return Box(tuple(map(min, columns)), tuple(map(max, columns)))


def count(points: Sequence[Point]) -> int:
    """Count the subsets that boxes pick out, by moving each face of the whole set's box inwards in turn."""
    distinct = list(dict.fromkeys(points))
    if obstacle(distinct) is None:
        return 1 << len(distinct)
    subsets = {0, (1 << len(distinct)) - 1}
    # A longer bit mask costs more time and memory.
    cost, steps = 1 + len(distinct) // 256, 0
    for column in _directions(distinct):
        faces = list(_faces(column))
        for subset in list(subsets):
            # What lies beyond a subset that is already known is reached from that one.
            while (subset := _without_last(subset, faces)) not in subsets:
                subsets.add(subset)
            steps += 1
            if len(subsets) * cost > _MOST_LABELLINGS or steps * cost > _MOST_COUNTING_STEPS:
                raise ValueError(
                    f"too many labellings to count: {len(distinct)} points in R^{len(points[0])} "
                    f"have at least {len(subsets):,}"
                )
    return len(subsets)


def _without_last(subset: int, faces: Sequence[int]) -> int:
    """Move a face inwards just far enough to leave some of the subset out."""
    holding = bisect_left(faces, subset, key=subset.__and__)
    return subset & faces[holding - 1] if holding else 0


def largest_shattered(points: Sequence[Point]) -> list[int]:
    """Return the indices of a largest shattered subset, by branch and bound.

    A point in a shattered set owns the directions in which it alone is outermost, and must own one.
    """
    columns = _directions(points)
    ranks = [{value: rank for rank, value in enumerate(sorted(set(column)))} for column in columns]
    places = [
        [rank[column[i]] for rank, column in zip(ranks, columns, strict=True)] for i in range(len(points))
    ]
    ceiling = max(1, sum(len(rank) > 1 for rank in ranks))
    best: list[int] = []
    steps = 0

    def extend(chosen: list[int], owned: list[int], front: list[int], candidates: list[int]) -> None:
        nonlocal best, steps
        best = max(best, chosen, key=len)
        steps += len(candidates) * len(front)
        if steps > _MOST_SEARCH_STEPS:
            raise ValueError(
                f"too many subsets to search: {len(points)} points in R^{len(points[0])}; the largest "
                f"shattered one so far has {len(best)} points, {best}"
            )
        options = [(i, kept) for i in candidates if all(kept := _ownership(owned, front, places[i]))]
        for position, (i, kept) in enumerate(options):
            if len(best) >= min(ceiling, len(chosen) + len(options) - position):
                return
            later = [j for j, _ in options[position + 1 :]]
            extend([*chosen, i], kept, list(map(min, front, places[i])), later)

    # Points that stick out in just one direction are the likeliest to belong, so they go first.
    leads = [second - first for first, second, *_ in map(sorted, places)]
    extend([], [], [len(points)] * len(columns), sorted(range(len(points)), key=lambda i: -leads[i]))
    return sorted(best)


def _ownership(owned: list[int], front: list[int], place: list[int]) -> list[int]:
    """Return the directions, as bit masks, that each point owns once a point at `place` joins them."""
    reached = passed = 0
    for direction, (outermost, own) in enumerate(zip(front, place, strict=True)):
        reached |= (own <= outermost) << direction
        passed |= (own < outermost) << direction
    return [mask & ~reached for mask in owned] + [passed]


def _directions(points: Sequence[Point]) -> list[list[Fraction]]:
    """Return each axis's coordinates and then their negatives, so that outermost always means least."""
    return [[sign * value for value in column] for column in zip(*points, strict=True) for sign in (1, -1)]


def _faces(column: Sequence[Fraction]) -> Iterator[int]:
    """Yield, as bit masks, the sets of points whose value is at most each value in turn."""
    mask = 0
    for _, tied in groupby(sorted(range(len(column)), key=column.__getitem__), key=column.__getitem__):
        mask |= sum(1 << i for i in tied)
        yield mask

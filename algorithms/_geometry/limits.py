"""Refuse exact linear algebra that would take more than about ten seconds."""

from collections.abc import Sequence, Sized
from fractions import Fraction
from typing import Any

from algorithms._geometry.rational import cleared

MOST_DIMENSIONS = 500
_MOST_WORK = 2 * 10**12


def refuse_many_dimensions(points: Any) -> None:
    """Look at the shape alone, since turning so many entries into fractions would itself be slow."""
    shape: tuple[int, ...] = getattr(points, "shape", ())
    if isinstance(points, list | tuple) and points and isinstance(points[0], Sized):
        shape = len(points), len(points[0])
    if len(shape) == 2 and min(shape[0] - 2, shape[1]) > MOST_DIMENSIONS:
        raise ValueError(
            f"too large for exact arithmetic: {shape[0]} points in R^{shape[1]}, "
            f"where the limit is {MOST_DIMENSIONS} dimensions"
        )


def refuse_long_elimination(matrix: Sequence[Sequence[Fraction | int]]) -> None:
    """Estimate the work from how many entries of the echelon form are unknown, and how long each may be."""
    rank = min(len(matrix), len(matrix[0]))
    bits = max(value.bit_length() for row in cleared(matrix)[0] for value in row)
    if rank * (len(matrix[0]) - rank + 1) * (rank * bits) ** 2 > _MOST_WORK:
        raise ValueError(
            f"too large for exact arithmetic: a {len(matrix)} x {len(matrix[0])} system whose entries have "
            f"{bits} bits; use fewer points or dimensions, or round the coordinates to integers"
        )

"""Exact points, and the little linear algebra that certificates about them need."""

import math
import numbers
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from operator import mul
from typing import Any, TypeVar

import numpy as np

from algorithms._inputs.validation import refuse_sparse

Point = tuple[Fraction, ...]
NumberT = TypeVar("NumberT", int, Fraction)

_LARGEST_SMALL_RANK = 24  # Beyond it, FLINT's modular elimination is far quicker than Bareiss's.


def as_points(points: Any, n_features: int | None = None) -> tuple[Point, ...]:
    """Return the rows of `points` as fractions. A float counts as the binary fraction that it is."""
    refuse_sparse(points, "points")
    if np.ma.is_masked(points):
        raise ValueError("points has masked entries; fill or drop them")
    # A DataFrame's own conversion would round its integer columns to the type of its float columns.
    table = np.asarray(points.astype(object) if hasattr(points, "columns") else points, dtype=object)
    if table.size == 0:
        raise ValueError(f"points is empty: its shape is {table.shape}")
    if table.ndim == 1 and len(lengths := sorted({np.size(row) for row in table})) > 1:
        raise ValueError(f"points is ragged: its rows have {lengths[0]} to {lengths[-1]} values")
    if table.ndim != 2:
        raise ValueError(f"points must be 2-D, with one point in each row, but has shape {table.shape}")
    if n_features not in (None, table.shape[1]):
        raise ValueError(f"the points have {table.shape[1]} coordinates, but the classifier has {n_features}")
    return tuple(
        tuple(_as_fraction(value, f"points[{i}, {j}]") for j, value in enumerate(row))
        for i, row in enumerate(table)
    )


def _as_fraction(value: Any, name: str) -> Fraction:
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, float | np.floating | Decimal) and value == value and abs(value) != math.inf:
        return Fraction(*value.as_integer_ratio())
    raise ValueError(f"{name} must be a finite integer, fraction or float, not {value!r}")


def dot(first: Sequence[NumberT], second: Sequence[NumberT]) -> NumberT:
    """Return the inner product."""
    product: NumberT = sum(map(mul, first, second))
    return product


def combination(weights: Sequence[Fraction], points: Iterable[Sequence[Fraction | int]]) -> Point:
    """Return the sum of the points, each times its weight."""
    # Adding fractions would reduce each partial sum, which costs far more than the sum itself.
    [numerators], denominator = cleared([weights])
    columns = (cleared([column]) for column in zip(*points, strict=True))
    return tuple(Fraction(dot(numerators, column), denominator * scale) for [column], scale in columns)


def cleared(rows: Sequence[Sequence[Fraction | int]]) -> tuple[list[list[int]], int]:
    """Return `rows` times their common denominator, and that denominator."""
    scale = math.lcm(*(value.denominator for row in rows for value in row))
    return [[value.numerator * (scale // value.denominator) for value in row] for row in rows], scale


def row_reduce(rows: Iterable[Sequence[Fraction | int]]) -> tuple[list[list[Fraction]], list[int]]:
    """Return the non-zero rows of the reduced echelon form, and their pivot columns."""
    matrix, _ = cleared(list(rows))
    is_small = min(len(matrix), len(matrix[0])) <= _LARGEST_SMALL_RANK
    reduced, divisor = _by_bareiss(matrix) if is_small else _by_flint(matrix)
    pivots = [next(column for column, value in enumerate(row) if value) for row in reduced]
    return [[Fraction(value, divisor) for value in row] for row in reduced], pivots


def _by_flint(matrix: list[list[int]]) -> tuple[list[list[int]], int]:
    from flint import fmpz_mat

    reduced, divisor, rank = fmpz_mat(matrix).rref()
    return [list(map(int, row)) for row in reduced.tolist()[:rank]], int(divisor)


def _by_bareiss(matrix: list[list[int]]) -> tuple[list[list[int]], int]:
    """Every division is exact, so this runs on integers of modest size."""
    rank, divisor = 0, 1
    for column in range(len(matrix[0])):
        found = next((i for i in range(rank, len(matrix)) if matrix[i][column]), None)
        if found is None:
            continue
        top = matrix.pop(found)
        matrix = [
            [
                (top[column] * own - row[column] * other) // divisor
                for own, other in zip(row, top, strict=True)
            ]
            for row in matrix
        ]
        matrix.insert(rank, top)
        rank, divisor = rank + 1, top[column]
    return matrix[:rank], divisor


def dependence(vectors: Sequence[Sequence[Fraction | int]]) -> list[Fraction] | None:
    """Return weights, not all zero, whose combination of `vectors` is zero; None if there are none."""
    reduced, pivots = row_reduce(zip(*vectors, strict=True))
    if len(pivots) == len(vectors):
        return None
    free = min(set(range(len(pivots) + 1)) - set(pivots))
    return [-row[free] for row in reduced[:free]] + [Fraction(1)] + [Fraction(0)] * (len(vectors) - free - 1)


def brief(values: Sequence[Fraction]) -> str:
    """Write a vector for people: short fractions as they are, and long ones to six digits."""
    shown = [
        str(value)
        if max(abs(value.numerator), value.denominator) < 10**6
        else f"{Decimal(value.numerator) / value.denominator:.6g}"
        for value in values
    ]
    return f"({', '.join(shown)})"

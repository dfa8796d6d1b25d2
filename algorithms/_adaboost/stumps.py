"""Decision stumps, and the search for the one with the least weighted error."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from algorithms._inputs.columns import Names, column_names, in_fitted_order
from algorithms._inputs.labels import as_signs
from algorithms._inputs.validation import Floats, Indices, as_floats, as_matrix, refuse_sparse

# Errors this close, relatively, differ only by rounding; calling them tied keeps the choice portable.
_TIE = 1 + 2.0**-43


@dataclass(frozen=True)
class Stump:
    """The classifier that says `sign` where x[feature] > threshold, and -`sign` elsewhere.

    A threshold of minus infinity makes it constant.
    """

    feature: int
    threshold: float
    sign: int
    feature_names: Names = field(default=None, kw_only=True, compare=False, repr=False)

    def __call__(self, X: ArrayLike) -> Floats:
        """Return -1 or +1 for each row of `X`."""
        refuse_sparse(X, "X")
        matrix = np.asarray(in_fitted_order(X, self.feature_names))
        if matrix.ndim != 2 or matrix.shape[1] <= self.feature:
            raise ValueError(f"the stump reads column {self.feature}, but X has shape {matrix.shape}")
        above = as_floats(matrix[:, self.feature], f"X[:, {self.feature}]") > self.threshold
        return above * (2.0 * self.sign) - self.sign

    def __str__(self) -> str:
        if self.threshold == -math.inf:
            return f"always {self.sign:+d}"
        return f"+1 iff x[{self.feature}] {'>' if self.sign > 0 else '<='} {self.threshold!r}"


def best_stump(X: ArrayLike, y: ArrayLike, weights: ArrayLike) -> Stump:
    """Return the stump with the least weighted error, over every feature, threshold and sign.

    Ties go to the lowest feature, then the lowest threshold, then the sign +1. A constant is
    returned only where it beats every split.
    """
    matrix = as_matrix(X)
    signs, _ = as_signs(y, len(matrix))
    mass = as_floats(weights, "weights")
    if mass.shape != signs.shape:
        raise ValueError(f"X has {len(matrix)} rows but weights has shape {mass.shape}")
    if mass.min() < 0 or mass.max() == 0:
        raise ValueError(
            f"weights must be non-negative and not all 0, but run from {mass.min()} to {mass.max()}"
        )
    return replace(StumpSearch(matrix, signs).best(mass / mass.max()), feature_names=column_names(X))


class StumpSearch:
    """One sample, sorted once, in which to find the best stump for many weightings.

    Each sorted feature is split into blocks, and a cut is named by the position just above it. With
    the sign +1, a cut errs on the positives below it and the negatives above it. The blocks wholly
    below and above already bound that from beneath, so only a few blocks are ever opened. Every sum
    is of non-negative terms, so the smallest errors keep their relative accuracy.
    """

    def __init__(self, X: Floats, y: Floats) -> None:
        n_rows, n_features = X.shape
        self._X = X
        self._in_class = np.pad(np.stack([y > 0, y < 0]), [(0, 0), (0, 1)])
        block_size = max(2, math.isqrt(n_rows) // 2)
        n_blocks = -(-n_rows // block_size)

        # Positions past the last row name an extra row, which is in neither class.
        order = np.full((n_features, n_blocks * block_size), n_rows)
        is_cut = np.zeros(order.shape, dtype=bool)
        for feature in range(n_features):
            column = np.ascontiguousarray(X[:, feature])
            order[feature, :n_rows] = rows = np.argsort(column)
            values = column[rows]
            is_cut[feature, 1:n_rows] = values[1:] > values[:-1]

        self._order = order.reshape(n_features, n_blocks, block_size)
        self._is_cut = is_cut.reshape(self._order.shape)
        self._has_cut = self._is_cut.any(axis=2)
        self._starts_with_cut = self._is_cut[:, :, 0].copy()
        self._membership = _membership(self._order, self._in_class)

    def best(self, weights: Floats) -> Stump:
        """Return the stump with the least error under the non-negative `weights`."""
        mass = np.asarray(self._membership @ weights).reshape(2, *self._has_cut.shape)
        positive_mass, negative_mass = mass[:, 0].sum(axis=1)
        constant = Stump(0, -math.inf, 1 if positive_mass * _TIE >= negative_mass else -1)
        constant_error = min(positive_mass, negative_mass)

        # From here on, axis 0 is the stump's sign: +1, then -1.
        outside = _sums_before(mass) + _sums_before(mass[::-1, :, ::-1])[:, :, ::-1]
        error_at_start = (outside + mass[::-1]).min(axis=0)
        attained = error_at_start.min(where=self._starts_with_cut, initial=constant_error)
        features, blocks = np.nonzero(self._has_cut & (outside.min(axis=0) <= attained * _TIE**2))

        errors = outside[:, features, blocks, None] + self._errors_inside(features, blocks, weights)
        least = errors.min(initial=math.inf)
        if least > constant_error * _TIE:
            return constant
        is_best = errors <= least * _TIE
        opened, offset = np.unravel_index(is_best.any(axis=0).argmax(), errors.shape[1:])
        position = blocks[opened] * self._order.shape[2] + offset
        return self._stump_at(int(features[opened]), int(position), 1 if is_best[0, opened, offset] else -1)

    def _errors_inside(self, features: Indices, blocks: Indices, weights: Floats) -> Floats:
        """Return, for each sign and each cut of these blocks, the error on the block's own rows."""
        rows = self._order[features, blocks]
        mass = self._in_class.take(rows, axis=1) * weights.take(rows, mode="clip")
        errors = _sums_before(mass) + mass[::-1, :, ::-1].cumsum(axis=2)[:, :, ::-1]
        return np.where(self._is_cut[features, blocks], errors, math.inf)

    def _stump_at(self, feature: int, position: int, sign: int) -> Stump:
        rows = self._order[feature].ravel()[position - 1 : position + 1]
        below, above = self._X[rows, feature].tolist()
        # Halving first cannot overflow; between adjacent floats the middle rounds to one of them.
        middle = below / 2 + above / 2
        return Stump(feature, middle if below <= middle < above else below, sign)


def _membership(order: Indices, in_class: NDArray[np.bool_]) -> "csr_array[np.float64]":
    """Return the 0/1 matrix that sums row weights by block: first the positives, then the negatives."""
    index_type: Any = np.int32 if order.size < 2**31 else np.int64
    is_member = in_class.take(order, axis=1)
    rows = order.astype(index_type)
    members = np.concatenate([rows.compress(of_class.ravel()) for of_class in is_member])
    starts = np.append(0, np.count_nonzero(is_member, axis=-1).cumsum()).astype(index_type)
    return csr_array((np.ones(len(members)), members, starts), shape=(len(starts) - 1, in_class.shape[1] - 1))


def _sums_before(values: Floats) -> Floats:
    """Return, along the last axis, the sum of the entries strictly before each one."""
    sums = np.zeros(values.shape)
    np.cumsum(values[..., :-1], axis=-1, out=sums[..., 1:])
    return sums

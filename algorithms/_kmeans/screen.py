"""Nearest centres by one float32 matrix product, with a bound on what its rounding can hide."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from algorithms._inputs.blocks import blocks
from algorithms._inputs.validation import Floats, Indices
from algorithms._kmeans.distances import gather, largest_exponent, squared_norms

Coarse = NDArray[np.floating]
Bits = NDArray[np.unsignedinteger]

_SCREEN_EXPONENT = 40  # Entries below 2⁴⁰ leave float32 room to square and sum them.
_UNDERFLOW = 2.0**-60
_FLOAT32_LIMIT = 2**14  # With this many features or centres, float32 would settle too little.
_BLOCK_ROWS = 8192  # numpy broadcasts along rows of 4096 or fewer through a buffer, which is slower.
_BLOCK_ENTRIES = 2**20
_ORIGIN_SAMPLE = 32


class Screen:
    """A centred, low-precision copy of the points, as rows (x, ‖x‖², 1), that bounds their distances."""

    def __init__(self, X: Floats, starts: Floats) -> None:
        """Prepare X for runs that begin at `starts`, of shape (runs, k, d)."""
        n, d = X.shape
        self.X = X
        self.scale = 2.0 ** (_SCREEN_EXPONENT - largest_exponent(X, starts))
        self._origin = np.median(X[:: max(1, n // _ORIGIN_SAMPLE)], axis=0)
        precision = np.float32 if max(starts.shape[1:]) < _FLOAT32_LIMIT else np.float64
        self._points: Coarse = np.ones((n, d + 2), dtype=precision)
        for block in blocks(n, d):
            centred = X[block] - self._origin
            centred *= self.scale
            self._points[block, :d] = centred
            self._points[block, d] = squared_norms(centred)
        self._epsilon = float(np.finfo(precision).eps)
        # Rounding moves the product by less than tolerance × (‖x‖² + ‖μ‖²).
        self._tolerance = (d + 8) * self._epsilon

    def nearest(self, rows: Indices, centers: Floats) -> tuple[Indices, Coarse]:
        """Return a label and its lead for each run and row; only a positive lead shows the label right.

        `rows` is increasing and `centers` has shape (runs, k, d). The lead is a lower bound, in scaled
        units, on how much farther every other centre is.
        """
        runs, k, _ = centers.shape
        coefficients = self._coefficients(centers.swapaxes(0, 1).reshape(k * runs, -1))
        precision, width = self._points.dtype, sum(coefficients.shape)
        least: Bits = np.empty((2, runs, len(rows)), dtype=f"u{precision.itemsize}")
        norms = np.empty(len(rows), dtype=precision)
        for block in blocks(len(rows), width, min(_BLOCK_ENTRIES, _BLOCK_ROWS * width)):
            points = self._points[block] if len(rows) == len(self.X) else gather(self._points, rows[block])
            norms[block] = points[:, -2]
            _two_least((coefficients @ points.T).view(least.dtype).reshape(k, runs, -1), least[:, :, block])

        labels = (least[0] & _label_mask(k)).astype(np.intp)
        own, rival = least.view(precision)
        # A score exceeds ‖x − μ‖² by at most 2·tolerance·(‖x‖² + ‖μ‖²), where ‖μ‖² ≤ 2‖x‖² + 2‖x − μ‖².
        # The label written into its last bits then moves it a little either way.
        slack = 5 * self._tolerance + 4 * k * self._epsilon
        own *= 1 + slack
        rival *= 1 - slack
        rival -= 6 * self._tolerance * norms + 2 * _UNDERFLOW
        return labels, np.sqrt(np.maximum(rival, 0)) - np.sqrt(own)

    def contenders(self, centers: Floats) -> NDArray[np.bool_]:
        """Mark, in shape (runs, k, n), the centres that may be nearest to each point: at least one."""
        runs, k, d = centers.shape
        columns, margins = self._by_feature
        scores = (self._coefficients(centers.reshape(-1, d)) @ columns).reshape(runs, k, -1)
        limits = scores.min(axis=1, keepdims=True)
        limits *= 1 + 6 * self._tolerance
        limits += margins
        return np.asarray(scores <= limits)

    @cached_property
    def _by_feature(self) -> tuple[Coarse, Coarse]:
        """The points as columns, and the part of a score's excess that depends on the point alone."""
        columns = np.ascontiguousarray(self._points.T)
        return columns, 7 * self._tolerance * columns[-2] + 2 * _UNDERFLOW

    def _coefficients(self, centers: Floats) -> Coarse:
        """Return the rows whose product with a point is its score: just over ‖x − μ‖², so positive."""
        centred = (centers - self._origin) * self.scale
        rows = np.empty((len(centers), self._points.shape[1]), dtype=self._points.dtype)
        rows[:, :-2] = -2 * centred
        rows[:, -2] = 1 + self._tolerance
        rows[:, -1] = (1 + self._tolerance) * np.vecdot(centred, centred) + _UNDERFLOW
        return rows


def _label_mask(k: int) -> int:
    return (1 << (k - 1).bit_length()) - 1


def _two_least(scores: Bits, out: Bits) -> None:
    """Find the two least scores along axis 0, each with its index in its last bits; `scores` is used up.

    Positive floats sort as their bits do, and `min` runs many times faster than `argmin` along this axis.
    """
    k = len(scores)
    scores &= ~scores.dtype.type(_label_mask(k))
    scores |= np.arange(k, dtype=scores.dtype)[:, None, None]
    above_least = scores.min(axis=0, out=out[0]) + 1
    scores -= above_least  # The least wraps round to become the greatest.
    np.add(scores.min(axis=0), above_least, out=out[1])

"""Squared distances from direct differences, which are the judge of every assignment."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from algorithms._inputs.arguments import as_queries
from algorithms._inputs.blocks import blocks, is_one_block
from algorithms._inputs.columns import Names
from algorithms._inputs.validation import Floats, Indices, ScalarT

# Data whose largest entry has a binary exponent in this range can be squared and summed as it is.
_SAFE_EXPONENTS = range(-200, 450)
_RESCALED_EXPONENT = 400
# Past this many times the centres' squared spread, rounding hides which centre is nearer.
_FAR = 2.0**64


def gather(array: NDArray[ScalarT], indices: Indices, axis: int = 0) -> NDArray[ScalarT]:
    """Pick out entries by indices known to be in range, which is quicker without the check."""
    return array.take(indices, axis=axis, mode="clip")


def squared_norms(rows: Floats) -> Floats:
    """Return ‖row‖² for each row."""
    norms: Floats = np.einsum("ij,ij->i", rows, rows)
    return norms


def squared_distances(X: Floats, centers: Floats) -> Floats:
    """Return ‖xᵢ − μₖ‖², shape (n, k), never as ‖x‖² − 2x·μ + ‖μ‖², which cancels."""
    return np.asarray(cdist(X, centers, "sqeuclidean"), dtype=np.float64)


def squared_distances_to(X: Floats, point: Floats) -> Floats:
    """Return ‖xᵢ − point‖², shape (n,)."""
    distances: Floats = squared_distances(point[None], X)[0]
    return distances


class DistancesToRows:
    """Squared distances from all points to a few of them, good to nine digits, by one matrix product."""

    def __init__(self, X: Floats, origin: Floats) -> None:
        self._X, self._origin = X, origin
        self.to_origin = squared_distances_to(X, origin)
        self._doubt = (X.shape[1] + 4) * 2.0**-21  # 2³⁰ times the rounding of a product and its sum.

    def __call__(self, rows: Indices) -> Floats:
        """Return the distances to these rows, shape (len(rows), n)."""
        offsets, lengths = self._X[rows] - self._origin, self.to_origin[rows]
        distances: Floats = (-2 * offsets) @ self._X.T
        distances += self.to_origin
        distances += (lengths + 2 * offsets @ self._origin)[:, None]
        # A point that is near a row has terms no larger than these, and they may have cancelled.
        terms = lengths + np.abs(offsets) @ np.abs(self._origin)
        for row, own, limit in zip(rows, distances, self._doubt * terms, strict=True):
            near = np.flatnonzero(own <= limit)
            own[near] = squared_distances_to(self._X[near], self._X[row])
        return distances


def nearest_centers(X: Floats, centers: Floats) -> Indices:
    """Return the index of each point's nearest centre; the lowest index wins a tie."""
    if not is_one_block(len(X), len(centers)):
        return np.concatenate([nearest_centers(X[block], centers) for block in blocks(len(X), len(centers))])
    distances = squared_distances(X, centers)
    labels: Indices = distances.argmin(axis=1)
    spread = centers - centers[0]
    (far,) = (distances[:, 0] > _FAR * float(np.vdot(spread, spread))).nonzero()
    if far.size:
        labels[far] = _nearest_from_afar(X[far], centers)
    return labels


def predict_nearest(X: ArrayLike, centers: Floats, names: Names = None) -> Indices:
    """Return the index of the centre nearest to each row of X, at any scale."""
    shift = safe_shift(centers)
    # Rescaling may overflow a very distant query, of which only the direction matters.
    queries = np.clip(shifted(as_queries(X, centers.shape[1], names), shift), -(2.0**1000), 2.0**1000)
    return nearest_centers(queries, shifted(centers, shift))


def _nearest_from_afar(X: Floats, centers: Floats) -> Indices:
    """Compare distances without the term ‖x − μ₀‖², which they share and which swamps the rest."""
    offsets, rays = centers - centers[0], X - centers[0]
    lengths = np.abs(rays).max(axis=1, keepdims=True)
    labels: Indices = (squared_norms(offsets) / lengths - 2 * (rays / lengths) @ offsets.T).argmin(axis=1)
    return labels


def largest_exponent(*arrays: Floats) -> int:
    """Return the least e with every entry below 2ᵉ in size."""
    return math.frexp(max(max(array.max(), -array.min()) for array in arrays))[1]


def safe_shift(*arrays: Floats) -> int:
    """Return the power of two that keeps squared distances in range; 0 for ordinary data."""
    exponent = largest_exponent(*arrays)
    return 0 if exponent in _SAFE_EXPONENTS else _RESCALED_EXPONENT - exponent


def shifted(array: Floats, shift: int) -> Floats:
    """Return array × 2^shift, which is exact while it stays in range."""
    with np.errstate(over="ignore", under="ignore"):
        return np.ldexp(array, shift) if shift else array

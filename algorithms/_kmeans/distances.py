"""Squared distances from direct differences, which are the judge of every assignment."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from algorithms._inputs.arguments import as_queries
from algorithms._inputs.validation import Floats, Indices, ScalarT

_BLOCK_ENTRIES = 2**16
_MIN_BLOCK_ROWS = 64
# Data whose largest entry has a binary exponent in this range can be squared and summed as it is.
_SAFE_EXPONENTS = range(-200, 450)
_RESCALED_EXPONENT = 400
# Past this many times the centres' squared spread, rounding hides which centre is nearer.
_FAR = 2.0**64


def blocks(n: int, width: int, entries: int = _BLOCK_ENTRIES) -> Iterator[slice]:
    """Cut n rows of the given width into slices that stay in the processor's cache."""
    rows = max(_MIN_BLOCK_ROWS, entries // width)
    return (slice(start, min(start + rows, n)) for start in range(0, n, rows))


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


def nearest_centers(X: Floats, centers: Floats) -> Indices:
    """Return the index of each point's nearest centre; the lowest index wins a tie."""
    labels = np.empty(len(X), dtype=np.intp)
    horizon = _FAR * float(squared_norms(centers - centers[0]).max())
    for block in blocks(len(X), len(centers)):
        distances = squared_distances(X[block], centers)
        labels[block] = distances.argmin(axis=1)
        far = block.start + np.flatnonzero(distances[:, 0] > horizon)
        if far.size:
            labels[far] = _nearest_from_afar(X[far], centers)
    return labels


def predict_nearest(X: ArrayLike, centers: Floats) -> Indices:
    """Return the index of the centre nearest to each row of X, at any scale."""
    shift = safe_shift(centers)
    # Rescaling may overflow a very distant query, of which only the direction matters.
    queries = np.clip(shifted(as_queries(X, centers.shape[1]), shift), -(2.0**1000), 2.0**1000)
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

"""Starting centres: uniform, k-means++, or the caller's own."""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.validation import Floats, Indices, as_count, as_matrix
from algorithms._kmeans.distances import safe_shift, shifted, squared_distances_to

Seed: TypeAlias = int | np.random.Generator | np.random.SeedSequence | None
Init: TypeAlias = Literal["k-means++", "uniform"] | ArrayLike


def kmeans_plus_plus(X: ArrayLike, k: int, rng: Seed = None) -> Floats:
    """Choose k rows of X, shape (k, d), by the D² sampling of Arthur and Vassilvitskii.

    The first is uniform. Each later one is drawn with probability proportional to its squared distance
    from the nearest row already chosen. Rows repeat only once every distinct row has been chosen.
    """
    points = as_matrix(X)
    k = as_cluster_count(k, len(points))
    return points[_spread_rows(shifted(points, safe_shift(points)), k, np.random.default_rng(rng))]


def _spread_rows(X: Floats, k: int, rng: np.random.Generator) -> list[int]:
    rows = [int(rng.integers(len(X)))]
    distances = np.full(len(X), np.inf)
    while len(rows) < k:
        np.minimum(distances, squared_distances_to(X, X[rows[-1]]), out=distances)
        rows.append(int(sample_multinomial(distances if distances.any() else np.ones(len(X)), 1, rng)[0]))
    return rows


def sample_multinomial(weights: Floats, size: int, rng: np.random.Generator) -> Indices:
    """Draw indices in proportion to their weights, by inverting the cumulative distribution."""
    cumulative = np.cumsum(weights)
    # Draws lie in [0, 1) and the last entry is exactly 1, so an index of weight 0 is never reached.
    return np.searchsorted(cumulative / cumulative[-1], rng.random(size), side="right")


def as_cluster_count(k: int, n: int) -> int:
    """Return k if n points can fill that many clusters."""
    if as_count(k, "k") > n:
        raise ValueError(f"k = {k} is more than the number of points, n = {n}")
    return int(k)


def starting_centers(X: Floats, k: int, init: Init, n_init: int, rng: Seed) -> Floats:
    """Return the centres that each of the `n_init` runs starts from, shape (n_init, k, d)."""
    n_init = as_count(n_init, "n_init")
    generator = np.random.default_rng(rng)
    if not isinstance(init, str):
        return _given_centers(init, (k, X.shape[1]), n_init)[None]
    if init == "uniform":
        return X.take([generator.choice(len(X), k, replace=False) for _ in range(n_init)], axis=0)
    if init == "k-means++":
        scaled = shifted(X, safe_shift(X))
        return X.take([_spread_rows(scaled, k, generator) for _ in range(n_init)], axis=0)
    raise ValueError(f"init must be 'k-means++', 'uniform' or an array of centres, not {init!r}")


def _given_centers(init: ArrayLike, shape: tuple[int, int], n_init: int) -> Floats:
    centers = as_matrix(init, "init")
    if centers.shape != shape:
        raise ValueError(f"init must have shape (k, d) = {shape}, but has shape {centers.shape}")
    if n_init > 1:
        raise ValueError(f"n_init = {n_init} would repeat one run, since init gives the centres")
    return centers.copy()

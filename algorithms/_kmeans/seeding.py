"""Starting centres: uniform, k-means++ in its plain and greedy forms, or the caller's own."""

import math
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.sample_weights import as_sample_weights
from algorithms._inputs.validation import Floats, Indices, as_count, as_matrix
from algorithms._kmeans.distances import DistancesToRows, safe_shift, shifted, squared_distances_to

Seed: TypeAlias = int | np.random.Generator | np.random.SeedSequence | None
Seeding: TypeAlias = Literal["k-means++", "greedy k-means++", "uniform", "random"]
Init: TypeAlias = Seeding | ArrayLike
Runs: TypeAlias = int | Literal["auto"]

SEEDINGS: tuple[Seeding, ...] = get_args(Seeding)
_UNIFORM = ("uniform", "random")  # The second is scikit-learn's name for the first.
_UNIFORM_RUNS = 10
_TIE = 1 + 2.0**-26  # Candidates this close differ by rounding, which must not choose between them.


def kmeans_plus_plus(
    X: ArrayLike, k: int, rng: Seed = None, *, sample_weight: ArrayLike | None = None
) -> Floats:
    """Choose k rows of X, shape (k, d), by the D² sampling of Arthur and Vassilvitskii.

    The first is uniform. Each later one is drawn with probability proportional to its squared distance
    from the nearest row already chosen. Rows repeat only once every distinct row has been chosen.
    `sample_weight` multiplies each row's chances.
    """
    points = as_matrix(X)
    masses = as_sample_weights(sample_weight, len(points)).masses
    k = as_cluster_count(k, len(points), masses)
    centers: Floats = starting_centers(points, k, "k-means++", 1, rng, masses)[0]
    return centers


def _spread_rows(X: Floats, k: int, masses: Floats | None, rng: np.random.Generator) -> list[int]:
    rows = [int(rng.integers(len(X)) if masses is None else sample_multinomial(masses, 1, rng)[0])]
    distances = np.full(len(X), np.inf)
    while len(rows) < k:
        np.minimum(distances, squared_distances_to(X, X[rows[-1]]), out=distances)
        rows.append(int(sample_multinomial(_chances(distances, masses), 1, rng)[0]))
    return rows


def _greedy_rows(X: Floats, k: int, masses: Floats, order: Indices, rng: np.random.Generator) -> list[int]:
    """Draw several candidates for each centre by D² sampling, and keep the one that leaves the least cost."""
    rows = [int(order[sample_multinomial(masses[order], 1, rng)[0]])]
    measure = DistancesToRows(X, origin=X[rows[0]])
    distances = measure.to_origin
    while len(rows) < k:
        candidates = order[sample_multinomial(_chances(distances, masses)[order], 2 + int(math.log(k)), rng)]
        outcomes = measure(candidates)
        costs = np.minimum(outcomes, distances, out=outcomes) @ masses
        best = (costs <= costs.min() * _TIE).argmax()
        rows.append(int(candidates[best]))
        distances = outcomes[best]
    return rows


def _order_by_value(X: Floats) -> Indices:
    """Sort the rows along a fixed line, so that a draw depends neither on their order nor on how
    equal rows share their weight."""
    return np.argsort(X @ np.cos(np.arange(1, X.shape[1] + 1)))


def _chances(distances: Floats, masses: Floats | None) -> Floats:
    chances = distances if masses is None else distances * masses
    if chances.any():
        return chances
    return np.ones(len(distances)) if masses is None else masses


def sample_multinomial(weights: Floats, size: int, rng: np.random.Generator) -> Indices:
    """Draw indices in proportion to their weights, by inverting the cumulative distribution."""
    cumulative = np.cumsum(weights)
    # Draws lie in [0, 1) and the last entry is exactly 1, so an index of weight 0 is never reached.
    return np.searchsorted(cumulative / cumulative[-1], rng.random(size), side="right")


def as_cluster_count(k: int, n: int, masses: Floats | None = None) -> int:
    """Return k if n points, less those of mass 0, can fill that many clusters."""
    if as_count(k, "k") > n:
        raise ValueError(f"k = {k} is more than the number of points, n = {n}")
    if masses is not None and k > (counted := np.count_nonzero(masses)):
        raise ValueError(f"k = {k} is more than the number of points with a positive weight, {counted}")
    return int(k)


def as_run_count(n_init: Runs, init: Init) -> int:
    """Return the number of runs. "auto" is ten from uniform seeds, and otherwise one."""
    if not isinstance(n_init, str):
        return as_count(n_init, "n_init")
    if n_init != "auto":
        raise ValueError(f"n_init must be an integer or 'auto', not {n_init!r}")
    return _UNIFORM_RUNS if isinstance(init, str) and init in _UNIFORM else 1


def starting_centers(X: Floats, k: int, init: Init, n_init: Runs, rng: Seed, masses: Floats | None) -> Floats:
    """Return the centres that each of the `n_init` runs starts from, shape (n_init, k, d)."""
    runs = range(as_run_count(n_init, init))
    if not isinstance(init, str):
        return _given_centers(init, (k, X.shape[1]), len(runs))[None]
    if init not in SEEDINGS:
        raise ValueError(
            f"init must be {', '.join(map(repr, SEEDINGS))} or an array of centres, not {init!r}"
        )
    generator = np.random.default_rng(rng)
    if init in _UNIFORM:
        chances = None if masses is None else masses / masses.sum()
        return X.take([generator.choice(len(X), k, replace=False, p=chances) for _ in runs], axis=0)
    scaled = shifted(X, safe_shift(X))
    if init == "k-means++":
        return X.take([_spread_rows(scaled, k, masses, generator) for _ in runs], axis=0)
    order, masses = _order_by_value(scaled), np.ones(len(X)) if masses is None else masses
    return X.take([_greedy_rows(scaled, k, masses, order, generator) for _ in runs], axis=0)


def _given_centers(init: ArrayLike, shape: tuple[int, int], n_init: int) -> Floats:
    centers = as_matrix(init, "init")
    if centers.shape != shape:
        raise ValueError(f"init must have shape (k, d) = {shape}, but has shape {centers.shape}")
    if n_init > 1:
        raise ValueError(f"n_init = {n_init} would repeat one run, since init gives the centres")
    return centers.copy()

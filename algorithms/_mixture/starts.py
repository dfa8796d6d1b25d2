"""Where the runs of EM and CEM start, and the floor that they share."""

from dataclasses import replace
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.columns import in_fitted_order
from algorithms._inputs.validation import Floats, Indices, as_floats
from algorithms._kmeans.clusters import Clusters
from algorithms._kmeans.distances import predict_nearest
from algorithms._kmeans.lloyd import kmeans
from algorithms._kmeans.seeding import SEEDINGS, Init, Runs, Seed, as_run_count, starting_centers
from algorithms._mixture.covariances import floored_matrices, likeliest_covariances
from algorithms._mixture.distribution import Mixture
from algorithms._mixture.family import Family, Sample

MixtureInit: TypeAlias = Literal["k-means"] | Init

# Within these extents, variances and their floors are normal float64 numbers.
LEAST_EXTENT, GREATEST_EXTENT = 1e-140, 1e140
_ROUNDING = 1e-8
_LONE_TRIES = 3
_SMALL_SAMPLE = 2**18


def starting_means(sample: Sample, k: int, init: MixtureInit, n_init: Runs, rng: Seed) -> list[Floats]:
    """Return the means that each of the `n_init` runs starts from."""
    X, masses = sample.X, sample.masses
    if isinstance(init, str) and init in ("k-means", "kmeans"):
        generator, runs = np.random.default_rng(rng), as_run_count(n_init, init)
        # A lone run has no rival to make up for a poor start, and on a small sample more tries cost little.
        tries = _LONE_TRIES if runs == 1 and k * X.size <= _SMALL_SAMPLE else 1
        return [
            kmeans(X, k, init="greedy k-means++", n_init=tries, rng=generator, sample_weight=masses).centers
            for _ in range(runs)
        ]
    if isinstance(init, str) and init not in SEEDINGS:
        names = ", ".join(map(repr, ("k-means", *SEEDINGS)))
        raise ValueError(f"init must be {names} or an array of means, not {init!r}")
    starts = starting_centers(X, k, in_fitted_order(init, sample.names, "init"), n_init, rng, masses)
    if np.abs(starts - X[0]).max() > GREATEST_EXTENT:
        raise ValueError(f"init is out of range: a mean lies more than {GREATEST_EXTENT:g} from the points")
    return list(starts)


def least_variances(sample: Sample, starts: list[Floats], floor: float) -> Floats:
    """Scale the floor by each feature's variance within clusters, which distant groups do not inflate.

    All runs share one floor, or the likelihoods of those that reach it could not be compared.
    """
    sample = sample.without_weightless()
    X, centred = sample.X, replace(sample, X=sample.X - sample.X[0])
    scales = np.median([_within(centred, predict_nearest(X, means), len(means)) for means in starts], axis=0)
    if scales.min() <= LEAST_EXTENT**2:
        scales = np.where(scales > LEAST_EXTENT**2, scales, _within(centred, np.zeros(len(X), np.intp), 1))
    scales = np.where(scales > 0, scales, scales[scales > 0].min() if scales.any() else 1.0)
    low, high = X.min(axis=0), X.max(axis=0)
    resolution = np.spacing(np.maximum(-low, high) * (low < high))
    least: Floats = np.maximum(floor * scales, resolution**2).clip(min=np.finfo(float).tiny)
    return least


def _within(sample: Sample, labels: Indices, k: int) -> Floats:
    """Return each feature's variance about the means of the clusters."""
    means = Clusters(sample.X, labels[None], k, sample.masses).means(np.zeros((1, k, sample.X.shape[1])))[0]
    return sample.cluster_sizes(labels, k) / sample.mass @ sample.cluster_spreads(labels, means, "diagonal")


def first_mixture(
    sample: Sample, family: Family, means: Floats, weights: ArrayLike | None, covariances: ArrayLike | None
) -> Mixture:
    """Unless given others, start from equal weights and the points' covariance about their nearest means."""
    k, d = means.shape
    if family.equal_weights and weights is not None:
        raise ValueError("init_weights cannot be given with equal_weights=True, which holds each at 1/k")
    if covariances is None:
        labels = predict_nearest(sample.X, means)
        shares = sample.cluster_sizes(labels, k) / sample.mass
        pooled = np.tensordot(shares, sample.cluster_spreads(labels, means, family.model), axes=1)[None]
        spread = likeliest_covariances(family.model, pooled, np.ones(1), family.floor)
    else:
        spread = floored_matrices(_as_covariances(covariances, (k, d, d)), family.floor)
    first_weights = np.full(k, 1 / k) if weights is None else _as_weights(weights, k)
    return Mixture(first_weights, means, spread, feature_names=sample.names)


def _as_weights(values: ArrayLike, k: int) -> Floats:
    weights = as_floats(values, "init_weights")
    if weights.shape != (k,) or weights.min() < 0 or abs(weights.sum() - 1) > 1e-6:
        raise ValueError(f"init_weights must be k = {k} non-negative numbers that sum to 1, not {weights}")
    return weights / float(weights.sum())


def _as_covariances(values: ArrayLike, shape: tuple[int, int, int]) -> Floats:
    matrices = as_floats(values, "init_covariances")
    if matrices.shape != shape:
        raise ValueError(f"init_covariances must have shape (k, d, d) = {shape}, not {matrices.shape}")
    for index, matrix in enumerate(matrices):
        slack = _ROUNDING * np.abs(matrix).max()
        if np.abs(matrix - matrix.T).max() > slack or np.linalg.eigvalsh(matrix)[0] < -slack:
            raise ValueError(f"init_covariances[{index}] is not symmetric and positive semi-definite")
    return matrices

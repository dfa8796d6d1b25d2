"""Fitting a mixture of Gaussians by expectation-maximisation."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.arguments import as_between
from algorithms._inputs.validation import Floats, as_count, as_matrix, as_tolerance, read_only
from algorithms._kmeans.seeding import Seed, as_cluster_count
from algorithms._mixture.covariances import CovarianceModel, as_covariance_model, diagonals, has_correlations
from algorithms._mixture.distribution import Mixture, log_peaks, normalise, offset_blocks
from algorithms._mixture.fitting import (
    Family,
    MixtureInit,
    MixtureResult,
    check_range,
    start,
    starting_means,
    warn_if_degenerate,
    with_given_parameters,
)

# Moments are taken again about the new means if a mean moved this many variances, which would cancel.
_CANCELLATION_LIMIT = 2.0**12


def gaussian_mixture(
    X: ArrayLike,
    k: int,
    *,
    covariance: CovarianceModel = "full",
    equal_weights: bool = False,
    init: MixtureInit = "k-means",
    init_weights: ArrayLike | None = None,
    init_covariances: ArrayLike | None = None,
    n_init: int = 1,
    max_iter: int = 100,
    tol: float = 1e-6,
    floor: float = 1e-8,
    rng: Seed = None,
) -> MixtureResult:
    """Fit k Gaussians to the rows of X by EM, and return the run with the greatest likelihood.

    Args:
        X: the points, shape (n, d).
        k: the number of components, at most n.
        covariance: "full", "tied" (one matrix for all), "diagonal", "spherical" or "identity".
        equal_weights: hold every weight at 1/k.
        init: the first means: "k-means", "k-means++", "uniform", or an array of shape (k, d).
        init_weights: the first weights, shape (k,); equal by default.
        init_covariances: the first covariances, shape (k, d, d); by default, that of the points about
            their nearest means.
        n_init: the number of runs, each from its own seeding.
        max_iter: the most iterations that a run may take.
        tol: stop once an iteration gains less log-likelihood than this per point; 0 never stops early.
        floor: the least variance, relative to each feature's variance within the starting clusters.
        rng: a seed or a numpy `Generator`.
    """
    points = as_matrix(X)
    k, model = as_cluster_count(k, len(points)), as_covariance_model(covariance)
    max_iter, tol = as_count(max_iter, "max_iter"), as_tolerance(tol, "tol")
    floor = as_between(floor, "floor", 0, 1)
    check_range(points, model)

    def run(means: Floats) -> MixtureResult:
        family, mixture = start(points, means, model, equal_weights, floor)
        mixture = with_given_parameters(mixture, family, init_weights, init_covariances)
        return _em(points, family, mixture, max_iter, tol)

    best = max(map(run, starting_means(points, k, init, n_init, rng)), key=lambda fit: fit.log_likelihood)
    warn_if_degenerate(best, unused=k - int(np.count_nonzero(best.weights)))
    return best


def _em(X: Floats, family: Family, mixture: Mixture, max_iter: int, tol: float) -> MixtureResult:
    history, log_likelihoods = [mixture], []
    expected = _expect(X, mixture, family)

    for _ in range(max_iter):
        mixture = family.likeliest(expected.sizes, expected.means, expected.spreads, previous=mixture)
        before, expected = expected, _expect(X, mixture, family)

        history.append(mixture)
        log_likelihoods.append(expected.log_likelihood)
        converged = abs(expected.log_likelihood - before.log_likelihood) < tol * len(X)
        if converged:
            break

    return MixtureResult(
        mixture.weights,
        mixture.means,
        mixture._covariances,
        history=tuple(history),
        log_likelihoods=read_only(np.array(log_likelihoods)),
        converged=converged,
    )


class _Expectations(NamedTuple):
    """A mixture's log-likelihood, and each component's moments with the points weighted by posterior."""

    log_likelihood: float
    sizes: Floats
    means: Floats
    spreads: Floats


def _expect(X: Floats, mixture: Mixture, family: Family) -> _Expectations:
    """Take the E-step."""
    matrices = has_correlations(family.model)
    expected = _moments(X, mixture, matrices, about=mixture.means)
    variances = np.maximum(diagonals(expected.spreads), family.floor)
    if ((expected.means - mixture.means) ** 2 / _CANCELLATION_LIMIT > variances).any():
        return _moments(X, mixture, matrices, about=expected.means)
    return expected


def _moments(X: Floats, mixture: Mixture, matrices: bool, about: Floats) -> _Expectations:
    """Find a block's posteriors and add up its moments while it is still in the cache."""
    k, d = about.shape
    peaks, log_likelihood = log_peaks(mixture), 0.0
    sizes, sums, squares = np.zeros(k), np.zeros((k, d, 1)), np.zeros((k, d, d) if matrices else (k, d))

    for block, offsets in offset_blocks(X, mixture.means):
        posteriors, gained = normalise(peaks - mixture._covariances.mahalanobis(offsets) / 2)
        if about is not mixture.means:
            offsets = X[block].T - about[:, :, None]
        weighted = offsets * posteriors[:, None]
        log_likelihood += gained
        sizes += posteriors.sum(axis=1)
        sums += offsets @ posteriors[:, :, None]
        squares += weighted @ offsets.mT if matrices else np.einsum("kdn,kdn->kd", weighted, offsets)

    divisors = np.where(sizes > 0, sizes, 1)[:, None]
    steps = sums[:, :, 0] / divisors
    if matrices:
        spreads = squares / divisors[:, None] - steps[:, :, None] * steps[:, None]
    else:
        spreads = squares / divisors - steps**2
    return _Expectations(log_likelihood, sizes, about + steps, spreads)

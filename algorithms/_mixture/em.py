"""Fitting a mixture of Gaussians by expectation-maximisation."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.arguments import as_between
from algorithms._inputs.validation import as_count, as_tolerance, read_only
from algorithms._kmeans.seeding import Runs, Seed, as_cluster_count
from algorithms._mixture.covariances import CovarianceModel, as_covariance_model
from algorithms._mixture.distribution import Mixture
from algorithms._mixture.expectation import expect
from algorithms._mixture.family import Family, Sample
from algorithms._mixture.fitting import as_sample, best_run, warn_if_degenerate
from algorithms._mixture.result import MixtureResult
from algorithms._mixture.starts import MixtureInit, first_mixture, least_variances, starting_means


def gaussian_mixture(
    X: ArrayLike,
    k: int,
    *,
    covariance: CovarianceModel = "full",
    equal_weights: bool = False,
    init: MixtureInit = "k-means",
    init_weights: ArrayLike | None = None,
    init_covariances: ArrayLike | None = None,
    n_init: Runs = 1,
    max_iter: int = 100,
    tol: float = 1e-6,
    floor: float = 1e-8,
    rng: Seed = None,
    sample_weight: ArrayLike | None = None,
) -> MixtureResult:
    """Fit k Gaussians to the rows of X by EM, and return the likeliest run that did not collapse.

    Args:
        X: the points, shape (n, d).
        k: the number of components, at most n.
        covariance: "full", "tied" (one matrix for all), "diagonal", "spherical" or "identity".
        equal_weights: hold every weight at 1/k.
        init: the first means: "k-means" (a run from greedy k-means++ seeds), any seeding of `kmeans`, or
            an array of shape (k, d).
        init_weights: the first weights, shape (k,); equal by default.
        init_covariances: the first covariances, shape (k, d, d); by default, that of the points about
            their nearest means.
        n_init: the number of runs, each from its own seeding; "auto" is 10 for uniform seeds, or else 1.
        max_iter: the most iterations that a run may take.
        tol: stop once an iteration gains less log-likelihood than this per point; 0 never stops early.
        floor: the least variance, relative to each feature's variance within the starting clusters.
        rng: a seed or a numpy `Generator`.
        sample_weight: how many points each row counts as, shape (n,).
    """
    model = as_covariance_model(covariance)
    sample = as_sample(X, sample_weight, model)
    k = as_cluster_count(k, len(sample.X), sample.masses)
    max_iter, tol = as_count(max_iter, "max_iter"), as_tolerance(tol, "tol")
    floor = as_between(floor, "floor", 0, 1)
    sample = sample.without_weightless()

    starts = starting_means(sample, k, init, n_init, rng)
    family = Family(model, equal_weights, least_variances(sample, starts, floor))
    mixtures = (first_mixture(sample, family, means, init_weights, init_covariances) for means in starts)
    best = best_run(_em(sample, family, mixture, max_iter, tol) for mixture in mixtures)
    warn_if_degenerate(best, unused=k - int(np.count_nonzero(best.weights)))
    return best


def _em(sample: Sample, family: Family, mixture: Mixture, max_iter: int, tol: float) -> MixtureResult:
    history, log_likelihoods = [mixture], []
    expected = expect(sample, mixture, family)

    for _ in range(max_iter):
        mixture = family.likeliest(expected.sizes, expected.means, expected.spreads, previous=mixture)
        before, expected = expected, expect(sample, mixture, family)

        history.append(mixture)
        log_likelihoods.append(expected.log_likelihood)
        converged = abs(expected.log_likelihood - before.log_likelihood) < tol * sample.mass
        if converged:
            break

    return MixtureResult(
        mixture.weights,
        mixture.means,
        mixture._covariances,
        history=tuple(history),
        log_likelihoods=read_only(sample.unit * np.array(log_likelihoods)),
        converged=converged,
        n_parameters=family.n_parameters(len(mixture.weights)),
        feature_names=sample.names,
    )

"""What is drawn at random has the right distribution, and a wrong sampler is noticed."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import strategies as st
from scipy import stats

import algorithms
from proofs import Observation, check_runs
from proofs.empirical.properties.bindings.mixture import as_a_whole
from proofs.empirical.properties.fits import densities_of

SIGNIFICANCE = 1e-6
POINTS = {
    "plane": np.array([[0.0, 0], [1, 0], [0, 2], [3, 3]]),
    "duplicates far from the origin": np.array([[0.0], [0], [1], [2], [4]]) + 1e9,
}


def chances(X, k):
    """Of each sequence of centres, under D² sampling."""
    squares, found = ((X[:, None] - X) ** 2).sum(axis=2), Counter()
    for rows in permutations(range(len(X)), k):
        nearest = np.minimum.accumulate(squares[list(rows[:-1])])
        shares = nearest[np.arange(k - 1), rows[1:]] / nearest.sum(axis=1)
        found[X[list(rows)].tobytes()] += shares.prod() / len(X)
    return +found


def goodness_of_fit(X, draws):
    """Pearson's test, with the rare sequences pooled."""
    expected, rng = chances(X, 3), np.random.default_rng(0)
    seen = Counter(algorithms.kmeans_plus_plus(X, 3, rng).tobytes() for _ in range(draws))
    assert set(seen) <= set(expected)
    table = np.array(sorted((draws * chance, seen[centres]) for centres, chance in expected.items()))
    rare = 1 + np.count_nonzero(table[:, 0] < 5)
    wanted, counts = np.vstack([table[:rare].sum(axis=0), table[rare:]]).T
    return stats.chisquare(counts, wanted).pvalue


@pytest.mark.parametrize("name", POINTS)
def test_kmeans_plus_plus_draws_by_squared_distance(name, trials):
    assert goodness_of_fit(POINTS[name], 100 * trials) > SIGNIFICANCE


@pytest.mark.parametrize("power", [0.5, 2])
def test_another_power_of_the_distance_is_noticed(monkeypatch, power):
    sample = algorithms._kmeans.seeding.sample_multinomial
    monkeypatch.setattr(
        algorithms._kmeans.seeding, "sample_multinomial", lambda weights, *rest: sample(weights**power, *rest)
    )
    assert goodness_of_fit(POINTS["plane"], 2000) < SIGNIFICANCE


def fitted(covariance):
    rng = np.random.default_rng(0)
    X = np.vstack([rng.normal(0, 1, (150, 2)) @ [[2, 2], [0, 1]], rng.normal([6, -3], 0.5, (50, 2))])
    return algorithms.gaussian_mixture(X, 2, covariance=covariance, rng=0)


def check_sample_moments(mixture):
    """Within five standard errors. The statement averages the outcomes, so they stand for the sample."""
    sample = mixture.sample(40_000, rng=0)
    offsets = sample - sample.mean(axis=0)
    products = offsets[:, :, None] * offsets[:, None]
    errors = {"mu": sample.std(axis=0).max(), "Sigma": products.std(axis=0).max()}
    # Four points with the sample's mean and covariance.
    axes = np.sqrt(2) * np.linalg.cholesky(products.mean(axis=0)).T
    points, tolerance = sample.mean(axis=0) + np.vstack([axes, -axes]), 1e-12
    scales = {name: 5 * error / np.sqrt(len(sample)) / tolerance for name, error in errors.items()}
    observation = Observation(as_a_whole(mixture, points, has_covariance=True), scales=scales)
    check_runs("mixture.covariance", st.none(), lambda _: [observation], trials=1, tolerance=tolerance)


@pytest.mark.parametrize("covariance", ["full", "tied", "diagonal", "spherical", "identity"])
def test_samples_have_the_moments_of_the_mixture(covariance):
    check_sample_moments(fitted(covariance))


def test_samples_without_their_correlations_are_noticed(monkeypatch):
    mixture = fitted("full")
    deviations = np.sqrt(mixture.covariances.diagonal(axis1=1, axis2=2))
    monkeypatch.setattr(type(mixture._covariances), "colour", lambda _, noise, k: noise * deviations[k])
    with pytest.raises(AssertionError, match="the hypothesis πₖ Σ"):
        check_sample_moments(mixture)


def test_the_reference_densities_are_scipys():
    mixture = fitted("full")
    X = mixture.sample(5, rng=0)
    pairs = zip(mixture.means, mixture.covariances, strict=True)
    expected = np.column_stack([stats.multivariate_normal.pdf(X, *pair) for pair in pairs])
    np.testing.assert_allclose(densities_of(mixture, X), expected, rtol=1e-9)

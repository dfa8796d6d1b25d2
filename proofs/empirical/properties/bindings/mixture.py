"""The moments of fitted mixtures, against Gauss-Hermite quadrature of their own density."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np

import algorithms
from algorithms import Mixture
from proofs.empirical.properties.fits import DENSITY_TOLERANCE, Fit, densities, fits, parameters_of
from proofs.empirical.properties.inputs import clusterings, plain_points
from proofs.empirical.properties.observation import Observation
from proofs.empirical.properties.trials import Binding
from proofs.empirical.strategies import Floats


def _quadrature(mixture: Mixture) -> tuple[list[int], Floats, list[float]]:
    """Components, points and probabilities. Two nodes an axis are exact up to the third moments."""
    corners = np.array([*product([-1.0, 1.0], repeat=mixture.means.shape[1])])
    components, points, probabilities = [], [], []
    for k, (mean, covariance) in enumerate(zip(mixture.means, mixture.covariances, strict=True)):
        nodes = mean + corners @ np.linalg.cholesky(covariance).T
        joint = np.exp(mixture.log_density(nodes)) * mixture.posteriors(nodes)[:, k]
        components += [k + 1] * len(nodes)
        points += nodes.tolist()
        probabilities += (joint / densities(mean[None], covariance[None], nodes)[:, 0] / len(nodes)).tolist()
    return components, np.array(points), probabilities


def as_a_whole(mixture: Mixture, points: Floats, has_covariance: bool) -> dict[str, Any]:
    """As a single component, whose hypotheses then say that it has the moments which the mixture reports."""
    values = {
        "K": 1,
        "d": points.shape[1],
        "z": [1] * len(points),
        "x": points.T,
        "pi": [1],
        "mu": [mixture.mean],
    }
    return values | ({"Sigma": [mixture.covariance]} if has_covariance else {})


def _moments(given: Fit, has_covariance: bool) -> Iterator[Observation]:
    mixture = given.by(algorithms.gaussian_mixture, max_iter=2)
    components, points, probabilities = _quadrature(mixture)
    whole = as_a_whole(mixture, points, has_covariance)
    parts = {"K": given.data.k, "z": components, "pi": mixture.weights, "mu": mixture.means}
    parts |= {"Sigma": mixture.covariances} if has_covariance else {}
    yield Observation(whole | parts, probabilities=probabilities)
    yield Observation(whole, probabilities=probabilities)


def _from_density(given: Fit, has_covariance: bool) -> Iterator[Observation]:
    mixture = given.by(algorithms.gaussian_mixture, max_iter=2)
    K, d = mixture.means.shape
    values = {"K": K, "d": d, "L": np.linalg.cholesky(mixture.covariances), **parameters_of(mixture)}
    reported = {r"\mathbb{E}[x]": mixture.mean}
    reported |= {r"\mathrm{Cov}[x]": mixture.covariance} if has_covariance else {}
    yield Observation(
        values | {"z": np.random.default_rng(given.data.seed).normal(size=d)}, reported=reported
    )


def _on_the_line(given: Fit, has_variance: bool) -> Iterator[Observation]:
    mixture = given.by(algorithms.gaussian_mixture, max_iter=2)
    values = {"pi": mixture.weights, "mu": mixture.means.ravel(), "v": mixture.covariances.ravel()}
    reported = {r"\mathbb{E}[x]": mixture.mean.item()}
    reported |= {r"\mathrm{Var}[x]": mixture.covariance.item()} if has_variance else {}
    yield Observation({"K": given.data.k, **values}, reported=reported)


# The floor is high, since the evaluator integrates a narrow peak slowly or not at all.
_LINES = clusterings(plain_points(range(3, 9)).map(lambda X: X[:, :1]), most_clusters=2).map(
    lambda data: Fit(data, "full", equal_weights=False, floor=0.05)
)

BINDINGS = {
    "mixture.gaussian-mean": Binding(fits(range(2, 9)), partial(_from_density, has_covariance=False)),
    "mixture.gaussian-covariance": Binding(fits(range(2, 9)), partial(_from_density, has_covariance=True)),
    "mixture.line-mean": Binding(_LINES, partial(_on_the_line, has_variance=False)),
    "mixture.line-variance": Binding(_LINES, partial(_on_the_line, has_variance=True)),
    "mixture.mean": Binding(fits(range(2, 9)), partial(_moments, has_covariance=False), DENSITY_TOLERANCE),
    "mixture.covariance": Binding(
        fits(range(2, 9)), partial(_moments, has_covariance=True), DENSITY_TOLERANCE
    ),
}

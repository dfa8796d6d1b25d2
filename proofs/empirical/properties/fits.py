"""Inputs for EM and CEM, and the densities of what they fit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

from algorithms import Mixture
from proofs.empirical.properties.inputs import Clustering, clusterings, plain_points
from proofs.empirical.strategies import Floats, blobs

Result = TypeVar("Result")

# A covariance on the default floor has a condition number of 1e8, which costs its density as many digits.
DENSITY_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Fit:
    data: Clustering
    covariance: str
    equal_weights: bool
    floor: float

    def by(self, algorithm: Callable[..., Result], **options: object) -> Result:
        start = {"init": self.data.init, "rng": self.data.seed}
        model = {"covariance": self.covariance, "equal_weights": self.equal_weights, "floor": self.floor}
        return algorithm(self.data.X, self.data.k, **start, **model, **options)


def fits(rows: range) -> SearchStrategy[Fit]:
    moves = st.sampled_from([(1, 0), (1, 1e3), (1e-6, 0), (1e6, 0)])
    points = st.builds(lambda X, move: X * move[0] + move[1], plain_points(rows), moves)
    return st.builds(
        Fit,
        clusterings(points, most_clusters=3),
        st.sampled_from(["full", "tied", "diagonal", "spherical"]),
        st.sampled_from([False, False, True]),
        st.sampled_from([0.05, 1e-8]),
    )


def full_fits(rows: range) -> SearchStrategy[Fit]:
    """By the plain update formulas, on enough points that a class seldom lies in a hyperplane."""
    points = blobs(rows, columns=2) | plain_points(rows)
    return st.builds(
        Fit, clusterings(points, most_clusters=2), st.just("full"), st.just(False), st.just(1e-8)
    )


def parameters_of(mixture: Mixture, prime: str = "") -> dict[str, Floats]:
    values = {"pi": mixture.weights, "mu": mixture.means, "Sigma": mixture.covariances}
    return {rf"\{name}{prime}": value for name, value in values.items()} if prime else values


def densities(means: Floats, covariances: Floats, X: Floats) -> Floats:
    """Worked out apart from the code under test; shape (points, components)."""
    factors = np.linalg.cholesky(covariances)
    standard = np.linalg.solve(factors, X.T - means[:, :, None])
    deviations = factors.diagonal(axis1=1, axis2=2)[:, :, None]
    return np.asarray((np.exp(-(standard**2) / 2) / np.sqrt(2 * np.pi) / deviations).prod(axis=1).T)


def densities_of(mixture: Mixture, X: Floats) -> Floats:
    return densities(mixture.means, mixture.covariances, X)

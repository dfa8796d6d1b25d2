"""A mixture of Gaussians as a distribution: its density, posteriors, moments and samples."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp

from algorithms._inputs.arguments import as_queries
from algorithms._inputs.blocks import blocks
from algorithms._inputs.columns import Names
from algorithms._inputs.validation import Floats, Indices, as_count, read_only
from algorithms._kmeans.distances import nearest_centers
from algorithms._kmeans.seeding import Seed, sample_multinomial
from algorithms._mixture.covariances import Covariances, diagonals

_MIN_BLOCK_ROWS = 256
# Smaller posteriors count as 0, since their products would be subnormal, which is slow.
_LEAST_LOG_POSTERIOR = -600.0
# This many radii out, posteriors have stopped changing but rounding has not yet erased them.
_HORIZON = 2.0**24


@dataclass(frozen=True, eq=False, repr=False)
class Mixture:
    """The distribution p(x) = ∑ₖ πₖ N(x | μₖ, Σₖ).

    Attributes:
        weights: π, shape (k,).
        means: μ, shape (k, d).
        feature_names: the columns of the data frame that was fitted, if it was one.
    """

    weights: Floats
    means: Floats
    _covariances: Covariances
    feature_names: Names = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        self.weights.flags.writeable = self.means.flags.writeable = False

    @property
    def covariances(self) -> Floats:
        """Σ, shape (k, d, d) whatever the model."""
        k, d = self.means.shape
        return read_only(np.broadcast_to(self._covariances.matrices, (k, d, d)))

    @property
    def floor_active(self) -> bool:
        """Whether some covariance would be singular, or nearly so, without the floor."""
        return self._covariances.floored > 0

    @property
    def mean(self) -> Floats:
        """E[x] = ∑ₖ πₖ μₖ, shape (d,)."""
        return self.weights @ self.means

    @property
    def covariance(self) -> Floats:
        """Cov[x], shape (d, d), summed about the mean so that an offset cannot cancel."""
        offsets = self.means - self.mean
        return np.tensordot(self.weights, self.covariances, axes=1) + (self.weights * offsets.T) @ offsets

    def log_density(self, X: ArrayLike) -> Floats:
        """Return log p(x) for each row of X."""
        with np.errstate(over="ignore", invalid="ignore"):
            joint = log_joint(self, as_queries(X, self.means.shape[1], self.feature_names))
        return np.asarray(logsumexp(np.where(np.isnan(joint), -np.inf, joint), axis=0), dtype=np.float64)

    def posteriors(self, X: ArrayLike) -> Floats:
        """Return P(component | x), shape (n, k); each row sums to 1."""
        return normalise(log_joint(self, self._within_horizon(X)))[0].T

    def predict(self, X: ArrayLike) -> Indices:
        """Return the likeliest component of each row of X; the lowest index wins a tie."""
        return classify(self, self._within_horizon(X))[0]

    def sample(self, n: int, rng: Seed = None) -> Floats:
        """Draw n independent points, shape (n, d)."""
        generator = np.random.default_rng(rng)
        components = sample_multinomial(self.weights, as_count(n, "n", minimum=0), generator)
        points = generator.standard_normal((n, self.means.shape[1]))
        for component, mean in enumerate(self.means):
            own = components == component
            points[own] = mean + self._covariances.colour(points[own], component)
        return points

    def _within_horizon(self, X: ArrayLike) -> Floats:
        """Bring very distant queries closer, along their direction from the mixture."""
        points, origin = as_queries(X, self.means.shape[1], self.feature_names), self.mean
        radii = (np.abs(self.means - origin) + np.sqrt(diagonals(self._covariances.values))).max(axis=0)
        lengths = np.abs(points - origin).max(axis=1, keepdims=True)
        with np.errstate(all="ignore"):
            directions = (points - origin) / lengths
            reach = (_HORIZON * radii / np.abs(directions)).min(axis=1, keepdims=True)
            return np.where(lengths > reach, origin + reach * directions, points)

    def __repr__(self) -> str:
        return f"Mixture(k={self.means.shape[0]}, d={self.means.shape[1]})"


def offset_blocks(X: Floats, means: Floats) -> Iterator[tuple[slice, Floats]]:
    """Yield each block of rows with its offsets from every mean, shape (k, d, rows)."""
    for block in blocks(len(X), means.size, max(2**15, _MIN_BLOCK_ROWS * means.size)):
        yield block, np.ascontiguousarray(X[block].T) - means[:, :, None]


def log_peaks(mixture: Mixture) -> Floats:
    """Return log πₖ N(μₖ | μₖ, Σₖ), shape (k, 1)."""
    constant = mixture.means.shape[1] * math.log(2 * math.pi)
    with np.errstate(divide="ignore"):
        peaks: Floats = np.log(mixture.weights) - (constant + mixture._covariances.log_determinants) / 2
    return peaks[:, None]


def log_joint(mixture: Mixture, X: Floats) -> Floats:
    """Return log πₖ N(xᵢ | μₖ, Σₖ), shape (k, n)."""
    distances = [mixture._covariances.mahalanobis(offsets) for _, offsets in offset_blocks(X, mixture.means)]
    return log_peaks(mixture) - np.concatenate(distances, axis=1) / 2


def normalise(joint: Floats) -> tuple[Floats, Floats]:
    """Turn log-joint densities of shape (k, n) into posteriors and each point's log density."""
    top = joint.max(axis=0)
    relative = joint - top
    posteriors = np.exp(np.maximum(relative, _LEAST_LOG_POSTERIOR))
    posteriors *= relative > _LEAST_LOG_POSTERIOR
    totals = posteriors.sum(axis=0)
    posteriors /= totals
    return posteriors, top + np.log(totals)


def classify(mixture: Mixture, X: Floats) -> tuple[Indices, Floats]:
    """Return each point's likeliest component, and its log-joint density there."""
    joint = log_joint(mixture, X)
    variances = mixture._covariances.values
    if variances.ndim == 2 and np.ptp(variances) == 0 and np.ptp(mixture.weights) == 0:
        # Only the distance tells the components apart, and adding the constants would round it away.
        labels = nearest_centers(X, mixture.means)
    else:
        labels = joint.argmax(axis=0)
    return labels, joint[labels, np.arange(len(X))]

"""The E-step: a mixture's log-likelihood, and each component's moments under its posteriors."""

from typing import NamedTuple

import numpy as np

from algorithms._inputs.blocks import blocks
from algorithms._inputs.validation import Floats
from algorithms._mixture.covariances import diagonals, has_correlations
from algorithms._mixture.distribution import Mixture, log_peaks, normalise, offset_blocks
from algorithms._mixture.family import Family, Sample

# Moments are taken again about the new means if a mean moved this many variances, which would cancel.
_CANCELLATION_LIMIT = 2.0**12
# Means within this many variances of a common origin leave the expanded squares eleven digits.
_EXPANSION_LIMIT = 2.0**16


class Expectations(NamedTuple):
    """A mixture's log-likelihood, and each component's moments with the points weighted by posterior."""

    log_likelihood: float
    sizes: Floats
    means: Floats
    spreads: Floats


def expect(sample: Sample, mixture: Mixture, family: Family) -> Expectations:
    """Take the E-step in the quickest way that rounding allows."""
    matrices, variances = has_correlations(family.model), mixture._covariances.values

    def within(limit: float, means: Floats, origin: Floats, spreads: Floats) -> bool:
        return bool(((means - origin) ** 2 / limit <= np.maximum(diagonals(spreads), family.floor)).all())

    if not matrices and variances.ndim == 2:
        origin = mixture.means[0] + mixture.weights @ (mixture.means - mixture.means[0])
        if within(_EXPANSION_LIMIT, mixture.means, origin, variances):
            expected = _expanded_moments(sample, mixture, origin)
            if within(_EXPANSION_LIMIT, expected.means, origin, expected.spreads):
                return expected
    expected = _moments(sample, mixture, matrices, about=mixture.means)
    if within(_CANCELLATION_LIMIT, expected.means, mixture.means, expected.spreads):
        return expected
    return _moments(sample, mixture, matrices, about=expected.means)


def _moments(sample: Sample, mixture: Mixture, matrices: bool, about: Floats) -> Expectations:
    """Find a block's posteriors and add up its moments while it is still in the cache."""
    k, d = about.shape
    peaks, log_likelihood = log_peaks(mixture), 0.0
    sizes, sums, squares = np.zeros(k), np.zeros((k, d, 1)), np.zeros((k, d, d) if matrices else (k, d))

    for block, offsets in offset_blocks(sample.X, mixture.means):
        joint = peaks - mixture._covariances.mahalanobis(offsets) / 2
        posteriors, gained = _weighted_posteriors(joint, sample, block)
        if about is not mixture.means:
            offsets = sample.X[block].T - about[:, :, None]
        weighted = offsets * posteriors[:, None]
        log_likelihood += gained
        sizes += posteriors.sum(axis=1)
        sums += offsets @ posteriors[:, :, None]
        squares += weighted @ offsets.mT if matrices else np.einsum("kdn,kdn->kd", weighted, offsets)

    return _expectations(log_likelihood, sizes, sums[:, :, 0], squares, about)


def _expanded_moments(sample: Sample, mixture: Mixture, origin: Floats) -> Expectations:
    """Do the same for diagonal covariances by two matrix products, on x − origin and its square."""
    k, d = mixture.means.shape
    offsets = mixture.means - origin
    precisions = np.broadcast_to(1 / mixture._covariances.values, (k, d))
    slopes = precisions * offsets
    constants = log_peaks(mixture) - np.vecdot(slopes, offsets)[:, None] / 2
    coefficients = np.hstack([slopes, -precisions / 2])
    log_likelihood, sizes, totals = 0.0, np.zeros(k), np.zeros((k, 2 * d))

    for block in blocks(len(sample.X), 2 * d + k):
        terms = np.empty((2 * d, block.stop - block.start))
        np.subtract(sample.X[block].T, origin[:, None], out=terms[:d])
        np.square(terms[:d], out=terms[d:])
        posteriors, gained = _weighted_posteriors(coefficients @ terms + constants, sample, block)
        log_likelihood += gained
        sizes += posteriors.sum(axis=1)
        totals += posteriors @ terms.T

    about = np.where(sizes[:, None] > 0, origin, mixture.means)
    return _expectations(log_likelihood, sizes, totals[:, :d], totals[:, d:], about)


def _weighted_posteriors(joint: Floats, sample: Sample, block: slice) -> tuple[Floats, float]:
    """Return the block's posteriors times its points' masses, and its share of the log-likelihood."""
    posteriors, log_densities = normalise(joint)
    if sample.masses is None:
        return posteriors, float(log_densities.sum())
    return posteriors * sample.masses[block], float(log_densities @ sample.masses[block])


def _expectations(
    log_likelihood: float, sizes: Floats, sums: Floats, squares: Floats, about: Floats
) -> Expectations:
    """Turn the sums of offsets from `about`, and of their squares, into means and covariances."""
    divisors = np.where(sizes > 0, sizes, 1)[:, None]
    steps = sums / divisors
    if squares.ndim == 3:
        spreads = squares / divisors[:, None] - steps[:, :, None] * steps[:, None]
    else:
        spreads = squares / divisors - steps**2
    return Expectations(log_likelihood, sizes, about + steps, spreads)

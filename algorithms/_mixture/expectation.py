"""The E-step: a mixture's log-likelihood, and each component's moments under its posteriors."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms._inputs.blocks import blocks
from algorithms._inputs.validation import Floats
from algorithms._mixture.covariances import diagonals, has_correlations
from algorithms._mixture.distribution import Mixture, log_peaks, normalise, offset_blocks
from algorithms._mixture.family import Family, Sample

# Moments are taken again about the new means if a mean moved this many variances, which would cancel.
_CANCELLATION_LIMIT = 2.0**12
# Expanding (x − μ)ᵀ Σ⁻¹ (x − μ) into terms no larger than this leaves it about ten digits.
_EXPANSION_LIMIT = 2.0**18
# It pays from this n·k·d on, and with whole matrices up to this many features for each component.
_LEAST_EXPANDED_WORK = 2**18
_MOST_FEATURES_EACH = 3
_BLOCK_ENTRIES = 2**18


class Expectations(NamedTuple):
    """A mixture's log-likelihood, and each component's moments with the points weighted by posterior."""

    log_likelihood: float
    sizes: Floats
    means: Floats
    spreads: Floats


def expect(sample: Sample, mixture: Mixture, family: Family) -> Expectations:
    """Take the E-step in the quickest way that rounding allows."""
    matrices = has_correlations(family.model)
    origin = mixture.means[0] + mixture.weights @ (mixture.means - mixture.means[0])
    if _expanding_pays(sample, mixture, matrices) and _is_safe_to_expand(mixture, origin):
        expected = _expanded_moments(sample, mixture, matrices, origin)
        following = family.likeliest(expected.sizes, expected.means, expected.spreads, previous=mixture)
        if _is_safe_to_expand(following, origin):
            return expected
    expected = _moments(sample, mixture, matrices, about=mixture.means)
    variances = np.maximum(diagonals(expected.spreads), family.floor)
    if ((expected.means - mixture.means) ** 2 / _CANCELLATION_LIMIT > variances).any():
        return _moments(sample, mixture, matrices, about=expected.means)
    return expected


def _expanding_pays(sample: Sample, mixture: Mixture, matrices: bool) -> bool:
    k, d = mixture.means.shape
    if k * sample.X.size < _LEAST_EXPANDED_WORK or matrices != (mixture._covariances.values.ndim == 3):
        return False
    return not matrices or d <= _MOST_FEATURES_EACH * k


def _is_safe_to_expand(mixture: Mixture, origin: Floats) -> bool:
    """Bound the terms that would cancel for a typical point of each component."""
    covariances = mixture._covariances
    reach = np.abs(mixture.means - origin) + np.sqrt(diagonals(covariances.values))
    unsigned = replace(covariances, whiteners=np.abs(covariances.whiteners))
    with np.errstate(over="ignore"):
        return bool(unsigned.mahalanobis(reach[:, :, None]).max() <= _EXPANSION_LIMIT)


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


def _expanded_moments(sample: Sample, mixture: Mixture, matrices: bool, origin: Floats) -> Expectations:
    """Do the same by two matrix products, on the entries of z = x − origin and their products."""
    k, d = mixture.means.shape
    offsets, whiteners = mixture.means - origin, mixture._covariances.whiteners
    if matrices:
        rows, columns = np.triu_indices(d)
        precisions = np.broadcast_to(whiteners.mT @ whiteners, (k, d, d))
        slopes = (precisions @ offsets[:, :, None])[:, :, 0]
        curvatures = precisions[:, rows, columns] * np.where(rows == columns, 1, 2)
    else:
        curvatures = np.broadcast_to(whiteners**2, (k, d))
        slopes = curvatures * offsets
    constants = log_peaks(mixture) - np.vecdot(slopes, offsets)[:, None] / 2
    coefficients = np.hstack([slopes, -curvatures / 2])
    log_likelihood, sizes, totals = 0.0, np.zeros(k), np.zeros(coefficients.shape)

    for block in blocks(len(sample.X), sum(coefficients.shape), _BLOCK_ENTRIES):
        terms = _terms(sample.X[block], origin, matrices)
        posteriors, gained = _weighted_posteriors(coefficients @ terms + constants, sample, block)
        log_likelihood += gained
        sizes += posteriors.sum(axis=1)
        totals += posteriors @ terms.T

    squares = totals[:, d:]
    if matrices:
        squares = np.empty((k, d, d))
        squares[:, rows, columns] = squares[:, columns, rows] = totals[:, d:]
    about = np.where(sizes[:, None] > 0, origin, mixture.means)
    return _expectations(log_likelihood, sizes, totals[:, :d], squares, about)


def _terms(X: Floats, origin: Floats, matrices: bool) -> Floats:
    """Return a row for each zᵢ, and then for each zᵢ², or with matrices for each zᵢzⱼ where i ≤ j."""
    n, d = X.shape
    terms = np.empty((d + (d * (d + 1) // 2 if matrices else d), n))
    z = np.subtract(X.T, origin[:, None], out=terms[:d])
    if not matrices:
        np.square(z, out=terms[d:])
        return terms
    start = d
    for i in range(d):
        np.multiply(z[i], z[i:], out=terms[start : start + d - i])
        start += d - i
    return terms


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

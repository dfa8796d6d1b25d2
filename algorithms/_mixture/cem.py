"""Classification EM (Celeux and Govaert, 1992): EM with each point given wholly to one component."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.arguments import as_between
from algorithms._inputs.validation import Floats, Indices, as_count, as_matrix, as_tolerance, read_only
from algorithms._kmeans.clusters import Clusters
from algorithms._kmeans.label_history import LabelHistory
from algorithms._kmeans.seeding import Seed, as_cluster_count
from algorithms._mixture.covariances import CovarianceModel, as_covariance_model
from algorithms._mixture.distribution import Mixture, classify
from algorithms._mixture.fitting import (
    Family,
    MixtureInit,
    MixtureResult,
    check_range,
    cluster_spreads,
    start,
    starting_means,
    warn_if_degenerate,
    with_given_parameters,
)


@dataclass(frozen=True, eq=False, repr=False)
class CEMResult(MixtureResult):
    """A run of CEM, whose `log_likelihoods` are the complete ones: ∑ᵢ log π N(xᵢ) in xᵢ's own component.

    Its state after iteration t is `history[t]` and `labels_at(t)`, with t = 0 for the start. In every
    state each point has the label of its likeliest component.
    """

    _labels: LabelHistory

    @property
    def labels(self) -> Indices:
        """The final component of each point, shape (n,)."""
        return self._labels.last

    def labels_at(self, iteration: int) -> Indices:
        """Return the labels as they were after the given iteration; 0 is the start."""
        return self._labels.at(iteration)


def cem(
    X: ArrayLike,
    k: int,
    *,
    covariance: CovarianceModel = "full",
    equal_weights: bool = False,
    init: MixtureInit = "k-means++",
    init_weights: ArrayLike | None = None,
    init_covariances: ArrayLike | None = None,
    n_init: int = 1,
    max_iter: int = 300,
    tol: float = 0.0,
    floor: float = 1e-8,
    rng: Seed = None,
) -> CEMResult:
    """Partition the rows of X among k Gaussians, and return the run with the greatest complete likelihood.

    The arguments are those of `gaussian_mixture`, and a run also stops once no label changes. With
    `covariance="identity"` and `equal_weights=True`, the means and labels of every iteration are exactly
    those of `kmeans` from the same start.
    """
    points = as_matrix(X)
    k, model = as_cluster_count(k, len(points)), as_covariance_model(covariance)
    max_iter, tol = as_count(max_iter, "max_iter"), as_tolerance(tol, "tol")
    floor = as_between(floor, "floor", 0, 1)
    check_range(points, model)

    def run(means: Floats) -> CEMResult:
        family, mixture = start(points, means, model, equal_weights, floor)
        mixture = with_given_parameters(mixture, family, init_weights, init_covariances)
        return _cem(points, family, mixture, max_iter, tol)

    best = max(map(run, starting_means(points, k, init, n_init, rng)), key=lambda fit: fit.log_likelihood)
    warn_if_degenerate(best, unused=k - len(np.unique(best.labels)))
    return best


def _cem(X: Floats, family: Family, mixture: Mixture, max_iter: int, tol: float) -> CEMResult:
    k = len(mixture.weights)
    labels, log_likelihood = classify(mixture, X)
    clusters = Clusters(X, labels[None], k)
    history, log_likelihoods, moves = [mixture], [log_likelihood], []

    for _ in range(max_iter):
        # M-step
        sizes = np.bincount(labels, minlength=k).astype(np.float64)
        means = clusters.means(previous=mixture.means[None])[0]
        mixture = family.likeliest(sizes, means, cluster_spreads(X, labels, means, family.model), mixture)
        # E-step and C-step
        old_labels, (labels, log_likelihood) = labels, classify(mixture, X)
        moved = np.flatnonzero(labels != old_labels)
        clusters.move(np.zeros_like(moved), moved, labels[moved])

        converged = moved.size == 0 or abs(log_likelihood - log_likelihoods[-1]) < tol * len(X)
        history.append(mixture)
        log_likelihoods.append(log_likelihood)
        moves.append((moved, old_labels[moved]))
        if converged:
            break

    return CEMResult(
        mixture.weights,
        mixture.means,
        mixture._covariances,
        history=tuple(history),
        log_likelihoods=read_only(np.array(log_likelihoods[1:])),
        converged=converged,
        _labels=LabelHistory(read_only(labels), tuple(moves)),
    )

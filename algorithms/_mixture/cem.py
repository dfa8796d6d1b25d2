"""Classification EM (Celeux and Govaert, 1992): EM with each point given wholly to one component."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.arguments import as_between
from algorithms._inputs.sample_weights import weighted_sum
from algorithms._inputs.validation import Indices, as_count, as_tolerance, read_only
from algorithms._kmeans.clusters import Clusters
from algorithms._kmeans.label_history import LabelHistory
from algorithms._kmeans.seeding import Runs, Seed, as_cluster_count
from algorithms._mixture.covariances import CovarianceModel, as_covariance_model
from algorithms._mixture.distribution import Mixture, classify
from algorithms._mixture.family import Family, Sample
from algorithms._mixture.fitting import as_sample, best_run, warn_if_degenerate
from algorithms._mixture.result import MixtureResult
from algorithms._mixture.starts import MixtureInit, first_mixture, least_variances, starting_means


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
    n_init: Runs = 1,
    max_iter: int = 300,
    tol: float = 0.0,
    floor: float = 1e-8,
    rng: Seed = None,
    sample_weight: ArrayLike | None = None,
) -> CEMResult:
    """Partition the rows of X among k Gaussians, and return the likeliest run that did not collapse.

    The arguments are those of `gaussian_mixture`, and a run also stops once no label changes. With
    `covariance="identity"` and `equal_weights=True`, the means and labels of every iteration are exactly
    those of `kmeans` from the same start.
    """
    model = as_covariance_model(covariance)
    sample = as_sample(X, sample_weight, model)
    k = as_cluster_count(k, len(sample.X), sample.masses)
    max_iter, tol = as_count(max_iter, "max_iter"), as_tolerance(tol, "tol")
    floor = as_between(floor, "floor", 0, 1)

    starts = starting_means(sample, k, init, n_init, rng)
    family = Family(model, equal_weights, least_variances(sample, starts, floor))
    mixtures = (first_mixture(sample, family, means, init_weights, init_covariances) for means in starts)
    best = best_run(_cem(sample, family, mixture, max_iter, tol) for mixture in mixtures)
    warn_if_degenerate(best, unused=k - int(np.count_nonzero(sample.cluster_sizes(best.labels, k))))
    return best


def _cem(sample: Sample, family: Family, mixture: Mixture, max_iter: int, tol: float) -> CEMResult:
    X, k = sample.X, len(mixture.weights)
    labels, joint = classify(mixture, X)
    clusters = Clusters(X, labels[None], k, sample.masses)
    history, log_likelihoods, moves = [mixture], [weighted_sum(joint, sample.masses)], []

    for _ in range(max_iter):
        # M-step
        sizes = sample.cluster_sizes(labels, k)
        means = clusters.means(previous=mixture.means[None])[0]
        mixture = family.likeliest(sizes, means, sample.cluster_spreads(labels, means, family.model), mixture)
        # E-step and C-step
        old_labels, (labels, joint) = labels, classify(mixture, X)
        log_likelihood = weighted_sum(joint, sample.masses)
        moved = np.flatnonzero(labels != old_labels)
        clusters.move(np.zeros_like(moved), moved, labels[moved])

        converged = moved.size == 0 or abs(log_likelihood - log_likelihoods[-1]) < tol * sample.mass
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
        log_likelihoods=read_only(sample.unit * np.array(log_likelihoods[1:])),
        converged=converged,
        n_parameters=family.n_parameters(len(mixture.weights)),
        feature_names=sample.names,
        _labels=LabelHistory(read_only(labels), tuple(moves)),
    )

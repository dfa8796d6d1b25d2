"""CEM at every iteration, and its identity with K-means under unit covariances and equal weights."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

import algorithms
from algorithms import CEMResult
from proofs.empirical.properties.bindings.kmeans import lloyd, observed
from proofs.empirical.properties.fits import (
    DENSITY_TOLERANCE,
    Fit,
    densities,
    densities_of,
    fits,
    full_fits,
    parameters_of,
)
from proofs.empirical.properties.inputs import Clustering, clusterings, plain_points
from proofs.empirical.properties.observation import Observation, require
from proofs.empirical.properties.trials import Binding
from proofs.empirical.strategies import Floats

_MOST_PADDING = 4


def _ascent(given: Fit) -> Iterator[Observation]:
    run, X = given.by(algorithms.cem), given.data.X
    for t in range(run.n_iter):
        old, new = run.history[t : t + 2]
        values: dict[str, Any] = {"n": len(X), "K": given.data.k}
        values |= {r"\pi": old.weights, "P": densities_of(old, X), "G": run.labels_at(max(t - 1, 0)) + 1}
        values |= {r"\pi'": new.weights, "P'": densities_of(new, X), "G'": run.labels_at(t) + 1}
        reported = {r"\mathcal{L}(\Theta, G')": run.log_likelihoods[t - 1]} if t else {}
        yield Observation(values, reported=reported)


def _gaussian_ascent(given: Fit) -> Iterator[Observation]:
    """A step in which the floor acts does not follow the formulas."""
    run = given.by(algorithms.cem, max_iter=3)
    for t, (old, new) in enumerate(pairwise(run.history)):
        if not new.floor_active:
            values = given.data.symbols | parameters_of(old) | parameters_of(new, "'")
            yield Observation(values | {"G": run.labels_at(max(t - 1, 0)) + 1, "G'": run.labels_at(t) + 1})


def _rivals(given: Fit, run: CEMResult) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Parameters of the same family close to the last ones, which the M-step must have preferred."""
    start, rng = run.history[0], np.random.default_rng(given.data.seed)
    deviations = np.sqrt(run.covariances.diagonal(axis1=1, axis2=2))
    yield run.weights, run.means + rng.normal(0, deviations / 10), run.covariances
    yield (9 * run.weights + start.weights) / 10, run.means, run.covariances
    yield run.weights, run.means, run.covariances * 1.1
    if not any(mixture.floor_active for mixture in run.history):
        yield run.weights, run.means, run.covariances / 1.1


def _convergence(given: Fit) -> Iterator[Observation]:
    """A run that has stopped stays as it is, so its last state is repeated: past Kⁿ, if that is small."""
    run, X, k = given.by(algorithms.cem), given.data.X, given.data.k
    require(run.converged, f"the run has not stopped after {run.n_iter} iterations")
    T = 1 + max(run.n_iter, k ** len(X) if k ** len(X) <= _MOST_PADDING else 0)
    states = [run.history[min(t + 1, run.n_iter)] for t in range(T)]
    candidates = [*((s.weights, s.means, s.covariances) for s in states), *_rivals(given, run)]
    yield Observation(
        {
            "n": len(X),
            "K": k,
            "T": T,
            "M": len(candidates),
            "pi": [weights for weights, _, _ in candidates],
            "P": [densities(means, covariances, X) for _, means, covariances in candidates],
            "G": [run.labels_at(min(t, run.n_iter)) + 1 for t in range(T)],
        }
    )


def _as_kmeans(given: Clustering) -> CEMResult:
    """A run under H1 and H2, which must be that of K-means."""
    run = Fit(given, "identity", equal_weights=True, floor=1e-8).by(algorithms.cem)
    twin = lloyd(given)
    require(run.n_iter == twin.n_iter, f"CEM takes {run.n_iter} iterations, and K-means {twin.n_iter}")
    for t, mixture in enumerate(run.history):
        require(
            np.array_equal(mixture.means, twin.center_history[t]),
            f"K-means has other centres at iteration {t}",
        )
        require(
            np.array_equal(run.labels_at(t), twin.labels_at(t)), f"K-means has other labels at iteration {t}"
        )
    return run


def _state(run: CEMResult, t: int, labelled_at: int) -> dict[str, Any]:
    return {"G": run.labels_at(labelled_at) + 1, "pi": run.history[t].weights, "mu": run.history[t].means}


def _likelihood_is_objective(given: Clustering) -> Iterator[Observation]:
    run = _as_kmeans(given)
    for t, (likelihood, objective) in enumerate(
        zip(run.log_likelihoods, lloyd(given).objectives, strict=True), 1
    ):
        yield observed(given, _state(run, t, t), reported={r"\mathcal{L}": likelihood, "omega": objective})


def _m_step(given: Clustering) -> Iterator[Observation]:
    """The rival means are the old ones, and then the new ones with those of empty classes moved."""
    run = _as_kmeans(given)
    for t in range(1, run.n_iter + 1):
        yield observed(given, _state(run, t, t - 1) | {"nu": run.history[t - 1].means})
    is_empty = np.bincount(run.labels, minlength=given.k) == 0
    yield observed(given, _state(run, run.n_iter, run.n_iter) | {"nu": run.means + is_empty[:, None]})


def _c_step(given: Clustering) -> Iterator[Observation]:
    """The labels are those that a C-step has just replaced, and last those that it has kept."""
    run = _as_kmeans(given)
    for t in range(1, run.n_iter + 1):
        yield observed(given, _state(run, t, t - 1), reported={"r": run.history[t].posteriors(given.X)})


# Unit Gaussians underflow some 38 units from their means, so these points are shifted but not scaled.
_NEARBY = plain_points(range(1, 7)).filter(lambda X: np.ptp(X, axis=0).max() < 18)
_UNIT_RUNS = clusterings(_NEARBY | _NEARBY.map(lambda X: X + 1e6), most_clusters=3)

BINDINGS = {
    "cem.ascent": Binding(fits(range(2, 9)), _ascent, DENSITY_TOLERANCE),
    "cem.gaussian-ascent": Binding(full_fits(range(6, 11)), _gaussian_ascent),
    "cem.convergence": Binding(fits(range(2, 8)), _convergence, DENSITY_TOLERANCE),
    "cem.likelihood-is-objective": Binding(_UNIT_RUNS, _likelihood_is_objective),
    "cem.means-maximise": Binding(_UNIT_RUNS, _m_step),
    "cem.m-step-is-step-2": Binding(_UNIT_RUNS, _m_step),
    "cem.c-step-is-step-1": Binding(_UNIT_RUNS, _c_step),
}

"""EM at every iteration."""

from collections.abc import Iterator
from itertools import pairwise

import algorithms
from proofs.empirical.properties.fits import (
    DENSITY_TOLERANCE,
    Fit,
    densities_of,
    fits,
    full_fits,
    parameters_of,
)
from proofs.empirical.properties.observation import Observation
from proofs.empirical.properties.trials import Binding

# The statement takes the logarithm of every density, and of its product with a weight.
_SAFE_FROM_UNDERFLOW = 1e-140


def _ascent(given: Fit) -> Iterator[Observation]:
    run, X = given.by(algorithms.gaussian_mixture, max_iter=3, tol=0), given.data.X
    tables = [densities_of(mixture, X) for mixture in run.history]
    for t, (old, new) in enumerate(zip(run.history, run.history[1:], strict=False)):
        if min(tables[t].min(), tables[t + 1].min()) < _SAFE_FROM_UNDERFLOW:
            continue
        values = {r"\pi": old.weights, "P": tables[t], r"\pi'": new.weights, "P'": tables[t + 1]}
        reported = {"r": old.posteriors(X), r"\ell'": run.log_likelihoods[t]}
        yield Observation({"n": len(X), "K": given.data.k, **values}, reported=reported)


def _gaussian_ascent(given: Fit) -> Iterator[Observation]:
    """A step in which the floor acts does not follow the formulas."""
    run, X = given.by(algorithms.gaussian_mixture, max_iter=2, tol=0), given.data.X
    for t, (old, new) in enumerate(pairwise(run.history)):
        least = min(densities_of(mixture, X).min() for mixture in (old, new))
        if not new.floor_active and least >= _SAFE_FROM_UNDERFLOW:
            values = given.data.symbols | parameters_of(old) | parameters_of(new, "'")
            yield Observation(values, reported={"r": old.posteriors(X), r"\ell'": run.log_likelihoods[t]})


BINDINGS = {
    "em.ascent": Binding(fits(range(2, 9)), _ascent, DENSITY_TOLERANCE),
    "em.gaussian-ascent": Binding(full_fits(range(6, 11)), _gaussian_ascent),
}

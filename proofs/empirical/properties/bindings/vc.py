"""Radon partitions and shattering, in exact arithmetic.

A shattered set supplies its classifiers. Any other supplies the labelling of its certificate, and z3 then
confirms, apart from the algorithm, that no classifier at all gives that labelling.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn

import algorithms
from algorithms import Halfspace, Shattering
from algorithms._geometry.shattering import FamilyName
from proofs.catalogue.registry import claims
from proofs.empirical.properties.inputs import any_points
from proofs.empirical.properties.observation import Observation, defined, require
from proofs.empirical.properties.trials import Binding
from proofs.empirical.strategies import SEEDS, Floats
from proofs.models import Cases
from proofs.models.instance import Witness

_MOST_LABELLINGS = 8


@cache
def _standard_set(family: FamilyName, n: int) -> Any:
    """The points that the lower bound shatters; their number is the VC dimension."""
    return defined(claims()[f"vc.{family}-lower"].statement, "x", {"n": n})


@st.composite
def _too_many(draw: DrawFn, family: FamilyName, most_spare: int) -> Floats:
    X = draw(any_points(range(9, 10)))
    return X[: len(_standard_set(family, X.shape[1])) + 1 + draw(st.integers(0, most_spare))]


def _evidence(shattering: Shattering, seed: int = 0) -> dict[str, Witness]:
    if not shattering:
        return {"S": lambda _: shattering.labelling}
    labellings = list(shattering.classifiers)
    chosen = np.random.default_rng(seed).permutation(len(labellings))[:_MOST_LABELLINGS]
    classifier_for = cache(shattering.classifiers.__getitem__)

    def parameters(enclosing: Mapping[str, Any]) -> tuple[Any, Any]:
        found = classifier_for(tuple(int(enclosing["S"](i + 1)) for i in range(len(shattering.points))))
        return (found.weights, found.bias) if isinstance(found, Halfspace) else (found.lower, found.upper)

    return {
        "S": lambda _: Cases([labellings[index] for index in chosen]),
        "a": lambda enclosing: parameters(enclosing)[0],
        "b": lambda enclosing: parameters(enclosing)[1],
    }


def _radon(X: Floats) -> Iterator[Observation]:
    partition = algorithms.radon_partition(X)
    yield Observation(
        {"n": X.shape[1], "x": X},
        witnesses={
            "S": lambda _: [i in partition.first for i in range(len(X))],
            "w": lambda _: partition.weights,
        },
    )


def _lower(family: FamilyName, given: Mapping[str, int]) -> Iterator[Observation]:
    shattering = algorithms.shatters(_standard_set(family, given["n"]), family)
    yield Observation({"n": given["n"]}, witnesses=_evidence(shattering, given["seed"]))


def _upper(family: FamilyName, X: Floats) -> Iterator[Observation]:
    yield Observation(
        {"n": X.shape[1], "m": len(X), "x": X}, witnesses=_evidence(algorithms.shatters(X, family))
    )


@dataclass(frozen=True)
class _Search:
    """Some points beside the standard set, and by how many `m` exceeds the dimension that is found."""

    X: Floats
    excess: int
    seed: int


def _dimension(family: FamilyName, given: _Search) -> Iterator[Observation]:
    n = given.X.shape[1]
    pool = given.X.tolist() + _standard_set(family, n)
    found = algorithms.vc_search(pool, family).indices
    require(
        len(found) >= len(_standard_set(family, n)), f"the search misses a larger shattered set than {found}"
    )
    order = [*found, *(i for i in range(len(pool)) if i not in found)]
    x = [pool[i] for i in order[: max(1, len(found) + given.excess)]]
    evidence = _evidence(algorithms.shatters(x, family), given.seed)
    yield Observation({"n": n, "m": len(x)}, witnesses=evidence | {"x": lambda _: x})


def _of_family(family: FamilyName) -> dict[str, Binding]:
    exact: Callable[..., Binding] = partial(Binding, tolerance=None)
    sizes = st.fixed_dictionaries({"n": st.integers(1, 4), "seed": SEEDS})
    searches = st.builds(_Search, any_points(range(2, 6)), st.sampled_from([0, 1, -1, 2]), SEEDS)
    return {
        f"vc.{family}-lower": exact(sizes, partial(_lower, family)),
        f"vc.{family}-upper": exact(_too_many(family, most_spare=1), partial(_upper, family)),
        f"vc.{family}": exact(searches, partial(_dimension, family)),
    }


BINDINGS = {
    "vc.radon": Binding(_too_many("halfspaces", most_spare=0), _radon, tolerance=None),
    **_of_family("halfspaces"),
    **_of_family("boxes"),
}

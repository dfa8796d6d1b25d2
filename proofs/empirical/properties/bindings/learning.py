"""Occam's bound on small distributions, and AdaBoost's vote on a sample that contradicts itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product
from math import ceil, exp, prod
from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn

import algorithms
from proofs.empirical.properties.inputs import any_points, signs
from proofs.empirical.properties.observation import Observation
from proofs.empirical.properties.trials import Binding
from proofs.empirical.strategies import Floats
from proofs.models import Cases

_MOST_SAMPLES = 32


@dataclass(frozen=True)
class _Problem:
    """Point j comes up in proportion to `odds[j]`, with the label 1. Hypothesis k errs on `wrong[k]`."""

    odds: list[int]
    wrong: list[frozenset[int]]
    m: int


@st.composite
def _problems(draw: DrawFn) -> _Problem:
    odds = draw(st.lists(st.integers(1, 3), min_size=2, max_size=3))
    points = st.frozensets(st.integers(0, len(odds) - 1), min_size=1)
    sizes = [m for m in range(2, 6) if len(odds) ** m <= _MOST_SAMPLES]
    return _Problem(odds, draw(st.lists(points, min_size=1, max_size=3)), draw(st.sampled_from(sizes)))


def _is_at(place: int, *key: Any) -> bool:
    """A property of a labelled point. If an example's index comes first, the property varies with it."""
    *index, point, _ = key
    return bool(point[0] == (place + sum(index)) % 3)


def _occam(given: _Problem) -> Iterator[Observation]:
    """The outcomes are all the samples. ε is just below the least error, and δ just above a count's limit."""
    chances = [Fraction(share, sum(given.odds)) for share in given.odds]
    samples = [*product(range(len(chances)), repeat=given.m)]
    weights: list[Any] = [prod((chances[point] for point in sample), start=Fraction(1)) for sample in samples]
    errors = [sum(chances[point] for point in points) for points in given.wrong]
    epsilon = min(errors) * Fraction(99, 100)
    values = {
        "|H|": len(errors),
        "m": given.m,
        "d": 1,
        "x": np.array(samples).T[:, None],
        "y": [[1] * len(samples)] * given.m,
        "h": lambda k, point: -1 if point[0] in given.wrong[k - 1] else 1,
        "epsilon": epsilon,
    }
    properties = Cases([partial(_is_at, place) for place in range(len(chances))])
    for count in {1, len(errors)}:
        yield Observation(
            values | {"delta": Fraction(ceil(1000 * count * exp(-epsilon * given.m)), 1000)},
            reported={"err": errors},
            witnesses={"A": lambda _: properties},
            probabilities=weights,
        )


@dataclass(frozen=True)
class _Contradictory:
    """The last example is example `repeated` with the other label."""

    X: Floats
    y: Floats
    repeated: int


@st.composite
def _contradictory(draw: DrawFn) -> _Contradictory:
    X = draw(any_points(range(1, 7)))
    y, repeated = draw(signs(len(X))), draw(st.integers(0, len(X) - 1))
    return _Contradictory(np.vstack([X, X[repeated]]), np.append(y, -y[repeated]), repeated)


def _no_perfect_fit(given: _Contradictory) -> Iterator[Observation]:
    run, (m, d) = algorithms.adaboost(given.X, given.y, 5), given.X.shape
    values = {"m": m, "d": d, "x": given.X, "y": given.y, "a": given.repeated + 1, "b": m}
    yield Observation(
        values | {"h": lambda x: np.sign(run.decision_function([x])[0])},
        reported={r"\mathrm{err}_S(h)": run.training_errors[-1]} if run.n_rounds else {},
    )


BINDINGS = {
    "learning.occam": Binding(_problems(), _occam, tolerance=None, unpromised=["delta"]),
    "learning.no-perfect-fit": Binding(_contradictory(), _no_perfect_fit),
}

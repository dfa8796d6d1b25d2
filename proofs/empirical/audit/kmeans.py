"""The audit of Lloyd's algorithm: `f(X, centers, n_iter) -> centers`."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from proofs.empirical import strategies
from proofs.empirical.adapting.readings import Lack
from proofs.empirical.audit import theorems
from proofs.empirical.audit.geometry import has_distinct, resolution_of, spacing, squared_distances
from proofs.empirical.audit.kind import Breach, Caller, Family, Inputs, Kind, Verdicts
from proofs.empirical.audit.outputs import numbers, shaped
from proofs.empirical.strategies import Floats

STEP, ITERATIONS, DESCENT = "kmeans.step-definition", "kmeans.iteration-count", "kmeans.descent"
FIXED_POINT, ALL_CLUSTERS = "kmeans.fixed-point", "kmeans.all-clusters"

_STARTS = "points", "nearby", "converged", "one far away"
_MAX_TIE_BREAKS = 64
# A run may stop at a step that gains this share of the objective, or moves by this many resolutions.
_SMALL_GAIN, _SMALL_MOVE = 1e-3, 100
# A regulariser may draw a centre towards its old place, which can be this many times the data's size away.
_REACH = 3


@dataclass(frozen=True)
class _State:
    """Where Lloyd's algorithm can be. The centre of an empty cluster has stayed in place."""

    centers: Floats
    empty: NDArray[np.bool_]
    settled: bool = False


class _TooManyTies(Exception):
    pass


def _moved(X: Floats, centers: Floats, members: Floats) -> tuple[Floats, Floats]:
    """The centres after Step 2, and the sizes of the clusters. `members` has shape (points, centres)."""
    sizes = members.sum(axis=0)
    return np.divide(members.T @ X, sizes[:, None], out=centers.copy(), where=sizes[:, None] > 0), sizes


def _successors(X: Floats, state: _State, resolution: float) -> Iterator[_State]:
    """One iteration, for every way to break the ties and near ties, and for sharing tied points evenly."""
    squares = squared_distances(X, state.centers)
    distances, objective = np.sqrt(squares), squares.min(axis=1).sum()
    nearest = distances <= distances.min(axis=1, keepdims=True) + 2 * resolution
    if math.prod(nearest.sum(axis=1).tolist()) > _MAX_TIE_BREAKS:
        raise _TooManyTies
    choices = [np.eye(len(state.centers))[list(labels)] for labels in product(*map(np.flatnonzero, nearest))]
    if len(choices) > 1:
        tied = squares == squares.min(axis=1, keepdims=True)
        choices.append(tied / tied.sum(axis=1, keepdims=True))
    for members in choices:
        centers, sizes = _moved(X, state.centers, members)
        moves = np.linalg.norm(centers - state.centers, axis=1)
        small = sizes @ moves**2 <= _SMALL_GAIN * objective or moves.max() <= _SMALL_MOVE * resolution
        yield _State(centers, sizes == 0, state.settled or small)


def _endings(X: Floats, start: Floats, n_iter: int, resolution: float) -> tuple[list[_State], list[_State]]:
    """The states in which a right run can end, early or not, and those in which it meets an empty cluster."""
    level = [_State(start, np.zeros(len(start), dtype=bool))]
    early, with_empty = [], []
    for _ in range(n_iter):
        following: dict[object, _State] = {}
        for state in level:
            successors = list(_successors(X, state, resolution))
            early += [state] * any(successor.settled for successor in successors)
            following |= {(s.centers.tobytes(), s.empty.tobytes(), s.settled): s for s in successors}
        level = list(following.values())
        with_empty += [state for state in level if state.empty.any()]
        if len(level) > _MAX_TIE_BREAKS:
            raise _TooManyTies
    return level + early, with_empty


def _includes(centers: Floats, wanted: Floats, resolution: float) -> bool:
    """Whether each wanted point has a centre of its own, in any order."""
    apart = np.abs(wanted[:, None] - centers).max(axis=2) > resolution
    return len(wanted) <= len(centers) and not apart[linear_sum_assignment(apart)].any()


def _definition(X: Floats, start: Floats, n_iter: int, result: Floats, resolution: float) -> Verdicts:
    claim = STEP if n_iter == 1 else ITERATIONS
    try:
        endings, with_empty = _endings(X, start, n_iter, resolution)
    except _TooManyTies:
        return {}
    if any(_includes(result, ending.centers, _REACH * resolution) for ending in endings):
        return {claim: None}
    # A policy for empty clusters may change anything, unless it is seen to leave their centres alone.
    for state in with_empty:
        idle = state.centers[state.empty]
        on_a_point = squared_distances(X, idle).min() <= resolution**2
        if n_iter > 1 or on_a_point or not _includes(result, idle, resolution):
            return {}
    message = (
        "the centres are not the means of the points nearest to the old ones"
        if n_iter == 1
        else f"{n_iter} iterations lead elsewhere"
    )
    sides = {"returned": result, "expected": endings[0].centers}
    return {claim: Breach(f"{message}, however ties are broken", sides)}


def _descent(X: Floats, start: Floats, result: Floats, resolution: float) -> Verdicts:
    padded = np.resize(result, start.shape)
    before, after = squared_distances(X, start), squared_distances(X, padded)
    (n, d), k = X.shape, len(start)
    values = {"n": n, "d": d, "K": k, "x": X, "mu": start, "nu": padded}
    values |= {"g": before.argmin(axis=1) + 1, "h": after.argmin(axis=1) + 1}
    # The objective of centres that are all off by the resolution, or of a near tie broken the other way.
    slack = X.size * resolution**2 + 4 * resolution * np.sqrt(before.min(axis=1)).max()
    return theorems.verdict(DESCENT, values, "the objective is higher at the returned centres", slack)


def _centers(returned: Any, X: Floats, start: Floats, n_iter: int, resolution: float) -> Floats:
    """Centres may be dropped, but only where a cluster can become empty."""
    array, (k, d) = numbers(returned, "centers"), start.shape
    if array.ndim == 2 and 0 < len(array) < k:
        try:
            _, with_empty = _endings(X, start, n_iter, resolution)
            k = len(array) if with_empty else k
        except _TooManyTies:
            k = len(array)
    return shaped(array, "centers", k, d)


def _examine(inputs: Inputs, call: Caller, harsh: bool) -> Verdicts:
    X, start, n_iter = inputs.values()
    resolution = resolution_of(X, harsh)
    result = _centers(call(inputs)[0], X, start, n_iter, resolution)
    return _definition(X, start, n_iter, result, resolution) | _descent(X, start, result, resolution)


def _fixed_point(X: Floats, result: Floats, resolution: float) -> Verdicts:
    """A centre on a point may just have been put there for an empty cluster, so it may be left out."""
    on_a_point = np.flatnonzero(squared_distances(X, result).min(axis=0) <= resolution**2)
    moved = []
    for count in range(min(len(on_a_point) + 1, len(result))):
        for idle in combinations(on_a_point, count):
            kept = np.delete(result, list(idle), axis=0)
            try:
                successors = list(_successors(X, _State(kept, np.zeros(len(kept), dtype=bool)), resolution))
            except _TooManyTies:
                return {}
            if any(successor.settled for successor in successors):
                return {FIXED_POINT: None}
            moved.append(successors[0].centers)
    sides = {"returned": result, "the means of their nearest points": moved[0]}
    return {FIXED_POINT: Breach("the run has ended, but another iteration would move the centres", sides)}


def _examine_the_end(inputs: Inputs, call: Caller, harsh: bool) -> Verdicts:
    X, start = inputs["X"], inputs.get("centers")
    k, resolution = inputs["k"] if start is None else len(start), resolution_of(X, harsh)
    array = numbers(call(inputs)[0], "centers")
    result = shaped(array, "centers", len(array) if array.ndim == 2 and 0 < len(array) < k else k, X.shape[1])
    verdicts = _fixed_point(X, result, resolution)
    if k > 1:
        used = len(set(squared_distances(X, result).argmin(axis=1)))
        sides = {"clusters with points": used, "k": k}
        verdicts[ALL_CLUSTERS] = None if used == k else Breach("no run ever finds k clusters", sides)
    return verdicts if start is None else verdicts | _descent(X, start, result, resolution)


@st.composite
def _inputs(
    draw: DrawFn,
    points: SearchStrategy[Floats],
    iterations: SearchStrategy[int],
    starts: tuple[str, ...] = _STARTS,
) -> Inputs:
    X = draw(points)
    distinct, unit = np.unique(X, axis=0), spacing(X)
    k = draw(st.integers(1, min(len(distinct), 4 if len(X) < 20 else 8)))
    centers = distinct[draw(st.lists(st.integers(0, len(distinct) - 1), min_size=k, max_size=k, unique=True))]
    start = draw(st.sampled_from(starts))
    if start == "nearby":
        centers = centers + draw(strategies.grid(k, X.shape[1], 3)) * unit / 2
    if start == "converged":
        for _ in range(8):
            centers, _ = _moved(X, centers, np.eye(k)[squared_distances(X, centers).argmin(axis=1)])
    if start == "one far away":
        centers[draw(st.integers(0, k - 1))] = X.max(axis=0) + np.ptp(X, axis=0).max() + unit
    return {"X": X, "centers": centers, "n_iter": draw(iterations)}


@st.composite
def _slow_inputs(draw: DrawFn) -> Inputs:
    """From one end of a long line, the centres take many iterations to spread out."""
    n, k = draw(st.integers(30, 50)), draw(st.integers(3, 6))
    X = np.cumsum(draw(strategies.GENERATORS).integers(20, 60, n))[:, None] / 64
    return {"X": X - X[n // 2], "centers": X[:k] - X[n // 2], "n_iter": draw(st.sampled_from([7, 12, 30]))}


@st.composite
def _turning_inputs(draw: DrawFn) -> Inputs:
    """The border between two clusters turns, so that they trade points and keep their sizes."""
    rng = draw(strategies.GENERATORS)
    half = np.round(4 * rng.normal(0, [4, 1.5], (draw(st.integers(5, 12)), 2))) / 4
    X, centers = np.vstack([half, -half]), np.array([[0.25, 2], [-0.25, -2]])
    return {"X": X, "centers": centers, "n_iter": draw(st.integers(2, 5))}


@st.composite
def _distant_groups(draw: DrawFn) -> Floats:
    """Two tight groups so far apart that ‖x‖² − 2 x·c + ‖c‖² loses the distances within them."""
    d = draw(st.integers(1, 2))
    near, far = (draw(strategies.grid(range(3, 6), d, 4)) / 4 for _ in range(2))
    return np.vstack([near, far + 1e8])


_FEW, _MORE = strategies.few_points(range(2, 10)), strategies.few_points(range(6, 14), reach=12)
# A cluster of just the origin looks empty to `if cluster.any()`.
_WITH_ORIGIN = strategies.few_points(range(2, 5)).map(lambda X: X - X[-1])
# Coordinates like those of pixels outgrow a "best distance so far" that starts at 9999.
_WIDE = _FEW.map(lambda X: 128 * X)


@st.composite
def _without_a_start(draw: DrawFn, points: SearchStrategy[Floats]) -> Inputs:
    X = draw(points.filter(lambda X: has_distinct(X, 3)))
    return {"X": X, "k": draw(st.integers(2, min(4, len(np.unique(X, axis=0)) - 1)))}


def _adapted(lacks: frozenset[Lack]) -> Kind:
    """Only the end of a run is seen. The data is small, so that a limit of ten iterations is enough."""
    has_a_start = Lack.START not in lacks
    reasons = {
        Lack.START: "it picks its own start",
        Lack.ITERATIONS: "its number of iterations cannot be set",
        Lack.CENTERS: "it gives no centres",
    }
    reason = next(words for lack, words in reasons.items() if lack in lacks)

    def family(points: SearchStrategy[Floats], count: int) -> Family:
        if not has_a_start:
            return Family(_without_a_start(points), count)
        given = _inputs(points, st.just(1))
        return Family(given.map(lambda inputs: {"X": inputs["X"], "centers": inputs["centers"]}), count)

    def admits(inputs: Inputs) -> bool:
        return has_distinct(inputs["X"], len(inputs["centers"]) if has_a_start else inputs["k"] + 1) and (
            has_a_start or inputs["k"] > 1
        )

    return replace(
        KIND,
        parameters={"X": "nd", "centers": "kd"} if has_a_start else {"X": "nd", "k": ""},
        claims={
            **KIND.claims,
            FIXED_POINT: "At the end, each centre is the mean of the points nearest to it.",
            ALL_CLUSTERS: "The run can find k clusters.",
        },
        examine=_examine_the_end,
        benign=(family(_FEW, 80), family(_MORE, 150), family(_WIDE, 20)),
        harsh=(family(strategies.extreme(_FEW), 100),),
        admits=admits,
        habits=(ALL_CLUSTERS,),
        untested=dict.fromkeys([STEP, ITERATIONS] if has_a_start else [STEP, ITERATIONS, DESCENT], reason),
    )


KIND = Kind(
    parameters={"X": "nd", "centers": "kd", "n_iter": ""},
    claims={
        STEP: "An iteration moves each centre to the mean of the points nearest to it.",
        ITERATIONS: "The run makes n_iter iterations, or stops once it has converged.",
        **theorems.titles(DESCENT),
    },
    examine=_examine,
    benign=(
        Family(_inputs(_FEW, st.just(1)), 120),
        Family(_inputs(_WITH_ORIGIN, st.just(1), starts=("nearby",)), 25),
        Family(_inputs(_WIDE, st.just(1)), 25),
        Family(_inputs(_MORE, st.integers(1, 4)), 120),
        Family(_inputs(strategies.blobs(range(20, 70), columns=3), st.sampled_from([2, 1, 3, 6, 15])), 30),
        Family(_slow_inputs(), 10),
        Family(_turning_inputs(), 20),
        Family(_inputs(strategies.blobs(range(270, 300)), st.sampled_from([1, 12, 25])), 4),
    ),
    harsh=(
        Family(_inputs(_distant_groups(), st.just(1), starts=("converged",)), 150),
        Family(_inputs(strategies.extreme(_FEW), st.integers(1, 3)), 100),
    ),
    admits=lambda inputs: has_distinct(inputs["X"], len(inputs["centers"])),
    adapted=_adapted,
)

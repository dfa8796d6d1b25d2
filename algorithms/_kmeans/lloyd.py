"""K-means by Lloyd's algorithm."""

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.columns import Names, column_names, in_fitted_order
from algorithms._inputs.sample_weights import as_sample_weights
from algorithms._inputs.validation import Floats, Indices, as_count, as_matrix, read_only
from algorithms._kmeans.assignment import Assignment, Moves, quickest_assignment
from algorithms._kmeans.clusters import Clusters, Totals
from algorithms._kmeans.distances import predict_nearest, safe_shift, shifted
from algorithms._kmeans.label_history import LabelHistory
from algorithms._kmeans.seeding import Init, Runs, Seed, as_cluster_count, starting_centers

_BATCH_ENTRIES = 2**18
_SMALLEST_NORMAL = float(np.finfo(np.float64).tiny)


@dataclass(frozen=True, eq=False, repr=False)
class KMeansResult:
    """A run of Lloyd's algorithm.

    Its state after iteration t is `center_history[t]` and `labels_at(t)`, with t = 0 for the start.
    In every state each point has the label of its nearest centre.

    Attributes:
        center_history: shape (n_iter + 1, k, d).
        objectives: ω, the sum of squared distances to the centres, after each iteration; shape (n_iter,).
        pairwise_objectives: φ of the clusters after each iteration; 2ω once the run has converged.
        converged: whether the last iteration changed no label.
        feature_names: the columns of the data frame that was clustered, if it was one.
    """

    center_history: Floats
    objectives: Floats
    pairwise_objectives: Floats
    converged: bool
    _labels: LabelHistory
    feature_names: Names = field(default=None, kw_only=True)

    @property
    def centers(self) -> Floats:
        """The final centres, shape (k, d)."""
        centers: Floats = self.center_history[-1]
        return centers

    @property
    def labels(self) -> Indices:
        """The final cluster of each point, shape (n,)."""
        return self._labels.last

    @property
    def objective(self) -> float:
        """ω of the final centres and labels."""
        return float(self.objectives[-1])

    @property
    def pairwise_objective(self) -> float:
        """φ of the final clusters: each one's squared distances over all ordered pairs, over its size."""
        return float(self.pairwise_objectives[-1])

    @property
    def n_iter(self) -> int:
        """How many times the centres were updated."""
        return len(self.objectives)

    def labels_at(self, iteration: int) -> Indices:
        """Return the labels as they were after the given iteration; 0 is the start."""
        return self._labels.at(iteration)

    def predict(self, X: ArrayLike) -> Indices:
        """Return the index of the centre nearest to each row of X."""
        return predict_nearest(X, self.centers, self.feature_names)

    def __repr__(self) -> str:
        return (
            f"KMeansResult(k={len(self.centers)}, objective={self.objective:.6g}, "
            f"n_iter={self.n_iter}, converged={self.converged})"
        )


def kmeans(
    X: ArrayLike,
    k: int,
    *,
    init: Init = "k-means++",
    n_init: Runs = 1,
    max_iter: int = 300,
    rng: Seed = None,
    sample_weight: ArrayLike | None = None,
) -> KMeansResult:
    """Split the rows of X into k clusters, and return the run with the least objective.

    A tie goes to the centre with the lowest index. The centre of an empty cluster moves to the point
    that is farthest from its own centre.

    Args:
        X: the points, shape (n, d).
        k: the number of clusters, at most n.
        init: "k-means++", "greedy k-means++" (the best of a few draws for each centre), "uniform" or
            "random" (k different rows of X), or centres of shape (k, d).
        n_init: the number of runs, each from its own seeding; "auto" is 10 for uniform seeds, or else 1.
        max_iter: the most iterations that a run may take.
        rng: a seed or a numpy `Generator`.
        sample_weight: how many points each row counts as, shape (n,).
    """
    points, names = as_matrix(X), column_names(X)
    masses, unit = as_sample_weights(sample_weight, len(points))
    k = as_cluster_count(k, len(points), masses)
    max_iter = as_count(max_iter, "max_iter")
    starts = starting_centers(points, k, in_fitted_order(init, names, "init"), n_init, rng, masses)

    shift = safe_shift(points, starts)
    points, starts = shifted(points, shift), shifted(starts, shift)
    # Small runs go side by side, since one wide matrix product is far quicker than many narrow ones.
    together = max(1, _BATCH_ENTRIES // (k * max(points.shape)))
    assign = quickest_assignment(points, starts, together)
    batches = (
        [starts] if len(starts) <= together else np.array_split(starts, math.ceil(len(starts) / together))
    )
    runs = (_lloyd(points, masses, batch, assign(batch), max_iter) for batch in batches)
    best = min(runs, key=lambda run: run.objective)
    _check_resolution(points, masses, best)
    return _in_callers_terms(best, shift, unit, names)


class _Iteration(NamedTuple):
    centers: Floats
    moves: Moves
    totals: Totals


def _lloyd(
    X: Floats, masses: Floats | None, starts: Floats, assignment: Assignment, max_iter: int
) -> KMeansResult:
    """Run Lloyd's algorithm from each of `starts`, of shape (runs, k, d), and return the best run."""
    centers, (runs, k, _) = starts, starts.shape
    clusters = Clusters(X, assignment.labels, k, masses)
    trace = []

    for _ in range(max_iter):
        centers = clusters.means(previous=centers)
        moves = assignment.move_to(centers)
        clusters.move(moves.runs, moves.rows, moves.new)
        trace.append(_Iteration(centers, moves, clusters.totals))
        if moves.rows.size == 0:
            break

    if runs == 1:
        return _result(starts[0], assignment.labels[0], trace)
    best = int(clusters.totals.costs(centers).reshape(runs, k).sum(axis=1).argmin())
    return _result(starts[best], assignment.labels[best], list(_own_trace(best, trace)))


def _own_trace(run: int, trace: list[_Iteration]) -> Iterator[_Iteration]:
    """Pick one run out of a shared trace, up to the first iteration in which none of its points moved."""
    for centers, moves, totals in trace:
        k, own = centers.shape[1], moves.runs == run
        yield _Iteration(
            centers[run : run + 1],
            Moves(*(part[own] for part in moves)),
            Totals(*(part[run * k : (run + 1) * k] for part in totals)),
        )
        if not own.any():
            return


def _result(start: Floats, labels: Indices, trace: list[_Iteration]) -> KMeansResult:
    """Work out the objectives of all of one run's iterations at once."""
    history = np.concatenate([start[None], *(step.centers for step in trace)])
    totals = Totals(*map(np.array, zip(*(step.totals for step in trace), strict=True)))
    return KMeansResult(
        center_history=history,
        objectives=totals.costs(history[1:]).sum(axis=1),
        pairwise_objectives=2 * totals.scatters.sum(axis=1),
        converged=trace[-1].moves.rows.size == 0,
        _labels=LabelHistory(
            read_only(labels.copy()), tuple((step.moves.rows, step.moves.old) for step in trace)
        ),
    )


def _check_resolution(X: Floats, masses: Floats | None, run: KMeansResult) -> None:
    """Explain an objective of zero: too few distinct points, or distances too small to square."""
    if run.objective >= _SMALLEST_NORMAL:
        return
    counted = slice(None) if masses is None else masses > 0
    labels = run.labels[counted]
    if not np.array_equal(X[counted], run.centers[labels]):
        raise ValueError(
            "X spans too wide a range for float64: beside its largest entries, the squared distances "
            "between some of its points underflow; rescale the columns or remove the outliers"
        )
    distinct, k = len(np.unique(labels)), len(run.centers)
    if distinct < k:
        message = f"X has only {distinct} distinct point(s), so {k - distinct} of k = {k} clusters are empty"
        warnings.warn(message, RuntimeWarning, stacklevel=3)


def _in_callers_terms(run: KMeansResult, shift: int, unit: float, names: Names) -> KMeansResult:
    """Undo the scaling of the points and of their weights."""
    fraction, exponent = math.frexp(unit)
    factor, exponent = 2 * fraction, exponent - 1 - 2 * shift
    result = replace(
        run,
        center_history=read_only(shifted(run.center_history, -shift)),
        objectives=read_only(shifted(factor * run.objectives, exponent)),
        pairwise_objectives=read_only(shifted(factor * run.pairwise_objectives, exponent)),
        feature_names=names,
    )
    if run.objective > 0 and not 0 < result.objective < np.inf:
        message = (
            f"the objective is outside the range of float64 and is given as {result.objective}; "
            "the centres and labels are unaffected"
        )
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    return result

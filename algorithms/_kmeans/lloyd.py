"""K-means by Lloyd's algorithm."""

import math
import warnings
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.validation import Floats, Indices, as_count, as_matrix, read_only
from algorithms._kmeans.assignment import Assignment, Moves
from algorithms._kmeans.clusters import Clusters
from algorithms._kmeans.distances import predict_nearest, safe_shift, shifted
from algorithms._kmeans.label_history import LabelHistory
from algorithms._kmeans.screen import Screen
from algorithms._kmeans.seeding import Init, Seed, as_cluster_count, starting_centers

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
    """

    center_history: Floats
    objectives: Floats
    pairwise_objectives: Floats
    converged: bool
    _labels: LabelHistory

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
        return predict_nearest(X, self.centers)

    def __repr__(self) -> str:
        return (
            f"KMeansResult(k={len(self.centers)}, objective={self.objective:.6g}, "
            f"n_iter={self.n_iter}, converged={self.converged})"
        )


def kmeans(
    X: ArrayLike, k: int, *, init: Init = "k-means++", n_init: int = 1, max_iter: int = 300, rng: Seed = None
) -> KMeansResult:
    """Split the rows of X into k clusters, and return the run with the least objective.

    A tie goes to the centre with the lowest index. The centre of an empty cluster moves to the point
    that is farthest from its own centre.

    Args:
        X: the points, shape (n, d).
        k: the number of clusters, at most n.
        init: "k-means++", "uniform" (k different rows of X), or centres of shape (k, d).
        n_init: the number of runs, each from its own seeding.
        max_iter: the most iterations that a run may take.
        rng: a seed or a numpy `Generator`.
    """
    points = as_matrix(X)
    k = as_cluster_count(k, len(points))
    max_iter = as_count(max_iter, "max_iter")
    starts = starting_centers(points, k, init, n_init, rng)

    shift = safe_shift(points, starts)
    starts = shifted(starts, shift)
    screen = Screen(shifted(points, shift), starts)
    # Small runs go side by side, since one wide matrix product is far quicker than many narrow ones.
    together = max(1, _BATCH_ENTRIES // (k * max(points.shape)))
    batches = np.array_split(starts, math.ceil(len(starts) / together))
    best = min((_lloyd(screen, batch, max_iter) for batch in batches), key=lambda run: run.objective)
    _check_resolution(screen.X, best)
    return _unshifted(best, shift)


class _Iteration(NamedTuple):
    centers: Floats
    moves: Moves
    objectives: Floats
    pairwise_objectives: Floats


def _lloyd(screen: Screen, starts: Floats, max_iter: int) -> KMeansResult:
    """Run Lloyd's algorithm from each of `starts`, of shape (runs, k, d), and return the best run."""
    centers = starts
    assignment = Assignment(screen, centers)
    clusters = Clusters(screen.X, assignment.labels, k=centers.shape[1])
    trace = []

    for _ in range(max_iter):
        centers = clusters.means(previous=centers)
        moves = assignment.move_to(centers)
        clusters.move(moves.runs, moves.rows, moves.new)
        trace.append(_Iteration(centers, moves, clusters.objectives(centers), clusters.pairwise_objectives()))
        if moves.rows.size == 0:
            break

    best = int(trace[-1].objectives.argmin())
    return _result(best, starts[best], assignment.labels[best], trace)


def _result(run: int, start: Floats, labels: Indices, trace: list[_Iteration]) -> KMeansResult:
    """Pick one run out of a shared trace, up to the first iteration in which none of its points moved."""
    moving = sum(run in step.moves.runs for step in trace)
    trace = trace[: moving + 1]
    moves = [(step.moves, step.moves.runs == run) for step in trace]
    return KMeansResult(
        center_history=np.array([start, *(step.centers[run] for step in trace)]),
        objectives=np.array([step.objectives[run] for step in trace]),
        pairwise_objectives=np.array([step.pairwise_objectives[run] for step in trace]),
        converged=moving < len(trace),
        _labels=LabelHistory(read_only(labels.copy()), tuple((m.rows[own], m.old[own]) for m, own in moves)),
    )


def _check_resolution(X: Floats, run: KMeansResult) -> None:
    """Explain an objective of zero: too few distinct points, or distances too small to square."""
    if run.objective >= _SMALLEST_NORMAL:
        return
    if not np.array_equal(X, run.centers[run.labels]):
        raise ValueError(
            "X spans too wide a range for float64: beside its largest entries, the squared distances "
            "between some of its points underflow; rescale the columns or remove the outliers"
        )
    distinct, k = len(np.unique(run.labels)), len(run.centers)
    if distinct < k:
        message = f"X has only {distinct} distinct point(s), so {k - distinct} of k = {k} clusters are empty"
        warnings.warn(message, RuntimeWarning, stacklevel=3)


def _unshifted(run: KMeansResult, shift: int) -> KMeansResult:
    result = replace(
        run,
        center_history=read_only(shifted(run.center_history, -shift)),
        objectives=read_only(shifted(run.objectives, -2 * shift)),
        pairwise_objectives=read_only(shifted(run.pairwise_objectives, -2 * shift)),
    )
    if run.objective > 0 and not 0 < result.objective < np.inf:
        message = (
            f"the objective is outside the range of float64 and is given as {result.objective}; "
            "the centres and labels are unaffected"
        )
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    return result

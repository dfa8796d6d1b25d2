"""Lloyd's first step made fast: the labels of `nearest_centers`, in the way that suits the problem's size.

The ways differ only in speed. Whatever a float32 screen cannot settle goes to direct differences.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from algorithms._inputs.validation import Floats, Indices
from algorithms._kmeans.distances import gather, nearest_centers
from algorithms._kmeans.screen import Coarse, Screen

# The work of an iteration is its number of distances, times the features and an overhead for each.
_OVERHEAD = 16
_MOST_DIRECT_WORK = 2**16
_MOST_SWEPT_WORK = 3 * 2**21
_SWEEP_SHARE = 0.7  # Past this share of the points, picking them out costs more than it saves.


class Moves(NamedTuple):
    """In run `runs[i]`, the label of point `rows[i]` changed from `old[i]` to `new[i]`."""

    runs: Indices
    rows: Indices
    old: Indices
    new: Indices


class Assignment(Protocol):
    """The nearest centre of each point in several runs at once, kept up to date as the centres move.

    Centres have shape (runs, k, d), and `labels` has shape (runs, n).
    """

    labels: Indices

    def move_to(self, centers: Floats) -> Moves:
        """Relabel the points for new centres, and return what changed."""


def quickest_assignment(X: Floats, starts: Floats, together: int) -> Callable[[Floats], Assignment]:
    """Return what labels the points for up to `together` of the starts at a time."""
    runs, k, d = starts.shape
    work = min(runs, together) * k * len(X) * (d + _OVERHEAD)
    if runs == 1 and work <= _MOST_DIRECT_WORK:
        return partial(DirectAssignment, X)
    screen = Screen(X, starts)
    return (
        partial(SweptAssignment, screen) if work <= _MOST_SWEPT_WORK else partial(BoundedAssignment, screen)
    )


class DirectAssignment:
    """Measures every distance, for one run so small that any preparation would cost more."""

    def __init__(self, X: Floats, centers: Floats) -> None:
        self._X = X
        self.labels = nearest_centers(X, centers[0])[None]

    def move_to(self, centers: Floats) -> Moves:
        old, new = self.labels[0], nearest_centers(self._X, centers[0])
        self.labels = new[None]
        (rows,) = (old != new).nonzero()
        return Moves(np.zeros(len(rows), dtype=np.intp), rows, old[rows], new[rows])


class SweptAssignment:
    """Screens every point at every iteration, and looks only at those whose contenders have changed."""

    def __init__(self, screen: Screen, centers: Floats) -> None:
        self._screen = screen
        self._members = screen.contenders(centers)
        self.labels: Indices = self._members.argmax(axis=1)
        runs, rows = (self._members.sum(axis=1, dtype=np.int32) > 1).nonzero()
        self.labels[runs, rows] = self._settle(self._members, runs, rows, centers)

    def move_to(self, centers: Floats) -> Moves:
        contenders = self._screen.contenders(centers)
        (entries,) = (contenders != self._members).any(axis=1).ravel().nonzero()
        runs, rows = np.divmod(entries, self.labels.shape[1])
        self._members = contenders
        marked = contenders[runs, :, rows]
        old, new = self.labels.take(entries), marked.argmax(axis=1)
        if np.count_nonzero(marked) > len(marked):
            doubtful = marked.sum(axis=1) > 1
            new[doubtful] = self._settle(contenders, runs[doubtful], rows[doubtful], centers)
            moved = old != new
            runs, rows, old, new = runs[moved], rows[moved], old[moved], new[moved]
        self.labels[runs, rows] = new
        return Moves(runs, rows, old, new)

    def _settle(
        self, contenders: NDArray[np.bool_], runs: Indices, rows: Indices, centers: Floats
    ) -> Indices:
        """Label these points by direct differences, and leave each with that one contender."""
        labels = np.empty(len(rows), dtype=np.intp)
        for run in set(runs.tolist()):
            own = runs == run
            labels[own] = nearest_centers(self._screen.X[rows[own]], centers[run])
        contenders[runs, :, rows] = False
        contenders[runs, labels, rows] = True
        return labels


class BoundedAssignment:
    """Screens a point again only when the centres have moved far enough to use up its lead (Hamerly)."""

    def __init__(self, screen: Screen, centers: Floats) -> None:
        self._screen = screen
        self._centers = centers
        self._everyone = np.arange(len(screen.X))
        # A point's label stands until its cluster's erosion reaches the point's expiry.
        self._erosion = np.zeros(centers.shape[:2])
        self.labels, leads = self._examine(self._everyone, centers)
        self._expiry = leads.astype(np.float64)

    def move_to(self, centers: Floats) -> Moves:
        runs = np.flatnonzero((centers != self._centers).any(axis=(1, 2)))
        self._erode(centers)
        rows = self._expired(runs)
        if rows.size == 0:
            return Moves(rows, rows, rows, rows)
        part = slice(None) if len(rows) == len(self._everyone) else rows
        old = gather(self.labels, rows, axis=1)[runs]
        new, leads = self._examine(rows, centers[runs])
        for run, labels, lead in zip(runs, new, leads, strict=True):
            self._expiry[run][part] = lead + gather(self._erosion[run], labels)
        changed = np.flatnonzero(old != new)
        moves = Moves(
            runs[changed // len(rows)], rows[changed % len(rows)], old.take(changed), new.take(changed)
        )
        self.labels[moves.runs, moves.rows] = moves.new
        return moves

    def _erode(self, centers: Floats) -> None:
        """Charge each cluster its own centre's step and the longest step of any other."""
        steps = np.linalg.norm((centers - self._centers) * self._screen.scale, axis=2)
        ranked = np.sort(steps, axis=1)
        self._erosion += np.minimum(steps + ranked[:, -1:], ranked[:, -2:].sum(axis=1, keepdims=True))
        self._erosion *= 1 + 2.0**-40  # Rounding must not lose a short step that follows a long one.
        self._centers = centers

    def _expired(self, runs: Indices) -> Indices:
        """Return the points whose label may have changed in any of the runs, and perhaps others."""
        expired = np.zeros(len(self._everyone), dtype=bool)
        for run in runs:
            expired |= self._expiry[run] <= gather(self._erosion[run], self.labels[run])
            if np.count_nonzero(expired) > _SWEEP_SHARE * len(expired):
                return self._everyone
        return np.flatnonzero(expired)

    def _examine(self, rows: Indices, centers: Floats) -> tuple[Indices, Coarse]:
        labels, leads = self._screen.nearest(rows, centers)
        doubts = leads <= 0
        for run in np.flatnonzero(doubts.any(axis=1)):
            doubtful = np.flatnonzero(doubts[run])
            labels[run, doubtful] = nearest_centers(self._screen.X.take(rows[doubtful], axis=0), centers[run])
        return labels, leads

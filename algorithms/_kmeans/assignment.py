"""Lloyd's first step made fast: the labels of `nearest_centers` for a fraction of its work.

A point is looked at again only when the centres have moved far enough to use up its lead (Hamerly's
bound). It is then screened in float32, and whatever the screen cannot settle goes to direct differences.
"""

from typing import NamedTuple

import numpy as np

from algorithms._inputs.validation import Floats, Indices
from algorithms._kmeans.distances import gather, nearest_centers
from algorithms._kmeans.screen import Coarse, Screen

_SWEEP_SHARE = 0.7  # Past this share of the points, picking them out costs more than it saves.


class Moves(NamedTuple):
    """In run `runs[i]`, the label of point `rows[i]` changed from `old[i]` to `new[i]`."""

    runs: Indices
    rows: Indices
    old: Indices
    new: Indices


class Assignment:
    """The nearest centre of each point in several runs at once, kept up to date as the centres move."""

    def __init__(self, screen: Screen, centers: Floats) -> None:
        """Label the points for `centers`, of shape (runs, k, d); `labels` has shape (runs, n)."""
        self._screen = screen
        self._centers = centers
        self._everyone = np.arange(len(screen.X))
        # A point's label stands until its cluster's erosion reaches the point's expiry.
        self._erosion = np.zeros(centers.shape[:2])
        self.labels, leads = self._examine(self._everyone, centers)
        self._expiry = leads.astype(np.float64)

    def move_to(self, centers: Floats) -> Moves:
        """Relabel the points for new centres, and return what changed."""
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

"""Lloyd's second step made fast: the clusters' means and objectives, updated from the points that move."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array

from algorithms._inputs.blocks import blocks
from algorithms._inputs.validation import Floats, Indices
from algorithms._kmeans.distances import gather, squared_distances_to, squared_norms

# A cluster is summed afresh once cancellation may have cost its scatter, or its size, ten bits.
_CANCELLATION_LIMIT = 2.0**10
_FEW_ENTRIES = 2**14  # Up to this many, one count over all entries beats building a sparse matrix.
_NARROW = 4  # And so does a count for each feature, up to this many features.


class Totals(NamedTuple):
    """Each cluster's weighted sums about its anchor. The arrays are never written to once handed out."""

    anchors: Floats
    sizes: Floats
    sums: Floats
    squares: Floats
    scatters: Floats

    def costs(self, centers: Floats) -> Floats:
        """Return each cluster's sum of squared distances from its points to its centre."""
        offsets = centers.reshape(self.anchors.shape) - self.anchors
        costs: Floats = (
            self.squares - 2 * np.vecdot(offsets, self.sums) + self.sizes * np.vecdot(offsets, offsets)
        )
        return costs


class Clusters:
    """The size, sum and sum of squares of each cluster, in several partitions of X at once.

    Sums are taken about an anchor: the origin while that loses little, and otherwise one of the cluster's
    own points. So neither an offset nor a distant group costs precision, and the mean of equal points is
    exactly that point. Inside, cluster j of run r has the number r·k + j.
    """

    def __init__(self, X: Floats, labels: Indices, k: int, masses: Floats | None = None) -> None:
        """Sum the clusters that `labels`, of shape (runs, n), describes; a point counts as its mass."""
        runs, n = labels.shape
        self._X, self._k, self._masses = X, k, masses
        self._norms = squared_norms(X)
        self._clusters = labels + k * np.arange(runs)[:, None]
        self._anchors = self._sums = np.zeros((runs * k, X.shape[1]))
        self._anchored = np.zeros(runs * k, dtype=bool)
        self._entries = np.arange(self._sums.size).reshape(self._sums.shape)
        # Traffic and turnover are all the mass and all the squares that have come or gone.
        self._sizes, self._squares, self._traffic, self._turnover = np.zeros((4, runs * k))
        self._count(np.tile(np.arange(n), runs), self._clusters.ravel(), np.ones(runs * n))

    @property
    def totals(self) -> Totals:
        """The sums as they stand."""
        return Totals(self._anchors, self._sizes, self._sums, self._squares, self._scatters)

    def move(self, runs: Indices, rows: Indices, labels: Indices) -> None:
        """In each given run, move the given point to the cluster with the given label."""
        if rows.size == 0:
            return
        out_then_in, signs = np.empty(2 * len(rows), dtype=np.intp), np.empty(2 * len(rows))
        signs[0::2], signs[1::2] = -1, 1
        out_then_in[0::2] = self._clusters[runs, rows]
        out_then_in[1::2] = self._clusters[runs, rows] = labels + self._k * runs
        self._count(rows.repeat(2), out_then_in, signs)

    def means(self, previous: Floats) -> Floats:
        """Return the means, shape (runs, k, d); an empty cluster restarts at the worst-served point."""
        means: Floats = self._anchors + self._centroids
        if np.count_nonzero(self._sizes) < len(self._sizes):
            for run in np.flatnonzero((self._sizes == 0).reshape(-1, self._k).any(axis=1)):
                self._restart_empty(int(run), means, previous[run])
        return means.reshape(previous.shape)

    def _count(self, rows: Indices, clusters: Indices, signs: Floats) -> None:
        """Add each row to its cluster, or with a sign of −1 take it out."""
        count, amounts = len(self._sizes), signs
        if self._masses is not None:
            amounts = signs * self._masses[rows]
            self._traffic += np.bincount(clusters, np.abs(amounts), count)
        self._sizes = self._sizes + np.bincount(clusters, amounts, count)
        if np.count_nonzero(self._anchored):
            anchored = self._anchored[clusters]
            self._count_about_anchors(rows[anchored], clusters[anchored], amounts[anchored])
            rows, clusters, amounts = rows[~anchored], clusters[~anchored], amounts[~anchored]
        self._accumulate(self._X, self._norms[rows], rows, clusters, amounts)
        self._refresh()

    def _count_about_anchors(self, rows: Indices, clusters: Indices, amounts: Floats) -> None:
        offsets = self._X.take(rows, axis=0)
        for block in blocks(*offsets.shape):
            offsets[block] -= self._anchors.take(clusters[block], axis=0)
        self._accumulate(offsets, squared_norms(offsets), np.arange(len(rows)), clusters, amounts)

    def _accumulate(
        self, table: Floats, norms: Floats, rows: Indices, clusters: Indices, amounts: Floats
    ) -> None:
        if rows.size:
            count, squares = len(self._sizes), amounts * norms
            self._sums = self._sums + self._weighted_sums(table, rows, clusters, amounts)
            self._squares = self._squares + np.bincount(clusters, squares, count)
            self._turnover += np.bincount(clusters, np.abs(squares), count)

    def _weighted_sums(self, table: Floats, rows: Indices, clusters: Indices, amounts: Floats) -> Floats:
        """Sum each cluster's rows of the table. All three ways add in the same order, so round alike."""
        count, width = self._sums.shape
        if len(rows) * width <= _FEW_ENTRIES:
            terms = table.take(rows, axis=0) * amounts[:, None]
            sums = np.bincount(self._entries.take(clusters, axis=0).ravel(), terms.ravel(), count * width)
            return np.asarray(sums.reshape(count, width), dtype=np.float64)
        if width <= _NARROW:
            return np.stack(
                [np.bincount(clusters, amounts * column, count) for column in gather(table, rows).T], 1
            )
        return np.asarray(coo_array((amounts, (clusters, rows)), shape=(count, len(table))) @ table)

    def _refresh(self) -> None:
        if self._masses is not None:
            self._sum_afresh(np.flatnonzero(self._traffic > _CANCELLATION_LIMIT * self._sizes))
        self._derive()
        (worn,) = (self._turnover > _CANCELLATION_LIMIT * self._scatters).nonzero()
        if worn.size:
            self._sum_afresh(worn)
            self._derive()

    def _derive(self) -> None:
        """Work out each cluster's mean offset from its anchor, and its scatter about that mean."""
        occupied = self._sizes > 0
        self._centroids = self._sums / np.where(occupied, self._sizes, np.inf)[:, None]
        self._scatters = occupied * (self._squares - np.vecdot(self._sums, self._centroids))

    def _sum_afresh(self, clusters: Indices) -> None:
        if clusters.size:
            self._anchors = self._anchors.copy()
        for cluster in clusters:
            own = self._clusters[cluster // self._k] == cluster
            if self._masses is not None:
                own &= self._masses > 0
            members = self._X[own]
            masses = np.ones(len(members)) if self._masses is None else self._masses[own]
            if len(members):
                middle = members[0] + masses @ (members - members[0]) / masses.sum()
                self._anchors[cluster] = members[squared_distances_to(members, middle).argmin()]
                self._anchored[cluster] = True
            members -= self._anchors[cluster]
            self._sizes[cluster] = self._traffic[cluster] = masses.sum()
            self._sums[cluster] = np.einsum("i,ij->j", masses, members)
            self._squares[cluster] = self._turnover[cluster] = (masses * squared_norms(members)).sum()

    def _restart_empty(self, run: int, means: Floats, previous: Floats) -> None:
        X, first = self._X, run * self._k
        costs = np.concatenate(
            [squared_norms(X[block] - means[self._clusters[run, block]]) for block in blocks(*X.shape)]
        )
        if self._masses is not None:
            costs[self._masses == 0] = 0
        for label in np.flatnonzero(self._sizes[first : first + self._k] == 0):
            worst = costs.argmax()
            means[first + label] = X[worst] if costs[worst] > 0 else previous[label]
            np.minimum(costs, squared_distances_to(X, means[first + label]), out=costs)

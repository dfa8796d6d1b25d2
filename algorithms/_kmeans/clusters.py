"""Lloyd's second step made fast: the clusters' means and objectives, updated from the points that move."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from algorithms._inputs.validation import Floats, Indices
from algorithms._kmeans.distances import blocks, gather, squared_distances_to, squared_norms

# A cluster is summed afresh once cancellation may have cost its scatter ten bits.
_CANCELLATION_LIMIT = 2.0**10
_NARROW = 4  # Up to this many features, summing one at a time beats building a sparse matrix.


class Clusters:
    """The size, sum and sum of squares of each cluster, in several partitions of X at once.

    Sums are taken about an anchor: the origin while that loses little, and otherwise one of the cluster's
    own points. So neither an offset nor a distant group costs precision, and the mean of equal points is
    exactly that point. Inside, cluster j of run r has the number r·k + j.
    """

    def __init__(self, X: Floats, labels: Indices, k: int) -> None:
        """Sum the clusters that `labels`, of shape (runs, n), describes."""
        runs, n = labels.shape
        self._X = X
        self._k = k
        self._norms = squared_norms(X)
        self._clusters = labels + k * np.arange(runs)[:, None]
        self._anchors = np.zeros((runs * k, X.shape[1]))
        self._anchored = np.zeros(runs * k, dtype=bool)
        self._sums = np.zeros_like(self._anchors)
        self._sizes, self._squares, self._turnover, self._scatters = np.zeros((4, runs * k))
        self._count(np.tile(np.arange(n), runs), self._clusters.ravel(), np.ones(runs * n))

    def move(self, runs: Indices, rows: Indices, labels: Indices) -> None:
        """In each given run, move the given point to the cluster with the given label."""
        clusters, entries = self._clusters.reshape(-1), runs * len(self._X) + rows
        old, new = clusters[entries], labels + self._k * runs
        clusters[entries] = new
        signs = np.tile([-1.0, 1.0], len(rows))
        self._count(rows.repeat(2), np.stack([old, new], axis=1).ravel(), signs)

    def means(self, previous: Floats) -> Floats:
        """Return the means, shape (runs, k, d); an empty cluster restarts at the worst-served point."""
        means: Floats = self._anchors + self._sums / np.maximum(self._sizes, 1)[:, None]
        for run in np.flatnonzero(self._per_run(self._sizes == 0)):
            self._restart_empty(int(run), means, previous[run])
        return means.reshape(previous.shape)

    def objectives(self, centers: Floats) -> Floats:
        """Return each run's ω, the sum of squared distances from the points to their centres."""
        offsets = centers.reshape(self._anchors.shape) - self._anchors
        cross = np.einsum("ij,ij->i", offsets, self._sums)
        return self._per_run(self._squares - 2 * cross + self._sizes * squared_norms(offsets))

    def pairwise_objectives(self) -> Floats:
        """Return each run's φ, which is twice the scatter of its clusters about their means."""
        return 2 * self._per_run(self._scatters)

    def _per_run(self, values: NDArray[np.float64 | np.bool_]) -> Floats:
        totals: Floats = values.reshape(-1, self._k).sum(axis=1, dtype=np.float64)
        return totals

    def _count(self, rows: Indices, clusters: Indices, signs: Floats) -> None:
        """Add each row to its cluster, or with a sign of −1 take it out."""
        self._sizes += np.bincount(clusters, signs, len(self._sizes))
        if self._anchored.any():
            anchored = self._anchored[clusters]
            self._count_about_anchors(rows[anchored], clusters[anchored], signs[anchored])
            rows, clusters, signs = rows[~anchored], clusters[~anchored], signs[~anchored]
        self._accumulate(self._X, self._norms.take(rows), rows, clusters, signs)
        self._refresh()

    def _count_about_anchors(self, rows: Indices, clusters: Indices, signs: Floats) -> None:
        offsets = self._X.take(rows, axis=0)
        for block in blocks(*offsets.shape):
            offsets[block] -= self._anchors.take(clusters[block], axis=0)
        self._accumulate(offsets, squared_norms(offsets), np.arange(len(rows)), clusters, signs)

    def _accumulate(
        self, table: Floats, norms: Floats, rows: Indices, clusters: Indices, signs: Floats
    ) -> None:
        if rows.size:
            count = len(self._sizes)
            self._sums += _signed_sums(table, rows, clusters, signs, count)
            self._squares += np.bincount(clusters, signs * norms, count)
            self._turnover += np.bincount(clusters, norms, count)

    def _refresh(self) -> None:
        self._scatters = self._squares - squared_norms(self._sums) / np.maximum(self._sizes, 1)
        for cluster in np.flatnonzero(
            self._turnover > _CANCELLATION_LIMIT * self._scatters * (self._sizes > 0)
        ):
            self._sum_afresh(int(cluster))

    def _sum_afresh(self, cluster: int) -> None:
        members = self._X[self._clusters[cluster // self._k] == cluster]
        size = max(len(members), 1)
        if len(members):
            middle = members[0] + (members - members[0]).mean(axis=0)
            self._anchors[cluster] = members[squared_distances_to(members, middle).argmin()]
            self._anchored[cluster] = True
        members -= self._anchors[cluster]
        self._sums[cluster] = total = members.sum(axis=0)
        self._squares[cluster] = self._turnover[cluster] = squared_norms(members).sum()
        self._scatters[cluster] = self._squares[cluster] - total @ total / size

    def _restart_empty(self, run: int, means: Floats, previous: Floats) -> None:
        X, first = self._X, run * self._k
        costs = np.concatenate(
            [squared_norms(X[block] - means[self._clusters[run, block]]) for block in blocks(*X.shape)]
        )
        for label in np.flatnonzero(self._sizes[first : first + self._k] == 0):
            worst = costs.argmax()
            means[first + label] = X[worst] if costs[worst] > 0 else previous[label]
            np.minimum(costs, squared_distances_to(X, means[first + label]), out=costs)


def _signed_sums(table: Floats, rows: Indices, clusters: Indices, signs: Floats, count: int) -> Floats:
    """Return, for each of `count` clusters, the signed sum of its rows of the table."""
    if table.shape[1] <= _NARROW:
        return np.stack([np.bincount(clusters, signs * column, count) for column in gather(table, rows).T], 1)
    return np.asarray(coo_array((signs, (clusters, rows)), shape=(count, len(table))) @ table)

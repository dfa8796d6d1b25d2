"""The least K-means objective of a small set, by dynamic programming over its subsets."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algorithms._inputs.columns import Names, column_names
from algorithms._inputs.validation import Floats, Indices, as_matrix, read_only
from algorithms._kmeans.distances import predict_nearest, safe_shift, shifted, squared_distances
from algorithms._kmeans.seeding import as_cluster_count

MAX_POINTS = 16  # The work grows as 3ⁿ; a subset is a 16-bit mask.


@dataclass(frozen=True, eq=False, repr=False)
class OptimalClustering:
    """A partition into k non-empty clusters whose objective is Ω(k), the least of all."""

    centers: Floats
    labels: Indices
    objective: float
    feature_names: Names = field(default=None, kw_only=True)

    def predict(self, X: ArrayLike) -> Indices:
        """Return the index of the centre nearest to each row of X."""
        return predict_nearest(X, self.centers, self.feature_names)

    def __repr__(self) -> str:
        return f"OptimalClustering(k={len(self.centers)}, objective={self.objective:.6g})"


def optimal_kmeans(X: ArrayLike, k: int) -> OptimalClustering:
    """Return the best of all partitions of at most 16 points into k clusters."""
    points = as_matrix(X)
    n = len(points)
    k = as_cluster_count(k, n)
    if n > MAX_POINTS:
        raise ValueError(f"the exact search takes at most {MAX_POINTS} points, but X has {n}; use kmeans")

    shift = safe_shift(points)
    points = shifted(points, shift)
    costs = _subset_costs(squared_distances(points, points))
    subsets = _best_partition(costs, n, k)
    members = np.array([[subset >> i & 1 for i in range(n)] for subset in subsets], dtype=bool)
    centers = np.array([points[own][0] + (points[own] - points[own][0]).mean(axis=0) for own in members])

    objective = float(shifted(costs[subsets], -2 * shift).sum())
    if not np.finfo(float).tiny <= objective < np.inf and (points != centers[members.argmax(axis=0)]).any():
        raise ValueError("the least objective of X is outside the range of float64; rescale X")
    return OptimalClustering(
        read_only(shifted(centers, -shift)),
        read_only(members.argmax(axis=0)),
        objective,
        feature_names=column_names(X),
    )


def _subset_costs(distances: Floats) -> Floats:
    """Return each subset's scatter, as its pairs' squared distances over its size: nothing cancels."""
    pair_sums = np.zeros(1)
    for point, row in enumerate(distances):
        to_point = np.zeros(1)
        for distance in row[:point]:
            to_point = np.concatenate([to_point, to_point + distance])
        pair_sums = np.concatenate([pair_sums, pair_sums + to_point])
    sizes = np.bitwise_count(np.arange(len(pair_sums)))
    return np.concatenate([[np.inf], pair_sums[1:] / sizes[1:]])


def _best_partition(costs: Floats, n: int, k: int) -> list[int]:
    """Return the k subsets, as masks, of a partition with the least total cost."""
    # least[j][s] is the cost of the best j + 1 clusters of subset s. The last point is left out, since it
    # is in the first cluster to be taken away.
    least = [costs[: 2 ** (n - 1)]]
    if k > 2:
        splits = _disjoint_pairs(n - 2)
        for _ in range(k - 2):
            least.append(_with_one_more_cluster(least[-1], costs, *splits))

    remaining, subsets = 2**n - 1, []
    for others in reversed(least[: k - 1]):
        rests = np.arange(2 ** (remaining.bit_length() - 1))
        rests = rests[rests & ~remaining == 0]
        rest = int(rests[(costs[remaining ^ rests] + others[rests]).argmin()])
        subsets.append(remaining ^ rest)
        remaining = rest
    return [remaining, *reversed(subsets)]


def _disjoint_pairs(bits: int) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    """Return every pair of disjoint masks; those within the t lowest bits are the first 3ᵗ."""
    first = second = np.zeros(1, dtype=np.uint16)
    for bit in range(bits):
        first = np.concatenate([first, first | np.uint16(1 << bit), first])
        second = np.concatenate([second, second, second | np.uint16(1 << bit)])
    return first, second


def _with_one_more_cluster(
    least: Floats, costs: Floats, companions: NDArray[np.uint16], rests: NDArray[np.uint16]
) -> Floats:
    """Try, for each subset, every cluster that its last point could be in."""
    improved = np.full(len(least), np.inf)
    for point in range(len(least).bit_length() - 1):
        cluster, rest = companions[: 3**point] | np.uint16(1 << point), rests[: 3**point]
        np.minimum.at(improved, cluster | rest, costs.take(cluster) + least.take(rest))
    return improved

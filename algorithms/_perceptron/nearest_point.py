"""The point of a convex hull that is nearest the origin, in floating point or exactly."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from algorithms._geometry.rational import cleared, combination, dependence, dot
from algorithms._inputs.validation import Floats, Indices


def approximate_weights(vectors: Floats) -> tuple[Indices, Floats]:
    """Return the rows, of length about 1 at most, and the convex weights that make the nearest point.

    This is Lawson and Hanson's least-distance problem, solved on a working set that takes in the
    worst offenders until none is left.
    """
    # scipy.optimize takes longer to import than all the rest of the package.
    from scipy.optimize import nnls

    batch = 4 * (vectors.shape[1] + 1)
    target = np.append(np.zeros(vectors.shape[1]), 1)
    working = np.argsort(vectors @ vectors.mean(axis=0))[:batch]
    while True:
        system = np.vstack([vectors[working].T, np.ones(len(working))])
        weights = nnls(system, target, maxiter=100 * batch)[0]
        support, weights = working[weights > 0], weights[weights > 0] / weights.sum()
        point = weights @ vectors[support]
        shortfall = point @ point - vectors @ point
        shortfall[working] = 0
        offenders = np.argsort(-shortfall)[:batch]
        offenders = offenders[shortfall[offenders] > 0]
        if len(offenders) == 0 or np.linalg.norm(point) < batch * np.finfo(np.float64).eps:
            return support, weights
        working = np.concatenate([working, offenders])


def exact_weights(vectors: Sequence[Sequence[int]], guess: dict[int, Fraction]) -> dict[int, Fraction]:
    """Return the convex weights, by row, of the nearest point: Wolfe's algorithm, from a `guess`."""
    if dependence([(*vectors[i], 1) for i in guess]) is not None:
        guess = {min(guess): Fraction(1)}
    total = sum(guess.values())
    weights = {i: weight / total for i, weight in guess.items()}
    while True:
        weights = _nearest_within(vectors, weights)
        [point], scale = cleared([combination(list(weights.values()), (vectors[i] for i in weights))])
        if not any(point):
            return weights
        lowest, row = min((dot(vector, point), i) for i, vector in enumerate(vectors))
        if lowest * scale >= dot(point, point):
            return weights
        weights[row] = Fraction(0)


def _nearest_within(vectors: Sequence[Sequence[int]], weights: dict[int, Fraction]) -> dict[int, Fraction]:
    """Move towards the nearest point of these rows' affine hull, dropping each row whose weight runs out."""
    while True:
        goal = dict(zip(weights, _affine_weights([vectors[i] for i in weights]), strict=True))
        if min(goal.values()) >= 0:
            return {i: weight for i, weight in goal.items() if weight}
        step, spent = min((weights[i] / (weights[i] - goal[i]), i) for i in weights if goal[i] < 0)
        weights = {i: weight + step * (goal[i] - weight) for i, weight in weights.items() if i != spent}


def _affine_weights(vectors: Sequence[Sequence[int]]) -> list[Fraction]:
    """Solve for weights that sum to 1 and make a point with the same inner product with every vector."""
    size = len(vectors)
    columns = [[*(dot(a, b) for b in vectors), 1] for a in vectors]
    solution = dependence([*columns, [1] * size + [0], [0] * size + [-1]])
    assert solution is not None, "there are more columns than rows"
    return solution[:size]

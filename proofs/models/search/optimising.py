"""Driving the goal's margin down: many independent random descents, run side by side."""

import numpy as np

from proofs.models.search.problem import Problem
from proofs.models.search.sampling import Sampler
from proofs.models.unrolled.running import Floats

_CHAINS = 192
_MAX_ROUNDS = 120
_CLEARLY_FALSE = -1e-6


def _scores(problem: Problem, points: Floats) -> Floats:
    """Lower is better, and any point that meets the constraints beats any that does not."""
    slack, margin, _ = problem.measure(points)
    return np.nan_to_num(np.where(slack > 0, margin, 3 - slack), nan=9.0)


def optimise(sampler: Sampler, starts: Floats, work_limit: int) -> Floats:
    problem, random = sampler.problem, sampler.random
    scores = _scores(problem, starts)
    # Where the goal holds with equality there is seldom a way down, so half of the chains start anywhere.
    best_first = np.argsort(np.where(np.abs(scores) < 1e-9, 2, scores), kind="stable")[: _CHAINS // 2]
    anywhere = random.randint(starts.shape[1], size=_CHAINS - len(best_first))
    points, scores = (array[..., np.concatenate([best_first, anywhere])] for array in (starts, scores))
    steps = np.full(_CHAINS, 0.3)
    for turn in range(_MAX_ROUNDS):
        if sampler.work > work_limit or (scores < _CLEARLY_FALSE).sum() > 4:
            break
        moved = _proposals(sampler, points, steps)
        if turn % 4 == 0:
            moved = sampler.repair(moved, work_limit)
        new_scores = _scores(problem, moved)
        sampler.work += problem.program.cost + 60 + 10 * len(points)
        is_better = new_scores < scores
        points, scores = np.where(is_better, moved, points), np.where(is_better, new_scores, scores)
        steps = np.clip(steps * np.where(is_better, 1.8, 0.8), 1e-12, 3.0)
    return points


def _proposals(sampler: Sampler, points: Floats, steps: Floats) -> Floats:
    """Each chain moves all or a few coordinates, by a shift, by a factor, or towards another."""
    problem, random = sampler.problem, sampler.random
    size, count = points.shape
    noise = random.standard_normal(points.shape) * steps * 10.0 ** random.uniform(-1, 0.5, count)
    is_moved = random.random_sample(points.shape) < random.choice([1, 0.5, 1.5 / size], count)
    kind = random.randint(5, size=count)
    gap = points[:, random.permutation(count)] - points
    shifted = points + is_moved * noise * (np.abs(points).mean(axis=0) + 0.01)
    moved: Floats = np.where(kind < 2, shifted, points * np.exp(is_moved * noise * 2))
    moved = np.where(kind == 4, points + gap * noise[0], moved)
    for rows in problem.families:
        domain = problem.domains[rows[0]]
        if not domain.is_continuous:
            jumps = random.randint(-2, 3, (len(rows), count)) * (random.random_sample(count) < 0.3)
            moved[rows] += jumps * is_moved[rows]
        snapped = domain.snap(moved[rows])
        moved[rows] = np.where(np.isfinite(snapped), snapped, points[rows])
    return moved

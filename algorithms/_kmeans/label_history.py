"""The labels of every iteration, stored as the last ones and the changes that led there."""

from dataclasses import dataclass

from algorithms._inputs.validation import Indices, as_count


@dataclass(frozen=True, eq=False, repr=False)
class LabelHistory:
    """`moves[t]` holds the points that iteration t + 1 relabelled, and their labels before it."""

    last: Indices
    moves: tuple[tuple[Indices, Indices], ...]

    def at(self, iteration: int) -> Indices:
        """Return the labels after the given iteration; 0 is the start."""
        labels = self.last.copy()
        for rows, before in reversed(self.moves[as_iteration(iteration, len(self.moves)) :]):
            labels[rows] = before
        return labels


def as_iteration(iteration: int, n_iter: int) -> int:
    """Return `iteration` if a run of `n_iter` iterations reached it."""
    if as_count(iteration, "iteration", minimum=0) > n_iter:
        raise ValueError(f"iteration must be at most n_iter = {n_iter}, not {iteration}")
    return iteration

"""Rosenblatt's perceptron, with the record of every update."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.arguments import as_between, as_queries
from algorithms._inputs.blocks import blocks
from algorithms._inputs.columns import Names, column_names
from algorithms._inputs.labels import Labels, as_signs, labels_from_scores
from algorithms._inputs.validation import Floats, Indices, as_count, as_matrix, read_only
from algorithms._perceptron.passes import Trainer


@dataclass(frozen=True, eq=False, repr=False)
class PerceptronResult:
    """A run of the perceptron.

    Attributes:
        updates: the row that caused each update, in order.
        updates_per_epoch: how many of them fell in each pass over the rows.
        converged: whether a whole pass made no update.
        classes: the labels that stand for -1 and +1.
        signs: the training labels as -1 and +1.
        feature_names: the columns of the data frame that was fitted, if it was one.
    """

    updates: Indices
    updates_per_epoch: Indices
    converged: bool
    rate: float
    classes: Labels
    signs: Floats
    _weights_at_unit_rate: Floats
    _bias_at_unit_rate: float
    _distinct_steps: Floats
    feature_names: Names = field(default=None, kw_only=True)

    @property
    def weights(self) -> Floats:
        """w, one weight for each feature."""
        return read_only(self.rate * self._weights_at_unit_rate)

    @property
    def bias(self) -> float:
        """b, the constant term."""
        return self.rate * self._bias_at_unit_rate

    @property
    def n_updates(self) -> int:
        """The number of mistakes made, which is what Novikoff's theorem bounds."""
        return len(self.updates)

    @property
    def n_epochs(self) -> int:
        """The number of passes over the rows, including a last one without mistakes."""
        return len(self.updates_per_epoch)

    @property
    def trace(self) -> Floats:
        """(w_1, ..., w_d, b) after each update, one row for each; worked out on demand."""
        _, steps = np.unique(self.updates, return_inverse=True)
        return self.rate * np.cumsum(self._distinct_steps[steps], axis=0)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return w.x + b for each row of `X`."""
        return self.rate * self._unit_scores(X)

    def predict(self, X: ArrayLike) -> Labels:
        """Return `classes[1]` for the rows of `X` with w.x + b > 0, and `classes[0]` for the others."""
        return labels_from_scores(self._unit_scores(X), self.classes)

    def _unit_scores(self, X: ArrayLike) -> Floats:
        weights = self._weights_at_unit_rate
        return _scores(as_queries(X, len(weights), self.feature_names), weights, self._bias_at_unit_rate)

    def __repr__(self) -> str:
        weights = np.array2string(self.weights, precision=4, separator=", ", threshold=6)
        return (
            f"PerceptronResult(weights={weights}, bias={self.bias:.4g}, "
            f"n_updates={self.n_updates}, converged={self.converged})"
        )


def perceptron(
    X: ArrayLike, y: ArrayLike, *, rate: float = 1, max_epochs: int = 1000, fit_bias: bool = True
) -> PerceptronResult:
    """Train a perceptron from zero on the rows of `X`, in cyclic order, and their two classes `y`.

    A row with y (w.x + b) <= 0 adds rate y x to w, and rate y to b unless `fit_bias` is false.
    From zero the rate only scales the weights, so it is applied last and its rounding cannot change
    which rows are mistakes.
    """
    X, names = as_matrix(X), column_names(X)
    signs, classes = as_signs(y, len(X))
    rate = as_between(rate, "rate", 0)
    max_epochs = as_count(max_epochs, "max_epochs")
    constant = 1.0 if fit_bias else 0.0
    trainer = Trainer(X, signs, constant)

    passes = [trainer.run_pass()]
    while len(passes[-1]) and len(passes) < max_epochs:
        passes.append(trainer.run_pass())

    updates = np.concatenate(passes)
    return PerceptronResult(
        updates=read_only(updates),
        updates_per_epoch=read_only(np.array([len(rows) for rows in passes])),
        converged=len(passes[-1]) == 0,
        rate=rate,
        classes=classes,
        signs=signs,
        _weights_at_unit_rate=trainer.weights,
        _bias_at_unit_rate=trainer.bias,
        _distinct_steps=_distinct_steps(X, signs, constant, updates),
        feature_names=names,
    )


def _distinct_steps(X: Floats, signs: Floats, constant: float, updates: Indices) -> Floats:
    """Return y (x, constant) for each row that caused an update, in the order of the rows."""
    rows = np.flatnonzero(np.bincount(updates))
    steps = np.empty((len(rows), X.shape[1] + 1))
    for block in blocks(*steps.shape):
        steps[block, :-1], steps[block, -1] = X[rows[block]], constant
        steps[block] *= signs[rows[block], None]
    return steps


def _scores(X: Floats, weights: Floats, bias: float) -> Floats:
    """Return w.x + b for each row, with the sign that the row would get in training."""
    with np.errstate(over="ignore", invalid="ignore"):
        scores = X @ weights + bias
        sizes = np.abs(X) @ np.abs(weights) + abs(bias)
    if not np.isfinite(sizes).all():
        raise ValueError(f"X is out of range: with entries up to {np.abs(X).max():.3g}, its scores overflow")
    # A matrix product sums in another order than a single row's, which can flip a score near zero.
    rounding = 2 * (len(weights) + 2) * np.finfo(np.float64).eps
    for row in np.flatnonzero(np.abs(scores) < rounding * sizes):
        scores[row] = X[row].dot(weights) + bias
    return scores

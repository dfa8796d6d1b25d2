"""The perceptron's passes over the rows, by numpy or by a compiled loop, with the same updates."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from algorithms._inputs.validation import Floats, Indices
from algorithms._perceptron.lookahead import Lookahead, squared_lengths

_CompiledLoop = Callable[[Floats, Floats, float, Floats, float, int, Indices], tuple[int, int, float]]

# Loading numba takes about half a second, so a program that trains only a little is better off without.
_UPDATES_BEFORE_COMPILING = 10_000


class Compiler:
    """Counts the updates that this process makes in numpy, and loads the compiled loop once that pays."""

    def __init__(self, patience: float) -> None:
        self.patience = patience

    @property
    def loop(self) -> _CompiledLoop | None:
        """The compiled loop, if it is due and numba is installed."""
        return self._loaded if self.patience <= 0 else None

    @cached_property
    def _loaded(self) -> _CompiledLoop | None:
        try:
            from algorithms._perceptron.compiled import train_until_doubt
        except ImportError:
            return None
        return train_until_doubt


COMPILER = Compiler(_UPDATES_BEFORE_COMPILING)


class Trainer:
    """The weights and the bias, from zero, as passes over one sample change them."""

    def __init__(self, X: Floats, signs: Floats, constant: float) -> None:
        self._X, self._signs, self._constant = X, signs, constant
        self._squared_lengths = squared_lengths(X, constant)
        self.weights, self.bias = np.zeros(X.shape[1]), 0.0

    def run_pass(self) -> Indices:
        """Visit every row once, and return those that caused an update."""
        updates = np.empty(len(self._X), dtype=np.intp)
        row = count = 0
        if COMPILER.loop is None:
            row, count = self._in_numpy(updates)
        while row < len(self._X) and (loop := COMPILER.loop):
            row, more, self.bias = loop(
                self._X, self._signs, self._constant, self.weights, self.bias, row, updates[count:]
            )
            count += more
            if row < len(self._X) and self._learn_from(row):
                updates[count] = row
                count += 1
            row += 1
        return updates[:count].copy()

    def _in_numpy(self, updates: Indices) -> tuple[int, int]:
        """Train until the compiled loop can take over; return the next row and the number of updates."""
        count, lookahead = 0, self._lookahead
        for row in lookahead.suspects():
            if self._learn_from(row):
                updates[count] = row
                count += 1
                lookahead.aim(self.weights, self.bias)
                COMPILER.patience -= 1
                if COMPILER.patience == 0 and COMPILER.loop:
                    return row + 1, count
        return len(self._X), count

    def _learn_from(self, row: int) -> bool:
        """Update if the row is a mistake, and say whether it was. This is the judge of every close call."""
        x, sign = self._X[row], self._signs.item(row)
        if sign * (x.dot(self.weights) + self.bias) > 0:
            return False
        self.weights += x if sign > 0 else -x
        self.bias += sign * self._constant
        return True

    @cached_property
    def _lookahead(self) -> Lookahead:
        return Lookahead(self._X, self._signs, self._constant, self._squared_lengths)

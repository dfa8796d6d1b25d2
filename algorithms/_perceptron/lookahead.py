"""Skip, many at a time, the rows that a perceptron's current weights clearly get right."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from algorithms._inputs.validation import Floats

# Between these squared lengths, scores neither overflow nor vanish, even after 1e16 updates.
_SHORTEST, _LONGEST = 1e-290, 1e290
_SMALLEST_BLOCK, _LARGEST_BLOCK = 128, 1 << 13
# Short runs end before a compact copy of the rows would repay the time it takes to make.
_UPDATES_BEFORE_COPYING = 128


class Lookahead:
    """Screens blocks of rows by the cosine between y (x, 1) and (w, b).

    Only a cosine that is positive beyond float32 rounding clears a row; the caller judges the others
    in full precision. Blocks follow the recent distance between suspects, so little work is thrown away
    when the weights move.
    """

    def __init__(self, X: Floats, signs: Floats, constant: float, squared_lengths: Floats) -> None:
        self._X, self._constant = X, constant
        # A row too short to measure becomes zero, and so is always suspect.
        self._factors = signs / np.sqrt(np.where(squared_lengths < _SHORTEST, np.inf, squared_lengths))
        self._unit_rows: NDArray[np.float32] | None = None
        self._direction = np.zeros(X.shape[1] + 1, dtype=np.float32)
        self._doubt = np.array((X.shape[1] + 4) * np.finfo(np.float32).eps)
        self._n_updates = self._gap = 0

    def aim(self, weights: Floats, bias: float) -> None:
        """Screen against these weights from now on."""
        squared_length = float(weights.dot(weights)) + bias * bias
        factor = 0.0 if squared_length < _SHORTEST else 1 / math.sqrt(squared_length)
        self._direction[:-1] = weights * factor
        self._direction[-1] = bias * factor
        self._n_updates += 1
        if self._n_updates == _UPDATES_BEFORE_COPYING:
            self._unit_rows = np.empty((len(self._X), len(self._direction)), dtype=np.float32)
            np.multiply(self._X, self._factors[:, None], out=self._unit_rows[:, :-1], casting="same_kind")
            self._unit_rows[:, -1] = self._constant * self._factors

    def suspects(self) -> Iterator[int]:
        """Yield, in order, the rows that are not clearly right when their turn comes."""
        position = cleared = 0
        while position < len(self._X):
            size = min(_SMALLEST_BLOCK + max(self._gap, cleared // 2), _LARGEST_BLOCK)
            is_suspect = self._cosines(slice(position, position + size)) <= self._doubt
            offset = int(is_suspect.argmax())
            if is_suspect[offset]:
                yield position + offset
                self._gap += (cleared + offset - self._gap) // 8
                position, cleared = position + offset + 1, 0
            else:
                position, cleared = position + size, cleared + size

    def _cosines(self, block: slice) -> NDArray[np.floating]:
        if self._unit_rows is None:
            scores = self._X[block].dot(self._direction[:-1]) + self._direction[-1]
            return np.asarray(scores * self._factors[block])
        return np.asarray(self._unit_rows[block].dot(self._direction))


def squared_lengths(X: Floats, constant: float) -> Floats:
    """Return ‖(x, constant)‖² for each row, or refuse rows whose scores would overflow or vanish."""
    with np.errstate(over="ignore"):
        squares: Floats = np.einsum("ij,ij->i", X, X) + constant
    if not _SHORTEST <= squares.max() <= _LONGEST and X.any():
        raise ValueError(
            f"X is out of range: its largest entry is {np.abs(X).max():.3g}, but the perceptron needs its "
            f"longest row to measure between {_SHORTEST**0.5:.0e} and {_LONGEST**0.5:.0e}; rescale it"
        )
    return squares

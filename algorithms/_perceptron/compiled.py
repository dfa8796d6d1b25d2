"""The perceptron's pass over the rows, compiled by numba. Importing this module needs the `fast` extra."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from algorithms._inputs.validation import Floats, Indices

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_EPSILON = float(np.finfo(np.float64).eps)
_UNDERFLOW = float(np.finfo(np.float64).tiny)
_EXACT_INTEGERS = 2.0**52


def _compiled(function: FunctionT) -> FunctionT:
    # Sums may be reordered, which lets them use vector instructions.
    options: dict[str, Any] = {"nogil": True, "fastmath": {"reassoc", "contract"}}
    try:
        return cast(FunctionT, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # There is no folder that the machine code can be kept in.
        return cast(FunctionT, numba.njit(**options)(function))


@_compiled
def train_until_doubt(
    X: Floats, signs: Floats, constant: float, weights: Floats, bias: float, first: int, updates: Indices
) -> tuple[int, int, float]:
    """Train from row `first` on, and stop before a row whose side could depend on the order of a sum.

    `weights` changes in place, and the rows of the updates are written to `updates`. Return the row
    that was reached, the number of updates and the new bias.
    """
    n, d = X.shape
    count = 0
    for row in range(first, n):
        score = size = 0.0
        for j in range(d):
            term = X[row, j] * weights[j]
            score += term
            size += abs(term)
        score += bias
        size += abs(bias)
        is_close = size > 0 and abs(score) <= 2 * (d + 2) * _EPSILON * size + _UNDERFLOW
        if is_close and not (size < _EXACT_INTEGERS and _is_whole(X[row]) and _is_whole(weights)):
            return row, count, bias
        sign = signs[row]
        if sign * score <= 0:
            for j in range(d):
                weights[j] += sign * X[row, j]
            bias += sign * constant
            updates[count] = row
            count += 1
    return n, count, bias


@_compiled
def _is_whole(values: Floats) -> bool:
    for value in values:  # noqa: SIM110, as numba compiles no generators
        if value != np.floor(value):
            return False
    return True

"""Check real-valued options, and the points that a fitted model is asked about."""

import math
import numbers

from numpy.typing import ArrayLike

from algorithms._inputs.columns import Names, in_fitted_order
from algorithms._inputs.validation import Floats, as_matrix


def as_between(value: object, name: str, low: float, high: float = math.inf) -> float:
    """Return `value` as a float strictly between `low` and `high`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not low < float(value) < high:
        wanted = f"finite and above {low}" if high == math.inf else f"strictly between {low} and {high}"
        raise ValueError(f"{name} must be a number that is {wanted}, not {value!r}")
    return float(value)


def as_queries(X: ArrayLike, n_features: int, names: Names) -> Floats:
    """Return `X` as a matrix with the `n_features` columns that the model was fitted on, in their order."""
    matrix = as_matrix(in_fitted_order(X, names))
    if matrix.shape[1] != n_features:
        raise ValueError(f"X has {matrix.shape[1]} columns, but the model was fitted on {n_features}")
    return matrix

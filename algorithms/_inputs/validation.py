"""Turn what callers pass into checked arrays and counts, or say what is wrong with it."""

import numbers
import reprlib
from collections.abc import Sized
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
ScalarT = TypeVar("ScalarT", bound=np.generic)


def as_floats(values: ArrayLike, name: str) -> Floats:
    """Return `values` as a finite float64 array of any shape, which may share their memory."""
    refuse_sparse(values, name)
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries; fill or drop them")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} is ragged: {_raggedness(values)}") from error
    if array.dtype.kind in "cmM":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}")
    try:
        floats = np.asarray(array, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers: {_first_misfit(array, name) or error}") from error
    _require_finite(floats, name)
    return floats


def refuse_sparse(values: object, name: str) -> None:
    """Name a sparse matrix, which numpy would take for a single object."""
    if issparse(values):
        raise TypeError(f"{name} is a sparse matrix; pass {name}.toarray()")


def as_matrix(X: ArrayLike, name: str = "X") -> Floats:
    """Return `X` as a finite, non-empty float64 matrix: a read-only view or copy."""
    matrix = as_floats(X, name)
    if matrix.size == 0:
        raise ValueError(f"{name} is empty: its shape is {matrix.shape}")
    if matrix.ndim != 2:
        hint = "; for one feature, use reshape(-1, 1)" if matrix.ndim == 1 else ""
        raise ValueError(
            f"{name} must be 2-D, with one point in each row, but has shape {matrix.shape}{hint}"
        )
    return read_only(matrix)


def as_count(value: object, name: str, minimum: int = 1) -> int:
    """Return `value` as an int of at least `minimum`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise ValueError(f"{name} must be an integer, not {value!r}")
    if int(value) < minimum:
        raise ValueError(f"{name} must be at least {minimum}, not {value}")
    return int(value)


def as_tolerance(value: float, name: str) -> float:
    """Return `value` as a float of at least 0."""
    if not isinstance(value, numbers.Real) or not float(value) >= 0:
        raise ValueError(f"{name} must be a number of at least 0, not {value!r}")
    return float(value)


def read_only(array: NDArray[ScalarT]) -> NDArray[ScalarT]:
    """Return a view of `array` that cannot be written to."""
    view = array.view()
    view.flags.writeable = False
    return view


def _require_finite(array: Floats, name: str) -> None:
    finite = np.isfinite(array)
    if not finite.all():
        first = [int(index) for index in np.argwhere(~finite)[0]]
        raise ValueError(
            f"{name} must be finite, but {name}{first} is {array[tuple(first)]} "
            f"(NaN or infinite: {array.size - finite.sum()} of {array.size} entries)"
        )


def _first_misfit(array: NDArray[Any], name: str) -> str | None:
    for index, entry in np.ndenumerate(array.astype(object)):
        try:
            np.float64(entry)
        except (TypeError, ValueError, OverflowError):
            return f"{name}{list(index)} is {reprlib.repr(entry)}"
    return None


def _raggedness(rows: Any) -> str:
    lengths = [len(row) if isinstance(row, Sized) else 1 for row in rows]
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            return f"row 0 has {lengths[0]} values but row {index} has {length}"
    return "its entries are not all single numbers"

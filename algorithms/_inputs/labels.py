"""Translate any two class labels to the signs -1 and +1, and back."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algorithms._inputs.validation import Floats, read_only, refuse_sparse

Labels = NDArray[Any]

_CLASSES_SHOWN = 5


def as_signs(y: ArrayLike, n_rows: int) -> tuple[Floats, Labels]:
    """Return `y` as signs, and its two classes in order: the first is -1 and the second +1."""
    labels = _as_labels(y, n_rows)
    classes = _distinct(labels)
    if len(classes) == 1:
        classes = _with_implied_class(classes)
    if len(classes) != 2:
        shown = ", ".join(map(repr, classes[:_CLASSES_SHOWN].tolist()))
        more = ", ..." if len(classes) > _CLASSES_SHOWN else ""
        raise ValueError(f"y must have 2 classes, but has {len(classes)}: {shown}{more}")
    return read_only(np.where(labels == classes[1], 1.0, -1.0)), read_only(classes)


def labels_from_scores(scores: Floats, classes: Labels) -> Labels:
    """Return the second class where the score is positive, and the first elsewhere."""
    return classes[(scores > 0).astype(np.intp)]


def _as_labels(y: ArrayLike, n_rows: int) -> Labels:
    refuse_sparse(y, "y")
    if np.ma.is_masked(y):
        raise ValueError("y has masked entries; fill or drop them")
    try:
        labels = np.asarray(y)
    except ValueError as error:
        raise ValueError("y is ragged: it must hold one label for each row of X") from error
    if labels.dtype.kind == "U" and not isinstance(y, np.ndarray):
        # numpy would turn the 1 or the NaN of a mixed list into text.
        as_given = np.asarray(y, dtype=object)
        labels = labels if all(isinstance(label, str) for label in as_given.flat) else as_given
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"y must be 1-D, with one label for each row of X, but has shape {labels.shape}")
    if len(labels) != n_rows:
        raise ValueError(f"X has {n_rows} rows but y has {len(labels)} labels")
    missing = np.flatnonzero([_is_missing(v) for v in labels] if labels.dtype == object else labels != labels)
    if len(missing):
        raise ValueError(
            f"y[{missing[0]}] is {labels[missing[0]]} (missing or NaN: {len(missing)} of {n_rows} labels)"
        )
    return labels


def _is_missing(label: object) -> bool:
    # NaN differs from itself, and comparing pandas' NA gives NA rather than a truth value.
    same = label == label
    return label is None or not (isinstance(same, bool | np.bool_) and same)


def _distinct(labels: Labels) -> Labels:
    try:
        return np.unique(labels)
    except TypeError:
        return np.array(sorted(dict.fromkeys(labels), key=str), dtype=object)


def _with_implied_class(classes: Labels) -> Labels:
    """Complete a lone label of the usual pairs, -1 and +1, 0 and 1, or False and True."""
    for pair in ([-1, 1], [0, 1]):
        if classes[0] in pair and (pair[0] == 0 or classes.dtype.kind not in "bu"):
            return np.array(pair, dtype=classes.dtype)
    return classes

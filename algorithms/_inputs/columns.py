"""Remember a data frame's column names, and put a later frame's columns in the same order."""

import numbers
import reprlib
from collections.abc import Hashable
from typing import Any, TypeAlias

Names: TypeAlias = tuple[Hashable, ...] | None


def column_names(X: object) -> Names:
    """Return the names of a data frame's columns; None for anything else."""
    names = tuple(getattr(X, "columns", ()))
    if names and all(isinstance(name, str | numbers.Integral | tuple) for name in names):
        return names
    return None


def in_fitted_order(X: Any, fitted: Names, name: str = "X") -> Any:
    """Match a frame's columns to the `fitted` ones by name. Without names, their places count."""
    given = None if fitted is None else column_names(X)
    if fitted is None or given is None or given == fitted:
        return X
    if len(given) == len(fitted) == len(set(fitted)) and set(given) == set(fitted):
        return X[list(fitted)]
    if _are_only_places(given) or _are_only_places(fitted):
        return X
    missing = [column for column in fitted if column not in given]
    unseen = [column for column in given if column not in fitted]
    faults = [
        f"{what}: {reprlib.repr(names)}"
        for what, names in [("missing", missing), ("unseen", unseen)]
        if names
    ]
    raise ValueError(
        f"the columns of {name} are not those that the model was fitted on "
        f"({'; '.join(faults) or 'some names are repeated'})"
    )


def _are_only_places(names: tuple[Hashable, ...]) -> bool:
    """Recognise the 0, 1, 2, ... of a frame that was given no names."""
    return names == tuple(range(len(names)))

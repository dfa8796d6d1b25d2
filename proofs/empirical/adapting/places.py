"""Where in the outcome of a call a value lies: in a tuple, a dict, an attribute, or each item."""

import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofs.empirical.adapting.roles import snake_case
from proofs.empirical.adapting.stand_ins import Inert

Floats = NDArray[np.float64]
# A number is a position, a text is a key or an attribute, and None stands for each item.
Place = tuple[int | str | None, ...]

_MAX_DEPTH, _MAX_PARTS, _MAX_FIELDS = 5, 10, 60
_STALE = re.compile(r"init|old|prev|start|orig")


@dataclass(frozen=True)
class Found:
    """`name` is the nearest one that the code gives to the value, in snake case."""

    place: Place
    name: str
    value: Any
    array: Floats | None

    @property
    def is_inner(self) -> bool:
        """Whether the code does not offer it as a result."""
        return self.place[0] in ("arguments", "variables")

    def is_called(self, pattern: str) -> bool:
        return re.search(pattern, self.name) is not None

    def has_shape(self, *shape: int) -> bool:
        """Axes of length 1 do not count."""
        return self.array is not None and self.array.squeeze().shape == tuple(s for s in shape if s != 1)


def survey(outcome: Mapping[str, Any], returned_names: Sequence[str]) -> list[Found]:
    """All that may be a result, the likelier first: what is returned, and what is not named as a start."""
    whole = returned_names[0] if len(returned_names) == 1 else ""
    found = [*_walk(("returned",), whole, outcome["returned"], returned_names)]
    for root in "model", "arguments", "variables":
        found += _walk((root,), "", outcome[root])
    return sorted(found, key=lambda f: (f.is_inner, bool(_STALE.search(f.name)), -1 in f.place))


def _walk(place: Place, name: str, value: Any, names: Sequence[str] = ()) -> Iterator[Found]:
    if value is None or isinstance(value, str | Inert | ModuleType) or len(place) > _MAX_DEPTH:
        return
    name = snake_case(name)
    yield Found(place, name, value, numbers_in(value))
    if fields := _fields(value):
        for key, field in list(fields.items())[:_MAX_FIELDS]:
            yield from _walk((*place, key), key, field)
    elif isinstance(value, tuple | list) and len(place) == 1 and _is_a_record(value, names):
        for position, part in enumerate(value):
            yield from _walk((*place, position), names[position] if len(names) == len(value) else "", part)
    elif None not in place and (items := items_of(value)):
        first = items[0]
        is_a_row = isinstance(first, tuple | list) and len(first) <= _MAX_PARTS and numbers_in(items) is None
        for step in range(len(first)) if is_a_row else list(_fields(first))[:_MAX_FIELDS]:
            with suppress(Exception):
                column = [_part(item, step) for item in items]
                called = snake_case(step) if isinstance(step, str) else ""
                yield Found((*place, None, step), called, column, numbers_in(column))
        if -1 not in place:  # it may be a history
            yield Found((*place, -1), name, items[-1], numbers_in(items[-1]))


def _is_a_record(value: Sequence[Any], names: Sequence[str]) -> bool:
    is_mixed = len({type(part) for part in value}) > 1
    return len(value) <= _MAX_PARTS and (isinstance(value, tuple) or len(names) == len(value) > 1 or is_mixed)


def _fields(value: Any) -> Mapping[str, Any]:
    if isinstance(value, Mapping):
        return value if all(isinstance(key, str) for key in value) else {}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    is_a_librarys = type(value).__module__.startswith(("sklearn", "scipy")) or hasattr(value, "__array__")
    if is_a_librarys or (callable(value) and hasattr(value, "__name__")):
        return {}
    slots = {name: getattr(value, name, None) for name in getattr(type(value), "__slots__", ())}
    return {**slots, **getattr(value, "__dict__", {})}


def items_of(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return list(value.values())
    is_a_sequence = isinstance(value, list | tuple) or (hasattr(value, "__array__") and np.ndim(value))
    return list(value) if is_a_sequence else []


def numbers_in(value: Any) -> Floats | None:
    """A list or dict of rows is a matrix, even if its rows differ in axes of length 1."""
    with suppress(Exception):
        if isinstance(value, list | tuple | Mapping):
            rows = [numbers_in(item) for item in items_of(value)]
            if any(row is None for row in rows):
                return None
            return np.array([np.squeeze(row) for row in rows if row is not None], dtype=float)
        if value is not None and not isinstance(value, str):
            return np.array(value, dtype=float)
    return None


def _part(value: Any, step: int | str) -> Any:
    if isinstance(step, int):
        return items_of(value)[step]
    return value[step] if isinstance(value, Mapping) else getattr(value, step)


def at(root: Any, place: Place) -> Any:
    """None if nothing is there."""
    if not place:
        return root
    step, rest = place[0], place[1:]
    if step is None:
        return [at(item, rest) for item in items_of(root) if item is not None]
    try:
        return at(_part(root, step), rest)
    except (LookupError, AttributeError):
        return None


def array_at(root: Any, place: Place) -> Any:
    """What is no array is left as it is, for the audit to say so."""
    value = at(root, place)
    return value if (array := numbers_in(value)) is None else array


def replaced(root: Any, place: Place, new: Any) -> Any:
    """A copy with another value at the place. What does not lead there is shared."""
    if not place:
        return np.reshape(new, root.shape) if isinstance(root, np.ndarray) else new
    step, rest = place[0], place[1:]
    if step is None:
        return [replaced(item, rest, one) for item, one in zip(items_of(root), new, strict=False)]
    part = replaced(_part(root, step), rest, new)
    if isinstance(step, int):
        return [part if position == step % len(root) else old for position, old in enumerate(root)]
    if isinstance(root, Mapping):
        return {**root, step: part}
    if hasattr(root, "_replace"):
        return root._replace(**{step: part})
    changed = copy.copy(root)
    object.__setattr__(changed, step, part)
    return changed


def written(place: Place) -> str:
    """Such as `result[0]` or `model.centers`."""
    root, *steps = place
    if root in ("arguments", "variables"):
        root, steps = f"its {str(root).removesuffix('s')} {steps[0]}", steps[1:]
    text = "".join("[:]" if s is None else f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps)
    return f"{'result' if root == 'returned' else root}{text}"

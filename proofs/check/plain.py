"""Results to and from JSON. Reading makes only the types that are asked for, so stored data runs no code."""

import json
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

Value = TypeVar("Value")


def dumps(value: object) -> str:
    return json.dumps(value, default=_as_plain, separators=(",", ":"))


def loads(kind: type[Value], text: str | bytes) -> Value:
    """Raises ValueError if the text is not of that kind."""
    try:
        return cast(Value, _built(kind, json.loads(text)))
    except (TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"it is no {kind.__name__}") from error


def _as_plain(value: Any) -> object:
    return value.value if isinstance(value, Enum) else [getattr(value, part.name) for part in fields(value)]


@cache
def _field_types(kind: Any) -> list[Any]:
    hints = get_type_hints(kind)
    return [hints[part.name] for part in fields(kind)]


def _built(kind: Any, plain: Any) -> Any:
    if type(plain) is kind:
        return plain
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        (only,) = {*parts} - {NoneType}
        return None if plain is None else _built(only, plain)
    if origin is Literal and plain in parts:
        return plain
    if origin is dict:
        return {key: _built(parts[1], item) for key, item in plain.items()}
    if origin is tuple and type(plain) is list:
        kinds = [parts[0]] * len(plain) if parts[-1] is ... else parts
        return tuple(_built(*pair) for pair in zip(kinds, plain, strict=True))
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(*(_built(*pair) for pair in zip(_field_types(kind), plain, strict=True)))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind(plain)
    raise ValueError(f"{plain!r} is no {kind}")

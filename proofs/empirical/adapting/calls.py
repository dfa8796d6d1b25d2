"""One way to call a function or to fit a class, as plain data, and making that call."""

import random
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from proofs.empirical.adapting.roles import Role
from proofs.empirical.adapting.scripts import Script

Values = Mapping[Role, Any]

_FILE = "data.csv"


class Form(Enum):
    """How the data is handed over. The value says so."""

    ARRAY = ""
    LISTS = "X is a list of lists"
    FRAME = "X is a DataFrame"
    MATRIX = "X is a numpy.matrix"
    COLUMNS = "the points are the columns of X"
    LABEL_COLUMN = "y is a column"
    PAIR = "X is the pair (X, y)"
    PAIRS = "X is a list of pairs (x, y)"
    FILE = "X is a CSV file"
    FILE_WITH_HEADER = "X is a CSV file with a header"
    FLAT = "X is a flat array of numbers"

    def of(self, role: Role, value: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return value
        value = value.copy()
        if self is Form.LISTS:
            return value.tolist()
        if self is Form.LABEL_COLUMN and role is Role.Y:
            return value[:, None]
        if self is Form.PAIR and role is Role.X:
            return value[:, :-1], value[:, -1]
        if self is Form.PAIRS and role is Role.X:
            return [(row[:-1], row[-1]) for row in value]
        if self in FILES and role is Role.X:
            header = ",".join(f"x{column}" for column in range(value.shape[1])) * (self is not Form.FILE)
            np.savetxt(_FILE, value, delimiter=",", header=header, comments="")
            return _FILE
        if self is Form.FLAT:
            return value.ravel()
        if self is Form.FRAME and role in (Role.X, Role.Y):
            import pandas  # type: ignore[import-untyped]

            return pandas.DataFrame(value) if role is Role.X else pandas.Series(value)
        if self is Form.MATRIX and role in (Role.X, Role.CENTERS):
            return np.asmatrix(value)
        return value.T if self is Form.COLUMNS and role in (Role.X, Role.CENTERS) else value


# Both are made from data whose last column is the label.
PAIRED = Form.PAIR, Form.PAIRS
FILES = Form.FILE, Form.FILE_WITH_HEADER


class Own(NamedTuple):
    """A function of the script, by its name."""

    name: str

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Argument:
    """Without a role, it is the `constant`."""

    name: str
    role: Role | None
    constant: Any = None
    is_positional: bool = False

    def __str__(self) -> str:
        value = self.role.value if self.role else getattr(self.constant, "__name__", repr(self.constant))
        return value if self.is_positional or value == self.name else f"{self.name}={value}"


@dataclass(frozen=True)
class Step:
    """A call of a method or, without one, of the definition itself."""

    method: str
    arguments: tuple[Argument, ...]

    def __str__(self) -> str:
        return f"{'.' * bool(self.method)}{self.method}({', '.join(map(str, self.arguments))})"


@dataclass(frozen=True)
class Call:
    """The first of the `steps` makes the object that the others are called on. The `repeated` ones follow,
    once for each iteration. `ambient` are top-level names to set, `wanted` all that the code refers to."""

    name: str
    steps: tuple[Step, ...]
    repeated: tuple[Step, ...] = ()
    ambient: tuple[Argument, ...] = ()
    wanted: frozenset[str] = frozenset()
    form: Form = Form.ARRAY

    @property
    def roles(self) -> set[Role]:
        arguments = [*self.ambient, *(a for step in (*self.steps, *self.repeated) for a in step.arguments)]
        return {a.role for a in arguments if a.role} | ({Role.ITERATIONS} if self.repeated else set())

    def __str__(self) -> str:
        text = re.sub(" +$", " ", self.name) + "".join(map(str, self.steps))
        if self.repeated:
            text += f", then n_iter times {' and '.join(map(str, self.repeated))}"
        return text + (f" with the global {', '.join(map(str, self.ambient))}" if self.ambient else "")

    def run(self, script: Script, values: Values, seed: int) -> dict[str, Any]:
        """What was `returned`, the `model` if there is one, and the `arguments` and the last function's
        own `variables` as the code left them."""
        given = {role: self.form.of(role, values.get(role)) for role in self.roles}
        given[Role.SEED] = seed
        if Role.GENERATOR in given:
            given[Role.GENERATOR] = np.random.default_rng(seed)
        if Role.RANDOM_STATE in given:
            given[Role.RANDOM_STATE] = np.random.RandomState(seed)
        target = script.definitions[self.name]
        with _seeded(seed):
            if self.ambient:
                script.rebind({a.name: given[a.role] for a in self.ambient if a.role}, self.wanted)
            model, returned = target, None
            for step in (*self.steps, *self.repeated * (values[Role.ITERATIONS] if self.repeated else 0)):
                function = getattr(model, step.method) if step.method else target
                with _catching_its_frame(function) as frames:
                    returned = _invoke(function, step, given, script)
                if isinstance(returned, Iterator):
                    returned = list(returned)
                if isinstance(target, type) and isinstance(returned, target):
                    model, returned = returned, None
        passed = {a.name: given[a.role] for step in self.steps for a in step.arguments if a.role}
        own = {
            name: v for frame in frames for name, v in frame.f_locals.items() if name not in (*passed, "self")
        }
        model = None if model is target else model
        return {"returned": returned, "model": model, "arguments": passed, "variables": own}


def _invoke(function: Callable[..., Any], step: Step, given: Values, script: Script) -> Any:
    values = [(a, given[a.role] if a.role else a.constant) for a in step.arguments]
    values = [(a, script.namespace[v.name] if isinstance(v, Own) else v) for a, v in values]
    by_name = {a.name: value for a, value in values if not a.is_positional}
    return function(*(value for a, value in values if a.is_positional), **by_name)


@contextmanager
def _catching_its_frame(function: Callable[..., Any]) -> Iterator[list[FrameType]]:
    """A frame that is held on to keeps its variables after the call."""
    frames: list[FrameType] = []
    earlier = sys.getprofile()

    def catch(frame: FrameType, event: str, _: object) -> None:
        if frame.f_code is getattr(function, "__code__", None):
            frames.append(frame)
            sys.setprofile(earlier)

    sys.setprofile(catch if hasattr(function, "__code__") else earlier)
    try:
        yield frames
    finally:
        sys.setprofile(earlier)


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """The seed also decides what follows where the code fixes a seed of its own, or asks for a fresh one."""

    def mixed(original: Callable[[Any], Any]) -> Callable[..., Any]:
        def reseed(own: Any = None, **named: Any) -> Any:
            own = named.get("seed", named.get("a", own))
            is_a_seed = own is None or isinstance(own, int | np.integer)
            return original((seed + 7919 * int(own or 0)) % 2**32 if is_a_seed else own)

        return reseed

    random.seed(seed)
    np.random.seed(seed)
    saved = [(random, "seed"), (np.random, "seed"), (np.random, "default_rng")]
    originals = [getattr(module, name) for module, name in saved]
    try:
        for (module, name), original in zip(saved, originals, strict=True):
            setattr(module, name, mixed(original))
        yield
    finally:
        for (module, name), original in zip(saved, originals, strict=True):
            setattr(module, name, original)

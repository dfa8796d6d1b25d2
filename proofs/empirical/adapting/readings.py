"""A reading says how some code is called, and how its outcome becomes the result that an audit examines."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np

from proofs.empirical.adapting.calls import Call
from proofs.empirical.adapting.roles import Role
from proofs.empirical.adapting.scripts import Script

Inputs = Mapping[str, Any]


class Lack(Enum):
    """What an interface has not, of those things that the standard one has."""

    START = auto()
    ITERATIONS = auto()  # a limit that can be set
    CENTERS = auto()
    COUNT = auto()  # of updates from zero
    WEIGHTS = auto()


@dataclass(frozen=True, kw_only=True)
class Reading(ABC):
    """With `features` or `clusters`, the code only works for that many."""

    lacks: frozenset[Lack] = frozenset()
    features: int | None = None
    clusters: int | None = None

    @abstractmethod
    def result(self, script: Script, inputs: Inputs, seed: int) -> Any: ...

    def fits(self, result: Any, inputs: Inputs) -> bool:
        """Whether the result is one for inputs of these sizes, as far as its shape tells."""
        return True


@dataclass(frozen=True, kw_only=True)
class Standard(Reading):
    name: str
    signature: str

    def result(self, script: Script, inputs: Inputs, seed: int) -> Any:
        return call_by_position(script.definitions[self.name], inputs, seed)

    def __str__(self) -> str:
        return self.name + self.signature


@dataclass(frozen=True, kw_only=True)
class Adapted(Reading):
    call: Call
    has_labels_0_and_1: bool = False

    @abstractmethod
    def notes(self) -> list[str]:
        """Where the parts of the result are taken from."""

    def labels(self, y: Any) -> Any:
        return (y + 1) // 2 if self.has_labels_0_and_1 else y

    def __str__(self) -> str:
        notes = [str(self.call), self.call.form.value, *self.notes()]
        if self.has_labels_0_and_1:
            notes.append("the labels are 0 and 1")
        if self.features:
            notes.append(f"it is only given {'one feature' if self.features == 1 else 'two features'}")
        if self.clusters:
            notes.append(f"k is always {self.clusters}")
        return "; ".join(filter(None, notes))


def call_by_position(function: Callable[..., Any], arguments: Inputs, seed: int) -> Any:
    """Call the function on its own copy of the arguments, with every usual source of randomness seeded."""
    random.seed(seed)
    np.random.seed(seed)
    copies = {name: v.copy() if isinstance(v, np.ndarray) else v for name, v in arguments.items()}
    if "rng" in copies:
        copies["rng"] = np.random.default_rng(seed)
    return function(*copies.values())


def data_values(X: Any) -> dict[Role, Any]:
    return {Role.X: X, Role.ROWS: len(X), Role.COLUMNS: X.shape[1]}

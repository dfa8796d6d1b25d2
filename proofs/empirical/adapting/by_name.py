"""Calling a function with arguments by name, as the audit of a formula does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from proofs.empirical.adapting.candidates import routine_of
from proofs.empirical.adapting.errors import Attempt
from proofs.empirical.adapting.readings import Inputs, Reading
from proofs.empirical.adapting.scripts import Script


class Parameter(NamedTuple):
    name: str
    is_required: bool
    is_positional: bool


def parameters_of(script: Script, _: Attempt) -> dict[str, list[Parameter]]:
    """For each function of the script."""
    return {
        name: [
            Parameter(p.name, p.default is p.empty, p.kind is p.POSITIONAL_ONLY)
            for p in routine_of("", function).parameters
        ]
        for name, function in script.definitions.items()
        if not isinstance(function, type)
    }


@dataclass(frozen=True)
class SomeFunction:
    """Stands for an unknown function. Each of its values depends on every entry of its arguments."""

    weights: Any

    def __call__(self, *points: Any) -> Any:
        entries = np.concatenate([np.ravel(point) for point in points]).astype(float)
        return (np.asarray(self.weights) + np.sin(entries @ np.cos(np.arange(len(entries))) + self.weights))[
            ()
        ]


@dataclass(frozen=True, kw_only=True)
class ByName(Reading):
    name: str
    parameters: Sequence[Parameter]
    words: str

    def result(self, script: Script, inputs: Inputs, seed: int) -> Any:
        copies = {name: v.copy() if isinstance(v, np.ndarray) else v for name, v in inputs.items()}
        by_position = [copies.pop(p.name) for p in self.parameters if p.is_positional and p.name in copies]
        return script.definitions[self.name](*by_position, **copies)

    def __str__(self) -> str:
        return self.words

"""What the audit of one kind of algorithm consists of: data, claims, and an examination of one input."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from hypothesis.strategies import SearchStrategy

from proofs.empirical.adapting.readings import Lack, Reading

# The function's arguments by name, in order.
Inputs = dict[str, Any]

RETURNS = "audit.returns"
WELL_FORMED = "audit.well-formed"
COMMON_CLAIMS = {
    RETURNS: "The function returns, in time and without an exception.",
    WELL_FORMED: "The result has the right shape and holds finite numbers.",
}


@dataclass(frozen=True)
class Breach:
    """How a claim fails on one input. `sides` has the two values that disagree, by what they are."""

    message: str
    sides: Mapping[str, Any] = field(default_factory=dict)


# For each claim that an input puts to the test, its breach or None.
Verdicts = dict[str, Breach | None]


class Fault(Exception):
    """A run that leaves no result to examine."""

    def __init__(self, claim: str, message: str, sides: Mapping[str, Any] = {}, late: bool = False) -> None:
        self.claim, self.breach, self.late = claim, Breach(message, sides), late


class Caller(Protocol):
    def __call__(self, arguments: Inputs, times: int = 1) -> list[Any]:
        """The results of calls with fresh seeds; fewer than `times` once the audit is out of time."""


@dataclass(frozen=True)
class Family:
    """Inputs of one sort, and how many to try."""

    inputs: SearchStrategy[Inputs]
    count: int


@dataclass(frozen=True)
class Kind:
    """One algorithm's audit.

    Attributes:
        parameters: the axes of each input, one letter an axis, such as {"X": "nd", "n_iter": ""}.
        claims: their titles, by id.
        examine: runs the function on one input; its last argument says whether the audit is harsh.
        admits: whether right code must cope with an input, which a generated one became by losing parts.
        habits: claims that right code may fail on any one input, through its choice of weak learner.
            They are broken only if they fail on the `habit_share` of the inputs that test them.
        premises: for a claim that binds only some code, the verdict that must hold on every input.
        untested: the claims that the code's interface gives no way to test, each with the reason.
        adapted: the audit for an interface that lacks these things.
        read_inputs: checks an input that the user gives, where `parameters` does not describe it.
    """

    parameters: Mapping[str, str]
    claims: Mapping[str, str]
    examine: Callable[[Inputs, Caller, bool], Verdicts]
    benign: tuple[Family, ...]
    harsh: tuple[Family, ...]
    admits: Callable[[Inputs], bool]
    habits: tuple[str, ...] = ()
    habit_share: float = 1
    premises: Mapping[str, str] = field(default_factory=dict)
    untested: Mapping[str, str] = field(default_factory=dict)
    adapted: Callable[[frozenset[Lack]], "Kind"] | None = None
    read_inputs: Callable[[Inputs], Inputs] | None = None

    def under(self, reading: Reading) -> "Kind":
        """The audit of code that is read in this way."""
        kind = self.adapted(reading.lacks) if self.adapted and reading.lacks else self
        if reading.features is None and reading.clusters is None:
            return kind

        def with_its_k(inputs: Inputs) -> Inputs:
            return inputs | {"k": reading.clusters} if reading.clusters else inputs

        def fits(inputs: Inputs) -> bool:
            has_its_k = reading.clusters in (None, inputs.get("k"))
            return has_its_k and reading.features in (None, inputs["X"].shape[1]) and kind.admits(inputs)

        benign, harsh = (
            tuple(replace(family, inputs=family.inputs.map(with_its_k).filter(fits)) for family in families)
            for families in (kind.benign, kind.harsh)
        )
        return replace(kind, benign=benign, harsh=harsh, admits=fits)

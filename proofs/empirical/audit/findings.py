"""The result of an audit, as plain data and as text."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np


@dataclass(frozen=True)
class Finding:
    """A broken claim. `sides` has the two values that disagree, and running `snippet` breaks it again."""

    claim: str
    title: str
    message: str
    input: Mapping[str, Any]
    sides: Mapping[str, Any]
    snippet: str

    def lines(self) -> list[str]:
        """All but the snippet."""
        return [
            printable(f"{self.claim} is broken. {self.title}"),
            f"  {printable(self.message[0].upper() + self.message[1:])}.",
            *(f"    {name}: {printable(_shown(value))}" for name, value in self.sides.items()),
            "  The smallest input found:",
            *(f"    {name} = {value!r}" for name, value in self.input.items()),
        ]

    def __str__(self) -> str:
        snippet = (f"    {line}".rstrip() for line in self.snippet.splitlines())
        return "\n".join([*self.lines(), "  To reproduce:", *snippet])


@dataclass(frozen=True)
class ClaimSummary:
    """`inputs` counts those that put the claim to the test. An `untested` claim has a `reason`."""

    id: str
    title: str
    status: Literal["held", "broken", "not reached", "untested"]
    inputs: int
    reason: str = ""


@dataclass(frozen=True)
class AuditReport:
    """`cut_short` says that the function was too slow for all the inputs to be tried.

    `reading` says how it was called, and where its result was found.
    """

    kind: str
    function: str
    seed: int
    harsh: bool
    inputs: int
    cut_short: bool
    claims: tuple[ClaimSummary, ...]
    findings: tuple[Finding, ...]
    reading: str = ""

    @property
    def untested(self) -> tuple[str, ...]:
        """The ids of the claims that the reading gives no way to test."""
        return tuple(claim.id for claim in self.claims if claim.status == "untested")

    @property
    def passed(self) -> bool:
        return not self.findings

    def __str__(self) -> str:
        inputs = f"{self.inputs} input{'s' * (self.inputs != 1)}"
        outcome = f"{len(self.findings)} of {len(self.claims)} claims broke" if self.findings else "passed"
        notes = f"seed {self.seed}" + ", harsh" * self.harsh + ", cut short for time" * self.cut_short
        notes += f", {len(self.untested)} untested" * bool(self.untested)
        return f"{printable(self.kind)} audit of {printable(self.function)}: {outcome} on {inputs} ({notes})"


class AuditFailure(AssertionError):
    """A claim broke. `report` has the findings."""

    def __init__(self, report: AuditReport) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        heading = f"{self.report}\nRead as {printable(self.report.reading)}."
        return "\n\n".join([heading, *map(str, self.report.findings)])


def as_data(value: Any) -> Any:
    """Arrays as lists. NaN and infinity become text, since JSON has neither."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {name: as_data(entry) for name, entry in value.items()}
    if isinstance(value, list | tuple):
        return [as_data(entry) for entry in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def printable(text: str) -> str:
    """The audited code's own words, such as an exception's, must not steer the terminal."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    if isinstance(value, float):
        # Six digits, but never fewer than four decimals, which an offset would hide.
        return f"{value:.4f}".rstrip("0").rstrip(".") if 100 <= abs(value) < 1e13 else f"{value:.6g}"
    return str(value)

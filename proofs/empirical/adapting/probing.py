"""What each kind of algorithm gives to the search for a reading, and the trial calls that it may make."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from proofs.empirical.adapting.calls import Call, Form, Values
from proofs.empirical.adapting.candidates import Candidate
from proofs.empirical.adapting.errors import Attempt, Late, Result
from proofs.empirical.adapting.places import Floats, Found, survey
from proofs.empirical.adapting.readings import Inputs, Reading
from proofs.empirical.adapting.roles import Names, Role
from proofs.empirical.adapting.scripts import Script

_MAX_LATE = 2
# Older releases let float() take an array of one entry.
_OLDER_NUMPY = "only 0-dimensional arrays can be converted"


@dataclass
class Probe:
    """Trial calls of one candidate. `trouble` tells of the first that did not return.

    It `is_deprived` if one needed a module, a top-level name or a NumPy that is not here. If it `must_return`
    its result, as under the standard interface, that is looked for nowhere else.
    """

    script: Script
    candidate: Candidate
    attempt: Attempt
    seconds: float
    trouble: str = ""
    late: int = 0
    must_return: bool = False
    is_deprived: bool = False
    returned: list[Call] = field(default_factory=list)

    def tried(self, what: object, job: Callable[[], Result]) -> list[Result]:
        """The job's result, or nothing."""
        if self.late >= _MAX_LATE:
            return []
        try:
            return [self.attempt(job, self.seconds)]
        except Exception as error:
            self.late += isinstance(error, Late)
            self.is_deprived |= isinstance(error, ImportError) or bool(self.script.cause_of(error))
            self.is_deprived |= isinstance(error, TypeError) and _OLDER_NUMPY in str(error)
            verb = "was" if isinstance(error, Late) else "raised"
            self.trouble = self.trouble or f"{what} {verb} {self.script.explain(error)}"
            return []

    def outcomes(self, call: Call, values: Values, seeds: int = 1) -> Iterator[tuple[Any, list[Found]]]:
        """A random start may be unlucky, so there may be several seeds."""
        late = self.late
        for seed in range(seeds):
            for outcome in self.tried(call, partial(call.run, self.script, values, seed)):
                self.returned.append(call)
                found = survey(outcome, self.candidate.returned_names)
                yield outcome, [f for f in found if f.place[0] in self._roots(outcome)]
            if self.late > late:
                return

    def _roots(self, outcome: Any) -> tuple[str, ...]:
        """A function's variables count only if it shows a result, and has not just forgotten to return."""
        if self.must_return:
            return ("returned",)
        shows = outcome["returned"] is not None or re.search(r"print|plot|plt\.", self.candidate.source)
        return "returned", "model", "arguments", "variables" if shows else ""

    def results(self, reading: Reading, inputs: Inputs, seed: int = 0) -> list[Any]:
        return self.tried(
            getattr(reading, "call", reading), partial(reading.result, self.script, inputs, seed)
        )


@dataclass(frozen=True)
class Adapter:
    """How one kind of algorithm is found and read.

    Attributes:
        standard: the roles of the standard interface's parameters, which `signature` spells out.
        usual: the roles to try for a parameter whose name says nothing.
        sample: an easy input with this many features.
        with_k: the same with a k in place of a start, for code that picks its own start.
        is_formed: whether a result has the standard form, for that input.
        read: the readings of one call, the likeliest first, and whether the first does the job.
    """

    title: str
    candidates: Callable[[Script], list[Candidate]]
    name: str
    tables: tuple[Names, ...]
    standard: tuple[Role, ...]
    signature: str
    usual: tuple[Role, ...]
    sample: Callable[[int], Inputs]
    is_formed: Callable[[Any, Inputs, Probe], bool]
    read: Callable[[Probe, Call], tuple[list[Reading], bool]]
    forms: tuple[Form, ...] = Form.ARRAY, Form.LISTS, Form.FRAME, Form.MATRIX, Form.COLUMNS
    with_k: Callable[[int, int], Inputs] | None = None


def groups(features: int, sizes: tuple[int, ...], spread: float) -> tuple[Floats, Floats]:
    """Points in three groups, in a mixed order, and the groups' middles."""
    middles = np.array([[-7.0, 2, 1], [1, -6, 3], [8, 5, -2]])[:, :features]
    random = np.random.RandomState(0)  # its stream is the same in every release of numpy
    points = random.normal(np.repeat(middles, sizes, axis=0), spread).round(2)
    return random.permutation(points), middles

"""What the walk through a document gives: its claims, each with what bears on it, and the rest."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum

from proofs.reader.proofread import Blunder
from proofs.reader.prose.sentences import Maths
from proofs.reader.resolve.forms import Form, Span
from proofs.reader.resolve.usage import Usage
from proofs.reader.scope.entries import Doubt, Entry, Fact, Frame, Shape
from proofs.reader.scope.views import View
from proofs.reader.source.tokens import Place
from proofs.reader.source.tree import Remark
from proofs.reader.syntax.nodes import Node, Sign

_NEIGHBOURS = 8  # on either side, for each name


class Role(Enum):
    STEP = "step"  # always gets a verdict
    PREMISE = "premise"  # gets one only if it is displayed and confirmed
    RECALLED = "recalled"  # the same, or if it is a slip
    SOLUTION = "solution"  # as one that is recalled, and is tried even if it is a short inline one
    DEFINITION = "definition"  # is a claim only if it is miswritten
    ROUNDING = "rounding"  # gets one only if it is between numbers


class Caution(Enum):
    """Why values that break a relation may not make it false as it was meant. The value says so."""

    DENIED = "its sentence may not assert it"
    HEDGED = "its sentence may hedge it"
    PREMISE = "it may be a premise, or an equation to solve"
    DEFINITION = "it may be a definition"
    UPDATE = "it may be an update"
    CONDITION = "it has a condition that was not read"
    NOT_IN_GENERAL = "it may only say that the sides are not always equal"
    WORDED = "its equals sign is only said in words"
    ELLIPSIS = "its dots may stand for other terms"


@dataclass(eq=False, kw_only=True)
class Claim:
    """One relation between its neighbours, which is to be checked.

    fact          the same for later steps, unless it could not be resolved
    summary       the same for the two ends of its chain so far
    around        all the sides of its chain
    before        the link before it in the chain
    equivalent    the relation that it is said to be equivalent to
    afterthoughts what was said just after it, which a counterexample must respect too
    proof         for a theorem, the steps of its proof
    """

    place: Place
    text: str
    left: Node
    sign: Sign
    right: Node
    role: Role
    frame: Frame
    view: View
    serial: int
    problem: int
    is_displayed: bool
    fact: Fact | None = None
    summary: Fact | None = None
    around: tuple[Node, ...] = ()
    before: Claim | None = None
    equivalent: Form | None = None
    cautions: tuple[Caution, ...] = ()
    speaks_of: Shape = Shape.NUMBER  # what its sentence says that it is about
    varying: tuple[Node, ...] = ()  # the names that its sentence says a constant is free of
    sentence: int = 0
    is_exact: bool = False  # its sentence says that nothing is rounded
    blunder: Blunder | None = None
    has_a_note: bool = False  # words stand beside its row
    afterthoughts: list[Fact | Doubt] = field(default_factory=list)
    proof: list[Fact] = field(default_factory=list)

    @property
    def is_a_later_link(self) -> bool:
        """The link `before` it may also have been a definition, which is no claim."""
        return self.before is not None or any(side is self.left for side in self.around[1:])


@dataclass(frozen=True)
class Evidence:
    """A formula, for what it shows of the types of its names."""

    serial: int
    form: Form
    ranges: Mapping[str, Span]
    sentence: int


@dataclass(frozen=True)
class UnreadContext:
    place: Place
    text: str
    reason: str


@dataclass
class Outline:
    """`claims` are in the order in which they can be decided. `listed` has the definitions and premises.

    `wanted` has each relation of the maths that `is_wanted` as a claim, even a definition or an update.
    """

    usage: Usage
    checks_inline: bool = False
    claims: list[Claim] = field(default_factory=list)
    listed: list[tuple[Entry, bool]] = field(default_factory=list)  # each with whether it is a definition
    unread_context: list[UnreadContext] = field(default_factory=list)
    skipped: list[Place] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)  # the notation that is given a meaning anywhere in it
    is_wanted: Callable[[Maths], bool] = lambda _: False
    wanted: list[Claim] = field(default_factory=list)
    _evidence: defaultdict[tuple[int, str], list[Evidence]] = field(default_factory=lambda: defaultdict(list))

    def witness(self, problem: int, evidence: Evidence) -> None:
        for name in (
            evidence.form.names | evidence.ranges.keys() | {ref.key.base for ref in evidence.form.refs}
        ):
            self._evidence[problem, name].append(evidence)

    def evidence_near(self, claim: Claim, names: Iterable[str]) -> list[Evidence]:
        """The formulas of its problem that share a name with it, the nearest first."""
        found: dict[int, Evidence] = {}
        for name in sorted(names):
            for problem in {claim.problem, 0}:
                listed = self._evidence.get((problem, name), [])
                place = bisect_left(listed, claim.serial, key=lambda evidence: evidence.serial)
                near = listed[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS * (problem == claim.problem)]
                found |= {evidence.serial: evidence for evidence in near}
        # What follows a step is a little less likely to be about the same things.
        return [
            found[s] for s in sorted(found, key=lambda s: max(claim.serial - s, 1.5 * (s - claim.serial)))
        ]

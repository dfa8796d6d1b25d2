"""What marking gives. All of it is plain data, so it can be pickled."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, get_args

from proofs.reader.results import FileResult
from proofs.reader.source.tokens import Place
from proofs.reader.source.tree import Document

Outcome = Literal["wrong", "review", "incomplete", "correct"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)  # the first that applies is given

Kind = Literal[
    "false step",
    "shapes",
    "assumption",
    "redefinition",
    "circular",
    "suspect",
    "unsettled",
    "condition",
    "unread",
    "restated",
    "not reached",
]
_OUTCOME_OF: dict[Kind, Outcome] = {
    "false step": "wrong",
    "shapes": "wrong",
    "restated": "incomplete",
    "not reached": "incomplete",
}


@dataclass(frozen=True)
class Fault:
    """One reason why a submission is not correct.

    text        the student's LaTeX, or the goal's for one that is not reached
    latex       the same without macros, for typesetting
    details     values that break it, a repair, and whether the rest follows
    likeness    the same for equal mistakes, however they are written
    part        the number of the part that it stands in, or 0
    rest_follows  for the first false step, whether all later steps follow from it; None if there are none
    """

    kind: Kind
    message: str
    place: Place | None = None
    text: str = ""
    latex: str = ""
    details: tuple[str, ...] = ()
    likeness: str = ""
    part: int = 0
    rest_follows: bool | None = None

    @property
    def outcome(self) -> Outcome:
        return _OUTCOME_OF.get(self.kind, "review")


def worst(faults: Iterable[Fault]) -> Outcome:
    return min((fault.outcome for fault in faults), key=OUTCOMES.index, default="correct")


@dataclass(frozen=True)
class GoalMark:
    """`place` is where the goal is reached, if it is."""

    label: str
    text: str
    faults: tuple[Fault, ...] = ()
    place: Place | None = None

    @property
    def outcome(self) -> Outcome:
        return worst(self.faults)


@dataclass(frozen=True)
class Mark:
    """One submission. `faults` are the worst first, and then in the order of the text.

    `error` says why it could not be marked. `steps` and `document` are for showing it.
    """

    file: str
    student: str
    faults: tuple[Fault, ...]
    goals: tuple[GoalMark, ...]
    error: str = ""
    steps: FileResult | None = field(default=None, repr=False)
    document: Document | None = field(default=None, repr=False, compare=False)

    @property
    def outcome(self) -> Outcome:
        return worst(self.faults)

    @property
    def place(self) -> Place | None:
        """The first line at fault."""
        return self.faults[0].place if self.faults else None

    @property
    def share(self) -> float:
        """Of the goals, those that are correct."""
        return sum(goal.outcome == "correct" for goal in self.goals) / len(self.goals)


@dataclass(frozen=True)
class Mistake:
    """A fault, as the first of the students who have it wrote it."""

    fault: Fault
    marks: tuple[Mark, ...]


@dataclass(frozen=True)
class Goal:
    """One claim that the problem asks for. One without a `place` is in words, and left to a marker."""

    label: str
    text: str
    latex: str = ""
    part: int = 0
    place: Place | None = None


@dataclass(frozen=True)
class ClassMarks:
    """`notes` are for the marker, about the problem."""

    problem: str
    goals: tuple[Goal, ...]
    submissions: tuple[Mark, ...]
    notes: tuple[str, ...] = ()

    @property
    def counts(self) -> dict[Outcome, int]:
        found = Counter(mark.outcome for mark in self.submissions)
        return {outcome: found[outcome] for outcome in reversed(OUTCOMES)}

    @property
    def mistakes(self) -> list[Mistake]:
        """The first fault of each goal of each submission, with equal ones together, the commonest first."""
        groups: defaultdict[tuple[Kind, str], dict[int, Fault]] = defaultdict(dict)
        for number, mark in enumerate(self.submissions):
            for fault in (goal.faults[0] for goal in mark.goals if goal.faults):
                groups[fault.kind, fault.likeness or fault.text or fault.message].setdefault(number, fault)
        found = [
            Mistake(next(iter(group.values())), tuple(self.submissions[number] for number in group))
            for group in groups.values()
        ]
        return sorted(found, key=lambda one: (-len(one.marks), OUTCOMES.index(one.fault.outcome)))

"""What became of the claims so far, and so what a later one may use."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum

from proofs.decide import Decision
from proofs.kernel.terms import Term
from proofs.notation import Statement
from proofs.notation.patterns import subterms
from proofs.reader.results import Written
from proofs.reader.scope.entries import Basis, Entry, Fact

_RECENT, _PER_SIDE = 12, 4


class Status(Enum):
    CONFIRMED = "confirmed"
    UNSETTLED = "unsettled"
    DIFFERS = "differs"  # values break it, but it is no slip as far as can be told
    DOUBTED = "doubted"  # the same, with all its names declared: only words keep it from being refuted
    SLIP = "slip"


@dataclass(frozen=True)
class Outcome:
    """A confirmed step hands on to its users what it rests on, and its conditions."""

    status: Status
    rests_on: frozenset[Entry] = frozenset()
    conditions: tuple[Written, ...] = ()


@dataclass
class Ledger:
    outcomes: dict[Fact, Outcome] = field(default_factory=dict)
    layouts: dict[tuple[int, bool], int] = field(default_factory=dict)  # lines that need the usual one
    explained: set[int] = field(default_factory=set)  # the sentences with a display that was confirmed
    _recent: deque[Decision] = field(default_factory=lambda: deque(maxlen=_RECENT))
    _by_side: defaultdict[Term, deque[Decision]] = field(
        default_factory=lambda: defaultdict(lambda: deque(maxlen=_PER_SIDE))
    )

    def status(self, fact: Fact) -> Status | None:
        """None for a step that has not been decided yet."""
        if fact.links:
            statuses = [*map(self.status, fact.links)]
            worst = (None, Status.SLIP, Status.DOUBTED, Status.DIFFERS, Status.UNSETTLED, Status.CONFIRMED)
            return next(status for status in worst if status in statuses)
        if fact in self.outcomes:
            return self.outcomes[fact].status
        return None if fact.basis is Basis.STEP else Status.UNSETTLED

    def defines(self, step: Fact) -> bool:
        if step.evaluates:
            return self.status(step) is Status.CONFIRMED
        return self.status(step) in (Status.DIFFERS, Status.DOUBTED) or (
            not step.is_a_step and step not in self.outcomes
        )

    def rests_on(self, fact: Fact) -> frozenset[Entry]:
        """The premises and unsettled steps that using it comes down to."""
        if fact.links:
            return frozenset[Entry]().union(*map(self.rests_on, fact.links))
        outcome = self.outcomes.get(fact)
        return outcome.rests_on if outcome and outcome.status is Status.CONFIRMED else frozenset([fact])

    def conditions(self, fact: Fact) -> list[Written]:
        outcomes = [self.outcomes[link] for link in fact.links or [fact] if link in self.outcomes]
        return [condition for outcome in outcomes for condition in outcome.conditions]

    def is_news(self, fact: Fact) -> bool:
        """Whether it may be used, and says more than what is stated does."""
        return self.status(fact) not in (None, Status.SLIP) and bool(self.rests_on(fact))

    def is_usable(self, fact: Fact, serial: int) -> bool:
        """Whether a proof may lean on it at that place: what it rests on must not have ended by then."""
        has_ended = any(entry.faded_at < serial for entry in self.rests_on(fact) if entry is not fact)
        return (
            self.is_news(fact)
            and not has_ended
            and not (fact.is_a_step and self.status(fact) is Status.DOUBTED)
        )

    def remember(self, decision: Decision) -> None:
        """Keep a theorem. Each new step is offered only a few, so a long document takes linear time."""
        self._recent.append(decision)
        relation = decision.statement.conclusion
        while relation.op in ("forall", "implies", "not"):
            relation = relation.args[-1]
        for side in relation.args:
            if side.op != "number":
                self._by_side[side].append(decision)

    def theorems_for(self, statement: Statement) -> list[Decision]:
        """The latest, and the earlier ones about a part of the statement."""
        earlier = [
            decision for part in subterms(statement.conclusion) for decision in self._by_side.get(part, ())
        ]
        return list({id(decision): decision for decision in (*earlier[:_RECENT], *self._recent)}.values())

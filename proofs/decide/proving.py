"""One attempt at a proof: first that the terms are defined, and then the conclusion."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from proofs.decide.automation import SHORT_EFFORT, prove
from proofs.decide.certifying import confirmed
from proofs.decide.conditions import is_begged, repaid, restates
from proofs.decide.decision import Decision
from proofs.decide.hypotheses import given_by, listed
from proofs.decide.indices import by_ranges
from proofs.decide.presuppositions import waived
from proofs.decide.samples import Samples
from proofs.decide.satisfiability import can_meet
from proofs.kernel.build import And, Not
from proofs.kernel.definedness import obligations
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume
from proofs.notation import Statement


@dataclass(frozen=True)
class Focus:
    """What a proof starts from: some hypotheses, earlier steps that count as such, and values for both."""

    hypotheses: tuple[Term, ...]
    samples: Samples
    steps: tuple[Theorem, ...] = ()


@dataclass
class Earlier:
    """The theorems of earlier decisions that still stand. Those in `lenders` rest on `conditions` too."""

    lemmas: list[Theorem] = field(default_factory=list)
    lenders: list[Theorem] = field(default_factory=list)
    conditions: list[Term] = field(default_factory=list)


def standing(known: Sequence[Decision], statement: Statement) -> Earlier:
    given, found = given_by(statement).formulas, Earlier()
    declared = {declaration.symbol for declaration in statement.declarations}
    for decision in known:
        if decision.theorem is None:
            continue
        owed = [formula for formula in decision.theorem.hypotheses if formula not in given]
        if all(formula in decision.conditions and formula.free <= declared for formula in owed):
            (found.lenders if owed else found.lemmas).append(decision.theorem)
            found.conditions += [formula for formula in owed if formula not in found.conditions]
    return found


class Trial:
    """The obligations are settled once, and the conclusion may then be tried at several efforts."""

    def __init__(self, statement: Statement, focus: Focus, earlier: Earlier, effort: int) -> None:
        self.statement, self.focus, self.earlier = statement, focus, earlier
        self.given, self.samples = given_by(statement), focus.samples
        self.stated = [*self.given.facts(focus.hypotheses), *focus.steps]
        self.facts = list(self.stated)
        self.definedness: list[Theorem] = []
        self.conditions: list[Term] = []
        for obligation in obligations(statement.conclusion, statement.ranges):
            self._settle(obligation, min(effort, SHORT_EFFORT))

    def _settle(self, obligation: Term, effort: int) -> None:
        if shown := by_ranges(obligation, self.facts):
            self.definedness.append(shown)
            return
        shown = prove(obligation, self.facts, self.samples, self.earlier.lemmas, effort)
        if shown is None:
            self.conditions.append(obligation)
            self.samples = self.samples.where(obligation)
        self.definedness.append(shown or assume(obligation))
        self.facts.append(self.definedness[-1])

    def run(self, effort: int) -> Decision:
        theorem = self._proof(effort)
        if theorem is None:
            unshown = listed(self.given.perhaps_at_a_kink.values(), self.statement)
            note = unshown and f"a hypothesis was not used, since its derivative needs {unshown}"
            return Decision(self.statement, "unknown", note=note)
        conditions = [*self.conditions, *self._borrowed(theorem)]
        if (objection := self.objection(conditions)) is not None:
            return objection
        if restates(conditions, self.statement.conclusion, self.stated):
            note = f"it is defined only where it holds: it needs {listed(conditions, self.statement)}"
            return Decision(self.statement, "unknown", note=note)
        return confirmed(self.statement, theorem, self.definedness, conditions)

    def objection(self, conditions: Sequence[Term]) -> Decision | None:
        """The verdict if no values meet the conditions."""
        if not conditions or can_meet(self.statement, conditions):
            return None
        nowhere = prove(Not(And(*conditions)), self.stated, effort=SHORT_EFFORT)
        finding = "it is defined nowhere" if nowhere else "no values were found at which it is defined"
        note = f"{finding}: it needs {listed(conditions, self.statement)}"
        return Decision(self.statement, "unknown", note=note)

    def _on_offer(self) -> list[Term]:
        """The conditions that a proof may borrow: those of earlier steps, and what 0 log 0 = 0 waives."""
        strict = [formula for hypothesis in self.focus.hypotheses for formula in waived(hypothesis)]
        offered = dict.fromkeys([*strict, *self.earlier.conditions])
        return [f for f in offered if f not in self.given.formulas and f not in self.conditions]

    def _borrowed(self, theorem: Theorem) -> list[Term]:
        return [condition for condition in self._on_offer() if condition in theorem.hypotheses]

    def _proof(self, effort: int) -> Theorem | None:
        """All that is on offer goes into the first try, so that a step which fails does so only once."""
        goal, offered = self.statement.conclusion, self._on_offer()
        lemmas = [*self.earlier.lemmas, *self.earlier.lenders]
        strict = {formula for hypothesis in self.focus.hypotheses for formula in waived(hypothesis)}
        assumed = [assume(formula) for formula in offered if formula in strict]
        theorem = prove(goal, [*self.facts, *assumed], self.samples, lemmas, effort)
        theorem = theorem and repaid(theorem, offered, self.facts, self.samples)
        if theorem is None or not (borrowed := self._borrowed(theorem)):
            return theorem
        free = [lemma for lemma in lemmas if not self._borrowed(lemma)]
        if unconditional := prove(goal, self.facts, self.samples, free, effort):
            return unconditional
        unconcerned = [fact for fact in self.facts if not waived(fact.conclusion)]
        return None if is_begged(goal, borrowed, self.facts, unconcerned) else theorem

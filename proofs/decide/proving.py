"""One attempt at a proof: the conclusion, and that its terms are defined."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

from proofs.decide.arithmetic.indices import by_ranges
from proofs.decide.automation import SHORT_EFFORT, prove
from proofs.decide.borrowing import is_begged, repaid, restates
from proofs.decide.burden import burden
from proofs.decide.calculus.convergence import diverges
from proofs.decide.calculus.strategy import conditions_for_calculus
from proofs.decide.certifying import confirmed
from proofs.decide.decision import Decision
from proofs.decide.hypotheses import given_by, listed
from proofs.decide.presuppositions import waived
from proofs.decide.relevance import linked
from proofs.decide.samples import Samples
from proofs.decide.satisfiability import can_meet, for_search
from proofs.decide.shapes import is_endless
from proofs.kernel.build import And, Not
from proofs.kernel.definedness import obligations
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume, discharge, modus_ponens
from proofs.models import find_counterexample
from proofs.models.evaluation.structure import has_analysis
from proofs.notation import Statement

_MAX_BURDEN = 6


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
    """The conclusion is tried with its obligations assumed, so that a step which fails pays for none."""

    def __init__(self, statement: Statement, focus: Focus, earlier: Earlier) -> None:
        self.statement, self.focus, self.earlier = statement, focus, earlier
        self.given = given_by(statement)
        self.stated = [*self.given.facts(focus.hypotheses), *focus.steps]
        self.obligations = obligations(statement.conclusion, statement.ranges)
        self.in_range = {o: shown for o in self.obligations if (shown := by_ranges(o, self.stated))}
        needed, self.exchanges = conditions_for_calculus(statement.conclusion, self.stated)
        self.assumed = [o for o in dict.fromkeys([*needed, *self.obligations]) if o not in self.in_range]
        self.facts = [*self.stated, *map(assume, [*self.assumed, *self.exchanges])]
        self.samples = reduce(Samples.where, self.assumed, focus.samples)

    @cached_property
    def _settled(self) -> dict[Term, Theorem | None]:
        """Each assumed obligation with its proof, which may rest on those before it that have none."""
        found: dict[Term, Theorem | None] = {}
        facts, samples = list(self.stated), self.focus.samples
        for obligation in self.assumed:
            effort = SHORT_EFFORT // min(_MAX_BURDEN, burden(replace(self.statement, conclusion=obligation)))
            is_open = not self._can_fail(obligation, [o for o, shown in found.items() if shown is None])
            found[obligation] = (
                prove(obligation, facts, samples, self.earlier.lemmas, effort) if is_open else None
            )
            facts.append(found[obligation] or assume(obligation))
            samples = samples if found[obligation] else samples.where(obligation)
        return found

    def _can_fail(self, obligation: Term, conditions: Sequence[Term]) -> bool:
        """The samples cannot tell, since the conclusion has a value at each of them."""
        hypotheses = (*self.focus.hypotheses, *conditions)
        if not self.focus.samples.samples or any(map(is_endless, (obligation, *hypotheses))):
            return False
        alone = linked(replace(self.statement, hypotheses=hypotheses, conclusion=obligation))
        return find_counterexample(for_search(alone), shrink=False).instance is not None

    @property
    def conditions(self) -> list[Term]:
        return [obligation for obligation, shown in self._settled.items() if shown is None]

    def run(self, effort: int) -> Decision:
        theorem = self._proof(effort)
        if theorem is None:
            unshown = listed(self.given.perhaps_at_a_kink.values(), self.statement)
            note = unshown and f"a hypothesis was not used, since its derivative needs {unshown}"
            divergence = self._divergence()
            return Decision(self.statement, "unknown", note=note) if divergence is None else divergence
        for obligation, shown in self._settled.items():
            if shown and obligation in theorem.hypotheses:
                theorem = modus_ponens(discharge(theorem, obligation), shown)
        exchanges = [condition for condition in self.exchanges if condition in theorem.hypotheses]
        conditions = [*self.conditions, *exchanges, *self._borrowed(theorem)]
        if (objection := self.objection(conditions)) is not None:
            return objection
        if restates(conditions, self.statement.conclusion, self.stated):
            note = f"it is defined only where it holds: it needs {listed(conditions, self.statement)}"
            return Decision(self.statement, "unknown", note=note)
        definedness = [self.in_range.get(o) or self._settled[o] or assume(o) for o in self.obligations]
        return confirmed(self.statement, theorem, definedness, conditions)

    def objection(self, conditions: Sequence[Term]) -> Decision | None:
        """The verdict if no values meet the conditions."""
        if not conditions or can_meet(self.statement, conditions):
            return None
        if (divergence := self._divergence()) is not None:
            return divergence
        nowhere = prove(Not(And(*conditions)), self.stated, effort=SHORT_EFFORT)
        finding = "it is defined nowhere" if nowhere else "no values were found at which it is defined"
        note = f"{finding}: it needs {listed(conditions, self.statement)}"
        return Decision(self.statement, "unknown", note=note, is_nowhere_defined=nowhere is not None)

    def _divergence(self) -> Decision | None:
        conclusion = self.statement.conclusion
        if not has_analysis(conclusion) or not diverges(conclusion, self.statement.hypotheses):
            return None
        return Decision(self.statement, "unknown", note="a side diverges", is_nowhere_defined=True)

    def _on_offer(self) -> list[Term]:
        """The conditions that a proof may borrow: those of earlier steps, and what 0 log 0 = 0 waives."""
        strict = [formula for hypothesis in self.focus.hypotheses for formula in waived(hypothesis)]
        offered = dict.fromkeys([*strict, *self.earlier.conditions])
        return [f for f in offered if f not in self.given.formulas and f not in self.obligations]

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

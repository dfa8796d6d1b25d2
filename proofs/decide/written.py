"""The proof that a `theorem` or a `claim` is written on. A false step fails with its counterexample."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from proofs.decide.automation import automatic_prover, prove
from proofs.decide.decision import Decision
from proofs.decide.outline import Outcomes, Outline, SmallCase, Values, Variant
from proofs.decide.pipeline import attempt, survey
from proofs.decide.samples import Samples
from proofs.decide.satisfiability import for_search
from proofs.kernel.build import FALSE
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, modus_ponens
from proofs.models import find_counterexample
from proofs.models.evaluation.structure import has_analysis
from proofs.notation import Declaration, Statement, to_text
from proofs.tactics import Proof, ProofError
from proofs.tactics.proof import Calc
from proofs.tactics.prover import plain_prover
from proofs.tactics.rules import under


class Stated(Exception):
    """Leaves a claim's function once the goal is known."""


class ClaimProof(Proof):
    """The `Proof` of a `theorem` or a `claim`. It can first say what it will show, and what would be false.

    All of this is optional. The example and the variants come before `goal`, and `check_entry` checks them.
    """

    def __init__(self, *, stop_at_goal: bool = False) -> None:
        super().__init__(automatic_prover)
        self.outline: Outline | None = None
        self.definedness: list[Theorem] = []
        self._stop_at_goal = stop_at_goal
        self._example: Values | None = None
        self._twins: list[Variant] = []
        self._loose: list[Variant] = []
        self._departures: list[str] = []
        self._small_cases: list[SmallCase] = []

    def example(self, values: Values | None = None, /, **named: Any) -> None:
        """Values that meet the hypotheses: `p.example(n=2, x=[1, "1/2"])`. Without it, some are searched for.

        What an equation determines may be left out. A name that is no Python identifier goes in the mapping.
        """
        self._require_no_goal()
        self._example = {**(values or {}), **named}

    def twin(self, description: str, **changes: Any) -> None:
        """A slip that must be refuted: the statement with another `conclusion=`, or other hypotheses.

        `drop=` takes hypotheses, and `replace=` a dict from old to new ones. Without `counterexample=`,
        one is searched for.
        """
        self._require_no_goal()
        self._twins.append(Variant(description, **changes))

    def loose(self, description: str, **changes: Any) -> None:
        """What the course document says, where that is false as it stands. It is written like a `twin`."""
        self._require_no_goal()
        self._loose.append(Variant(description, **changes))

    def departure(self, description: str) -> None:
        """A difference from the document's wording that has no counterexample."""
        self._require_no_goal()
        self._departures.append(description)

    def second_opinion(
        self,
        values: Values | None = None,
        /,
        *,
        weaken: Mapping[Term, Term] | None = None,
        outcomes: Outcomes | None = None,
        **named: Any,
    ) -> None:
        """Have sympy derive the statement too, with symbolic reals, at sizes such as `n=3`."""
        self._require_no_goal()
        self._small_cases.append(SmallCase({**(values or {}), **named}, weaken or {}, outcomes))

    def goal(self, conclusion: Term) -> Term:
        """Fix the statement, so that it can be printed and tested without the proof. It is returned."""
        self._require_no_goal()
        variants = tuple(self._twins), tuple(self._loose), tuple(self._departures)
        self.outline = Outline(self.statement(conclusion), self._example, *variants, tuple(self._small_cases))
        if self._stop_at_goal:
            raise Stated
        return conclusion

    def defined(self, *facts: Theorem) -> None:
        """Facts that show the statement to be defined, such as that a divisor is positive.

        Those that the proof has shown outside any block are used without this.
        """
        self.definedness += map(self.fact, facts)

    def finish(self, theorem: Theorem | Term) -> Theorem:
        """The theorem of the goal. A formula in its place is proved first."""
        if isinstance(theorem, Calc):
            theorem = theorem.qed()
        if not isinstance(theorem, Theorem | Term):
            raise ProofError(f"a proof must return a theorem or a formula, not {theorem!r}")
        if self.outline is None:
            self._stop_at_goal = False
            self.goal(theorem.conclusion if isinstance(theorem, Theorem) else theorem)
            return super().finish(theorem if isinstance(theorem, Theorem) else self.prove(theorem))
        stated = self.outline.statement
        if (tuple(self.declarations), tuple(self.hypotheses)) != (stated.declarations, stated.hypotheses):
            raise ProofError("symbols and hypotheses must come before the goal")
        theorem = theorem if isinstance(theorem, Theorem) else self.prove(theorem)
        if theorem.conclusion is not stated.conclusion:
            theorem = self.prove(stated.conclusion, theorem, only=True)
        return super().finish(theorem)

    def _standing_facts(self) -> list[Theorem]:
        """What has been shown from the hypotheses alone."""
        given = set(self.hypotheses)
        return [fact for fact in dict.fromkeys(self._blocks[0].shown) if given.issuperset(fact.hypotheses)]

    def _require_no_goal(self) -> None:
        if self.outline is not None:
            raise ProofError("this must come before the goal")

    def _derived(self, formula: Term, facts: Sequence[Theorem]) -> Theorem:
        """Most steps follow at once from the facts that they cite. Any other is first put to the search."""
        if theorem := plain_prover(formula, facts):
            return theorem
        if (step := self._as_statement(formula)) is None:
            return super()._derived(formula, facts)
        # The search is slow on integrals, and the automation quick to give up on them.
        search = None if has_analysis(formula) else find_counterexample(for_search(step))
        if search is None or search.instance is None:
            samples = None if search is None else Samples(step, search.samples)
            if theorem := prove(formula, facts, samples) or self._where_defined(step, facts):
                return theorem
        raise ProofError(_failure(survey(step, shrink=True, thorough=search is None or not search.instance)))

    def _as_statement(self, formula: Term) -> Statement | None:
        """With the variables and assumptions of the open blocks as its own."""
        local = [v for block in self._blocks for v in (*block.variables, *(w for _, w in block.witnesses))]
        try:
            declarations = (*self.declarations, *map(Declaration, local))
            names = tuple(self.definitions), tuple(self.notions)
            return Statement(declarations, tuple(self._assumptions()), formula, *names)
        except ValueError:  # it has a variable of the author's own making
            return None

    def _where_defined(self, step: Statement, facts: Sequence[Theorem]) -> Theorem | None:
        """A proof that first takes the step's divisors and logarithms to have values, and then shows that."""
        decision = None
        with suppress(ValueError):  # the facts contradict each other, or have a variable of their own
            decision = attempt(replace(step, hypotheses=tuple(fact.conclusion for fact in facts)))
        if decision is None or (theorem := decision.theorem) is None:
            return None
        known = {fact.conclusion: fact for fact in facts}
        needed = theorem.hypotheses
        theorem = under(needed, theorem)
        for condition in needed:
            if (premise := known.get(condition) or automatic_prover(condition, facts)) is None:
                written, part = to_text(step.conclusion, step), to_text(condition, step)
                raise ProofError(f"could not prove {part}, which {written} needs in order to have a value")
            theorem = modus_ponens(theorem, premise)
        return theorem


def _failure(found: Decision) -> str:
    step = found.statement
    written = "a contradiction" if step.conclusion is FALSE else to_text(step.conclusion, step)
    if found.counterexample:
        return f"could not prove {written}: it is refuted {found.remarks()[0]}"
    return f"could not prove {written}: it may be true, so cite the facts that it needs, or split it up"

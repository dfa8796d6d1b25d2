"""The one way from a statement to a verdict: search, definedness, proof, and a longer search."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from proofs.decide.automation import FULL_EFFORT, SHORT_EFFORT
from proofs.decide.burden import burden
from proofs.decide.decision import PERHAPS_VACUOUS, Decision, Verdict
from proofs.decide.proving import Earlier, Focus, Trial, standing
from proofs.decide.relevance import linked, neighbourhoods
from proofs.decide.samples import Samples
from proofs.decide.satisfiability import for_search, is_satisfiable
from proofs.decide.strategies.earlier import closest
from proofs.kernel.errors import TooLarge
from proofs.kernel.theorem import Theorem
from proofs.models import Search, find_counterexample
from proofs.notation import Statement

_MAX_STEPS_AS_HYPOTHESES = 2


def decide(
    statement: Statement, known: Iterable[Decision] = (), refute: bool = True, search: bool = True
) -> Decision:
    """Prove or refute a statement. A hypothesis holds only where what it cannot do without is defined.

    `known` are earlier decisions; those that are confirmed, from hypotheses that still stand, may be used.
    A condition of theirs that the proof needs becomes a condition of this decision.
    Without `refute` a counterexample is still reported, but the verdict is `unknown`.
    Without `search` none is looked for and no sample guides the proof: the prover stands alone.
    """
    try:
        return _Case(statement, list(known), refute, search).decide()
    except (TooLarge, RecursionError) as error:
        return _too_large(statement, error)


def attempt(
    statement: Statement, known: Iterable[Decision] = (), effort: int = SHORT_EFFORT, *, search: bool = True
) -> Decision:
    """The cheap search and one attempt at a proof. A contradiction is looked for only behind a proof.

    A heavy step gets less of the effort: simplifying proves it soon, or nothing does.
    """
    effort //= burden(statement)
    try:
        return _Case(statement, list(known), refute=True, search=search, shrink=False).attempt(effort)
    except (TooLarge, RecursionError) as error:
        return _too_large(statement, error)


def survey(statement: Statement, *, shrink: bool = False, thorough: bool = False) -> Decision:
    """The search alone. With no `trials`, no values that meet the hypotheses were found."""
    try:
        return _Case(statement, [], refute=True, search=True, shrink=shrink).survey(thorough)
    except (TooLarge, RecursionError) as error:
        return _too_large(statement, error)


def _too_large(statement: Statement, error: TooLarge | RecursionError) -> Decision:
    reason = error if isinstance(error, TooLarge) else "it is nested too deeply"
    return Decision(statement, "unknown", note=f"too large to prove: {reason}")


class _Case:
    """A proof may come from a few of the hypotheses. A counterexample and a witness must meet them all."""

    def __init__(
        self, statement: Statement, known: Sequence[Decision], refute: bool, search: bool, shrink: bool = True
    ) -> None:
        self.statement, self.known, self.refute, self.may_search = statement, known, refute, search
        self.linked, self.shrink = linked(statement), shrink
        self.trials = 0
        self._has_witness = False  # for the linked hypotheses
        self._trial: Trial | None = None

    @cached_property
    def earlier(self) -> Earlier:
        return standing(self.known, self.statement)

    def attempt(self, effort: int) -> Decision:
        for focus in self._nearby():
            decision = self._by_proof(focus, effort)
            if decision.verdict != "conditional":
                return self._finished(decision)
            break  # a hypothesis from further off may settle the condition
        search = self._search(self.linked)
        if (refutation := self._refutation(search)) is not None:
            return refutation
        return self._finished(self._by_proof(self._whole(search), effort))

    def survey(self, thorough: bool) -> Decision:
        refutation = self._refutation(self._search(self.linked, thorough=thorough), thorough=thorough)
        return Decision(self.statement, "unknown", trials=self.trials) if refutation is None else refutation

    def decide(self) -> Decision:
        """A short search and a short attempt at a proof settle most statements. Long ones follow."""
        for focus in self._nearby():
            if decision := self._by_proof(focus, SHORT_EFFORT):
                return self._finished(decision)
        for thorough, effort in ((False, SHORT_EFFORT), (True, FULL_EFFORT)):
            search = self._search(self.linked, thorough=thorough)
            if (refutation := self._refutation(search, thorough=thorough)) is not None:
                return refutation
            satisfiable = self._is_satisfiable()
            decision = self._by_proof(self._whole(search), effort)
            if decision.theorem:
                return self._finished(decision)
        objection = self._trial.objection(self._trial.conditions) if self._trial else None
        last = decision if objection is None else objection
        return replace(last, trials=self.trials, satisfiable=satisfiable)

    def _search(self, statement: Statement, *, thorough: bool = False) -> Search:
        found = (
            find_counterexample(for_search(statement), thorough=thorough, shrink=self.shrink)
            if self.may_search
            else Search()
        )
        self.trials = found.trials
        if statement is self.linked and found.witness is not None:
            self._has_witness = True
        return found

    def _refutation(self, search: Search, *, thorough: bool = False) -> Decision | None:
        """The counterexample to the linked part, with values for the other hypotheses if there are any."""
        if search.instance is None:
            return None
        found = self._search(self.statement, thorough=thorough)
        if found.instance is None:
            return None
        verdict: Verdict = "refuted" if self.refute else "unknown"
        return Decision(self.statement, verdict, None, (), found.instance, found.failure, found.trials, True)

    def _whole(self, search: Search) -> Focus:
        return Focus(self.linked.hypotheses, Samples(self.linked, search.samples))

    def _nearby(self) -> Iterator[Focus]:
        """Selections of the hypotheses under which the cheap search cannot break the conclusion."""
        for near in neighbourhoods(self.linked):
            steps = self._steps()
            helped = self._with_steps(near, steps)
            search = self._search(helped)
            if search.instance is None and (search.trials or search.samples or not self.may_search):
                yield Focus(near.hypotheses, Samples(helped, search.samples), steps)

    def _steps(self) -> tuple[Theorem, ...]:
        """Earlier steps that may stand in for the hypotheses behind them."""
        declared = {declaration.symbol for declaration in self.linked.declarations}
        lemmas = [lemma for lemma in self.earlier.lemmas if lemma.conclusion.free <= declared]
        return tuple(closest(self.statement.conclusion, lemmas)[:_MAX_STEPS_AS_HYPOTHESES])

    def _with_steps(self, near: Statement, steps: Sequence[Theorem]) -> Statement:
        hypotheses = (*near.hypotheses, *(step.conclusion for step in steps))
        return linked(replace(self.linked, hypotheses=hypotheses)) if steps else near

    def _by_proof(self, focus: Focus, effort: int) -> Decision:
        try:
            self._trial = Trial(self.statement, focus, self.earlier)
            return self._trial.run(effort)
        except (TooLarge, RecursionError) as error:
            return _too_large(self.statement, error)

    def _is_satisfiable(self) -> bool:
        met = set(self.linked.hypotheses if self._has_witness else ())
        rest = tuple(hypothesis for hypothesis in self.statement.hypotheses if hypothesis not in met)
        return is_satisfiable(replace(self.statement, hypotheses=rest))

    def _finished(self, decision: Decision) -> Decision:
        if decision.theorem is None:
            return replace(decision, trials=self.trials)
        satisfiable = self._is_satisfiable()
        note = "" if satisfiable else PERHAPS_VACUOUS
        return replace(decision, trials=self.trials, satisfiable=satisfiable, note=note)

"""Cutting a confirmed decision down to the hypotheses that it needs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from proofs.decide.automation import SHORT_EFFORT, prove
from proofs.decide.borrowing import SIDE_EFFORT
from proofs.decide.certifying import confirmed
from proofs.decide.decision import Decision
from proofs.decide.hypotheses import given_by
from proofs.decide.pipeline import attempt
from proofs.decide.pruning import fewest, without
from proofs.decide.relevance import linked
from proofs.decide.samples import Samples
from proofs.decide.satisfiability import for_search
from proofs.kernel.build import And
from proofs.kernel.definedness import obligations
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume
from proofs.models import find_counterexample

_MAX_NEW_PROOFS = 4


def fewest_of(decision: Decision, optional: Sequence[Term], known: Iterable[Decision] = ()) -> Decision:
    """The same decision, resting on as few of the `optional` hypotheses as can cheaply be found.

    The last of them is the first to go. Where a proof cannot be cut down, a new one may use `known`.
    """
    known, banned, best = list(known), set(optional), decision
    if banned.isdisjoint(decision.used):
        return decision
    # The statement is narrowed as it goes, so that what is dropped stays dropped.
    for hypothesis in reversed(optional):
        if hypothesis in best.used and (found := _pruned(best, banned, hypothesis)) is not None:
            best = found
    for hypothesis in [h for h in reversed(optional) if h in best.used][:_MAX_NEW_PROOFS]:
        if hypothesis in best.used and (found := _proved_anew(best, banned, hypothesis, known)) is not None:
            best = found
    return replace(
        decision, theorem=best.theorem, definedness=best.definedness, indirectly_used=best.indirectly_used
    )


def _kept(decision: Decision, optional: set[Term], dropped: Term) -> tuple[Term, ...]:
    unwanted = optional.difference(decision.used) | {dropped}
    return tuple(h for h in decision.statement.hypotheses if h not in unwanted)


def _pruned(decision: Decision, optional: set[Term], dropped: Term) -> Decision | None:
    assert decision.theorem
    statement = replace(decision.statement, hypotheses=_kept(decision, optional, dropped))
    theorems = [decision.theorem, *decision.definedness]
    allowed = {*given_by(statement).formulas, *decision.conditions}
    banned = {formula for theorem in theorems for formula in theorem.hypotheses} - allowed
    lighter = []
    for theorem in theorems:
        if (found := without(theorem, banned)) is None:
            return None
        lighter.append(found)
    return confirmed(statement, lighter[0], lighter[1:], decision.conditions)


def _proved_anew(
    decision: Decision, optional: set[Term], dropped: Term, known: Sequence[Decision]
) -> Decision | None:
    statement = replace(decision.statement, hypotheses=_kept(decision, optional, dropped))
    found = attempt(statement, known, SIDE_EFFORT)
    if found.theorem is None or not set(found.conditions) <= set(decision.conditions):
        return None
    return confirmed(statement, found.theorem, found.definedness, decision.conditions)


def needed_hypotheses(decision: Decision) -> tuple[Term, ...]:
    """The hypotheses of a proved statement, without those that its proof and definedness can do without."""
    statement = linked(decision.statement)
    given = given_by(statement)
    goal = And(*obligations(statement.conclusion, statement.ranges), statement.conclusion)
    samples = Samples(statement, find_counterexample(for_search(statement)).samples)
    for condition in decision.conditions:
        samples = samples.where(condition)

    def proof(hypotheses: list[Term]) -> Theorem | None:
        return prove(goal, [*map(assume, hypotheses)], samples, effort=SHORT_EFFORT)

    return given.behind(map(assume, fewest([*given.formulas, *decision.conditions], proof)))

"""A short cut for the commonest obligation: that an index is in its range, by the ranges around it alone."""

from collections.abc import Sequence

from proofs.decide.arithmetic.premises import is_limit
from proofs.kernel.binding import instantiate, unused_variable
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume, discharge, generalise, oracle
from proofs.tactics.prover import attempt


def by_ranges(goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
    core = goal
    while core.op in ("forall", "implies"):
        core = core.args[-1]
    return _prove(goal, [part for fact in facts for part in _limits(fact)], goal) if is_limit(core) else None


def _limits(fact: Theorem) -> list[Theorem]:
    if is_limit(fact.conclusion):
        return [fact]
    conjuncts = fact.conclusion.args if fact.conclusion.op == "and" else ()
    return [oracle([fact], part) for part in conjuncts if is_limit(part)]


def _prove(goal: Term, limits: list[Theorem], *outer: Term) -> Theorem | None:
    if goal.op == "forall":
        variable = unused_variable(goal.data[1], *outer, *(h for fact in limits for h in fact.hypotheses))
        found = _prove(instantiate(goal, variable)[0], limits, *outer, variable)
        return found and generalise(found, variable, goal.data[0])
    if goal.op == "implies":
        guard, conclusion = goal.args
        found = _prove(conclusion, [*limits, *_limits(assume(guard))], *outer)
        return found and discharge(found, guard)
    return attempt([fact for fact in limits if fact.conclusion.free & goal.free], goal)

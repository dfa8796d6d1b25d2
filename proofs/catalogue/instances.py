"""Showing that a statement's terms are defined, from facts about each index.

A density's divisors come up again under every sum and guard around it. A search for each would be slow.
"""

from collections.abc import Iterator, Sequence

from proofs.decide.arithmetic.indices import by_ranges
from proofs.kernel.binding import instantiate, unused_variable
from proofs.kernel.definedness import obligations
from proofs.kernel.theorem import Theorem, assume, discharge, generalise
from proofs.notation import INT, Statement, Term
from proofs.tactics.facts import subterms
from proofs.tactics.prover import attempt
from proofs.tactics.rules import at, parts


def met_obligations(statement: Statement, facts: Sequence[Theorem]) -> Iterator[Theorem]:
    """Those that follow from the facts, each of which is about one index or none."""
    known = [part for fact in facts for part in parts(fact)]
    formulas = (*statement.hypotheses, statement.conclusion)
    for needed in dict.fromkeys(o for formula in formulas for o in obligations(formula, statement.ranges)):
        if not by_ranges(needed, []) and (found := _prove(needed, known, (), [needed])):
            yield found


def _prove(
    goal: Term, facts: Sequence[Theorem], guards: Sequence[Term], taken: Sequence[Term]
) -> Theorem | None:
    if goal.op == "forall":
        variable = unused_variable(goal.data[1], *taken)
        found = _prove(instantiate(goal, variable)[0], facts, guards, [*taken, variable])
        return found and generalise(found, variable, goal.data[0])
    if goal.op == "implies":
        guard, conclusion = goal.args
        found = _prove(conclusion, facts, [*guards, guard], taken)
        return found and discharge(found, guard)
    indices = [t for t in subterms(goal) if t.sort is INT and t.op != "symbol" and not t.loose]
    instances = [at(fact, index) for fact in facts if fact.conclusion.op == "forall" for index in indices]
    return attempt([*facts, *instances, *map(assume, guards)], goal)

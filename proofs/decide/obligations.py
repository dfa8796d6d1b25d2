"""Showing that a statement's terms are defined, from the signs that its proof has shown.

A density's divisors come up again under every sum and guard around it. A search for each would be slow.
"""

from collections.abc import Callable, Iterator, Sequence

from proofs.decide.arithmetic.premises import is_limit
from proofs.kernel.binding import instantiate, unused_variable
from proofs.kernel.definedness import obligations
from proofs.kernel.theorem import Theorem, assume, discharge, generalise
from proofs.notation import INT, Statement, Term
from proofs.notation.patterns import unfolded
from proofs.tactics.facts import subterms
from proofs.tactics.prover import attempt
from proofs.tactics.rules import at, parts


def facts_for_obligations(
    statement: Statement, named: Sequence[Theorem], shown: Sequence[Theorem]
) -> tuple[Theorem, ...]:
    """The obligations that follow at once, and the facts that may help with the others."""
    signs = [part for fact in shown for part in parts(fact) if _is_a_sign(part.conclusion)]
    helpful = [*{fact.conclusion: fact for fact in (*named, *signs)}.values()]
    return (*met_obligations(statement, helpful), *helpful)


def met_obligations(statement: Statement, facts: Sequence[Theorem]) -> Iterator[Theorem]:
    """Those that follow from the hypotheses and the facts, each of which is about one index or none."""
    known = [part for fact in (*facts, *map(assume, statement.hypotheses)) for part in parts(fact)]
    formulas = (*statement.hypotheses, statement.conclusion)
    for needed in dict.fromkeys(o for formula in formulas for o in obligations(formula, statement.ranges)):
        is_a_range = all(map(is_limit, _cores(needed)))
        if not is_a_range and (found := _prove(needed, _bearing_on(needed, known), (), [needed])):
            yield found


def _cores(formula: Term) -> list[Term]:
    """What a formula asserts, inside its quantifiers and premises."""
    formula = unfolded(formula)
    if formula.op in ("forall", "implies"):
        return _cores(formula.args[-1])
    return [core for part in formula.args for core in _cores(part)] if formula.op == "and" else [formula]


def _is_a_sign(formula: Term) -> bool:
    comparisons = (core.args[0] if core.op == "not" else core for core in _cores(formula))
    return any(
        part.op in ("eq", "le", "lt")
        and any(side.op == "number" for side in part.args)
        and not is_limit(part)
        for part in comparisons
    )


def _bearing_on(obligation: Term, known: Sequence[Theorem]) -> list[Theorem]:
    """The facts with a part that is about no other symbols than those of the obligation, and sizes."""

    def bears(core: Term) -> bool:
        return all(symbol in obligation.free or symbol.sort is INT for symbol in core.free)

    return [fact for fact in known if any(map(bears, _cores(fact.conclusion)))]


def _is_about_an_index(fact: Theorem) -> bool:
    return fact.conclusion.op == "forall" and fact.conclusion.data[1] is INT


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
    instances = [at(fact, index) for fact in facts if _is_about_an_index(fact) for index in indices]
    known, guarded = [*facts, *instances], [*map(assume, guards)]
    return attempt([*guarded, *filter(_speaks_of(goal), known)], goal) or attempt([*known, *guarded], goal)


def _speaks_of(goal: Term) -> Callable[[Theorem], bool]:
    """A test for the limits of indices, and for the facts that have a side of the goal."""
    sides = {side for core in _cores(goal) for side in (core.args[0] if core.op == "not" else core).args}
    sides = {side for side in sides if side.free}
    return lambda fact: is_limit(fact.conclusion) or not sides.isdisjoint(subterms(fact.conclusion))

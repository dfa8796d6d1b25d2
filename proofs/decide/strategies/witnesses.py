"""That a number exists, by trying numbers at and around the bounds that are asked of it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import islice

from proofs.decide.context import Context, Prove
from proofs.kernel.binding import open_binder, substitute
from proofs.kernel.build import FALSE, ONE, ZERO, Max, Min, floor
from proofs.kernel.normal_form import normalise
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term, feeds
from proofs.kernel.theorem import Theorem, oracle
from proofs.notation.calculus import is_about_a_limit
from proofs.tactics.equality import is_connective, leaves
from proofs.tactics.rules import at, negation

_MOST_TRIED = 8


def by_a_witness(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    """A "there is" arrives as its denial: the goal is false, and the last fact is that no number will do."""
    if goal is not FALSE or not context.theorems:
        return None
    denial = context.theorems[-1]
    formula = denial.conclusion
    if formula.op != "forall" or formula.data[1] not in (INT, REAL):
        return None
    if feeds(formula.args[0], (Op.APPLY,)) or is_about_a_limit(negation(formula)):
        return None  # the argument of a family or a function is found by matching
    variable, (body,) = open_binder(formula)
    for value in islice(dict.fromkeys(_candidates(variable, body)), _MOST_TRIED):
        denied = at(denial, value)
        if found := prove(negation(denied.conclusion), context):
            return oracle([found, denied], FALSE)
    return None


def _candidates(variable: Term, body: Term) -> Iterator[Term]:
    bounds = [*dict.fromkeys(bound for bound in _bounds(variable, body) if bound is not None)]
    if not bounds:
        return
    highest, lowest = reduce(Max, bounds), reduce(Min, bounds)
    middle = [(bounds[0] + bounds[1]) * Fraction(1, 2)] if len(bounds) == 2 else []
    for value in (highest + 1, lowest - 1, *bounds, *middle, *(bound + 1 for bound in bounds)):
        yield floor(value) if variable.sort is INT and value.sort is not INT else value


def _bounds(variable: Term, body: Term) -> Iterator[Term | None]:
    """Where each comparison that is linear in the variable is an equation."""
    for part in leaves(body, through=lambda term: is_connective(term) and term.op not in ("eq", "le", "lt")):
        if part.op in ("eq", "le", "lt") and variable in part.free:
            yield _root(variable, part.args[0] - part.args[1])


def _root(variable: Term, difference: Term) -> Term | None:
    start = normalise(substitute(difference, {variable: ZERO}))
    slope = normalise(substitute(difference, {variable: ONE}) - start)
    if slope is ZERO or normalise(difference - start - slope * variable) is not ZERO:
        return None
    return normalise(-start / slope)

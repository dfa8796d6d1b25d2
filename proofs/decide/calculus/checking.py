"""The small proofs that calculus needs all the time: side conditions, identities, and putting values in."""

from collections.abc import Mapping, Sequence
from itertools import product

from proofs.decide.arithmetic.algebra import factor_list, factored
from proofs.decide.context import Context
from proofs.decide.rewrite.simplify import simplified
from proofs.decide.shapes import closed, polynomial
from proofs.decide.strategies.direct import directly, forms
from proofs.kernel.build import ZERO, Add, Eq, Iff, Mul, exp
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import BOOL
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import exponentials
from proofs.tactics.equality import (
    chained,
    combination,
    flipped,
    identical,
    replaced,
    rewritten,
    right_side,
    with_leaves,
)
from proofs.tactics.prover import decompose
from proofs.tactics.rules import restate

_ALLOWANCE = 6000


def with_its_own_effort(context: Context) -> Context:
    """A calculation does not branch as a search does, so it is not charged to the search."""
    own = context.apart(_ALLOWANCE)
    own.effort.whole = None
    return own


def shown(formula: Term, context: Context) -> Theorem | None:
    return decompose(formula, context, _without_a_search)


def _without_a_search(goal: Term, context: Context) -> Theorem | None:
    if found := context.holds(goal) or directly(goal, context):
        return found
    formulas = [goal, *(fact.conclusion for fact in context.ground if fact.conclusion.free & goal.free)]
    pairs = product(closed(formulas, "log")[:2], closed(formulas, "exp")[:2])
    laws = [exponentials.log_against_exp(logarithm.args[0], power.args[0]) for logarithm, power in pairs]
    return context.ask([*context.ground, *laws], goal) if laws and goal.op != "eq" else None


def equal(left: Term, right: Term, context: Context) -> Theorem | None:
    """By algebra and the laws of exp and log, with no search."""
    goal = Eq(left, right)
    if found := _by_simplifying(goal, context):
        return found
    merging = with_exponentials_merged(left - right, context)
    rest = merging and _by_simplifying(Eq(right_side(merging), 0), context)
    return restate(chained(merging, rest), goal) if merging and rest else None


def _by_simplifying(goal: Term, context: Context) -> Theorem | None:
    found = ((form, context.lookup(form.goal)) for form in forms(goal, context))
    return next((restate(form.back(theorem), goal) for form, theorem in found if theorem), None)


def with_exponentials_merged(term: Term, context: Context) -> Theorem | None:
    """One exponential in each monomial, and the same one wherever the exponents are equal as quotients.

    Simplifying splits an exponent into its terms, which hides that two are equal after completing a square.
    """
    exponents: list[Term] = []
    multiples = []
    for monomial, coefficient in polynomial(term).items():
        if not (own := [atom.args[0] for atom in monomial if atom.op == "exp"]):
            continue
        equation, total = identical(exp(own[0]), exp(own[0])), own[0]
        for other in own[1:]:
            joined = flipped(exponentials.exp_of_sum(total, other))
            equation, total = chained(replaced(equation, exp(other).__mul__), joined), total + other
        if same := next(filter(None, (_as_quotients(total, e, context) for e in (ZERO, *exponents))), None):
            equation = chained(equation, replaced(same, exp))
        else:
            exponents.append(total)
        multiples.append((Mul(coefficient, *(atom for atom in monomial if atom.op != "exp")), equation))
    change = Add(*(factor * (right_side(e) - e.conclusion.args[0]) for factor, e in multiples))
    if normalise(change) is ZERO:
        return None
    return combination(Eq(term, normalise(term + change)), multiples)


def _as_quotients(left: Term, right: Term, context: Context) -> Theorem | None:
    if normalise(left - right) is ZERO:
        return identical(left, right)
    gap = simplified(left - right, context, False) or identical(left - right, left - right)
    product = factored(right_side(gap), context)
    return (
        restate(chained(gap, product), Eq(left, right)) if product and not factor_list(product)[0] else None
    )


def with_values(root: Term, values: Mapping[Term, Term]) -> Term:
    """`values` has parts without loose indices. One inside another is left alone."""
    return with_leaves(root, values, lambda part: part not in values and bool(part.args))


def put_in(root: Term, equations: Sequence[Theorem]) -> Theorem:
    """That a number equals, or a formula is equivalent to, itself with each right side for its left."""
    olds = {equation.conclusion.args[0]: equation.conclusion.args[0] for equation in equations}

    def template(values: Mapping[Term, Term]) -> Term:
        return (Iff if root.sort is BOOL else Eq)(root, with_values(root, {**olds, **values}))

    return rewritten(oracle([], template({})), template, equations)

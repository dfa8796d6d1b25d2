"""Strategies that bring in an inequality: to close the goal with it, or to continue from its other side."""

from collections.abc import Iterator
from itertools import chain, islice

from proofs.decide.arithmetic.premises import everything, related
from proofs.decide.context import Context, Prove
from proofs.decide.rewrite.simplify import simplified_fact
from proofs.decide.shapes import Comparison, comparison, divided, mentions, polynomial
from proofs.decide.strategies.direct import directly, forms
from proofs.decide.strategies.hints import hints_for
from proofs.decide.strategies.tangents import analytic_hints, tangent_bounds
from proofs.kernel.build import Add, Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import reals
from proofs.library.operators import operator_facts
from proofs.tactics.rules import given, parts, restate

_MAX_SINGLE_HINTS = 8
_MAX_LINKS = 5
_MONOMIALS_PER_UNIT = 10
_MAX_TANGENTS = 40


def all_hints(goal: Term, context: Context) -> list[Theorem]:
    found = [hint for form in forms(goal, context) for hint in hints_for(form.goal, context) or ()]
    return [*{normalise(hint.conclusion): hint for hint in (*found, *operator_facts(goal))}.values()]


def with_all_hints(goal: Term, context: Context, _: Prove) -> Theorem | None:
    hints = all_hints(goal, context)
    return directly(goal, context, tuple(hints)) if hints else None


def with_one_hint(goal: Term, context: Context, _: Prove) -> Theorem | None:
    """Polynomial arithmetic may cope with one hint where all of them are too many."""
    singles = all_hints(goal, context)[:_MAX_SINGLE_HINTS]
    return next(filter(None, (directly(goal, context, (hint,)) for hint in singles)), None)


def with_analytic_hints(goal: Term, context: Context, _: Prove) -> Theorem | None:
    if mentions(goal, "sum", "prod", "expect"):
        return None
    groups = filter(None, analytic_hints(goal, context))
    return next(filter(None, (directly(goal, context, group) for group in groups)), None)


def through_a_bound(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    """Subtract a multiple of a known inequality, so that one of its terms leaves the goal."""
    compared = comparison(goal)
    if compared is None or not compared.is_order:
        return None
    for bound, gap, multiple in islice(_links(compared, context), _MAX_LINKS):
        rest = normalise(compared.gap - multiple * gap)
        if (signed := context.holds(multiple >= 0)) and (found := prove(compared.of(rest), context)):
            product = given(reals.product_sign(multiple, gap), signed, restate(bound, gap >= 0))
            return oracle([found, product], goal)
    return None


def _links(goal: Comparison, context: Context) -> Iterator[tuple[Theorem, Term, Term]]:
    terms, seen = polynomial(goal.gap), set()
    bounds = chain(
        hints_for(goal.formula, context) or (),
        related([goal.gap], everything([goal.gap], context)),
        islice(tangent_bounds(goal.formula, context), _MAX_TANGENTS),
    )
    for written in (part for bound in bounds for part in parts(bound)):
        for bound in dict.fromkeys([written, simplified_fact(written, context, False)]):
            compared = comparison(bound.conclusion)
            if compared is None or not compared.is_order or len(known := polynomial(compared.gap)) < 2:
                continue
            for part, scale in known.items():
                if not any(mentions(atom, "sum", "expect", "apply", "exp", "log", "sqrt") for atom in part):
                    continue
                context.effort.spend(1 + len(terms) * len(known) // _MONOMIALS_PER_UNIT)
                shares = [(c, divided(monomial, part)) for monomial, c in terms.items()]
                multiple = Add(*[Mul(c / scale, *rest) for c, rest in shares if rest is not None])
                rest = normalise(goal.gap - multiple * compared.gap)
                if rest not in seen and rest is not normalise(goal.gap):
                    seen.add(rest)
                    if context.plausible(multiple >= 0) and context.plausible(goal.of(rest)):
                        yield bound, compared.gap, multiple

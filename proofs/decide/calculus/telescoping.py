"""A closed form for a finite sum, from a sequence whose differences are its terms."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import sympy
from sympy.concrete.gosper import gosper_term

from proofs.decide.arithmetic.aggregates import Inside, domain_of
from proofs.decide.arithmetic.premises import use
from proofs.decide.calculus.binomials import binomial_sum
from proofs.decide.calculus.checking import equal, put_in, with_its_own_effort
from proofs.decide.calculus.symbolic import Bridge, NoTranslation, as_a_power
from proofs.decide.context import Context, OutOfEffort, Prove, remembered
from proofs.decide.shapes import closed, mentions, polynomial, summands
from proofs.kernel.binding import substitute
from proofs.kernel.build import Add, Eq, Mul
from proofs.kernel.primitives import Op
from proofs.kernel.terms import Term, feeds
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import sums
from proofs.tactics.equality import chained, right_side
from proofs.tactics.rules import restate

_COST = 60
_MAX_OPERATIONS = 30


@remembered
def telescoped(total: Term, context: Context) -> Theorem | None:
    if feeds(total.args[0], (Op.GAMMA,)) and (found := _binomial(total, context)):
        return found
    inside = Inside(domain_of(total), context)
    body, k = inside.body(total), inside.variable
    for sequence in _sequences(body, inside):
        if same := equal(body, substitute(sequence, {k: k + 1}) - sequence, inside.context):
            ends = use(sums.telescoping(inside.function(sequence), *inside.domain), context)
            return ends and restate(chained(inside.equal_totals(same), ends), Eq(total, right_side(ends)))
    return None


def _binomial(total: Term, context: Context) -> Theorem | None:
    with suppress(OutOfEffort):
        return binomial_sum(total, with_its_own_effort(context))
    return None


def _sequences(body: Term, inside: Inside) -> Iterator[Term]:
    if len(terms := summands(body)) == 2:
        yield from (-term for term in terms)
    with suppress(NoTranslation):
        bridge = Bridge(inside.variable, inside.context)
        found = [_by_gosper(ratio, rest, bridge) for rest, ratio in _by_growth(body, bridge).items()]
        yield Add(*found)


def _by_growth(body: Term, bridge: Bridge) -> dict[Term, Any]:
    """The terms as products of powers and factorials, each with the rational function that multiplies it."""
    found: dict[Term, Any] = {}
    for monomial, coefficient in polynomial(body).items():
        rest = [atom for atom in monomial if not bridge.expression(atom).is_rational_function(bridge.x)]
        ratio = bridge.expression(Mul(coefficient, *(atom for atom in monomial if atom not in rest)))
        found[Mul(*rest)] = found.get(Mul(*rest), 0) + ratio
    return found


def _by_gosper(ratio: Any, rest: Term, bridge: Bridge) -> Term:
    bridge.context.effort.spend(_COST)
    if (factor := _certificate(ratio, bridge.expression(rest), bridge.x)) is None:
        raise NoTranslation
    return bridge.term(factor) * rest


@lru_cache(maxsize=1 << 8)
def _certificate(rational: Any, rest: Any, k: Any) -> Any:
    scale, moving = sympy.factor_terms(rational).as_independent(k, as_Add=False)
    (weight, ratio), x = as_a_power(rest, k), sympy.Dummy(positive=True)
    term = moving * weight.as_independent(k, as_Add=False)[1] * (ratio if ratio.is_Rational else x) ** k
    if sympy.count_ops(term) > _MAX_OPERATIONS or {f.func for f in term.atoms(sympy.Function)} - {
        sympy.gamma
    }:
        return None
    with suppress(sympy.PolynomialError, NotImplementedError):
        if (factor := gosper_term(term, k)) is not None:
            return scale * sympy.factor(factor * moving).subs(x, ratio)
    return None


def by_telescoping(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    """For sums whose terms are written out, such as 1/(t(t + 1)) or k γᵏ."""
    totals = (total for total in closed([goal], "sum") if not mentions(total.args[0], "apply", "sum", "sqrt"))
    explicit = [total for total in totals if feeds(total.args[0], (Op.INV, Op.POW))]
    if not (equations := [equation for total in explicit if (equation := telescoped(total, context))]):
        return None
    same = put_in(goal, equations)
    found = prove(right_side(same), context)
    return found and oracle([found, same], goal)

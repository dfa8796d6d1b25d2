"""Showing that a term has finite moments, from the way in which it is built."""

from proofs.decide.arithmetic.aggregates import Inside, domain_of
from proofs.decide.arithmetic.premises import instances
from proofs.decide.context import Context, remembered
from proofs.decide.shapes import factors
from proofs.kernel.binding import Lambda, bind, instantiate
from proofs.kernel.build import ZERO, Add, Eq, Indicator, Ite, Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, generalise, oracle
from proofs.library import expectations
from proofs.tactics.rules import given, restate, unfolded


@remembered
def finite_moments(goal: Term, context: Context) -> Theorem | None:
    inside = Inside((), context)
    body, outcome = unfolded(inside.body(goal)), inside.variable

    def of(part: Term) -> Theorem | None:
        return context.holds(bind("moments", outcome, part))

    def combined(first: Term, second: Term) -> Theorem | None:
        if not (left := of(first)) or not (right := of(second)):
            return None
        law = expectations.combined_moments(inside.function(first), inside.function(second))
        return oracle([given(law, left, right)], goal)

    def like(other: Term) -> Theorem | None:
        if not (finite := of(other)):
            return None
        law = expectations.equal_moments(inside.function(other), inside.function(body))
        return restate(given(law, finite, generalise(oracle([], Eq(other, body)), outcome)), goal)

    if outcome not in body.free:
        return restate(expectations.constant_moments(body), goal)
    instances([goal], context)
    if found := context.lookup(goal):
        return found
    match body.op, body.args:
        case "add", (first, *rest) if rest:
            return combined(first, Add(*rest))
        case "mul" | "pow", _ if len(parts := factors(body)) > 1:
            return combined(parts[0], Mul(*parts[1:]))
        case "indicator", (condition,) if condition.op == "le":
            return combined(*condition.args)
        case "indicator", (condition,) if condition.op == "eq":
            left, right = condition.args
            return like(Indicator(left <= right) * Indicator(right <= left))
        case "abs", (x,):
            return like(Ite(x <= ZERO, -x, x))
        case "max" | "min", (x, y):
            return like(Ite(x <= y, y, x) if body.op == "max" else Ite(x <= y, x, y))
        case "sum", (_, *limits) if all(outcome not in limit.free for limit in limits):
            member = Inside(domain_of(body), context)
            term = instantiate(body, member.variable)[0]
            each = member.everywhere(bind("moments", outcome, term))
            law = expectations.sum_moments(Lambda((member.variable, outcome), term), *member.domain)
            return each and restate(given(law, each), goal)
    simpler = None if normalise(body) is body else of(normalise(body))
    return simpler and restate(simpler, goal)

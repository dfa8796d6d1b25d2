"""Finding the value of an integral whose integrand is written out."""

from contextlib import suppress
from typing import assert_never

from proofs.decide.arithmetic.aggregates import Inside, domain_of
from proofs.decide.arithmetic.algebra import quotient
from proofs.decide.arithmetic.premises import use
from proofs.decide.calculus import plans
from proofs.decide.calculus.areas import Area, Range, combined, density, integrable
from proofs.decide.calculus.checking import equal, put_in, shown
from proofs.decide.calculus.events import with_an_event_solved
from proofs.decide.calculus.symbolic import Bridge, NoTranslation
from proofs.decide.context import Context, remembered
from proofs.decide.rewrite.laws import cases_of
from proofs.decide.rewrite.simplify import simple, simplified
from proofs.decide.shapes import atoms, closed, comparison, mentions, polynomial
from proofs.kernel.binding import Lambda, instantiate, substitute
from proofs.kernel.build import ONE, UNBOUNDED, ZERO, Add, Eq, Integral, Mul, exp, sqrt
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import BOOL
from proofs.kernel.terms import Term
from proofs.kernel.theorem import axiom, oracle
from proofs.library import integrals
from proofs.tactics.equality import identical, right_side
from proofs.tactics.rules import at, given, parts, restate

_PLAN_COST = 20
_KINKED = ("abs", "max", "min", "sign", "indicator")


@remembered
def area(integral: Term, context: Context) -> Area | None:
    """There must be no integral or limit inside it that depends on its variable."""
    low, high = integral.args[1:]
    if BOOL not in (low.sort, high.sort) and not context.holds(low <= high) and context.holds(high <= low):
        turned = area(Integral(lambda x: instantiate(integral, x)[0], high, low), context)
        return turned and combined([(-ONE, turned)], integral)
    span = Range(low, high, context)
    body = normalise(span.body(integral))
    if solved := with_an_event_solved(body, span):
        rest = area(span.integral(right_side(solved)), context)
        return rest and span.transferred(solved, rest, integral)
    if kinks := [atom for atom in closed([body], *_KINKED) if span.x in atom.free]:
        return _without_a_kink(integral, span, body, kinks[0])
    if any(span.x in total.free for total in closed([body], "sum")):
        return _term_by_term(integral, span, body)
    logarithms = [atom for atom in closed([body], "log") if span.x in atom.free and atom in atoms(body)]
    if laws := [law for atom in logarithms if (law := simplified(atom, span.context, False))]:
        equation = put_in(body, laws)
        rest = area(span.integral(right_side(equation)), context)
        return rest and span.transferred(equation, rest, integral)
    with suppress(NoTranslation):
        return _by_a_plan(integral, span, body)
    return None


def _without_a_kink(integral: Term, span: Range, body: Term, kink: Term) -> Area | None:
    """The range settles the case, or is cut where the case changes."""
    sign = [at(axiom("sign"), kink.args[0])] if kink.op == "sign" else []
    for condition, value in cases_of(kink):
        if holds := span.context.holds(condition):
            equation = put_in(body, [oracle([holds, *sign], Eq(kink, value))])
            rest = area(span.integral(right_side(equation)), span.outer)
            return rest and span.transferred(equation, rest, integral)
    compared = comparison(cases_of(kink)[0][0])
    if compared is None:
        return None
    level = normalise(substitute(compared.gap, {span.x: ZERO}))
    rate = quotient(compared.gap - level, span.x)
    if rate is None or span.x in rate.free:
        return None
    cut = simple(-level / rate, span.outer, False)
    ends = [end for end in ((span.low, cut), (cut, span.high)) if BOOL not in (end[0].sort, end[1].sort)]
    if not all(_are_in_order(a, b, span.outer) and normalise(a - b) is not ZERO for a, b in ends):
        return None
    halves = [Range(*pair, span.outer) for pair in ((span.low, cut), (cut, span.high))]
    found = [each for half in halves if (each := area(half.integral(half.body(integral)), span.outer))]
    return combined([(ONE, each) for each in found], integral) if len(found) == 2 else None


def _are_in_order(low: Term, high: Term, context: Context) -> bool:
    """What is found stays in the context, where the ranges look for it."""
    found = context.holds(low <= high) or (mentions(low - high, "exp", "log") and shown(low <= high, context))
    return bool(found and context.learn(found))


def _term_by_term(integral: Term, span: Range, body: Term) -> Area | None:
    """Of an integrand with finite sums in it."""
    multiples, rest = [], []
    for monomial, coefficient in polynomial(body).items():
        totals = [atom for atom in monomial if atom.op == "sum" and span.x in atom.free]
        others = Mul(coefficient, *(atom for atom in monomial if atom not in totals))
        if not totals:
            rest.append(others)
        elif len(totals) == 1 and (found := _of_a_sum(span, totals[0], others)):
            multiples.append((ONE, found))
        else:
            return None
    remainder = area(span.integral(Add(*rest)), span.outer) if multiples else None
    return remainder and combined([*multiples, (ONE, remainder)], integral)


def _of_a_sum(span: Range, total: Term, factor: Term) -> Area | None:
    if any(span.x in end.free for end in total.args[1:]):
        return None
    each = Inside(domain_of(total), span.outer)
    if not (own := area(span.integral(factor * each.body(total)), each.context)):
        return None
    function = density(own.integral)
    law = integrals.sum_is_integrable(
        Lambda((each.variable, *function.parameters), function.body), *each.domain
    )
    integral, equation = span.integral(factor * total), each.equal_totals(own.equation)
    exists = restate(given(law, each.context.close(own.exists)), integrable(integral))
    return Area(exists, restate(equation, Eq(integral, right_side(equation))))


def _by_a_plan(integral: Term, span: Range, body: Term) -> Area | None:
    bridge = Bridge(span.x, span.context)
    integrand = bridge.expression(body)
    span.outer.effort.spend(_PLAN_COST + body.size // 4)
    if (plan := plans.plan(integrand, bridge.x, bridge.end(span.low), bridge.end(span.high))) is None:
        return None
    multiples = []
    for scale, named in plan.multiples:
        if not (found := _named(named, span, bridge)):
            return None
        multiples.append((bridge.term(scale), found))
    if plan.antiderivative != 0:
        if not (found := span.by_antiderivative(bridge.term(plan.antiderivative))):
            return None
        multiples.append((ONE, found))
    planned = Add(*(scale * span.body(own.integral) for scale, own in multiples))
    same = equal(body, planned, span.context)
    return same and span.transferred(same, combined(multiples, span.integral(planned)), integral)


def _named(named: plans.Named, span: Range, bridge: Bridge) -> Area | None:
    match named:
        case plans.Gaussian(sharpness, centre):
            return _gaussian(bridge.term(sharpness), bridge.term(centre), span)
        case plans.Gamma() | plans.Beta():
            name = "gamma-integral" if isinstance(named, plans.Gamma) else "beta-integral"
            known = use(at(axiom(name), *map(bridge.term, named)), span.outer)
            return known and Area.of(known)
        case plans.Substituted(change, low, high):
            image = Range(bridge.end_term(low), bridge.end_term(high), span.outer)
            bridge.name(image.x, change.variable)
            there = area(image.integral(bridge.term(change.integrand)), span.outer)
            return there and span.by_substitution(
                bridge.term(change.forward), bridge.term(change.backward), image, there
            )
        case _:
            assert_never(named)


def _gaussian(sharpness: Term, centre: Term, span: Range) -> Area | None:
    """As the difference of the areas up to the two ends."""
    if not (halves := _halves(sharpness, centre, span.outer)):
        return None
    multiples = []
    for end, side in ((span.high, ONE), (span.low, -ONE)):
        if end.sort is BOOL:
            multiples += [(side, half) for half in halves if side is ONE]
        elif normalise(end - centre) is ZERO:
            multiples.append((side, halves[0]))
        elif found := _bell_up_to(end, sharpness, centre, span.outer):
            multiples.append((side, found))
        else:
            return None
    return combined(multiples, span.integral(exp(-sharpness * (span.x - centre) ** 2)))


def _halves(sharpness: Term, centre: Term, context: Context) -> list[Area] | None:
    known = use(at(axiom("gaussian-integral"), sharpness, centre), context)
    return known and [Area.of(oracle([known], half)) for half in known.conclusion.args]


def _bell_up_to(end: Term, sharpness: Term, centre: Term, context: Context) -> Area | None:
    """In terms of the area under exp(−z²/2) up to a point, whose sign is chosen in one way for z and −z."""
    pace = simple(sqrt(2 * sharpness), context, False)
    reach = simple(pace * (end - centre), context, False)
    side = 1 if next(iter(polynomial(reach).values()), 1) > 0 else -1
    point, halves = normalise(side * reach), _halves(ONE / 2, ZERO, context)
    assert halves

    def bell(low: Term, high: Term) -> Term:
        return Integral(lambda z: exp(-(z**2) / 2), low, high)

    whole = combined([(ONE, half) for half in halves], bell(UNBOUNDED, UNBOUNDED))
    line = density(whole.integral)
    exists = parts(given(at(axiom("integrable-closed"), line, line, point), whole.exists))[1]
    below = Area(exists, identical(bell(UNBOUNDED, point), bell(UNBOUNDED, point)))
    there = below if side > 0 else combined([(ONE, whole), (-ONE, below)], bell(point, UNBOUNDED))
    span, image = (
        Range(UNBOUNDED, end, context),
        Range(there.integral.args[1], there.integral.args[2], context),
    )
    forward, backward = side * pace * (span.x - centre), centre + side * image.x / pace
    found = span.by_substitution(forward, backward, image, there)
    if not found:
        return None
    body, scaled = exp(-sharpness * (span.x - centre) ** 2), span.body(found.integral) / pace
    same = equal(body, scaled, span.context)
    return same and span.transferred(
        same, combined([(1 / pace, found)], span.integral(scaled)), span.integral(body)
    )

"""Jensen's inequality for expectations: a tangent at the mean holds at each outcome, and is averaged."""

from collections.abc import Iterator
from itertools import islice

from proofs.decide.arithmetic.aggregates import Inside
from proofs.decide.arithmetic.premises import instances, use
from proofs.decide.rewrite.simplify import simplified
from proofs.decide.shapes import closed, comparison, mentions, polynomial, vanishes
from proofs.decide.strategies.derivatives import Curve, above_its_tangent
from proofs.decide.strategies.direct import directly
from proofs.kernel.binding import fresh
from proofs.kernel.build import ZERO
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import is_expandable_power
from proofs.kernel.sorts import REAL
from proofs.kernel.terms import BINDERS, Term, make
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import concentration
from proofs.tactics.equality import leaves, right_side, with_leaves
from proofs.tactics.facts import subterms
from proofs.tactics.rules import given, unfolded

_X = fresh(REAL)
_MAX_CURVES = 5


def below_a_line(
    scale: Term, body: Term, level: Term, rate: Term, variable: Term, shown: Theorem, inside: Inside
) -> Theorem | None:
    """From scale · body ≤ level + rate · variable at each outcome, the same of their means."""
    finite = [*filter(None, map(inside.integrable, (body, variable)))]
    if len(finite) < 2:
        return None
    law = concentration.mean_below_line(inside.function(body), inside.function(variable), scale, level, rate)
    each = oracle([shown], scale * body <= level + rate * variable)
    return given(law, *finite, inside.context.close(each))


def jensen_bounds(goal: Term, inside: Inside) -> Iterator[Theorem | None]:
    bodies = [inside.body(mean) for mean in closed([goal], "expect")]
    curves = {
        (normalise(body), normalise(inner)): inner for body, inner in _compositions(goal, bodies, inside)
    }
    for (body, _), inner in islice(curves.items(), _MAX_CURVES):
        yield _by_its_tangent(Curve(_X, body), inner, inside)
    yield from _by_given_tangents(goal, bodies, inside)


def _compositions(goal: Term, bodies: list[Term], inside: Inside) -> Iterator[tuple[Term, Term]]:
    """Functions with what they are taken at, from functions of means and from means of functions."""
    outcome = inside.variable
    for outer in closed([goal], "log", "exp", "sqrt", "inv"):
        for body, rest in islice(inside.readings(outer.args[0]), 1):
            yield make(outer.op, None, _X), body if vanishes(rest) else body + rest
    for body in bodies:
        random = [p for p in subterms(body) if outcome in p.free and p.sort is REAL and not p.loose]
        for inner in reversed(random):
            function = _as_function_of(inner, body)
            if outcome not in function.free and _is_worth_bending(function):
                yield function, inner


def _as_function_of(inner: Term, body: Term) -> Term:
    return with_leaves(body, {inner: _X}, lambda p: p is not inner and bool(p.args) and p.op not in BINDERS)


def _is_worth_bending(function: Term) -> bool:
    """Squares are left to Cauchy-Schwarz, so that steps about variances cost no more."""
    plain = normalise(function)
    return Curve(_X, plain).is_smooth and (
        any(_X in atom.free and atom is not _X and not is_expandable_power(atom) for atom in leaves(plain))
        or any(monomial.count(_X) > 2 for monomial in polynomial(plain))
    )


def _by_its_tangent(curve: Curve, inner: Term, inside: Inside) -> Theorem | None:
    context, mean, body = inside.context, inside.total(inner), curve(inner)
    if not inside.integrable(inner):
        return None
    equations = [] if inside.integrable(body) else [*filter(None, [simplified(body, context, False)])]
    body = right_side(equations[0]) if equations else body
    for side in (1, -1) if inside.integrable(body) else ():
        convex = Curve(_X, side * curve.body)
        if tangent := above_its_tangent(convex, mean, inner, context, directly):
            rate = convex.slope(mean)
            level = rate * mean - convex(mean)
            shown = oracle([tangent, *equations], -side * body <= level - rate * inner)
            return below_a_line(ZERO - side, body, level, -rate, inner, shown, inside)
    return None


def _by_given_tangents(goal: Term, bodies: list[Term], inside: Inside) -> Iterator[Theorem | None]:
    """Of an unknown function, the facts that compare its value at the outcome with one that is fixed."""
    context, outcome = inside.context, inside.variable
    calls = [call for call in closed(bodies, "apply") if outcome in call.free and outcome not in call.args]
    if not calls:
        return
    for instance in instances([goal, *calls], context):
        fact = use(instance, context) if instance.conclusion.op == "implies" else instance
        compared = fact and comparison(fact.conclusion)
        if not fact or not compared or not compared.is_order or outcome not in compared.gap.free:
            continue
        size = unfolded(compared.small)
        gaps = [compared.large - s * size.args[0] for s in (1, -1)] if size.op == "abs" else [compared.gap]
        for gap in (gap for gap in gaps if mentions(gap, "apply") and inside.integrable(gap)):
            yield inside.nonnegative_total(gap, oracle([fact], gap >= 0))

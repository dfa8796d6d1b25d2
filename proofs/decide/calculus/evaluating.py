"""Equations that give the integrals, series and limits in a term their values, innermost first."""

from contextlib import suppress

from proofs.decide.arithmetic.aggregates import Inside, domain_of
from proofs.decide.calculus.antiderivatives import changed
from proofs.decide.calculus.areas import Area, Range, integrable
from proofs.decide.calculus.checking import put_in
from proofs.decide.calculus.events import with_an_event_solved
from proofs.decide.calculus.integrating import area
from proofs.decide.calculus.limits import limit, value_of
from proofs.decide.calculus.plans import on_range
from proofs.decide.calculus.series import summed
from proofs.decide.calculus.slopes import is_explicit
from proofs.decide.calculus.symbolic import Bridge, NoTranslation
from proofs.decide.context import Context, remembered
from proofs.decide.rewrite.simplify import simplified
from proofs.decide.shapes import closed, is_number, summands
from proofs.kernel.binding import Lambda, fresh, instantiate
from proofs.kernel.build import ONE, Add, Eq
from proofs.kernel.derivative import expand_derivative
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import order
from proofs.kernel.sorts import BOOL, REAL
from proofs.kernel.terms import BINDERS, Term
from proofs.kernel.theorem import Theorem, axiom
from proofs.library import limits
from proofs.library.sums import summand
from proofs.models.evaluation.structure import has_analysis
from proofs.notation.calculus import as_series
from proofs.tactics.equality import chained, combination, flipped, identical, leaves, right_side
from proofs.tactics.rules import at, given, restate


def outermost(root: Term) -> list[Term]:
    """The numbers in it that are binders, and are or hold an integral or a limit."""
    found = leaves(root, through=lambda part: has_analysis(part) and part.op not in BINDERS)
    return [part for part in found if has_analysis(part) and part.sort is not BOOL]


def evaluated(root: Term, context: Context) -> Theorem | None:
    """That a number equals, or a formula is equivalent to, one with fewer integrals and limits."""
    equations = [equation for part in outermost(root) if (equation := _value(part, context))]
    return put_in(root, equations) if equations else None


@remembered
def _value(term: Term, context: Context) -> Theorem | None:
    found: Theorem | None = None
    match term.op:
        case "integral":
            known = full_area(term, context)
            found = known.equation if known else _standardised(term, context)
        case "limit":
            found = (tending := tends(term, context)) and as_limit(tending)
        case "derivative":
            found = evaluated(expansion := expand_derivative(term), context) or identical(term, expansion)
        case "sum" | "prod" | "expect":
            inside = Inside(domain_of(term), context)
            found = (each := evaluated(inside.body(term), inside.context)) and inside.equal_totals(
                each, term.op
            )
    return found and restate(found, Eq(term, right_side(found)))


def as_limit(tending: Theorem) -> Theorem:
    return given(at(axiom("limit"), summand(tending.conclusion), value_of(tending)), tending)


def _standardised(integral: Term, context: Context) -> Theorem | None:
    """An integral with no closed form, in terms of plainer ones."""
    span = Range(integral.args[1], integral.args[2], context)
    body = span.body(integral)
    if inner := evaluated(body, span.context) or with_an_event_solved(normalise(body), span):
        return _and_further(span.agreement(inner)[0], span, right_side(inner))
    if moved := _by_substitution(integral, span):
        image = Range(moved.integral.args[1], moved.integral.args[2], context)
        return _and_further(flipped(moved.equation), image, image.body(moved.integral))
    return _tidied(span, body)


def _and_further(equation: Theorem, span: Range, body: Term) -> Theorem:
    further = _tidied(span, body)
    return chained(equation, further) if further else equation


def _tidied(span: Range, body: Term) -> Theorem | None:
    """With its integrand simplified, and the part of that which is written out integrated."""
    if has_analysis(body):
        return None
    simpler = simplified(body, span.context, True)
    equation = span.agreement(simpler)[0] if simpler else None
    terms = summands(right_side(simpler) if simpler else normalise(body))
    written = [term for term in terms if is_explicit(term, span.x)]
    if not written or not (known := area(span.integral(Add(*written)), span.outer)):
        return equation
    rest = span.integral(Add(*(term for term in terms if term not in written)))
    split = combination(Eq(span.integral(Add(*terms)), rest + known.value), [(ONE, known.equation)])
    return chained(equation, split) if equation else split


def _by_substitution(integral: Term, span: Range) -> Area | None:
    """The same area, in a variable that is the argument of the first of its unknown functions."""
    calls = closed([normalise(span.body(integral))], "apply")
    moving = [(call.args[0], a) for call in calls for a in call.args[1:] if span.x in a.free]
    first = min((function for function, _ in moving), key=order, default=None)
    arguments = {argument for function, argument in moving if function is first}
    if len(arguments) != 1 or span.x in arguments or not (known := existing(integral, span.outer)):
        return None
    (argument,), bridge = arguments, Bridge(span.x, span.context)
    with suppress(NoTranslation):
        change = changed(bridge.expression(ONE), bridge.x, bridge.expression(argument))
        found = change and on_range(change, bridge.x, bridge.end(span.low), bridge.end(span.high))
        if change and found:
            image = Range(bridge.end_term(found.low), bridge.end_term(found.high), span.outer)
            bridge.name(image.x, change.variable)
            return image.by_substitution(bridge.term(change.backward), argument, span, known)
    return None


def existing(integral: Term, context: Context) -> Area | None:
    """With itself for its value."""
    exists = context.lookup(integrable(integral)) or (
        (known := full_area(integral, context)) and known.exists
    )
    return Area(exists, identical(integral, integral)) if exists else None


@remembered
def full_area(integral: Term, context: Context) -> Area | None:
    if not has_analysis(integral.args[0]):
        return area(integral, context)
    span = Range(integral.args[1], integral.args[2], context)
    if not (inner := evaluated(span.body(integral), span.context)):
        return area(integral, context)
    rest = area(span.integral(right_side(inner)), context)
    return rest and span.transferred(inner, rest, integral)


@remembered
def tends(term: Term, context: Context) -> Theorem | None:
    """Of a limit, or of a formula that says that there is one."""
    if series := as_series(term):
        return summed(*series, context)
    t = fresh(REAL)
    body = instantiate(term, t)[0]
    if not has_analysis(body):
        return limit(body, t, context)
    return _after_evaluating(body, t, context)


def past_the_symbols(term: Term, t: Term) -> Term:
    """A start beyond which t has passed the ends and the kinks that are likely to be in the term."""
    return 2 + Add(*(abs(symbol) for symbol in sorted(term.free - {t}, key=order) if is_number(symbol)))


def _after_evaluating(body: Term, t: Term, context: Context) -> Theorem | None:
    start = past_the_symbols(body, t)
    inner = evaluated(body, context.assuming(start < t))
    known = limit(right_side(inner) if inner else body, t, context)
    if not inner or not known:
        return known
    law = limits.of_equals(Lambda((t,), right_side(inner)), Lambda((t,), body), value_of(known))
    return given(law, known, limits.eventually(t, inner, [limits.past(start)]))

"""Goals with integrals and limits: that they exist, and relations between their values."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from proofs.decide.calculus.aligning import aligned, termwise
from proofs.decide.calculus.areas import Range, combined
from proofs.decide.calculus.checking import equal, put_in, shown
from proofs.decide.calculus.convergence import candidates, is_needed
from proofs.decide.calculus.evaluating import (
    as_limit,
    evaluated,
    existing,
    full_area,
    past_the_symbols,
    tends,
)
from proofs.decide.calculus.exchanging import doubles, swapped, true_slope
from proofs.decide.calculus.gathering import by_parts, pointwise
from proofs.decide.calculus.limits import eventually, value_of, with_value
from proofs.decide.calculus.slopes import slope_of
from proofs.decide.conditions.signs import side_condition
from proofs.decide.context import Context, Effort, OutOfEffort, Prove
from proofs.decide.shapes import Comparison, closed, comparison, mentions, polynomial
from proofs.kernel.binding import substitute
from proofs.kernel.build import FALSE, ZERO, Eq, Iff, Mul, Ne
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import REAL
from proofs.kernel.terms import Term, make
from proofs.kernel.theorem import Theorem, assume, discharge, oracle
from proofs.library import limits
from proofs.models.evaluation.structure import has_analysis
from proofs.notation.calculus import as_convergence, as_eventually
from proofs.tactics.equality import flipped, right_side, substituted
from proofs.tactics.prover import decompose
from proofs.tactics.rules import exhibit, unfolded

_SIDE_EFFORT = 1500


def conditions_for_calculus(conclusion: Term, facts: Sequence[Theorem]) -> tuple[list[Term], list[Term]]:
    """The inequalities that it needs for a value, and the conditions for swapping its integrals.

    An integrand that is written out gets none of the latter: whether it meets them is no matter of choice.
    """
    needed: list[Term] = []
    exchanges: list[Term] = []
    if has_analysis(conclusion):
        context = Context(facts, Effort(_SIDE_EFFORT), None, side_condition)
        with suppress(OutOfEffort):
            for candidate in candidates(conclusion):
                if not context.holds(candidate) and is_needed(candidate, conclusion):
                    needed.append(candidate)
                    context = context.assuming(candidate)
            exchanges = [d.condition for d in doubles(conclusion, context) if mentions(d.body, "apply")]
    return needed, exchanges


def calls_for_calculus(goal: Term, context: Context) -> bool:
    facts = (fact.conclusion for fact in context.theorems)
    return has_analysis(goal) or as_eventually(goal) is not None or any(map(_is_a_relation, facts))


def _is_a_relation(fact: Term) -> bool:
    return has_analysis(fact) and comparison(fact) is not None


def by_calculus(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    """`prove` is for what is left once the values are in."""
    if found := as_eventually(goal):
        t, formula = found
        return _past_the_symbols(t, formula, context, prove) or eventually(formula, t, context)
    if (limit := as_convergence(goal)) is not None:
        tending = tends(limit, context)
        return tending and exhibit(goal, value_of(tending), tending)
    match goal.op:
        case "integrable":
            return _integrable(make("integral", goal.data, *goal.args), context)
        case "tends":
            return _tends(goal, context, prove)
        case "slope":
            return _slope(goal, context, prove)
        case "joint":
            return None
    return _relation(goal, context, prove)


def _past_the_symbols(t: Term, formula: Term, context: Context, prove: Prove) -> Theorem | None:
    if not mentions(formula, "forall", "integrable", "tends"):
        return None
    start = past_the_symbols(formula, t)
    found = decompose(
        formula, context.assuming(start < t), lambda part, inner: by_calculus(part, inner, prove)
    )
    return found and limits.eventually(t, found, [limits.past(start)])


def _integrable(integral: Term, context: Context) -> Theorem | None:
    """By its value, or as a sum of multiples of what is integrable."""
    if known := full_area(integral, context):
        return known.exists
    span, multiples = Range(integral.args[1], integral.args[2], context), []
    for monomial, coefficient in polynomial(span.body(integral)).items():
        scale = Mul(coefficient, *(atom for atom in monomial if span.x not in atom.free))
        if not (own := existing(span.integral(Mul(*(a for a in monomial if span.x in a.free))), context)):
            return None
        multiples.append((scale, own))
    return combined(multiples, integral).exists


def _tends(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    value = goal.args[1]
    if not (known := tends(make("limit", goal.data, goal.args[0]), context)):
        return None
    if value.op == "limit" and value.args[0] is goal.args[0]:
        return with_value(known, flipped(as_limit(known)))
    same = _relation(Eq(value_of(known), value), context, prove)
    return same and with_value(known, same)


def _slope(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    known = true_slope(goal, context)
    same = known and _relation(Eq(slope_of(known), goal.args[2]), context, prove)
    return (
        known
        and same
        and substituted(same, lambda value: make("slope", goal.data, *goal.args[:2], value), known)
    )


def _relation(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    if found := context.lookup(goal):
        return found
    facts = [fact for fact in context.ground if _is_a_relation(fact.conclusion)]
    changes = [(fact, evaluated(fact.conclusion, context)) for fact in facts]
    valued = [oracle([fact, same], right_side(same)) for fact, same in changes if same]
    inner = context.add(*valued) if valued else context
    if normalise(goal) is FALSE:
        return inner.ask(valued, goal) or prove(goal, inner)
    compared = comparison(goal) if has_analysis(goal) else None
    if compared and compared.relation == ">=" and (found := _by_monotonicity(compared, context)):
        return found
    if found := _with_values(goal, context, inner, _at_once):
        return found
    for same in _other_forms(goal, context):
        if found := _with_values(right_side(same), context, inner, _at_once):
            return oracle([found, same], goal)
    return _with_values(goal, context, inner, prove) or _by_a_sign(goal, context, prove)


def _by_a_sign(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    """A limit such as max(0, x) is found for x > 0, for x < 0 and at 0."""
    kinks = closed([goal], "abs", "max", "min", "sign", "indicator") if mentions(goal, "limit") else []
    symbols = {symbol for kink in kinks for symbol in kink.free}
    if len(symbols) != 1 or (x := symbols.pop()).sort is not REAL or context.holds(Ne(x, 0)):
        return None
    cases = []
    for side in (x > 0, x < 0):
        if not (found := _relation(goal, context.assuming(side), prove)):
            return None
        cases.append(discharge(found, side))
    if not (at_zero := _relation(substitute(goal, {x: ZERO}), context, prove)):
        return None
    there = substituted(assume(Eq(0, x)), lambda value: substitute(goal, {x: value}), at_zero)
    return oracle([*cases, discharge(there, Eq(0, x))], goal)


def _by_monotonicity(goal: Comparison, context: Context) -> Theorem | None:
    if (size := unfolded(goal.small)).op == "abs":
        sides = [
            _by_monotonicity(Comparison(goal.large, ">=", sign * size.args[0]), context) for sign in (1, -1)
        ]
        return oracle([*filter(None, sides)], goal.formula) if all(sides) else None
    return pointwise(goal, context, shown) or termwise(goal, context)


def _at_once(goal: Term, context: Context) -> Theorem | None:
    """What still has an integral in it is unlikely to yield to a longer search, and may to another form."""
    return shown(goal, context) if has_analysis(goal) or goal.op == "eq" else None


def _other_forms(goal: Term, context: Context) -> Iterator[Theorem]:
    """Equivalent goals, with series aligned, by parts, or with two integrals swapped."""
    compared = comparison(goal)
    if compared is None or not has_analysis(goal):
        return
    if equations := aligned(goal, context):
        yield put_in(goal, equations)
    if equation := by_parts(compared.gap, context):
        yield oracle([equation], Iff(goal, compared.of(right_side(equation))))
    for double in doubles(goal, context):
        if equation := swapped(double, context):
            yield put_in(goal, [equation])


def _with_values(goal: Term, context: Context, helped: Context, prove: Prove) -> Theorem | None:
    """`helped` has the facts with their values in too."""
    same = evaluated(goal, context)
    plain = right_side(same) if same else goal
    found = (equal(plain.args[0], plain.args[1], helped) if plain.op == "eq" else None) or prove(
        plain, helped
    )
    return oracle([found, same], goal) if found and same else found

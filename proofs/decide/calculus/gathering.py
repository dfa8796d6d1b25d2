"""Reading the gap between two sides as one integral for each range: to go point by point, or by parts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from proofs.decide.arithmetic.algebra import quotient
from proofs.decide.arithmetic.premises import use
from proofs.decide.calculus.areas import Area, Range, combined
from proofs.decide.calculus.checking import with_values
from proofs.decide.calculus.evaluating import existing, outermost
from proofs.decide.calculus.slopes import (
    antiderivatives_known,
    is_explicit,
    known_along_lines,
    slope,
    slope_of,
)
from proofs.decide.context import Context, Prove
from proofs.decide.rewrite.simplify import simple
from proofs.decide.shapes import Comparison, atoms, polynomial
from proofs.kernel.binding import fresh, substitute
from proofs.kernel.build import ONE, UNBOUNDED, ZERO, Add, Eq, Mul, inv, log
from proofs.kernel.normal_form import normalise, weight
from proofs.kernel.sorts import REAL
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import reals
from proofs.models.evaluation.structure import has_analysis
from proofs.tactics.equality import chained, combination
from proofs.tactics.facts import subterms
from proofs.tactics.rules import at

_MAX_PARTS = 6


@dataclass(frozen=True)
class Gathered:
    """A term is the sum of the multiples of integrals over the range, plus the rest."""

    span: Range
    multiples: tuple[tuple[Term, Term], ...]
    rest: Term

    @property
    def body(self) -> Term:
        return Add(*(scale * self.span.body(integral) for scale, integral in self.multiples))


def multiples_in(term: Term, is_wanted: Callable[[Term], bool]) -> tuple[list[tuple[Term, Term]], Term]:
    """The term as a sum of multiples of integrals or limits, plus a rest."""
    names = {part: fresh(REAL) for part in outermost(term)}
    parts = {name: part for part, name in names.items()}
    multiples, rest = [], []
    for monomial, coefficient in polynomial(with_values(term, names)).items():
        own = [atom for atom in monomial if not atom.free.isdisjoint(parts)]
        if len(own) == 1 and own[0] in parts and is_wanted(parts[own[0]]):
            multiples.append(
                (Mul(coefficient, *(atom for atom in monomial if atom is not own[0])), parts[own[0]])
            )
        else:
            rest.append(with_values(Mul(coefficient, *monomial), parts))
    return multiples, Add(*rest)


def gatherings(term: Term, context: Context) -> Iterator[Gathered]:
    """One for each range."""
    ranges = {
        part: (normalise(part.args[1]), normalise(part.args[2]))
        for part in outermost(term)
        if part.op == "integral"
    }
    for ends in dict.fromkeys(ranges.values()):
        multiples, rest = multiples_in(term, {part for part in ranges if ranges[part] == ends}.__contains__)
        if multiples:
            yield Gathered(Range(*ends, context), tuple(multiples), rest)


def by_parts(term: Term, context: Context) -> Theorem | None:
    """term = one in which no integrand has the derivative of an unknown function."""
    for gathered in gatherings(term, context):
        span = gathered.span
        primitive = _primitive(normalise(gathered.body), span)
        primitive = _along_a_line(gathered) if primitive is None else primitive
        if primitive is not None and (area := span.by_antiderivative(primitive)):
            left = span.integral(normalise(gathered.body - span.body(area.integral)))
            return combination(Eq(term, left + area.value + gathered.rest), [(ONE, area.equation)])
    return None


def _along_a_line(gathered: Gathered) -> Term | None:
    """A multiple of f(x + t v), if its slope takes the gradient along that line out of the integrand."""
    span = gathered.span
    for value, fact in known_along_lines(span.x, span.outer).items():
        rate = slope_of(at(fact, span.x))
        for scale, _ in gathered.multiples:
            calls = (part for part in subterms(normalise(gathered.body - scale * rate)) if part.op == "apply")
            if not any(span.x in call.free for call in calls):
                return scale * value
    return None


def _primitive(body: Term, span: Range) -> Term | None:
    """The highest derivative is lowered, until none is left."""
    parents, primitive = antiderivatives_known(span.outer), ZERO

    def height(function: Term) -> int:
        return 1 + height(parents[function][0]) if function in parents else 0

    for _ in range(_MAX_PARTS):
        calls = [a for a in atoms(body) if a.op == "apply" and a.args[0] in parents]
        calls = [call for call in calls if span.x in call.args[1 + parents[call.args[0]][1]].free]
        if not calls:
            return None if primitive is ZERO else primitive
        call = max(calls, key=lambda call: height(call.args[0]))
        if (step := _lowered(body, call, *parents[call.args[0]], span)) is None:
            return None
        if not (rate := slope(step, span.x, span.x, span.context)):
            return None
        primitive, body = primitive + step, normalise(body - slope_of(rate))
        body = simple(body, span.context, False) if call in atoms(body) else body
    return None


def _lowered(body: Term, call: Term, parent: Term, position: int, span: Range) -> Term | None:
    inner, lower = call.args[1 + position], parent(*call.args[1:])
    if not is_explicit(inner, span.x) or not (rate := slope(inner, span.x, span.x, span.context)):
        return None
    steps = []
    for monomial, coefficient in polynomial(body).items():
        if monomial.count(call) > 1:
            return None
        if call in monomial:
            power = monomial.count(lower) - monomial.count(inv(lower))
            others = Mul(coefficient, *(atom for atom in monomial if atom not in (call, lower, inv(lower))))
            exact = quotient(others, slope_of(rate))
            raised = log(lower) if power == -1 else lower ** (power + 1) / (power + 1)
            steps.append((others / normalise(slope_of(rate)) if exact is None else exact) * raised)
    return Add(*steps)


def pointwise(goal: Comparison, context: Context, prove: Prove) -> Theorem | None:
    """An integral is not negative if its integrand is not. What stands outside may be shared out over it."""
    by_range = [*gatherings(goal.gap, context)]
    if len(by_range) > 1:
        return _on_the_line(goal, context, prove)
    for gathered in by_range:
        span = gathered.span
        areas = [(scale, area) for scale, own in gathered.multiples if (area := existing(own, context))]
        if not span.order or len(areas) < len(gathered.multiples):
            continue
        rest = prove(gathered.rest >= 0, context) if context.plausible(gathered.rest >= 0) else None
        if rest and (total := _nonnegative(areas, span, prove)):
            return oracle([total, rest], goal.formula)
        for unit in _units(span) if normalise(gathered.rest) is not ZERO else ():
            if total := _nonnegative([*areas, (gathered.rest, unit)], span, prove):
                share = combination(
                    Eq(gathered.rest * unit.integral, gathered.rest), [(gathered.rest, unit.equation)]
                )
                return oracle([total, share], goal.formula)
        for swept in _swept(gathered):
            rest = prove(gathered.rest >= swept.value, context)
            if rest and (total := _nonnegative([*areas, (ONE, swept)], span, prove)):
                return oracle([total, rest, swept.equation], goal.formula)
    return None


def _swept(gathered: Gathered) -> Iterator[Area]:
    """What stands outside, as the area under its own slope in an end of the range."""
    span = gathered.span
    for end, side in ((span.low, -1), (span.high, 1)):
        if (
            end.op == "symbol"
            and end.sort is REAL
            and end in gathered.rest.free
            and not has_analysis(gathered.rest)
        ):
            yield from filter(None, [span.by_antiderivative(side * substitute(gathered.rest, {end: span.x}))])


def _on_the_line(goal: Comparison, context: Context, prove: Prove) -> Theorem | None:
    """For integrals over different ranges."""
    line, areas = Range(UNBOUNDED, UNBOUNDED, context), []
    multiples, rest = multiples_in(goal.gap, lambda part: part.op == "integral")
    for scale, integral in multiples:
        if not (known := existing(integral, context)):
            return None
        weighted = weight(integral.args[1], line.x, integral.args[2]) * line.body(integral)
        areas.append((scale, combined([(ONE, known)], line.integral(weighted))))
    total = (sign := prove(rest >= 0, context)) and _nonnegative(areas, line, prove)
    return oracle([total, sign], goal.formula) if total and sign else None


def _nonnegative(areas: list[tuple[Term, Area]], span: Range, prove: Prove) -> Theorem | None:
    body = Add(*(scale * span.body(area.integral) for scale, area in areas))
    sign = prove(body >= 0, span.context) if span.context.plausible(body >= 0) else None
    return sign and span.nonnegative(body, sign, combined(areas, span.integral(body)).exists)


def _units(span: Range) -> Iterator[Area]:
    """Areas of 1 over the range: those that are given, and that under a constant."""
    context = span.outer
    for fact in context.ground:
        left, right = fact.conclusion.args if fact.conclusion.op == "eq" else (ZERO, ZERO)
        is_here = left.op == "integral" and (*map(normalise, left.args[1:]),) == (span.low, span.high)
        if is_here and right is ONE and (known := existing(left, context)):
            yield Area(known.exists, fact)
    undone = use(reals.inverse(span.high - span.low), context) if span.is_bounded else None
    if undone and (flat := span.by_antiderivative(span.x / (span.high - span.low))):
        yield Area(flat.exists, chained(flat.equation, undone))

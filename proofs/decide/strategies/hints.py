"""Instances of the classical inequalities that the sums and expectations of a goal suggest."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, islice

from proofs.decide.arithmetic.aggregates import Inside, domain_of
from proofs.decide.arithmetic.premises import bounding, everything, function_atoms, instances, related, use
from proofs.decide.conditions.signs import any_sign
from proofs.decide.context import Context, remembered
from proofs.decide.rewrite.simplify import simple, simplified
from proofs.decide.rewrite.symmetry import symmetrised
from proofs.decide.shapes import (
    closed,
    comparison,
    divided,
    factors,
    mentions,
    polynomial,
    summands,
    vanishes,
)
from proofs.decide.strategies.termwise import weightings
from proofs.kernel.binding import Lambda, substitute
from proofs.kernel.build import ONE, ZERO, Add, And, Eq, Mul, exp, log
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import expectations, exponentials, inequalities, reals, sums
from proofs.tactics.equality import replaced, right_side
from proofs.tactics.facts import subterms
from proofs.tactics.rules import given, restate, unfolded

_MAX_TOTALS = 8  # of one domain
_MAX_HINTS = 10  # of one kind


@remembered
def hints_for(goal: Term, context: Context) -> list[Theorem]:
    known = related([goal], everything([goal], context))
    facts = [fact.conclusion for fact in known]
    own = closed([goal, normalise(goal)], "sum", "expect")
    totals = [*dict.fromkeys([*own, *closed(facts, "sum", "expect")])]
    found = [*islice(_in_the_goals_scale(goal, known, context), _MAX_HINTS)]
    only_equations = unfolded(goal).op == "eq"
    for domain in dict.fromkeys(map(domain_of, totals)):
        inside = Inside(domain, context)
        alike = [total for total in totals if domain_of(total) == domain][:_MAX_TOTALS]
        varying = [_varying_part(inside.body(total), inside.variable) for total in reversed(alike)]
        bodies = [*{normalise(body): body for body in varying}.values()]
        kinds = [
            _summed_facts(bodies[::-1], inside, only_equations),
            *([_geometric(bodies, inside)] * bool(domain)),
        ]
        if not only_equations:
            kinds.insert(0, _cauchy_schwarz(goal, bodies[::-1], inside))
        if domain and not only_equations:
            kinds += [_triangles(goal, facts, inside), _jensen(goal, bodies, inside)]
            kinds.append(_single_terms([goal, *facts], bodies, inside))
        found += [hint for kind in kinds for hint in islice(filter(None, kind), _MAX_HINTS)]
    found += symmetrised(found, context)
    return [*{normalise(hint.conclusion): hint for hint in found}.values()]


def _in_the_goals_scale(goal: Term, facts: Sequence[Theorem], context: Context) -> Iterator[Theorem]:
    """Logs of both sides of a fact about powers, for a goal about logs, and the other way round."""
    for fact in facts:
        compared = comparison(fact.conclusion)
        if compared is None or compared.relation == "!=":
            continue
        large, small = compared.large, compared.small
        if mentions(goal, "log") and mentions(normalise(fact.conclusion), "exp", "pow", "prod"):
            if law := use(exponentials.log_monotone(small, large), context):
                yield oracle([fact, law], compared.of(log(large), log(small)))
        elif mentions(fact.conclusion, "log") and mentions(normalise(goal), "exp", "pow", "prod"):
            yield oracle([fact, exponentials.exp_monotone(small, large)], compared.of(exp(large), exp(small)))


def _varying_part(body: Term, index: Term) -> Term:
    """A sum reaches over the sums written after it, which are then constant factors of its terms."""
    kept = [part for part in factors(body) if index in part.free or not mentions(part, "sum", "expect")]
    return body if len(kept) == len(factors(body)) else Mul(*kept)


def _cauchy_schwarz(goal: Term, bodies: Sequence[Term], inside: Inside) -> Iterator[Theorem | None]:
    """For each two totals of terms that are not negative, whose geometric mean is the term of another."""
    if (
        not mentions(goal, "sqrt", "abs")
        and all(len(m) < 2 for m in polynomial(_gap(goal)))
        and not any(mentions(f.conclusion, "sum", "expect") for f in inside.outer.ground)
    ):
        return
    context = inside.context
    wanted = {_up_to_a_number(simple(body, context, False)): body for body in bodies}
    signed = [body for body in dict.fromkeys([*bodies, ONE]) if context.holds(body >= 0)]
    for a, b in combinations(signed, 2):
        square = _up_to_a_number(simple(a * b, context, False))
        for c in [*dict.fromkeys([*wanted.values(), ONE])]:
            if _up_to_a_number(simple(c**2, context, False)) is square:
                yield _bound_by_means(a, b, c, inside)


def _gap(formula: Term) -> Term:
    compared = comparison(formula)
    return compared.gap if compared else ZERO


def _up_to_a_number(term: Term) -> Term:
    return normalise(Eq(term, 0)) if term.op != "number" else ONE


def _bound_by_means(a: Term, b: Term, c: Term, inside: Inside) -> Theorem | None:
    context = inside.context
    square, product = (polynomial(simple(x, context, False)) for x in (c**2, a * b))
    if not square or square.keys() != product.keys():
        return None
    monomial = next(iter(square))
    a = square[monomial] / product[monomial] * a
    equal = simplified(a * b - c**2, context, False)
    bound = context.holds(c**2 <= a * b) if equal is None else oracle([equal], c**2 <= a * b)
    signs = context.holds(And(a >= 0, b >= 0))
    if not bound or not signs:
        return None
    each = context.close(oracle([signs, bound], And(a >= 0, b >= 0, c**2 <= a * b)))
    functions = [*map(inside.function, (a, b, c))]
    if inside.domain:
        return given(inequalities.cauchy_schwarz(*functions, *inside.domain), each)
    finite = [theorem for x in (a, b, c) if (theorem := inside.integrable(x))]
    return (
        given(expectations.expectation_cauchy_schwarz(*functions), each, *finite)
        if len(finite) == 3
        else None
    )


def _vector_of(norm: Term, inside: Inside) -> Term | None:
    """The component whose squares are summed under a root."""
    total = unfolded(norm.args[0])
    if total.op != "sum" or domain_of(total) != inside.domain:
        return None
    square = unfolded(inside.body(total))
    if square.op == "pow" and square.args[1] is normalise(ONE + ONE):
        return square.args[0]
    return square.args[0] if square.op == "mul" and square.args[1:] == square.args[:1] else None


def _triangles(goal: Term, facts: Sequence[Term], inside: Inside) -> Iterator[Theorem | None]:
    def vectors(terms: Sequence[Term]) -> list[Term]:
        return [v for norm in closed(terms, "sqrt") if (v := _vector_of(norm, inside)) is not None]

    def triangle(f: Term, g: Term) -> Theorem:
        return inequalities.triangle(inside.function(f), inside.function(g), *inside.domain)

    own = vectors([goal])
    everyone = [*dict.fromkeys([*own, *vectors(facts)])][:_MAX_TOTALS]
    present = {normalise(v**2) for v in everyone}
    for f, g in combinations(everyone, 2):
        yield from (triangle(f, h) for h in (g, -g) if normalise((f + h) ** 2) in present)
    for vector in own:
        for outer in (Inside(domain_of(total), inside.outer) for total in closed([vector], "sum")):
            if outer.variable is not inside.variable and all(
                inside.variable not in x.free for x in outer.domain
            ):
                for term, rest in islice(outer.readings(vector), 1):
                    for weight in weightings(vector, outer)[: 1 if vanishes(rest) else 2]:
                        shared = term if vanishes(rest) else term + rest * weight / outer.total(weight)
                        entries = Lambda((outer.variable, inside.variable), shared)
                        yield inequalities.norm_of_sum(entries, *outer.domain, *inside.domain)
        pieces = summands(vector)
        yield from (triangle(pieces[k], Add(*pieces[k + 1 :])) for k in range(len(pieces) - 1))
    for size in closed([goal], "abs"):
        for term, rest in islice(inside.readings(size.args[0]), 1):
            if normalise(rest) is ZERO:
                yield sums.absolute_sum(inside.function(term), *inside.domain)


def _jensen(goal: Term, bodies: Sequence[Term], inside: Inside) -> Iterator[Theorem | None]:
    context, tried = inside.context, set()
    for op, weight, point in _convex_combinations(goal, bodies, inside):
        key = (op, normalise(weight), simple(point, context, False))
        if key in tried or inside.variable not in point.free:
            continue
        tried.add(key)
        shown = [context.holds(weight >= 0)]
        if op == "log" and shown[0]:
            counting = context.assuming(weight > 0)
            positive = context.holds(point > 0) or counting.holds(point > 0)
            shown.append(positive and counting.close(positive))
        facts = [fact for fact in shown if fact]
        each = context.close(oracle(facts, And(*[f.conclusion for f in facts]))) if all(shown) else None
        if each and (mass := inside.outer.holds(inside.total(weight) > 0)):
            law = inequalities.jensen_log if op == "log" else inequalities.jensen_exp
            yield given(law(inside.function(weight), inside.function(point), *inside.domain), each, mass)


def _convex_combinations(
    goal: Term, bodies: Sequence[Term], inside: Inside
) -> Iterator[tuple[str, Term, Term]]:
    """Weights and points, from sums of logs or exponentials, and from logs or exponentials of sums."""
    own = [body for body, _ in islice(inside.readings(normalise(_gap(goal))), 1)]
    weights = [*weightings(goal, inside)]
    for body in [*own, *bodies]:
        logs: dict[Term, list[Term]] = {}
        for monomial, scale in polynomial(body).items():
            for atom in dict.fromkeys(monomial):
                if atom.op in ("log", "exp") and inside.variable in atom.free and monomial.count(atom) == 1:
                    weight = Mul(*[a for a in monomial if a is not atom and inside.variable in a.free])
                    if atom.op == "exp":
                        yield "exp", weight, atom.args[0]
                    else:
                        logs.setdefault(weight, []).append(atom.args[0] if scale > 0 else 1 / atom.args[0])
        for weight, points in logs.items():
            weights.append(weight)
            yield from (("log", weight, point) for point in (Mul(*points), 1 / Mul(*points)))
    for outer in closed([goal], "log"):
        for body, rest in islice(inside.readings(outer.args[0]), 1):
            yield from (("log", weight, body / weight) for weight in weights if normalise(rest) is ZERO)


def _geometric(bodies: Sequence[Term], inside: Inside) -> Iterator[Theorem | None]:
    """(1 − r) ∑ b = the first term minus the one after the last, if each term is r times the one before."""
    index, context = inside.variable, inside.context
    for body in bodies:
        if not mentions(body, "exp", "pow") or mentions(body, "apply"):
            continue
        following = substitute(body, {index: index + 1})
        ratio = simple(following / body, context, False)
        step = None if index in ratio.free else simplified(following - ratio * body, context, False)
        if step and vanishes(right_side(step)):
            law = sums.geometric_sum(inside.function(body), *inside.domain, ratio)
            inhabited = inside.outer.holds(inside.domain[0] - 1 <= inside.domain[1])
            yield inhabited and given(law, context.close(step), inhabited)


def _single_terms(terms: Sequence[Term], bodies: Sequence[Term], inside: Inside) -> Iterator[Theorem | None]:
    """A sum of terms that are not negative is at least each of them."""
    summed = {f for body in bodies for f in body.free}
    indices = [
        index
        for term in terms
        for member in subterms(term)
        if member.op == "apply" and member.args[0] in summed
        for index in member.args[1:]
        if index.sort is INT and not index.loose
    ]
    for body in bodies:
        each = inside.everywhere(body >= 0)
        for index in dict.fromkeys([*indices, inside.domain[0]]) if each else ():
            low, high = inside.domain
            if each and (allowed := inside.outer.holds(And(low <= index, index <= high))):
                yield given(sums.term_below_sum(inside.function(body), low, high, index), each, allowed)


def _summed_facts(bodies: Sequence[Term], inside: Inside, only_equations: bool) -> Iterator[Theorem | None]:
    """What is known of each term, times the factor that it has in a total, added up."""
    context = inside.context
    facts = [*instances(bodies, context)]
    for atom in function_atoms(bodies):
        facts += (bounding(atom, context) or ()) if atom.op in ("exp", "log") else ()
    for fact in facts:
        compared = comparison(fact.conclusion)
        if compared is None or compared.relation == "!=" or inside.variable not in fact.conclusion.free:
            continue
        if only_equations and compared.is_order:
            continue
        terms = polynomial(compared.gap)
        if len(terms) < 2 or all(atom.sort is INT for monomial in terms for atom in monomial):
            continue
        cofactors = [
            Mul(*rest)
            for body in bodies
            for monomial in polynomial(body)
            for part in terms
            if (varying := [atom for atom in part if inside.variable in atom.free])
            and (rest := divided(monomial, part if {*part} <= {*monomial} else varying)) is not None
        ]
        for cofactor in dict.fromkeys(cofactors):
            if compared.relation == "=":
                yield inside.equal_totals(replaced(fact, partial(Mul, cofactor)))
            elif signed := any_sign(cofactor, False, context):
                weak = restate(fact, compared.gap >= 0)
                product = given(reals.product_sign(signed[0] * cofactor, compared.gap), signed[1], weak)
                yield inside.nonnegative_total(signed[0] * cofactor * compared.gap, product)

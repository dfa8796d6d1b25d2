"""Strategies that trade a goal for others: cases, a function of both sides, induction, and extrema."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from proofs.decide.arithmetic.aggregates import Inside, domain_of
from proofs.decide.arithmetic.algebra import values_of
from proofs.decide.arithmetic.premises import everything, related, use
from proofs.decide.context import Context, Domain, Prove, remembered
from proofs.decide.rewrite.laws import cases_of
from proofs.decide.shapes import (
    Comparison,
    closed,
    comparison,
    factors,
    is_number,
    mentions,
    polynomial,
    vanishes,
)
from proofs.decide.strategies.direct import directly
from proofs.kernel.binding import Lambda, fresh, open_binder
from proofs.kernel.build import ONE, TRUE, ZERO, And, Between, Eq, Mul, Not, Or, exp, log
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import as_sum
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import exponentials, extrema, powers, reals, sums
from proofs.tactics.equality import flipped
from proofs.tactics.facts import subterms
from proofs.tactics.rules import body_at, eliminate, given, unfolded

_MAX_SPLITS = 3  # tried for one goal
_MAX_PAIRS = 6
_MAX_PAIRS_OF_ATOMS = 2  # once a goal is multiplied out, most pairs mean nothing


def by_cases(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    for _, (choice, cases) in zip(range(_MAX_SPLITS), _choices(goal, context), strict=False):
        shown = []
        for case in cases:
            inner = context.assuming(case)
            if not (found := prove(goal, inner)):
                break
            shown.append(inner.close(found))
        else:
            return oracle([*choice, *shown], goal)
    return None


def _choices(goal: Term, context: Context) -> Iterator[tuple[list[Theorem], tuple[Term, ...]]]:
    """Cases that cover everything, with the fact that says so if one is needed."""
    formula = normalise(goal)

    def is_open(*cases: Term) -> bool:
        return not any(map(context.holds, cases))

    if mentions(formula, "exp", "log", "pow", "inv", "sqrt", "indicator", "sum", "max", "min", "abs", "sign"):
        for atom in closed([formula], "symbol", "apply"):
            choice = values_of(atom, context) if is_number(atom) else None
            if choice and is_open(*choice.conclusion.args):
                yield [choice], choice.conclusion.args
    for atom in closed([formula], "abs", "max", "min", "indicator", "sign"):
        cases = [condition for condition, _ in cases_of(atom)]
        if is_open(*cases):
            yield [], (*cases, Eq(atom.args[0], 0)) if atom.op == "sign" else tuple(cases)
    for power in closed([formula], "pow"):
        base = power.args[0]
        if is_open(base > 0, Eq(base, 0)) and (weak := context.holds(base >= 0)):
            yield [weak], (base > 0, Eq(base, 0))
    for fact in related([goal], everything([goal], context)):
        if fact.conclusion.op == "or" and is_open(*fact.conclusion.args):
            yield [fact], fact.conclusion.args


def by_sign_of_difference(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    """≠ by < or >, = by ≤ and ≥ where extrema are involved, and `or` by its parts."""
    compared, plain = comparison(goal), unfolded(goal)
    if plain.op == "or":
        for position, case in enumerate(plain.args):
            inner = context.assuming(Not(Or(*plain.args[:position], *plain.args[position + 1 :])))
            if found := prove(case, context) or prove(case, inner):
                return oracle([inner.close(found)], goal)
    elif compared and compared.relation == "!=":
        found = prove(compared.large > compared.small, context) or prove(
            compared.large < compared.small, context
        )
        return found and oracle([found], goal)
    elif compared and compared.relation == "=" and context.samples:
        above = prove(compared.large >= compared.small, context)
        below = above and prove(compared.large <= compared.small, context)
        return above and below and oracle([above, below], goal)
    return None


def by_function_of_both_sides(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    compared = comparison(goal)
    if compared is None or compared.relation == "!=":
        return None
    large, small = compared.large, compared.small
    if ZERO in (large, small):
        terms = polynomial(compared.gap)
        large = as_sum({monomial: c for monomial, c in terms.items() if c > 0})
        small = as_sum({monomial: -c for monomial, c in terms.items() if c < 0})
    if large.op == small.op and large.op in ("exp", "log"):
        return None
    outermost = {atom.op for m in polynomial(compared.gap) for atom in m if m.count(atom) % 2}
    options: list[tuple[bool, Callable[[Term], Term], Callable[[Term, Term], Theorem], Term]] = [
        ("log" in outermost, exp, exponentials.exp_monotone, TRUE),
        (bool(outermost & {"exp", "pow", "prod"}), log, exponentials.log_monotone, And(small > 0, large > 0)),
        (bool(outermost & {"sqrt", "abs"}), lambda x: x**2, reals.square_monotone, large >= 0),
    ]
    for is_promising, function, law, condition in options:
        extra = small >= 0 if compared.relation == "=" and law is reals.square_monotone else TRUE
        allowed = context.holds(And(condition, extra)) if is_promising else None
        if allowed and (found := prove(compared.of(function(large), function(small)), context)):
            return oracle([found, allowed, law(small, large)], goal)
    return None


def by_comparing_parts(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    """Compare the insides of two logs, roots, powers, sums and so on, and let arithmetic do the rest."""
    compared = comparison(goal)
    if compared is None:
        return None
    found = closed([goal], "log", "exp", "sqrt", "inv", "abs", "pow", "prod", "sum", "expect", "apply")
    domains = dict.fromkeys(domain_of(part) for part in found if part.op == "prod")
    products = [law for part in found for domain in domains if (law := _as_product(part, context, domain))]
    found = [*found, *(law.conclusion.args[0] for law in products)]
    pairs = [(a, b) for a, b in combinations(reversed(found), 2) if _are_alike(a, b)]
    if ZERO not in (compared.large, compared.small):
        large, small = subterms(compared.large), subterms(compared.small)
        pairs = [pair for pair in pairs if not {*pair} <= {*large} and not {*pair} <= {*small}]
    elif goal is normalise(goal) and len(pairs) > _MAX_PAIRS_OF_ATOMS:
        return None
    hints = [hint for a, b in pairs[:_MAX_PAIRS] if (hint := _compare(a, b, compared, context, prove))]
    return directly(goal, context, (*hints, *products)) if hints else None


@remembered
def _as_product(term: Term, context: Context, domain: Domain) -> Theorem | None:
    """A product over the domain that equals a power, or the exponential of a sum."""
    if term.op == "pow" and domain == (ONE, normalise(term.args[1])):
        law = use(powers.whole_power(term.args[0], domain[1]), context)
        return law and flipped(law)
    inside = Inside(domain, context)
    for body, rest in inside.readings(term.args[0]) if term.op == "exp" else ():
        if vanishes(rest):
            return sums.product_of_exponentials(inside.function(body), *domain)
    return None


def _are_alike(a: Term, b: Term) -> bool:
    if a.op != b.op or normalise(a) is normalise(b):
        return False
    if a.op == "pow":
        return normalise(a).op == "pow" and normalise(a.args[1]) is normalise(b.args[1])
    if a.op == "apply":
        return a.args[0] is b.args[0] and len(a.args) == 2 and a.args[1].sort is REAL
    return domain_of(a) == domain_of(b)


def _compare(a: Term, b: Term, goal: Comparison, context: Context, prove: Prove) -> Theorem | None:
    is_aggregate = a.op in ("sum", "prod", "expect")
    inside = Inside(domain_of(a), context) if is_aggregate else None
    x, y = (inside.body(part) if inside else part.args[part.op == "apply"] for part in (a, b))
    where = inside.context if inside else context
    if same := prove(Eq(x, y), where):
        return inside.equal_totals(same, a.op) if inside else oracle([same], Eq(a, b))
    if goal.relation == "=" or a.op == "apply":
        return None
    for small, large in ((x, y), (y, x)):
        if not inside and goal.relation != ">=" and a.op != "pow" and (strict := prove(small < large, where)):
            return strict
        if below := prove(small <= large, where):
            return _lifted(a, small, large, below, inside, where, prove)
    return None


def _lifted(
    model: Term, small: Term, large: Term, below: Theorem, inside: Inside | None, where: Context, prove: Prove
) -> Theorem | None:
    if model.op in ("prod", "pow"):
        if not (signed := prove(small >= 0, where)):
            return None
        between = oracle([signed, below], Between(0, small, large))
        if inside:
            law = sums.product_monotone(inside.function(small), inside.function(large), *inside.domain)
            return given(law, where.close(between))
        where.learn(between)
        exponent = model.args[1]
        prove(exponent >= 0, where)
        return (
            use(powers.whole_power_monotone(small, large, exponent), where) if exponent.sort is INT else None
        )
    return inside.nonnegative_total(large - small, below) if inside else below


@remembered
def with_a_witness(goal: Term, context: Context) -> tuple[Context, Callable[[Theorem], Theorem]] | None:
    """A context that names the place of a value in a list, and the way back from it."""
    for fact in related([goal], context.ground):
        formula = fact.conclusion
        is_listed = (
            formula.op == "exists"
            and formula.data[1] is INT
            and formula.args[0].args[-1].op in ("eq", "forall")
        )
        if is_listed and formula not in context.witnessed:
            witness = fresh(INT)
            inner = context.assuming(body_at(formula, witness))
            inner.witnessed = {*context.witnessed, formula}
            return inner, partial(eliminate, fact, witness)
    return None


@remembered
def with_extrema(goal: Term, context: Context) -> tuple[Context, Callable[[Theorem], Theorem]] | None:
    """A context that names an index at which a maximum or minimum is attained, and the way back from it."""
    facts = [fact.conclusion for fact in related([goal], context.ground)]
    for extremum in closed(map(normalise, [goal, *facts]), "max_over", "min_over"):
        if (scaled := _without_scale(extremum, context)) and not context.lookup(scaled.conclusion):
            return context.add(scaled), lambda theorem: theorem
        if scaled:
            continue
        bounds = extrema.extremum_bounds(extremum)
        if not context.lookup(bounds.conclusion) and (attained := _attained(extremum, context)):
            witness = fresh(INT)
            inner = context.add(bounds).assuming(body_at(attained.conclusion, witness))
            return inner, partial(eliminate, attained, witness)
    return None


def _without_scale(extremum: Term, context: Context) -> Theorem | None:
    """max c fᵢ = c max fᵢ, for c ≥ 0."""
    index, (body, low, high, condition) = open_binder(extremum)
    scale = [factor for factor in factors(body) if index not in factor.free]
    if condition is not TRUE or all(factor.op == "number" for factor in scale):
        return None
    rest = Lambda((index,), Mul(*[factor for factor in factors(body) if index in factor.free]))
    law = extrema.maximum_of_multiples if extremum.op == "max_over" else extrema.minimum_of_multiples
    return use(law(rest, low, high, Mul(*scale)), context)


def _attained(extremum: Term, context: Context) -> Theorem | None:
    if found := use(extrema.extremum_attained(extremum, extremum.args[1]), context):
        return found
    for fact in context.ground:
        if fact.conclusion.op == "exists" and fact.conclusion.data[1] is INT:
            index = fresh(INT)
            inner = context.assuming(body_at(fact.conclusion, index))
            if found := use(extrema.extremum_attained(extremum, index), inner):
                return eliminate(fact, index, found)
    return None

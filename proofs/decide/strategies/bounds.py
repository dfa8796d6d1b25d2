"""The inequalities that a certificate may combine: laws at the goal's points, squares, and sums of those."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, permutations

from proofs.decide.arithmetic.aggregates import Inside, domain_of, domains
from proofs.decide.arithmetic.premises import everything, is_limit, related, use
from proofs.decide.context import Context
from proofs.decide.matrices.relations import members
from proofs.decide.rewrite.simplify import simple
from proofs.decide.shapes import closed, comparison, factors, mentions, polynomial
from proofs.kernel.binding import Lambda, bind, instantiate, substitute, symbol
from proofs.kernel.build import ONE, Eq, Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL, FunctionSort
from proofs.kernel.terms import Term, make
from proofs.kernel.theorem import Theorem
from proofs.library import extrema, reals, sums
from proofs.notation.definiteness import definiteness
from proofs.notation.patterns import unfolded
from proofs.tactics.facts import subterms
from proofs.tactics.rules import at, given, parts, restate

_VECTORS = FunctionSort((INT,), REAL)
_INDEX = symbol(" component", INT)  # a vector is held as its entry here
_MAX_POINTS = 4
_MAX_BASIS = 6


@dataclass(frozen=True)
class Bound:
    """gap ≥ 0, or gap = 0. It is proved only if it is used."""

    gap: Term
    proof: Callable[[], Theorem | None]
    is_an_equation: bool = False


def is_a_law(formula: Term) -> bool:
    """Whether it is about an unknown function at all vectors."""
    while formula.op == "implies" or (formula.op == "forall" and formula.data[1] is INT):
        formula = formula.args[-1]
    is_over_vectors = formula.op == "forall" and formula.data[1] == _VECTORS
    return is_over_vectors and mentions(formula, "vector") and not definiteness(formula)


def bounds_for(goal: Term, context: Context, *, is_wide: bool) -> Iterator[Bound]:
    """With `is_wide`, also at the points that are one gradient step or one of the goal's vectors away."""
    facts = [f for f in related([goal], everything([goal], context)) if not is_limit(f.conclusion)]
    own = [f for f in facts if f in context.ground or not mentions(f.conclusion, "vector")]
    has_a_total = any(point.loose for point in subterms(goal) if point.op == "vector")
    yield from _at_one_place(
        [goal, *(fact.conclusion for fact in own)], own, context, is_wide and not has_a_total
    )
    extremes = closed([goal], "min_over", "max_over")
    for domain in dict.fromkeys([*domains(goal), *map(domain_of, extremes)]):
        bounded = context.add(*(extrema.extremum_bounds(e) for e in extremes if domain_of(e) == domain))
        inside = Inside(domain, bounded if extremes else context)
        totals = [t for t in (*closed([goal], "sum", "expect"), *extremes) if domain_of(t) == domain]
        bodies = [inside.body(total) for total in totals]
        if any(inside.variable in point.free for point in closed(bodies, "vector", "sum")):
            yield from _summed(bodies, [goal, *(fact.conclusion for fact in own)], inside, is_wide)


def _at_one_place(
    terms: Sequence[Term], facts: Sequence[Theorem], context: Context, is_wide: bool
) -> Iterator[Bound]:
    laws = [
        m for fact in context.universal if is_a_law(fact.conclusion) for m in members(fact, terms, context)
    ]
    points = _points([*terms, *(law.conclusion for law in laws)])[:_MAX_POINTS]
    pairs = [*permutations(points, 2)]
    for step in _steps(terms[0], points, laws) if is_wide else ():
        pairs += [pair for point in points for pair in permutations((point, step), 2)]
    singles = [(point,) for point in dict.fromkeys([*points, *(pair[0] for pair in pairs)])]
    instances = [fact for law in laws for fact in _instances(law, singles, pairs, context)]
    known = [bound for fact in (*facts, *instances) for bound in _as_bounds(fact)]
    yield from known
    for square in _squares(
        [*terms, *(bound.gap for bound in known)], points, _constants(laws) if is_wide else []
    ):
        yield Bound(square, partial(context.holds, square >= 0))


def _entry(vector: Term) -> Term:
    return instantiate(vector, _INDEX)[0]


def _like(vector: Term, entry: Term, op: str = "vector") -> Term:
    return bind(op, _INDEX, entry, *vector.args[1:])


def _points(terms: Sequence[Term]) -> list[Term]:
    return closed(map(normalise, terms), "vector")


def _basis(terms: Sequence[Term], like: Term) -> list[Term]:
    """The vectors in the inner products of the terms."""
    totals = (total for total in closed(map(normalise, terms), "sum") if total.args[1:] == like.args[1:])
    return [
        *dict.fromkeys(part for total in totals if len(pair := factors(_entry(total))) == 2 for part in pair)
    ]


def _steps(goal: Term, points: Sequence[Term], laws: Sequence[Theorem]) -> list[Term]:
    constants = _constants(laws)
    slopes = [
        part
        for law in laws
        for part in subterms(law.conclusion)
        if part.op == "apply" and len(part.args) == 3
    ]
    gradients = dict.fromkeys(part.args[0] for part in slopes if part.args[1].op == "vector")
    found = []
    for point in points[:2]:
        found += [
            _entry(point) - slope(point, _INDEX) / constant for slope in gradients for constant in constants
        ]
        given = _basis([*(law.conclusion for law in laws), goal], point) if not gradients else []
        given += (
            []
            if gradients
            else [vector for total, vector in _squared([goal]) if total.args[1:] == point.args[1:]]
        )
        found += [_entry(point) + vector for vector in given[::-1] if vector not in map(_entry, points)]
    return [normalise(_like(points[0], entry)) for entry in found[:_MAX_POINTS]]


def _instances(
    law: Theorem, singles: Sequence[tuple[Term, ...]], pairs: Sequence[tuple[Term, ...]], context: Context
) -> Iterator[Theorem]:
    formula = law.conclusion
    if formula.op != "forall" or formula.data[1] != _VECTORS:
        return
    inner = [part for part in subterms(formula) if part.op == "forall" and part.data[1] in (REAL, _VECTORS)]
    sizes = {
        normalise(part.args[2])
        for part in subterms(formula)
        if part.op == "vector" and not part.args[2].loose
    }
    if any(part.data[1] is REAL for part in inner) or len(inner) > 2:
        return
    if len(inner) == 2 and formula.args[0].op not in ("forall", "implies"):
        return
    for points in singles if len(inner) == 1 else pairs:
        if {point.args[2] for point in points} <= sizes:
            context.effort.spend(1)
            instance: Theorem | None = at(law, *(Lambda((_INDEX,), _entry(point)) for point in points))
            while instance and instance.conclusion.op == "implies":
                instance = use(instance, context)
            yield from parts(instance) if instance else ()


def _as_bounds(fact: Theorem) -> Iterator[Bound]:
    compared = comparison(fact.conclusion)
    if compared is None or not compared.is_order:
        return
    small = unfolded(compared.small)
    for side in (small.args[0], -small.args[0]) if small.op == "abs" else (small,):
        gap = compared.large - side
        yield Bound(gap, partial(restate, fact, gap >= 0))


def _squared(terms: Sequence[Term]) -> list[tuple[Term, Term]]:
    """The squared norms as they are written, each with its vector."""
    pairs = ((total, factors(_entry(total))) for total in closed(terms, "sum"))
    return [(total, pair[0]) for total, pair in pairs if len(pair) == 2 and pair[0] is pair[1]]


def _constants(laws: Sequence[Theorem]) -> list[Term]:
    return [s for s in closed((law.conclusion for law in laws), "symbol") if s.sort is REAL]


def _squares(terms: Sequence[Term], points: Sequence[Term], scales: Sequence[Term]) -> Iterator[Term]:
    """Those that are written, those of sums and differences, and (c - √s)² for each c √s."""
    yield from (total for total, _ in _squared(terms))
    for (one, first), (other, second) in permutations(_squared(terms[:1])[:_MAX_POINTS], 2):
        if one.args[1:] == other.args[1:]:
            yield from (_like(one, (first - scale * second) ** 2, "sum") for scale in (ONE, *scales))
    for point in points[:1] or closed([normalise(terms[0])], "sum")[:1]:
        basis = _basis(terms[:1], point)[:_MAX_BASIS]
        yield from (_like(point, vector**2, "sum") for vector in _basis(terms, point))
        for first, second in combinations(basis, 2):
            yield from (_like(point, (first + sign * second) ** 2, "sum") for sign in (1, -1))
    for term in terms[1:]:
        for monomial in polynomial(term) if term.sort is REAL else ():
            roots = [atom for atom in monomial if atom.op == "sqrt" and mentions(atom, "sum")]
            if len(roots) == 1:
                yield (Mul(*(atom for atom in monomial if atom not in roots)) - roots[0]) ** 2


def _summed(
    bodies: Sequence[Term], outside: Sequence[Term], inside: Inside, is_wide: bool
) -> Iterator[Bound]:
    context, index = inside.context, inside.variable
    facts = [
        f for f in everything(bodies, context) if index in f.conclusion.free and f.conclusion.op != "implies"
    ]
    facts = [
        fact
        for fact in facts
        if (mentions(fact.conclusion, "min_over", "max_over") or not mentions(fact.conclusion, "vector"))
        and not is_limit(fact.conclusion)
    ]
    scalars = (part for part in closed(bodies, "apply") if part.args[1:] == (index,) and inside.domain)
    weights = [ONE, *(weight for weight in scalars if context.holds(weight >= 0))][:2]
    potentials = _potentials(outside, inside) if inside.domain else []
    varying = Mul(
        *bodies, *potentials, *(simple(substitute(p, {index: index + 1}), context) for p in potentials)
    )
    for bound in _at_one_place([varying, *bodies], facts, context, is_wide):
        for weight in weights if index in bound.gap.free else ():
            yield Bound(inside.total(weight * bound.gap), partial(_total, weight, bound, inside))
    for potential in potentials:
        if law := use(sums.telescoping(inside.function(potential), *inside.domain), inside.outer):
            left, right = law.conclusion.args
            yield Bound(left - right, partial(restate, law, Eq(left - right, 0)), True)
    ends = [substitute(p, {index: inside.domain[1] + 1}) for p in potentials]
    yield from _at_one_place([Mul(*ends), *ends, *outside], [], inside.outer, False) if ends else ()


def _total(weight: Term, bound: Bound, inside: Inside) -> Theorem | None:
    shown, signed = bound.proof(), inside.context.holds(weight >= 0)
    if not shown or not signed:
        return None
    product = given(reals.product_sign(weight, bound.gap), signed, shown)
    return inside.nonnegative_total(weight * bound.gap, product)


def _potentials(terms: Sequence[Term], inside: Inside) -> list[Term]:
    """What the goal and the facts say of the first member, such as ‖w₁ - w*‖², as it is at any member."""
    first = inside.domain[0]

    def moved(term: Term) -> Term:
        if term.op == "apply" and not term.args[1].loose and normalise(term.args[1]) is first:
            return term.args[0](inside.variable, *term.args[2:])
        return make(term.op, term.data, *map(moved, term.args)) if term.args else term

    values = [part for part in closed(terms, "sum", "apply") if part.op == "sum" or mentions(part, "vector")]
    found = [moved(value) for value in values if domain_of(value) != inside.domain]
    return [*{normalise(p): p for p in found if inside.variable in p.free}.values()][:_MAX_POINTS]

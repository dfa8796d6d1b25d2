"""Division and factoring. sympy finds the answer, and the normal form confirms it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from typing import Any

from sympy.polys.domains import QQ
from sympy.polys.rings import ring

from proofs.decide.arithmetic.premises import instances, use
from proofs.decide.context import Context, remembered
from proofs.decide.shapes import atoms, mentions, polynomial
from proofs.kernel.build import ONE, ZERO, Add, Eq, Mul, Or
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import as_sum, order
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term, as_term
from proofs.kernel.theorem import Theorem, axiom, oracle
from proofs.library import powers, reals
from proofs.tactics.equality import chained, combination, identical, right_side
from proofs.tactics.facts import subterms
from proofs.tactics.rules import at, parts, restate

# Past these, only common atoms are factored out.
_MAX_UNKNOWNS, _MAX_TERMS, _MAX_DEGREE = 12, 80, 8
_MAX_UNKNOWNS_FOR_SYMPY = 3


@cache
def _ring(size: int) -> Any:
    return ring(f"x:{size + 1}", QQ)[0]


class _Ring:
    """An atom comes before those inside it, so that division removes it first."""

    def __init__(self, *terms: Term) -> None:
        found = dict.fromkeys(atom for term in terms for atom in atoms(normalise(term)))
        self.atoms = sorted(found, key=lambda atom: (-len(subterms(atom)), order(atom)))
        self.domain = _ring(len(self.atoms))

    def element(self, term: Term) -> Any:
        return self.domain.from_dict(
            {
                (*map(monomial.count, self.atoms), 0): QQ(coefficient.numerator, coefficient.denominator)
                for monomial, coefficient in polynomial(term).items()
            }
        )

    def term(self, element: Any) -> Term:
        def monomial(powers: Sequence[int]) -> tuple[Term, ...]:
            repeated = [atom for atom, power in zip(self.atoms, powers, strict=False) for _ in range(power)]
            return tuple(sorted(repeated, key=order))

        return as_sum({monomial(powers): _fraction(c) for powers, c in element.items()})


def quotient(dividend: Term, divisor: Term) -> Term | None:
    """The polynomial that the divisor must be multiplied by, if there is one."""
    if normalise(divisor) is ZERO:
        return None
    field = _Ring(dividend, divisor)
    found, remainder = field.element(dividend).div(field.element(divisor))
    return None if remainder else field.term(found)


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))


def _gap(equation: Theorem) -> Term:
    return equation.conclusion.args[0] - right_side(equation)


def _degree(term: Term, atom: Term) -> int:
    return max((monomial.count(atom) for monomial in polynomial(term)), default=0)


@remembered
def reduced(term: Term, context: Context) -> Theorem | None:
    """term = its remainder under x · (1/x) = 1, (√x)² = x, |x|² = x² and the like."""
    relations = [
        relation
        for atom in atoms(term)
        if (atom.op == "inv" or _degree(term, atom) > 1) and (relation := _relation(atom, context))
    ]
    if not relations:
        return None
    field = _Ring(term, *map(_gap, relations))
    quotients, remainder = field.element(term).div([field.element(_gap(r)) for r in relations])
    multiples = [(field.term(q), relation) for q, relation in zip(quotients, relations, strict=True) if q]
    return combination(Eq(term, field.term(remainder)), multiples) if multiples else None


@remembered
def _relation(atom: Term, context: Context) -> Theorem | None:
    match atom.op, atom.args:
        case "inv", (x,):
            return use(reals.inverse(x), context)
        case "sqrt", (x,):
            root = use(reals.square_root(x), context)
            return root and oracle([root], root.conclusion.args[1])
        case "abs", (x,):
            return reals.absolute_square(x)
        case "sin", (x,):
            return parts(at(axiom("sine-and-cosine"), x))[0]
        case "pow", (x, n) if x is as_term(-1) and n.sort is INT:
            return use(powers.alternating_square(n), context)
        case "sign", (x,):
            return use(reals.sign_square(x), context)
    choice = values_of(atom, context)
    if choice is None or len(choice.conclusion.args) != 2:
        return None
    return use(reals.two_values(atom, *(case.args[1] for case in choice.conclusion.args)), context)


@remembered
def values_of(atom: Term, context: Context) -> Theorem | None:
    """A fact that the atom is one of a few numbers, in the form atom = a or atom = b or ..."""
    if not any(
        mentions(fact.conclusion, "or") and fact.conclusion.free & atom.free for fact in context.theorems
    ):
        return None
    for fact in (*context.ground, *instances([atom], context)):
        cases = fact.conclusion.args if fact.conclusion.op == "or" else ()
        values = [normalise(atom - c.args[0] + c.args[1]) for c in cases if c.op == "eq"]
        if cases and len(values) == len(cases) and all(value.op == "number" for value in values):
            return context.learn(restate(fact, Or(*[Eq(atom, value) for value in values])))
    return None


def together(term: Term, context: Context) -> tuple[Theorem, Term, list[Term]]:
    """Over a common denominator: term = numerator × inverses, the numerator, and the inverses."""
    equation, numerator, inverses = identical(term, term), normalise(term), list[Term]()
    while atom := [a for a in _Ring(numerator).atoms if a.op == "inv" and _relation(a, context)][:1]:
        (inverse,), power = atom, _degree(numerator, atom[0])
        relation = _relation(inverse, context)
        assert relation
        cleared = normalise(
            Add(
                *[
                    Mul(c, *(a for a in m if a is not inverse), inverse.args[0] ** (power - m.count(inverse)))
                    for m, c in polynomial(numerator).items()
                ]
            )
        )
        field = _Ring(numerator, _gap(relation))
        quotient = field.element(numerator - cleared * inverse**power) // field.element(_gap(relation))
        step = Eq(Mul(numerator, *inverses), Mul(cleared, *inverses, inverse**power))
        equation = chained(equation, combination(step, [(Mul(field.term(quotient), *inverses), relation)]))
        numerator, inverses = cleared, [*inverses, *[inverse] * power]
        if not mentions(numerator, "inv"):
            break
    return equation, numerator, inverses


@remembered
def factored(term: Term, context: Context) -> Theorem:
    """term = a `mul` of a number, irreducible polynomials and inverses, each as often as it occurs."""
    equation, numerator, inverses = together(term, context)
    scale = Mul(*inverses)
    if inverses and (smaller := reduced(numerator, context)):
        numerator = normalise(right_side(smaller))
        equation = chained(
            equation, combination(Eq(right_side(equation), numerator * scale), [(scale, smaller)])
        )
    number, *rest = _factors(numerator)
    return restate(equation, Eq(term, Mul(number, ONE, *rest, *inverses)))


def factor_list(equation: Theorem) -> tuple[Fraction, list[Term]]:
    """The number and the other factors in an answer of `factored`."""
    number, _, *rest = right_side(equation).args
    return number.data, rest


@lru_cache(maxsize=1 << 12)
def _factors(term: Term) -> tuple[Term, ...]:
    if term is ZERO:
        return (ZERO,)
    field = _Ring(term)
    element = field.element(term)
    common = tuple(map(min, zip(*element, strict=True)))
    element = element.quo_term((common, QQ(1)))
    found = [atom for atom, power in zip(field.atoms, common, strict=False) for _ in range(power)]
    number, irreducibles = _split(element)
    for factor in irreducibles:
        content = factor.content() * (1 if factor.LC > 0 else -1)
        number *= content
        found.append(field.term(factor.quo_ground(content)))
    return (as_term(_fraction(number)), *found)


def _split(element: Any) -> tuple[Any, list[Any]]:
    """A number and factors. sympy's full method can take minutes, so it only gets small polynomials."""
    degrees = element.degrees()
    present = [position for position, degree in enumerate(degrees) if degree > 0]
    if not present:
        return element.LC, []
    largest = max(max(abs(c.numerator), c.denominator) for c in element.values())
    if (
        len(present) > _MAX_UNKNOWNS
        or len(element) > _MAX_TERMS
        or max(degrees) > _MAX_DEGREE
        or largest >> 64
    ):
        return QQ(1), [element]
    for position in present:
        variable = element.ring.gens[position]
        coefficients = [element.coeff_wrt(variable, power) for power in range(degrees[position] + 1)]
        common = reduce(lambda a, b: a.gcd(b), filter(None, coefficients))
        if common.is_ground and degrees[position] == 1:
            return QQ(1), [element]
        if common.is_ground:
            common = element.gcd(element.diff(variable))
        if not common.is_ground:
            (first, these), (second, those) = _split(common), _split(element.exquo(common))
            return first * second, [*these, *those]
    if len(present) > _MAX_UNKNOWNS_FOR_SYMPY:
        return QQ(1), [element]
    fewer = element.ring.clone(symbols=tuple(element.ring.symbols[position] for position in present))
    number, found = element.set_ring(fewer).factor_list()
    return number, [factor.set_ring(element.ring) for factor, power in found for _ in range(power)]

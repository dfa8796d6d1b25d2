"""Solving an equation: the next line is a multiple of the one above, whatever its atoms are."""

from collections.abc import Iterator

from proofs.decide.arithmetic.algebra import quotient, together
from proofs.decide.arithmetic.premises import range_of, use
from proofs.decide.context import Context
from proofs.decide.shapes import atoms, comparison, mentions, polynomial
from proofs.kernel.build import Eq, Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem
from proofs.library import reals
from proofs.tactics.equality import chained, combination, flipped
from proofs.tactics.rules import at, restate


def by_rearranging(goal: Term, context: Context) -> Theorem | None:
    compared = comparison(goal)
    if compared is None or compared.relation != "=":
        return None
    unknowns = _unknowns(compared.gap)
    for fact in (*context.ground, *_at_its_indices(goal, context)):
        if fact.conclusion.op == "eq":
            left, right = fact.conclusion.args
            shares_its_terms = _unknowns(left - right) == unknowns and len(polynomial(left - right)) > 1
            if shares_its_terms and (
                found := _from(restate(fact, Eq(left - right, 0)), compared.gap, context)
            ):
                return restate(found, goal)
    return None


def _at_its_indices(goal: Term, context: Context) -> Iterator[Theorem]:
    """Each equation between arrays, at the entry that the goal is about."""
    indices = sorted((v for v in goal.free if v.op == "fresh" and v.sort is INT), key=lambda v: v.data[0])
    for family in (fact for fact in context.universal if mentions(fact.conclusion, "eq")):
        member: Theorem | None = family
        for index in indices:
            member = use(at(member, index), context) if member and range_of(member.conclusion) else None
        if member:
            yield member


def _unknowns(gap: Term) -> set[Term]:
    """Its atoms, with those of each divisor in place of the divisor."""
    found: set[Term] = set()
    for atom in atoms(normalise(gap)):
        found |= _unknowns(atom.args[0]) if atom.op == "inv" else {atom}
    return found


def _from(known: Theorem, gap: Term, context: Context) -> Theorem | None:
    """gap = 0, from the theorem that another gap is 0."""
    wanted, numerator, inverses = together(gap, context)
    given, its_numerator, its_inverses = together(known.conclusion.args[0], context)
    vanishing = chained(flipped(given), known)
    for done, inverse in enumerate(its_inverses, 1):
        if not (law := use(reals.inverse(inverse.args[0]), context)):
            return None
        rest = Mul(its_numerator, *its_inverses[done:])
        vanishing = combination(Eq(rest, 0), [(inverse.args[0], vanishing), (-rest, law)])
    if (multiple := quotient(numerator, its_numerator)) is not None:
        zero = combination(Eq(numerator, 0), [(multiple, vanishing)])
    elif (factor := quotient(its_numerator, numerator)) is not None and (
        law := use(reals.inverse(factor), context)
    ):
        zero = combination(Eq(numerator, 0), [(1 / factor, vanishing), (-numerator, law)])
    else:
        return None
    return chained(wanted, combination(Eq(Mul(numerator, *inverses), 0), [(Mul(*inverses), zero)]))

"""Ways of looking at a term. Nothing here proves anything."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from proofs.kernel.build import ZERO, Add, Eq, Mul, Ne
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import Polynomial, expand, is_expandable_power
from proofs.kernel.sorts import INT, OUTCOME, REAL
from proofs.kernel.terms import Term, as_term
from proofs.models.evaluation.structure import guarded_range, has_analysis
from proofs.notation.definiteness import definiteness
from proofs.tactics.equality import is_connective, leaves
from proofs.tactics.facts import subterms
from proofs.tactics.rules import unfolded

Relation = Literal["=", "!=", ">=", ">"]


@dataclass(frozen=True)
class Comparison:
    """`large` stands in the relation to `small`."""

    large: Term
    relation: Relation
    small: Term = ZERO

    @property
    def gap(self) -> Term:
        return (
            self.large
            if self.small is ZERO
            else -self.small
            if self.large is ZERO
            else self.large - self.small
        )

    @property
    def formula(self) -> Term:
        if self.relation in ("=", "!="):
            return (Eq if self.relation == "=" else Ne)(self.large, self.small)
        return self.large > self.small if self.relation == ">" else self.large >= self.small

    @property
    def is_order(self) -> bool:
        return self.relation in (">=", ">")

    @property
    def weak(self) -> "Comparison":
        return replace(self, relation=">=") if self.relation == ">" else self

    def of(self, large: Term, small: Term = ZERO) -> Term:
        """The same relation between other terms."""
        return Comparison(large, self.relation, small).formula


def comparison(formula: Term) -> Comparison | None:
    plain = unfolded(formula)
    negated = plain.op == "not"
    match (inner := unfolded(plain.args[0]) if negated else plain).op, inner.args:
        case "eq", (left, right):
            return Comparison(left, "!=" if negated else "=", right)
        case "le", (left, right):
            return Comparison(left, ">", right) if negated else Comparison(right, ">=", left)
        case "lt", (left, right):
            return Comparison(left, ">=", right) if negated else Comparison(right, ">", left)
    return None


def is_number(term: Term) -> bool:
    return term.sort in (INT, REAL)


def polynomial(term: Term) -> Polynomial:
    return expand(normalise(term))


def vanishes(term: Term) -> bool:
    return normalise(term) is ZERO


def atoms(term: Term) -> list[Term]:
    """The unknowns of a normal number or formula."""
    return leaves(term)


def sides(formula: Term) -> list[Term]:
    """The numbers that a formula compares."""
    return [side for side in leaves(formula, through=is_connective) if is_number(side)]


def closed(terms: Iterable[Term], *ops: str) -> list[Term]:
    """The subterms with one of these operators that mention no variable bound outside them."""
    return [*dict.fromkeys(part for term in terms for part in _closed_in(term, ops))]


@lru_cache(maxsize=1 << 14)
def _closed_in(term: Term, ops: tuple[str, ...]) -> tuple[Term, ...]:
    return tuple(part for part in subterms(term) if part.op in ops and not part.loose)


def mentions(term: Term, *ops: str) -> bool:
    return not _operators(term).isdisjoint(ops)


@lru_cache(maxsize=1 << 14)
def _operators(term: Term) -> frozenset[str]:
    return frozenset([term.op]).union(*map(_operators, term.args))


@lru_cache(maxsize=1 << 14)
def subjects(term: Term) -> frozenset[Term]:
    """The variables of a term, other than those that serve only as limits and indices."""
    if term.op == "apply":
        return frozenset(variable for variable in term.free if variable.sort is not INT)
    inner = term.args[:1] if term.op in ("sum", "prod", "max_over", "min_over", "named") else term.args
    return frozenset().union(*map(subjects, inner)) if inner else term.free


@lru_cache(maxsize=1 << 12)
def is_endless(formula: Term) -> bool:
    """Whether it speaks of more values than could be tried one by one."""
    quantifiers = (part for part in subterms(formula) if part.op in ("forall", "exists"))
    return has_analysis(formula) or any(
        part.data[1] is not OUTCOME
        and not (part.data[1] is INT and all(guarded_range(part)))
        and not definiteness(part)
        for part in quantifiers
    )


def factors(term: Term) -> list[Term]:
    """The factors as they are written, with whole powers spelt out."""
    plain = unfolded(term)
    if plain.op == "mul":
        return [factor for arg in plain.args for factor in factors(arg)]
    if is_expandable_power(plain) and plain.args[0].op != "number":
        return factors(plain.args[0]) * int(plain.args[1].data)
    return [term]


def summands(term: Term, scale: Fraction = Fraction(1)) -> list[Term]:
    """The terms of a sum as they are written, with brackets after a number multiplied out."""
    plain = unfolded(term)
    if plain.op == "add":
        return [summand for arg in plain.args for summand in summands(arg, scale)]
    if plain.op == "mul" and len(plain.args) == 2 and plain.args[0].op == "number":
        return summands(plain.args[1], scale * plain.args[0].data)
    return [term if scale == 1 else Mul(as_term(scale), term)]


def cancelled(term: Term) -> Term:
    """The term without the summands that cancel in pairs."""
    kept: list[Term] = []
    for summand in summands(term):
        opposite = normalise(-summand)
        partner = next((other for other in kept if normalise(other) is opposite), None)
        if partner is not None:
            kept.remove(partner)
        elif opposite is not ZERO:
            kept.append(summand)
    return Add(*kept)


def divided(monomial: Sequence[Term], divisor: Sequence[Term]) -> list[Term] | None:
    rest = list(monomial)
    for atom in divisor:
        if atom not in rest:
            return None
        rest.remove(atom)
    return rest

"""Γ and the arctangent."""

from proofs.kernel.build import PI, And, Eq, Iff, arctan, gamma
from proofs.kernel.theorem import Theorem, axiom
from proofs.library.reals import inverse
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at


@lemma
def gamma_positive(p: Proof) -> Theorem:
    x = p.real("x")
    p.given(x > 0)
    return p.prove(gamma(x) > 0, at(axiom("gamma-recurrence"), x))


@lemma
def gamma_from_below(p: Proof) -> Theorem:
    x = p.real("x")
    p.given(x > 1)
    return p.prove(Eq(gamma(x), (x - 1) * gamma(x - 1)), at(axiom("gamma-recurrence"), x - 1))


@lemma
def gamma_from_above(p: Proof) -> Theorem:
    x = p.real("x")
    p.given(x > 0)
    return p.prove(Eq(gamma(x), gamma(x + 1) / x), at(axiom("gamma-recurrence"), x), inverse(x))


@lemma
def arctangent_values(p: Proof) -> Theorem:
    facts = (at(axiom("arctangent-symmetry"), x) for x in (0, 1))
    return p.prove(And(Eq(arctan(0), 0), Eq(arctan(1), PI / 4)), *facts)


@lemma
def arctangent_bounds(p: Proof) -> Theorem:
    x = p.real("x")
    facts = at(axiom("arctangent"), x), *(at(axiom("arctangent-symmetry"), y) for y in (x, -x))
    signs = Iff(x >= 0, arctan(x) >= 0), Iff(x <= 0, arctan(x) <= 0)
    return p.prove(And(arctan(x) > -PI / 2, arctan(x) < PI / 2, *signs), *facts)

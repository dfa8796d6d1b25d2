"""Sine and cosine."""

from proofs.kernel.build import PI, And, Between, Eq, cos, sin
from proofs.kernel.theorem import Theorem, axiom
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at


@lemma
def at_zero(p: Proof) -> Theorem:
    laws = (at(axiom(name), 0, 0) for name in ("sine-of-sum", "cosine-of-sum"))
    return p.prove(And(Eq(sin(0), 0), Eq(cos(0), 1)), at(axiom("sine-and-cosine"), 0), *laws)


@lemma
def at_a_right_angle(p: Proof) -> Theorem:
    facts = axiom("right-angle"), at(axiom("sine-and-cosine"), PI / 2)
    return p.prove(And(Eq(sin(PI / 2), 1), Eq(cos(PI / 2), 0)), *facts)


@lemma
def within_one(p: Proof) -> Theorem:
    x = p.real("x")
    return p.prove(And(Between(-1, sin(x), 1), Between(-1, cos(x), 1)), at(axiom("sine-and-cosine"), x))

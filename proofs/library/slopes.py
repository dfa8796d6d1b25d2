"""What the signs of a function's first and second derivatives say of it between two points."""

from collections.abc import Callable

from proofs.kernel.build import And, Between, Derivative, ForAll, HasSlope, Implies, Indicator, Max, Min
from proofs.kernel.sorts import REAL
from proofs.kernel.terms import Operand, Term
from proofs.kernel.theorem import Theorem, axiom, differentiate, oracle
from proofs.library.reals import product_sign
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at, given


def on_segment(a: Operand, z: Term, b: Operand) -> Term:
    """The ends may come in either order."""
    return Between(Min(a, b), z, Max(a, b))


def _throughout(a: Term, b: Term, claim: Callable[[Term], Term]) -> Term:
    return ForAll(REAL, lambda z: Implies(on_segment(a, z, b), claim(z)))


@lemma
def rises_with_its_slope(p: Proof) -> Theorem:
    """The rise from a to b is the integral of the slope."""
    f, df = p.function("f", REAL), p.function("df", REAL)
    a, b = p.reals("a b")
    known = p.given(_throughout(a, b, lambda z: And(HasSlope(f, z, df(z)), (b - a) * df(z) >= 0)))
    with p.fix("z", REAL) as z:
        p.have(Implies(on_segment(a, z, b), HasSlope(f, z, df(z))), "it is given", p.at(known, z), only=True)
    area = given(at(axiom("fundamental"), f, df, a, b), p.last)

    def weighted(z: Term) -> Term:
        return (Indicator(z <= b) - Indicator(z <= a)) * df(z)

    with p.fix("z", REAL) as z:
        p.have(weighted(z) >= 0, "by cases", p.at(known, z), only=True)
    return oracle([area, at(axiom("integral-positive"), weighted), p.last], f(a) <= f(b))


@lemma
def above_its_tangent(p: Proof) -> Theorem:
    f, df, ddf = (p.function(name, REAL) for name in ("f", "df", "ddf"))
    a, b = p.reals("a b")
    known = p.given(
        _throughout(a, b, lambda z: And(HasSlope(f, z, df(z)), HasSlope(df, z, ddf(z)), ddf(z) >= 0))
    )

    def plus(u: Callable[[Term], Term], v: Callable[[Term], Term], z: Term, y: Term) -> list[Theorem]:
        """The laws for u + v and u v, where v is written out and u has the slope y."""
        law = at(axiom("slope-laws"), u, v, z, y, Derivative(v, z))
        return [law, p.use(differentiate(Derivative(v, z)), only=True)]

    with p.fix("z", REAL) as z, p.assume(on_segment(a, z, b)):
        with p.fix("y", REAL) as y, p.assume(on_segment(a, y, z)):
            here = p.use(p.at(known, y), only=True)
            scaled = p.prove(
                HasSlope(lambda t: (b - a) * df(t), y, (b - a) * ddf(y)),
                here,
                *plus(df, lambda _: b - a, y, ddf(y)),
                only=True,
            )
            ahead = p.prove((z - a) * (b - a) >= 0, only=True)
            sign = given(product_sign((z - a) * (b - a), ddf(y)), ahead, here)
            p.have(And(scaled.conclusion, sign.conclusion), "by the product rule", scaled, sign, only=True)
        steeper = given(
            rises_with_its_slope(lambda t: (b - a) * df(t), lambda t: (b - a) * ddf(t), a, z), p.last
        )
        facts = p.at(known, z), steeper, *plus(f, lambda t: -df(a) * t, z, df(z))
        tilted = HasSlope(lambda t: f(t) - df(a) * t, z, df(z) - df(a))
        p.have(And(tilted, (b - a) * (df(z) - df(a)) >= 0), "the slope rises", *facts, only=True)
    rise = given(rises_with_its_slope(lambda t: f(t) - df(a) * t, lambda t: df(t) - df(a), a, b), p.last)
    return oracle([rise], f(b) >= f(a) + df(a) * (b - a))

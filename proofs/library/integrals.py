"""Integrals over the line. A range is a weight w, as in the normal form."""

from proofs.kernel.build import (
    ONE,
    PI,
    UNBOUNDED,
    And,
    Between,
    Each,
    Eq,
    ForAll,
    HasSlope,
    Implies,
    Indicator,
    Integrable,
    Integral,
    Max,
    Min,
    Ne,
    Sum,
    Tends,
    exp,
    sqrt,
)
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, axiom, oracle
from proofs.library.limits import of_constant, sum_and_product
from proofs.library.sums import empty, last_term
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import substituted
from proofs.tactics.rules import Argument, at, given, parts


def integrable_combination(scale: Argument, u: Argument, v: Argument, *both: Theorem) -> Theorem:
    """That scale · u + v is integrable, from the theorems that u and v are."""
    return parts(given(at(axiom("integrable-closed"), u, v, scale), *both))[0]


@lemma
def zero_is_integrable(p: Proof) -> Theorem:
    with p.fix("z", REAL) as z:
        law = at(axiom("slope"), lambda _: 0, z, 0)
        flat = Implies(Between(Min(0, 0), z, Max(0, 0)), HasSlope(lambda _: 0, z, 0))
        p.have(flat, "its difference quotients are 0", law, of_constant(0))
    return oracle(
        [given(at(axiom("fundamental"), lambda _: 0, lambda _: 0, 0, 0), p.last)], Integrable(lambda _: 0)
    )


@lemma
def integrals_agree(p: Proof) -> Theorem:
    w, f, g = (p.function(name, REAL) for name in "wfg")
    a, b = p.reals("a b")
    same = p.given(ForAll(REAL, lambda t: Implies(And(Ne(t, a), Ne(t, b), Ne(w(t), 0)), Eq(f(t), g(t)))))
    with p.fix("t", REAL) as t:
        weighted = Implies(And(Ne(t, a), Ne(t, b)), Eq(w(t) * f(t), w(t) * g(t)))
        p.have(weighted, "where the weight is 0, so are both", p.at(same, t), only=True)
    return given(at(axiom("integral-of-equals"), lambda t: w(t) * f(t), lambda t: w(t) * g(t), a, b), p.last)


@lemma
def integral_nonnegative(p: Proof) -> Theorem:
    w, f = (p.function(name, REAL) for name in "wf")
    a, b = p.reals("a b")
    exists = p.given(Integrable(lambda t: w(t) * f(t)))

    def counts(t: Term) -> Term:
        return And(Ne(t, a), Ne(t, b), Ne(w(t), 0))

    signs = p.given(ForAll(REAL, lambda t: Implies(counts(t), And(w(t) > 0, f(t) >= 0))))

    def inner(t: Term) -> Term:
        return Indicator(counts(t)) * f(t)

    with p.fix("t", REAL) as t:
        p.have(Implies(counts(t), Eq(f(t), inner(t))), "the indicator is 1")
    agree = given(integrals_agree(w, f, inner, a, b), p.last)
    with p.fix("t", REAL) as t:
        product = p.prove(Implies(And(w(t) > 0, f(t) >= 0), w(t) * f(t) >= 0), only=True)
        p.have(w(t) * inner(t) >= 0, "by cases", p.at(signs, t), product, only=True)
    positive = at(axiom("integral-positive"), lambda t: w(t) * inner(t))
    return oracle([positive, agree, p.last, p.fact(exists)], Integral(lambda t: w(t) * f(t)) >= 0)


@lemma
def sum_is_integrable(p: Proof) -> Theorem:
    f, (low, high) = p.function("f", INT, REAL), p.integers("low high")
    each = p.given(Each(high, lambda k: Integrable(lambda t: f(k, t)), low))

    def total(n: Term, t: Term) -> Term:
        return Sum(n, lambda k: f(k, t), low)

    def claim(n: Term) -> Term:
        return Integrable(lambda t: total(n, t))

    def when_empty(n: Term) -> Theorem:
        with p.assume(n < low):
            with p.fix("t", REAL) as t:
                p.have(Implies(Ne(t, 0), Eq(total(n, t), 0)), "it is empty", empty(total(n, t)), only=True)
            agree = given(at(axiom("integral-of-equals"), lambda t: total(n, t), lambda _: 0, 0, 0), p.last)
            p.have(claim(n), "0 is integrable", agree, zero_is_integrable(), only=True)
        return p.last

    with p.induction("n", claim, low - 1, when_empty(low - 1), stop=high) as n:
        both = p.last, p.use(p.at(each, n + 1))
        longer = integrable_combination(1, lambda t: total(n, t), lambda t: f(n + 1, t), *both)
        with p.fix("t", REAL) as t:
            split = Implies(Ne(t, 0), Eq(total(n + 1, t), total(n, t) + f(n + 1, t)))
            p.have(split, "the last term", last_term(total(n + 1, t)), only=True)
        law = at(
            axiom("integral-of-equals"), lambda t: total(n + 1, t), lambda t: total(n, t) + f(n + 1, t), 0, 0
        )
        p.have(claim(n + 1), "a sum of two", given(law, p.last), longer, only=True)
    reached = p.at(p.last, high)
    return p.prove(claim(high), reached, when_empty(high), only=True)


@lemma
def bell_tails(p: Proof) -> Theorem:
    def bell(z: Term) -> Term:
        return exp(-(z**2) / 2)

    halves, whole = p.use(at(axiom("gaussian-integral"), ONE / 2, 0)), sqrt(2 * PI)
    sides = (lambda z: Indicator(z <= 0) * bell(z), lambda z: Indicator(z > 0) * bell(z))
    above, below = parts(given(at(axiom("integral-tails"), bell), integrable_combination(1, *sides, halves)))
    rest = sum_and_product(of_constant(Integral(bell)), sum_and_product(of_constant(-1), above)[1])[0]
    value = oracle([halves], Eq(Integral(bell), whole))
    rising = substituted(value, lambda area: Tends(lambda t: Integral(bell, UNBOUNDED, t), area), rest)
    return oracle([rising, below], And(rising.conclusion, below.conclusion))

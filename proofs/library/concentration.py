"""The bounds behind Hoeffding's lemma, and Chebyshev's and Cantelli's inequalities."""

from proofs.kernel.build import Derivative, HasSlope
from proofs.kernel.theorem import Theorem, differentiate
from proofs.library.events import difference_moments
from proofs.library.expectations import combined_moments, constant_moments, expectation_nonnegative
from proofs.library.exponentials import (
    exp_above_tangents,
    exp_of_sum,
    exp_positive,
    exp_zero,
    log_against_exp,
    log_unique,
)
from proofs.library.reals import inverse, product_sign, square_nonnegative
from proofs.library.slopes import above_its_tangent, on_segment
from proofs.notation import OUTCOME, REAL, And, Between, Eq, Expect, FiniteMoments, ForAll, Or, Term, exp, log
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced
from proofs.tactics.rules import given


@lemma
def mean_below_line(p: Proof) -> Theorem:
    Y, X = p.random_variable("Y"), p.random_variable("X")
    k, c, d = p.reals("k c d")
    p.given(ForAll(OUTCOME, lambda w: k * Y(w) <= c + d * X(w)))
    multiple = p.use(combined_moments(lambda _: k, Y), constant_moments(k))
    scaled = p.use(combined_moments(lambda _: d, X), constant_moments(d))
    line = p.use(combined_moments(lambda _: c, lambda w: d * X(w)), constant_moments(c), scaled)
    gap = p.use(difference_moments(lambda w: c + d * X(w), lambda w: k * Y(w)), line, multiple)
    total = p.use(expectation_nonnegative(lambda w: c + d * X(w) - k * Y(w)), gap)
    return p.prove(k * Expect(Y) <= c + d * Expect(X), total)


@lemma
def exp_below_chord(p: Proof) -> Theorem:
    q, u, v = p.reals("q u v")
    p.given(Between(0, q, 1))
    middle = u + q * (v - u)
    shares = [
        p.use(
            product_sign(share, exp(end) - exp(middle) * (1 + end - middle)), exp_above_tangents(end, middle)
        )
        for share, end in ((1 - q, u), (q, v))
    ]
    return p.prove(exp(middle) <= (1 - q) * exp(u) + q * exp(v), *shares)


@lemma
def coin_moments(p: Proof) -> Theorem:
    """Hoeffding's lemma for a coin. The second derivative of the log is a variance, so at most 1/4."""
    q, h = p.reals("q h")
    p.given(Between(0, q, 1))

    def mean(t: Term) -> Term:
        return 1 - q + q * exp(t)

    def tilted(t: Term) -> Term:
        return q * exp(t) / mean(t)

    def f(t: Term) -> Term:
        return t**2 / 8 - log(mean(t))

    def df(t: Term) -> Term:
        return t / 4 - tilted(t)

    def ddf(t: Term) -> Term:
        return (2 * tilted(t) - 1) ** 2 / 4

    def positive(t: Term) -> Theorem:
        return p.prove(mean(t) > 0, exp_positive(t))

    with p.fix("z", REAL) as z, p.assume(on_segment(0, z, h)):
        slopes = [p.use(differentiate(Derivative(g, z)), positive(z)) for g in (f, df)]
        claim = And(HasSlope(f, z, df(z)), HasSlope(df, z, ddf(z)), ddf(z) >= 0)
        p.have(claim, "differentiate twice", *slopes, square_nonnegative(2 * tilted(z) - 1))
    tangent = given(above_its_tangent(f, df, ddf, 0, h), p.last)
    at_zero = replaced(exp_zero(), lambda e: log(1 - q + q * e) + h * q * e / (1 - q + q * e))
    bound = q * h + h**2 / 8
    logs = p.prove(log(mean(h)) <= bound, tangent, at_zero, p.use(log_unique(1, 0), exp_zero()))
    return p.prove(mean(h) <= exp(bound), logs, p.use(log_against_exp(mean(h), bound), positive(h)))


@lemma
def _share_of_range(p: Proof) -> Theorem:
    """It holds for a = b too, whatever 1/0 is."""
    x, a, b = p.reals("x a b")
    p.given(Between(a, x, b))
    q = (x - a) / (b - a)
    return p.prove(And(Between(0, q, 1), Eq(q * (b - a), x - a)), inverse(b - a))


def _bounded_exponent(p: Proof) -> tuple[Term, Term, Term, Term, Term]:
    X = p.random_variable("X")
    a, b, s, c = p.reals("a b s c")
    p.given(ForAll(OUTCOME, lambda w: Between(a, X(w), b)))
    p.given(FiniteMoments(lambda w: exp(c + s * X(w))))
    return X, a, b, s, c


@lemma
def mean_below_chord(p: Proof) -> Theorem:
    X, a, b, s, c = _bounded_exponent(p)
    u, v = c + s * a, c + s * b
    rate = (exp(v) - exp(u)) / (b - a)
    with p.fix("w", OUTCOME) as w:
        share = p.use(_share_of_range(X(w), a, b))
        q = (X(w) - a) / (b - a)
        same = replaced(p.prove(Eq(q * (b - a), X(w) - a), share), lambda x: exp(u + s * x))
        chord = p.use(exp_below_chord(q, u, v), share)
        p.have(exp(c + s * X(w)) <= exp(u) + rate * (X(w) - a), "it is convex", chord, same)
    return p.use(mean_below_line(lambda w: exp(c + s * X(w)), X, 1, exp(u) - rate * a, rate), p.last)


@lemma
def hoeffding(p: Proof) -> Theorem:
    X, a, b, s, c = _bounded_exponent(p)
    ends = p.use(mean_below_line(X, X, 1, b, 0)), p.use(mean_below_line(X, X, -1, -a, 0))
    share = p.use(_share_of_range(Expect(X), a, b), *ends)
    q, h, u = (Expect(X) - a) / (b - a), s * (b - a), c + s * a
    bound = q * h + h**2 / 8
    coin = p.use(coin_moments(q, h), share)
    scaled = p.use(product_sign(exp(u), exp(bound) - (1 - q + q * exp(h))), exp_positive(u), coin)
    same = replaced(p.prove(Eq(q * (b - a), Expect(X) - a), share), lambda x: exp(u + s * x + h**2 / 8))
    joined = replaced(exp_of_sum(u, h), q.__mul__), exp_of_sum(u, bound)
    goal = Expect(lambda w: exp(c + s * X(w))) <= exp(c + s * Expect(X) + h**2 / 8)
    return p.prove(goal, p.use(mean_below_chord(X, a, b, s, c)), scaled, same, *joined)


@lemma
def tail_below_square(p: Proof) -> Theorem:
    """Chebyshev's inequality at one outcome, where `happens` is 1 only if x is that far from 0."""
    happens, x, t = p.reals("happens x t")
    p.given(And(t >= 0, Or(Eq(happens, 0), And(Eq(happens, 1), abs(x) >= t))))
    return p.prove(t**2 * happens <= x**2)


@lemma
def cantelli(p: Proof) -> Theorem:
    """Chebyshev's bound for the variable shifted by variance / t, made plain."""
    chance, variance, t = p.reals("chance variance t")
    shift = variance / t
    p.given(And(t > 0, variance >= 0, (t + shift) ** 2 * chance <= variance + shift**2))
    return p.prove(chance * (variance + t**2) <= variance, inverse(t))

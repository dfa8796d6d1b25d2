"""The moments of normal densities, by integration over the line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from proofs.catalogue.claim import helper_lemma
from proofs.kernel.build import UNBOUNDED, Add, HasIntegral
from proofs.kernel.terms import Operand, as_term
from proofs.kernel.theorem import Theorem
from proofs.library.products import product_of_ones, product_with_zero
from proofs.notation import (
    BOOL,
    PI,
    And,
    Array,
    Each,
    Eq,
    Indicator,
    Integrable,
    Integral,
    Ne,
    Product,
    Scope,
    Term,
    Vector,
    exp,
    identity,
    sqrt,
    zeros,
)
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at


def line_density(x: Term, mean: Term, variance: Term) -> Term:
    return exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * PI * variance)


def standard_density(t: Term) -> Term:
    return exp(-(t**2) / 2) / sqrt(2 * PI)


def has_integral(integrand: Callable[[Term], Term], value: Operand) -> Term:
    return HasIntegral(integrand, UNBOUNDED, UNBOUNDED, value)


@helper_lemma
def line_moments(p: Proof) -> Theorem:
    """A normal density on the line has the mean μ, and about any point c the second moment v + (μ − c)².

    Idea: With x = μ + t the density is a bell centred at t = 0. Against it, 1 integrates to 1 (the Gaussian
    integral), t to 0 (it is odd), and t² to v (by parts). Write each integrand in powers of t.
    """
    mu, v, c = p.reals("mu v c")
    N = p.define_function(r"\mathcal{N}", lambda x: line_density(x, mu, v))
    p.given(v > 0)
    mean = p.have(has_integral(lambda x: x * N(x), mu), "x = μ + t, and the term in t integrates to 0")
    reason = "(x − c)² = t² + 2 (μ − c) t + (μ − c)², whose terms give v, 0 and (μ − c)²"
    spread = p.have(has_integral(lambda x: (x - c) ** 2 * N(x), v + (mu - c) ** 2), reason)
    return p.prove(And(mean.conclusion, spread.conclusion), mean, spread)


@dataclass(frozen=True)
class StandardMoments:
    """The integrals of 1, z and z zᵀ against ∏ φ(z_l). Each entry is a product of integrals over the line."""

    phi: Callable[[Term], Term]
    c: Callable[[Term], Term]
    mass: Term
    first: Array
    second: Array


def _power(s: Term, coordinates: Sequence[Term]) -> Term:
    """Of coordinate s, in the product of these coordinates."""
    return Add(*(Indicator(Eq(s, a)) for a in coordinates))


def define_standard_moments(p: Scope, d: Term) -> StandardMoments:
    phi = p.define_function("varphi", lambda t: standard_density(t))
    c = p.define_family("c", lambda n: Integral(lambda t: t**n * phi(t)), (0, 2), pattern="c(#1)")

    def of_monomial(*coordinates: Term) -> Term:
        return Product(d, lambda s: c(_power(s, coordinates)))

    mass, first = p.define("A", of_monomial()), p.define("m", Vector(d, of_monomial))
    return StandardMoments(phi, c, mass, first, p.define("M", Array((d, d), of_monomial)))


@lemma
def _by_power(p: Proof) -> Theorem:
    """Three cases as one fact. The oracle cannot do this for tⁿ, whose normal form varies with n."""
    exists, c = p.family("exists", None, sort=BOOL), p.family("c", None)
    p.given(And(*(And(exists(n), Eq(c(n), value)) for n, value in enumerate((1, 0, 1)))))
    return p.prove(Each(2, lambda n: And(exists(n), Eq(c(n), Indicator(Ne(n, 1)))), 0))


@helper_lemma
def standard_moments(p: Proof) -> Theorem:
    """A product of d standard normal densities has the mass 1, the mean 0 and the covariance I.

    Idea: A, mᵢ and Mᵢⱼ are the integrals of 1, zᵢ and zᵢ zⱼ against ∏ φ(zₛ). Each is a product over the
    coordinates s, whose factor is c(n) if zₛ has the power n. As c(0) = c(2) = 1 and c(1) = 0, the product is
    0 if some coordinate has the power 1, and otherwise 1.
    """
    d = p.size("d")
    z = define_standard_moments(p, d)

    def moment(n: Term, value: int) -> Term:
        return has_integral(lambda t: t**n * z.phi(t), value)

    known = [
        p.have(moment(as_term(0), 1), "this is c(0), the Gaussian integral"),
        p.have(moment(as_term(1), 0), "this is c(1): t φ(t) has the antiderivative −φ(t)"),
        p.have(moment(as_term(2), 1), "this is c(2), which is c(0) by parts"),
    ]
    values = p.use(_by_power(lambda n: Integrable(lambda t: t**n * z.phi(t)), z.c), *known)

    def factor(s: Term, *coordinates: Term) -> Term:
        return z.c(_power(s, coordinates))

    def even(*coordinates: Term) -> Theorem:
        with p.routine(), p.each("s", d) as s:
            p.have(
                Eq(factor(s, *coordinates), 1),
                "c(0) and c(2) are 1",
                at(values, _power(s, coordinates)),
                only=True,
            )
        return p.use(product_of_ones(lambda s: factor(s, *coordinates), d), p.last, only=True)

    def odd(a: Term, *others: Term) -> Theorem:
        law = product_with_zero(lambda s: factor(s, a, *others), d, a)
        return p.use(law, at(values, _power(a, (a, *others))), only=True)

    mass = p.have(Eq(z.mass, 1), "each factor is c(0) = 1", even(), only=True)
    with p.each("i", d) as a:
        p.have(Eq(z.first[a], 0), "the factor for s = i is c(1) = 0", odd(a), only=True)
    first = p.last
    with p.each("i", d) as a, p.each("j", d) as b:
        with p.assume(Eq(a, b)):
            p.have(
                Eq(z.second[a, b], 1),
                "one factor is c(2) = 1, and the others c(0) = 1",
                even(a, b),
                only=True,
            )
        diagonal = p.last
        with p.assume(Ne(a, b)):
            p.have(Eq(z.second[a, b], 0), "the factor for s = i is c(1) = 0", odd(a, b), only=True)
        p.have(Eq(z.second[a, b], identity(d)[a, b]), "in both cases", diagonal, p.last, only=True)
    exist = Each(2, lambda n: Integrable(lambda t: t**n * z.phi(t)), 0)
    goal = And(exist, mass.conclusion, Eq(z.first, zeros(d)), Eq(z.second, identity(d)))
    return p.have(goal, "entry by entry", values, mass, first, p.last, only=True)

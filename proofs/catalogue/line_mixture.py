"""The mean and variance of a mixture of Gaussians on the line, as integrals of its density."""

from collections.abc import Callable
from dataclasses import dataclass

from proofs.catalogue.claim import ClaimProof, claim
from proofs.catalogue.normal.moments import line_density, line_moments
from proofs.kernel.theorem import Theorem, axiom
from proofs.library.integrals import integrable_combination, sum_is_integrable, zero_is_integrable
from proofs.library.reals import product_positive, root_sign
from proofs.library.termwise import added_up
from proofs.notation import INT, PI, REAL, And, Each, Eq, Integrable, Integral, Sum, Term, sqrt
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced
from proofs.tactics.rules import parts

_PAIR = {"K": 2, "pi": ["1/4", "3/4"], "mu": [4, 0], "v": [1, 2]}
_ONE_DIMENSION = (
    "This is the case d = 1, in which the kernel can integrate the density of Eq. 3 as it stands."
)


@lemma
def _divisors(p: Proof) -> Theorem:
    K, v = p.integer("K"), p.family("v", None)
    positive = p.given(Each(K, lambda k: v[k] > 0))
    with p.each("k", K) as k:
        square = 2 * PI * v[k]
        facts = axiom("pi-bounds"), product_positive(PI, v[k]), root_sign(square), p.at(positive, k)
        p.have(And(v[k] > 0, square > 0, sqrt(square) > 0), "v > 0", *facts, only=True)
    return p.last


@lemma
def _weighted_sum_is_integrable(p: Proof) -> Theorem:
    K, pi, f = p.integer("K"), p.family("pi", None), p.function("f", INT, REAL)
    each = p.given(Each(K, lambda k: Integrable(lambda x: f(k, x))))
    with p.each("k", K) as k:
        both = p.use(p.at(each, k)), zero_is_integrable()
        p.apply(integrable_combination(pi[k], lambda x: f(k, x), lambda _: 0, *both), "a multiple")
    return p.use(sum_is_integrable(lambda k, x: pi[k] * f(k, x), 1, K), p.last)


@lemma
def _integrable(p: Proof) -> Theorem:
    """The mixture has a mean, and a second moment about any point c."""
    K = p.integer("K")
    pi, mu, v = (p.family(name, None) for name in ("pi", "mu", "v"))
    c = p.real("c")
    positive = p.given(Each(K, lambda k: v[k] > 0))

    def exists(f: Callable[[Term], Term]) -> Theorem:
        def part(k: Term, x: Term) -> Term:
            return f(x) * line_density(x, mu[k], v[k])

        with p.each("k", K) as k:
            law = p.use(line_moments(mu[k], v[k], c), p.at(positive, k), only=True)
            p.have(Integrable(lambda x: part(k, x)), "the component has this moment", law, only=True)
        return p.use(_weighted_sum_is_integrable(K, pi, part), p.last, only=True)

    both = exists(lambda x: x), exists(lambda x: (x - c) ** 2)
    return p.prove(And(*(theorem.conclusion for theorem in both)), *both, only=True)


@dataclass(frozen=True)
class _Mixture:
    K: Term
    pi: Term
    mu: Term
    v: Term
    density: Callable[[Term], Term]
    mean: Term
    weights: Term
    variances: Term

    def component(self, k: Term, x: Term) -> Term:
        return line_density(x, self.mu[k], self.v[k])

    def moments(self, p: Proof, k: Term, about: Term) -> list[Theorem]:
        """Of component k: that each of the two exists, and its value."""
        return parts(p.use(line_moments(self.mu[k], self.v[k], about), p.at(self.variances, k), only=True))

    def show_defined(self, p: ClaimProof) -> None:
        divisors = p.use(_divisors(self.K, self.v), self.variances, only=True)
        exist = p.use(_integrable(self.K, self.pi, self.mu, self.v, self.mean), self.variances, only=True)
        p.defined(divisors, exist)


def _declare(p: Proof) -> _Mixture:
    K = p.size("K")
    pi, mu, v = (p.family(name, K) for name in ("pi", "mu", "v"))
    density = p.define_function("p", lambda x: Sum(K, lambda k: pi[k] * line_density(x, mu[k], v[k])))
    mean = p.define(r"\mathbb{E}[x]", Integral(lambda x: x * density(x)))
    weights, variances = p.given(Eq(Sum(K, lambda k: pi[k]), 1)), p.given(Each(K, lambda k: v[k] > 0))
    return _Mixture(K, pi, mu, v, density, mean, weights, variances)


@claim("mixture.line-mean", sources=["hw-3.1"])
def line_mean(p: ClaimProof) -> Theorem:
    """On the line, integrating a Gaussian mixture's density gives the weighted mean of the μ.

    Idea: The integral of a weighted sum is the weighted sum of the integrals, and each of those is a normal
    mean.

    Component k has the weight πₖ and the parameters μₖ and vₖ.
    """
    m = _declare(p)
    p.example(_PAIR)
    p.twin(
        "with equal weights", conclusion=Eq(m.mean, Sum(m.K, lambda k: m.mu[k]) / m.K), counterexample=_PAIR
    )
    p.departure(_ONE_DIMENSION)
    p.goal(Eq(m.mean, Sum(m.K, lambda k: m.pi[k] * m.mu[k])))
    m.show_defined(p)

    def part(k: Term) -> Term:
        return m.pi[k] * Integral(lambda x: x * m.component(k, x))

    with p.each("k", m.K) as k:
        scaled = replaced(m.moments(p, k, m.mu[k])[1], lambda value: m.pi[k] * value)
        p.have(Eq(part(k), m.pi[k] * m.mu[k]), "the component's mean", scaled, only=True)
    means = added_up(p.last)
    return (
        p.calc(m.mean)
        .eq(Sum(m.K, part), "integration is linear", only=True)
        .eq(Sum(m.K, lambda k: m.pi[k] * m.mu[k]), "add up the components", means, only=True)
        .qed()
    )


@claim("mixture.line-variance", sources=["hw-3.2"])
def line_variance(p: ClaimProof) -> Theorem:
    """On the line, a Gaussian mixture's variance is the weighted mean of v + μ², less its mean's square.

    Idea: About the mixture's mean, each component spreads by its own variance plus the squared distance of
    its mean.

    Component k has the weight πₖ and the parameters μₖ and vₖ.
    """
    m = _declare(p)
    variance = p.define(r"\mathrm{Var}[x]", Integral(lambda x: (x - m.mean) ** 2 * m.density(x)))
    result = Sum(m.K, lambda k: m.pi[k] * (m.v[k] + m.mu[k] ** 2)) - m.mean**2
    p.example(_PAIR)
    p.twin(
        "without the spread of the means",
        conclusion=Eq(variance, Sum(m.K, lambda k: m.pi[k] * m.v[k])),
        counterexample=_PAIR,
    )
    p.departure(_ONE_DIMENSION)
    p.goal(Eq(variance, result))
    m.show_defined(p)

    def part(k: Term) -> Term:
        return m.pi[k] * Integral(lambda x: (x - m.mean) ** 2 * m.component(k, x))

    def spread(k: Term) -> Term:
        return m.pi[k] * (m.v[k] + (m.mu[k] - m.mean) ** 2)

    with p.each("k", m.K) as k:
        scaled = replaced(m.moments(p, k, m.mean)[3], lambda value: m.pi[k] * value)
        p.have(Eq(part(k), spread(k)), "the component's second moment about the mean", scaled, only=True)
    spreads, mean = added_up(p.last), p.use(line_mean(), m.variances, only=True)
    sums = (
        replaced(mean, lambda value: value * m.mean),
        replaced(p.fact(m.weights), lambda value: value * m.mean**2),
    )
    return (
        p.calc(variance)
        .eq(Sum(m.K, part), "integration is linear", only=True)
        .eq(Sum(m.K, spread), "add up the components", spreads, only=True)
        .eq(result, "expand the square, and use the mean and that the weights sum to 1", *sums, only=True)
        .qed()
    )

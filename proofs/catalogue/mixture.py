"""The mean and covariance of a mixture, from those of its components."""

from collections.abc import Callable
from dataclasses import dataclass

from proofs.catalogue.claim import ClaimProof, claim, helper_lemma
from proofs.catalogue.second_opinion.gaussians import gaussian_mixture
from proofs.kernel.binding import symbol
from proofs.kernel.build import ONE
from proofs.kernel.theorem import Theorem
from proofs.library.expectations import expectation_congruent
from proofs.library.termwise import added_up
from proofs.notation import (
    INT,
    OUTCOME,
    REAL,
    And,
    Array,
    Arrays,
    Between,
    Declaration,
    Each,
    Eq,
    Expect,
    FiniteMoments,
    ForAll,
    FunctionSort,
    Indicator,
    Sum,
    Term,
    Vector,
    outer,
)
from proofs.tactics import Proof, lemma

# Four equally likely outcomes: one of component 1, and three of component 2.
_SAMPLE = {
    "K": 2,
    "d": 2,
    "z": [1, 2, 2, 2],
    "x": [[8, -1, 0, 1], [0, 1, 1, 4]],
    "pi": ["1/4", "3/4"],
    "mu": [[8, 0], [0, 2]],
}
_SAMPLE_WITH_COVARIANCES = _SAMPLE | {"Sigma": [[[0, 0], [0, 0]], [["2/3", 1], [1, 2]]]}

_GAUSSIAN = (
    "The components' moments are assumed here, so this holds for components of any kind. "
    "For Gaussians, mixture.gaussian-mean and mixture.gaussian-covariance start from the density. "
    "Eq. 3 is read as: draw the component z with probabilities π, and then x from that component."
)


@dataclass(frozen=True)
class _Mixture:
    """x is drawn from component z, which is k with probability π_k and then has the mean μ_k."""

    K: Term
    d: Term
    z: Term
    entries: Term
    pi: Term
    mu: Arrays
    in_range: Term
    weights: Term
    means: Term

    def x(self, outcome: Term) -> Array:
        return Vector(self.d, lambda j: self.entries(j, outcome))

    def within(self, k: Term, outcome: Term) -> Term:
        return Indicator(Eq(self.z(outcome), k))


def _declare(p: Proof) -> _Mixture:
    K, d = p.sizes("K d")
    z, x = p.function("z", OUTCOME, sort=INT), symbol("x", FunctionSort((INT, OUTCOME), REAL))
    p.declarations.append(Declaration(x, ((ONE, d), None)))
    pi, mu = p.family("pi", K), p.vectors("mu", count=K, dim=d)
    p.given(FiniteMoments(z))
    p.given(Each(d, lambda j: FiniteMoments(lambda w: x(j, w))))
    in_range = p.given(ForAll(OUTCOME, lambda w: Between(1, z(w), K)))
    weights = p.given(Each(K, lambda k: Eq(pi[k], Expect(lambda w: Indicator(Eq(z(w), k))))))
    means = p.given(
        Each(
            K,
            lambda k: Eq(
                pi[k] * mu[k], Expect(lambda w: Indicator(Eq(z(w), k)) * Vector(d, lambda j: x(j, w)))
            ),
        )
    )
    return _Mixture(K, d, z, x, pi, mu, in_range, weights, means)


@lemma
def _linearity(p: Proof) -> Theorem:
    K, X = p.integer("K"), p.function("X", INT, OUTCOME)
    return p.prove(
        Eq(Expect(lambda w: Sum(K, lambda k: X(k, w))), Sum(K, lambda k: Expect(lambda w: X(k, w))))
    )


@helper_lemma
def total_expectation(p: Proof) -> Theorem:
    """An expectation is the sum of its parts on the components."""
    K = p.size("K")
    z, Y = p.function("z", OUTCOME, sort=INT), p.function("Y", OUTCOME)
    p.given(ForAll(OUTCOME, lambda w: Between(1, z(w), K)))

    def in_parts(w: Term) -> Term:
        return Sum(K, lambda k: Indicator(Eq(z(w), k)) * Y(w))

    with p.fix("w", OUTCOME) as w:
        p.have(Eq(Y(w), in_parts(w)), "the outcome belongs to exactly one component")
    parts = Sum(K, lambda k: Expect(lambda w: Indicator(Eq(z(w), k)) * Y(w)))
    same = p.use(expectation_congruent(Y, in_parts), p.last)
    swapped = _linearity(K, lambda k, w: Indicator(Eq(z(w), k)) * Y(w))
    return p.have(Eq(Expect(Y), parts), "expectation is linear", same, swapped)


@claim("mixture.mean", sources=["hw-3.1"])
def mean(p: ClaimProof) -> Theorem:
    """The mean of a mixture is the weighted mean of its components' means.

    Idea: To draw x, first draw a component z with the probabilities π, and then draw x from that component.
    Split the expectation by the value of z. Component k adds its probability times its mean.

    The last assumption says that, given z = k, the mean of x is μₖ.
    """
    m = _declare(p)
    p.example(_SAMPLE)
    p.twin(
        "with equal weights",
        conclusion=Eq(Expect(m.x), Sum(m.K, lambda k: m.mu[k]) / m.K),
        counterexample=_SAMPLE,
    )
    p.departure(_GAUSSIAN)
    for d in (1, 2):
        p.second_opinion(**gaussian_mixture(K=2, d=d))
    goal = p.goal(Eq(Expect(m.x), Sum(m.K, lambda k: m.pi[k] * m.mu[k])))

    with p.each("j", m.d) as j:

        def part(k: Term) -> Term:
            return Expect(lambda w: m.within(k, w) * m.x(w)[j])

        with p.each("k", m.K) as k:
            p.have(Eq(part(k), m.pi[k] * m.mu[k][j]), "the component's mean", p.at(m.means, k, j), only=True)
        means = added_up(p.last)
        split = p.use(total_expectation(m.K, m.z, lambda w: m.x(w)[j]), m.in_range, only=True)
        (
            p.calc(Expect(m.x)[j])
            .eq(Sum(m.K, part), "split by component", split, only=True)
            .eq(Sum(m.K, lambda k: m.pi[k] * m.mu[k][j]), "add up the components", means, only=True)
            .qed()
        )
    return p.prove(goal, p.last, only=True)


@lemma
def _uncentred(p: Proof) -> Theorem:
    weight, mass, a, b, first_a, first_b, second, spread = p.reals(
        "weight mass a b first_a first_b second spread"
    )
    p.given(And(Eq(weight, mass), Eq(weight * a, first_a), Eq(weight * b, first_b)))
    p.given(Eq(weight * spread, second - a * first_b - b * first_a + a * b * mass))
    return p.prove(Eq(second, weight * (spread + a * b)))


@claim("mixture.covariance", sources=["hw-3.2"])
def covariance(p: ClaimProof) -> Theorem:
    """The covariance of a mixture is its components' weighted second moments, less the mean's square.

    Idea: A covariance is a second moment less the square of the mean. Second moments split by component, as
    means do, and that of component k is Σₖ + μₖ μₖᵀ.

    The draw x comes from component z. The last two assumptions say that, given z = k, it has the mean μₖ and
    the covariance Σₖ.
    """
    m = _declare(p)
    Sigma = p.arrays("Sigma", m.K, shape=(m.d, m.d))

    def scatter(w: Term, centre: Array) -> Array:
        return outer(m.x(w) - centre, m.x(w) - centre)

    covariances = p.given(
        Each(m.K, lambda k: Eq(m.pi[k] * Sigma[k], Expect(lambda w: m.within(k, w) * scatter(w, m.mu[k]))))
    )
    centre = Expect(m.x)
    cov = p.define(r"\mathrm{Cov}[x]", Expect(lambda w: scatter(w, centre)))
    second_moments = Sum(m.K, lambda k: m.pi[k] * (Sigma[k] + outer(m.mu[k], m.mu[k])))
    p.example(_SAMPLE_WITH_COVARIANCES)
    p.twin(
        "without the spread of the means",
        conclusion=Eq(cov, Sum(m.K, lambda k: m.pi[k] * Sigma[k])),
        counterexample=_SAMPLE_WITH_COVARIANCES,
    )
    p.departure(_GAUSSIAN)
    for d in (1, 2):
        p.second_opinion(**gaussian_mixture(K=2, d=d))
    goal = p.goal(Eq(cov, second_moments - outer(centre, centre)))

    with p.each("i", m.d) as i, p.each("j", m.d) as j:

        def product(w: Term) -> Term:
            return m.x(w)[i] * m.x(w)[j]

        def part(k: Term, value: Callable[[Term], Term]) -> Term:
            return Expect(lambda w: m.within(k, w) * value(w))

        with p.each("k", m.K) as k:
            mu, spread = m.mu[k], Sigma[k][i, j]
            moments = part(k, lambda w: m.x(w)[i]), part(k, lambda w: m.x(w)[j]), part(k, product)
            law = _uncentred(m.pi[k], Expect(lambda w: m.within(k, w)), mu[i], mu[j], *moments, spread)
            known = p.at(m.weights, k), p.at(m.means, k, i), p.at(m.means, k, j), p.at(covariances, k, i, j)
            uncentred = Eq(part(k, product), m.pi[k] * (spread + mu[i] * mu[j]))
            p.have(
                uncentred,
                "multiply out the assumption on Σₖ, and use those on μₖ and πₖ",
                p.use(law, *known, only=True),
                only=True,
            )
        seconds = added_up(p.last)
        split = p.use(total_expectation(m.K, m.z, product), m.in_range, only=True)
        square = centre[i] * centre[j]
        (
            p.calc(cov[i, j])
            .eq(Expect(product) - square, "expand; expectation is linear", only=True)
            .eq(Sum(m.K, lambda k: part(k, product)) - square, "split by component", split, only=True)
            .eq(second_moments[i, j] - square, "add up the components", seconds, only=True)
            .qed()
        )
    return p.prove(goal, p.last, only=True)

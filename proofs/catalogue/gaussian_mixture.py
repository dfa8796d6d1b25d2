"""The mean and covariance of a mixture of Gaussians in d dimensions, in each component's own coordinates."""

from dataclasses import dataclass
from functools import partial

from proofs.catalogue.claim import ClaimProof, claim
from proofs.catalogue.normal.density import density, divisor_positive
from proofs.catalogue.normal.moments import StandardMoments, define_standard_moments, standard_moments
from proofs.catalogue.normal.standard import standardised
from proofs.kernel.theorem import Theorem, axiom
from proofs.library.matrices import weighted_table_of_zeros, weighted_zeros
from proofs.library.reals import root_sign
from proofs.library.termwise import added_up
from proofs.notation import PI, And, Array, Arrays, Each, Eq, Ne, Product, Sum, Term, det, identity, outer
from proofs.tactics import Proof
from proofs.tactics.equality import combination
from proofs.tactics.rules import at, parts

_PAIR = {
    "K": 2,
    "d": 2,
    "pi": ["1/4", "3/4"],
    "mu": [[8, 0], [0, 2]],
    "Sigma": [[[1, 0], [0, 4]], [[4, 2], [2, 2]]],
    "L": [[[1, 0], [0, 2]], [[2, 0], [1, 1]]],
    "z": [1, -1],
}

_SUBSTITUTION = (
    "The kernel integrates over the line only, so the moments are defined by what their integrals over ℝᵈ "
    "become when x = μ + Lz is substituted in each component and the coordinates are separated. That these "
    "two rules keep an integral's value is not proved. The density's new form is proved, and so is every "
    "integral that is left. The factor L is given; every positive definite Σ has one."
)


@dataclass(frozen=True)
class _Mixture:
    K: Term
    d: Term
    pi: Term
    mu: Arrays
    Sigma: Arrays
    L: Arrays
    z: Array
    standard: StandardMoments
    factored: Term
    separates: Term

    def mean_of(self, k: Term) -> Array:
        """The integral of x = μ + Lz."""
        return self.standard.mass * self.mu[k] + self.L[k] @ self.standard.first

    def square_of(self, k: Term) -> Array:
        """The integral of x xᵀ."""
        mu, L, z = self.mu[k], self.L[k], self.standard
        spread: Array = L @ z.second @ L.T
        return z.mass * outer(mu, mu) + outer(mu, L @ z.first) + outer(L @ z.first, mu) + spread

    def substitute(self, p: ClaimProof, order: int) -> tuple[Theorem, list[Theorem]]:
        """That each density separates, and the standard moments up to this order: A, m and M."""
        exist, *values = parts(p.use(standard_moments(self.d), only=True))
        with p.routine(), p.each("k", self.K) as k:
            law = standardised(self.d, self.mu[k], self.Sigma[k], self.L[k], self.z)
            p.apply(law, "each Σ is factored", p.use(p.at(self.factored, k), only=True), only=True)
        separated = p.last
        separates = p.have(self.separates, "substitute x = μ + Lz", separated, only=True)
        with p.routine(), p.each("k", self.K) as k:
            law = divisor_positive(self.d, det(self.Sigma[k]))
            p.apply(law, "so the density has a value", at(separated, k), only=True)
        facts = (
            separated,
            p.last,
            exist,
            axiom("pi-bounds"),
            root_sign(2 * PI),
            p.prove(self.d >= 0, only=True),
        )
        p.defined(*facts)
        needed = values[: order + 1]
        reason = "the moments of a standard normal vector"
        p.have(And(*(value.conclusion for value in needed)), reason, *needed, only=True)
        return separates, needed


def _declare(p: Proof) -> _Mixture:
    K, d = p.sizes("K d")
    pi, mu = p.family("pi", K), p.vectors("mu", count=K, dim=d)
    Sigma, L, z = p.arrays("Sigma", K, shape=(d, d)), p.arrays("L", K, shape=(d, d)), p.vector("z", d)
    factored = p.given(Each(K, lambda k: And(Eq(Sigma[k], L[k] @ L[k].T), Ne(det(L[k]), 0))))
    x = p.define_family("x", lambda k: mu[k] + L[k] @ z, K)
    N = p.define_family(
        "N",
        lambda k: density(x(k), mu[k], Sigma[k]),
        K,
        pattern=r"\mathcal{N}(x_{#1} \mid \mu_{#1}, \Sigma_{#1})",
    )
    standard = define_standard_moments(p, d)
    separates = Each(K, lambda k: Eq(N(k) * abs(det(L[k])), Product(d, lambda j: standard.phi(z[j]))))
    return _Mixture(K, d, pi, mu, Sigma, L, z, standard, factored, separates)


@claim("mixture.gaussian-mean", sources=["hw-3.1"])
def gaussian_mean(p: ClaimProof) -> Theorem:
    """From its density, the mean of a mixture of Gaussians is the weighted mean of the μ.

    Idea: Substitute x = μ + Lz in each component, which makes z a standard normal vector. That has the mean
    0, so only μ is left.

    The mean is ∑ πₖ ∫ x 𝒩(x ∣ μₖ, Σₖ) dx. Factor Σₖ as Lₖ Lₖᵀ and put x = μₖ + Lₖ z, so that dx is
    |det Lₖ| dz. By the first conclusion, integral k becomes ∫ (μₖ + Lₖ z) ∏ φ(zⱼ) dz, where φ is the standard
    normal density. That is A μₖ + Lₖ m, where A and m are the integrals of 1 and of z against ∏ φ(zⱼ). The
    statement defines the mean in this form.

    Such an integral is a product with one factor for each coordinate: c(n), if the coordinate has the power
    n. A π without a subscript is 3.14…, and not a weight.
    """
    m = _declare(p)
    mean = p.define(r"\mathbb{E}[x]", Sum(m.K, lambda k: m.pi[k] * m.mean_of(k)))
    result = Eq(mean, Sum(m.K, lambda k: m.pi[k] * m.mu[k]))
    p.example(_PAIR)
    p.twin("with equal weights", conclusion=Eq(mean, Sum(m.K, lambda k: m.mu[k]) / m.K), counterexample=_PAIR)
    p.departure(_SUBSTITUTION)
    goal = p.goal(And(m.separates, result))

    separates, (mass, first) = m.substitute(p, order=1)
    with p.each("j", m.d) as j:
        with p.each("k", m.K) as k:
            centred = p.use(weighted_zeros(m.d, m.standard.first, lambda a: m.L[k][j, a]), first, only=True)
            term = Eq(m.pi[k] * m.mean_of(k)[j], m.pi[k] * m.mu[k][j])
            shown = combination(term, [(m.pi[k] * m.mu[k][j], mass), (m.pi[k], centred)])
            p.have(term, "A = 1 and m = 0", shown, only=True)
        entry = Eq(mean[j], Sum(m.K, lambda k: m.pi[k] * m.mu[k][j]))
        p.have(entry, "add up the components", added_up(p.last), only=True)
    return p.prove(goal, separates, p.last, only=True)


@claim("mixture.gaussian-covariance", sources=["hw-3.2"])
def gaussian_covariance(p: ClaimProof) -> Theorem:
    """From its density, a Gaussian mixture's covariance is the weighted mean of Σ + μ μᵀ, less 𝔼[x] 𝔼[x]ᵀ.

    Idea: Substitute x = μ + Lz in each component, and multiply out x xᵀ. The standard normal z has the mean
    0 and the second moment I, so μ μᵀ + L Lᵀ is left.

    The substitution and the letters are those of mixture.gaussian-mean. In component k, x xᵀ is
    μₖ μₖᵀ + μₖ (Lₖ z)ᵀ + Lₖ z μₖᵀ + Lₖ z zᵀ Lₖᵀ. Integrating it against ∏ φ(zⱼ) puts A, m and M, the
    integrals of 1, z and z zᵀ, in their places. The statement defines the second moment in this form.
    """
    m = _declare(p)
    z = m.standard
    mean = p.define(r"\mathbb{E}[x]", Sum(m.K, lambda k: m.pi[k] * m.mean_of(k)))
    square = p.define(r"\mathbb{E}[x x^\top]", Sum(m.K, lambda k: m.pi[k] * m.square_of(k)))
    cov = p.define(r"\mathrm{Cov}[x]", square - outer(mean, mean))
    second_moments = Sum(m.K, lambda k: m.pi[k] * (m.Sigma[k] + outer(m.mu[k], m.mu[k])))
    p.example(_PAIR)
    p.twin(
        "without the spread of the means",
        conclusion=Eq(cov, Sum(m.K, lambda k: m.pi[k] * m.Sigma[k])),
        counterexample=_PAIR,
    )
    p.departure(_SUBSTITUTION)
    goal = p.goal(And(m.separates, Eq(cov, second_moments - outer(mean, mean))))

    separates, (mass, first, second) = m.substitute(p, order=2)
    with p.each("i", m.d) as i, p.each("j", m.d) as j:
        with p.each("k", m.K) as k:
            pi, mu, L = m.pi[k], m.mu[k], m.L[k]
            law = weighted_table_of_zeros(m.d, m.d, z.second - identity(m.d), lambda a, b: L[i, a] * L[j, b])
            factored, _ = parts(p.use(p.at(m.factored, k), only=True))
            spread = Eq((L @ z.second @ L.T)[i, j], m.Sigma[k][i, j])
            own = p.have(
                spread, "M = I and L Lᵀ = Σ", p.use(law, second, only=True), at(factored, i, j), only=True
            )
            at_i, at_j = (
                p.use(weighted_zeros(m.d, z.first, partial(L.entry, row)), first, only=True) for row in (i, j)
            )
            term = Eq(pi * m.square_of(k)[i, j], pi * (m.Sigma[k][i, j] + mu[i] * mu[j]))
            multiples = [(pi * mu[i] * mu[j], mass), (pi * mu[j], at_i), (pi * mu[i], at_j), (pi, own)]
            p.have(term, "A = 1 and m = 0", combination(term, multiples), only=True)
        p.have(Eq(square[i, j], second_moments[i, j]), "add up the components", added_up(p.last), only=True)
    result = p.have(goal.args[1], "subtract the square of the mean", p.last, only=True)
    return p.prove(goal, separates, result, only=True)

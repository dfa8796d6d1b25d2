"""The M-step for a mixture of Gaussians with full covariances, which EM and CEM share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from proofs.catalogue.cem.model import Model, weighted_log
from proofs.catalogue.claim import helper_lemma
from proofs.catalogue.kmeans.partition import Points, declare_points
from proofs.catalogue.normal.density import (
    density,
    divisor_positive,
    is_covariance,
    logarithm,
    positive_determinant,
)
from proofs.catalogue.normal.likeliest import Weighted, moments_are_likeliest
from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import log_below_tangents, log_of_product
from proofs.library.reals import inverse, product_positive, product_sign
from proofs.library.scaling import scaled_order
from proofs.library.sums import zero_sum_has_zero_terms
from proofs.library.termwise import added_up
from proofs.notation import FALSE, And, Arrays, Each, Eq, Implies, Scope, Sum, Term, det, log
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced
from proofs.tactics.proof import Fact
from proofs.tactics.rules import at, parts

# How much of example i goes to class k.
Shares = Callable[[Term, Term], Term]


@dataclass(frozen=True)
class Gaussians:
    """The parameters of a mixture, and the `model` that they give the points."""

    points: Points
    pi: Term
    mu: Arrays
    Sigma: Arrays
    model: Model

    def has_weights(self) -> Term:
        K = self.points.K
        return And(Each(K, lambda k: self.pi[k] >= 0), Eq(Sum(K, lambda k: self.pi[k]), 1))

    def has_covariances(self) -> Term:
        return Each(self.points.K, lambda k: is_covariance(self.Sigma[k]))

    def is_regular(self) -> Term:
        return Each(self.points.K, lambda k: det(self.Sigma[k]) > 0)

    def weights_from(self, size: Callable[[Term], Term]) -> Term:
        return Each(self.points.K, lambda k: Eq(self.pi[k], size(k) / self.points.n))

    def moments_from(self, r: Shares, size: Callable[[Term], Term]) -> Term:
        """A class of size 0 has no moments, and may get any."""

        def for_class(k: Term) -> Term:
            members = Weighted(self.points.n, self.points.x, lambda i: r(i, k), size(k))
            return Implies(size(k) > 0, members.has_moments(self.mu[k], self.Sigma[k]))

        return Each(self.points.K, lambda k: for_class(k))

    def regularity(self, p: Proof, covariances: Fact) -> Theorem:
        """`is_regular`, from `has_covariances`."""
        return p.use(_definite_is_regular(**self._symbols()), covariances, only=True)

    def densities(self, p: Proof, regular: Fact) -> list[Theorem]:
        """From `is_regular`: that the densities have values, and that those are positive."""
        laws = _densities_defined, _densities_positive
        return [p.use(law(**self._symbols()), regular, only=True) for law in laws]

    def _symbols(self) -> dict[str, Term | Arrays]:
        return {"pi": self.pi, "mu": self.mu, "Sigma": self.Sigma}


def declare_gaussians(p: Scope, points: Points, prime: str = "") -> Gaussians:
    n, d, K, x = points.n, points.d, points.K, points.x
    # A primed name is printed as a Greek letter only if it is LaTeX.
    names = [rf"\{name}{prime}" if prime else name for name in ("pi", "mu", "Sigma")]
    pi, mu, Sigma = p.family(names[0], K), points.centres(p, names[1]), p.arrays(names[2], K, shape=(d, d))
    P = p.define_family(
        f"P{prime}", lambda i, k: density(x[i], mu[k], Sigma[k]), n, K, pattern=rf"P{prime}(x_{{#1}} \mid #2)"
    )
    return Gaussians(points, pi, mu, Sigma, Model(n, K, pi, P))


@lemma
def _definite_is_regular(p: Proof) -> Theorem:
    mixture = declare_gaussians(p, declare_points(p))
    valid = p.given(mixture.has_covariances())
    with p.each("k", mixture.points.K) as k:
        p.apply(positive_determinant(mixture.Sigma[k]), "it is definite", p.use(p.at(valid, k)), only=True)
    return p.last


@lemma
def _densities_defined(p: Proof) -> Theorem:
    mixture = declare_gaussians(p, points := declare_points(p))
    regular = p.given(mixture.is_regular())
    with p.each("k", points.K) as k:
        p.apply(
            divisor_positive(points.d, det(mixture.Sigma[k])), "as det Σ > 0", p.at(regular, k), only=True
        )
    return p.prove(And(regular, p.last.conclusion), p.last)


@lemma
def _densities_positive(p: Proof) -> Theorem:
    mixture = declare_gaussians(p, points := declare_points(p))
    regular = p.given(mixture.is_regular())
    with p.each("i", points.n) as i, p.each("k", points.K) as k:
        law = p.use(logarithm(points.x[i], mixture.mu[k], mixture.Sigma[k]), p.at(regular, k), only=True)
        p.have(mixture.model.density(i, k) > 0, "as det Σ > 0", law, only=True)
    return p.last


@lemma
def _log_of_joint(p: Proof) -> Theorem:
    r, weight, value = p.reals("r weight value")
    p.given(And(r >= 0, Implies(r > 0, weight > 0), value > 0))
    split = Eq(weighted_log(r, weight * value), r * log(weight) + r * log(value))
    facts = log_of_product(weight, value), product_positive(weight, value)
    return p.prove(And(split, Implies(r > 0, weight * value > 0)), *facts)


@lemma
def _split(p: Proof) -> Theorem:
    n, r, weight, P = p.integer("n"), p.family("r", None), p.real("weight"), p.family("P", None)
    signs = p.given(Each(n, lambda i: And(r[i] >= 0, Implies(r[i] > 0, weight > 0), P[i] > 0)))
    with p.each("i", n) as i:
        p.apply(_log_of_joint(r[i], weight, P[i]), "the logarithm of a product", p.at(signs, i), only=True)
    terms = Each(n, lambda i: Eq(weighted_log(r[i], weight * P[i]), r[i] * log(weight) + r[i] * log(P[i])))
    total = added_up(p.prove(terms, p.last, only=True))
    finite = Each(n, lambda i: Implies(r[i] > 0, weight * P[i] > 0))
    return p.prove(And(total.conclusion, finite), total, p.last, only=True)


@lemma
def _best_weight(p: Proof) -> Theorem:
    n, size, old, new = p.reals("n size old new")
    p.given(And(n > 0, size > 0, old > 0, Eq(new, size / n)))
    positive = p.prove(And(new > 0, Eq(n * new, size)), inverse(n))
    tangent = p.use(log_below_tangents(old, new), positive)
    scaled = p.use(scaled_order(n, *tangent.conclusion.args), tangent)
    same = replaced(p.prove(Eq(n * new, size), positive), lambda value: value * (log(old) - log(new)))
    return p.prove(And(new > 0, size * log(old) <= size * log(new) + n * old - size), positive, scaled, same)


@helper_lemma
def one_class(p: Proof) -> Theorem:
    """A bound on one class's part of Q, if π′ is its share of the examples and P′ fits them no worse than P.

    Idea: The logarithm splits the part into one for the weight and one for the density. The new weight loses
    at most nπ − N, and these allowances cancel when the classes are added up.
    """
    n = p.size("n")
    r, (pi, pi_new) = p.family("r", n), p.reals("pi pi'")
    P, P_new = (p.family(name, n, pattern=f"{name}(x_{{#1}})") for name in ("P", "P'"))
    N = p.define("N", Sum(n, lambda i: r[i]))
    signs = p.given(Each(n, lambda i: And(r[i] >= 0, P[i] > 0, P_new[i] > 0, Implies(r[i] > 0, pi > 0))))
    p.given(And(pi >= 0, Eq(pi_new, N / n)))
    fit, fit_new = Sum(n, lambda i: r[i] * log(P[i])), Sum(n, lambda i: r[i] * log(P_new[i]))
    p.given(Implies(N > 0, fit <= fit_new))

    def part(weight: Term, values: Term) -> Term:
        return Sum(n, lambda i: weighted_log(r[i], weight * values[i]))

    finite = Each(n, lambda i: Implies(r[i] > 0, pi_new * P_new[i] > 0))
    goal = And(part(pi, P) <= part(pi_new, P_new) + n * pi - N, finite)
    with p.assume(N > 0):
        with p.routine(), p.assume(pi <= 0):
            p.have(FALSE, "every r is then 0", added_up(p.prove(Each(n, lambda i: r[i] <= 0))), only=True)
        reason = "log u ≤ u − 1 for u = π/π′, multiplied by N = n π′"
        weights = p.apply(_best_weight(n, N, pi, pi_new), reason, p.last, only=True)
        known = [p.use(_split(n, r, *pair), signs, weights) for pair in ((pi, P), (pi_new, P_new))]
        for (weight, values), total, law in zip(
            ((pi, P), (pi_new, P_new)), (fit, fit_new), known, strict=True
        ):
            p.have(
                Eq(part(weight, values), N * log(weight) + total),
                "the logarithm of a product",
                law,
                only=True,
            )
        p.have(
            goal, "compare the two: the bound on N log π, and P′ fits no worse", weights, *known, only=True
        )
    if_used = p.last
    with p.assume(N <= 0):
        zeros = p.use(zero_sum_has_zero_terms(r, 1, n), signs)
        terms = Each(n, lambda i: Eq(weighted_log(r[i], pi * P[i]), weighted_log(r[i], pi_new * P_new[i])))
        nothing = added_up(p.prove(terms, zeros, only=True))
        p.have(
            goal,
            "every rᵢ is 0, so both sums are empty, and n π ≥ 0",
            zeros,
            nothing,
            product_sign(n, pi),
            only=True,
        )
    return p.have(goal, "in both cases", if_used, p.last, only=True)


def _in_class(table: Shares, k: Term, i: Term) -> Term:
    return table(i, k)


@helper_lemma
def m_step(p: Proof) -> Theorem:
    """The update formulas maximise Q, for any shares r of the examples among the classes.

    Idea: Q is a sum over the classes. In each, the weighted mean and covariance fit best, and the new
    weights do no worse taken together.
    """
    points = declare_points(p)
    n, K = points.n, points.K
    r = p.family("r", n, K)
    old, new = declare_gaussians(p, points), declare_gaussians(p, points, "'")
    N = p.define_family("N", lambda k: Sum(n, lambda i: r[i, k]), K)
    Q, Q_new = (
        p.define("Q", old.model.expected_likelihood(r)),
        p.define("Q'", new.model.expected_likelihood(r)),
    )
    shares = p.given(
        Each(n, lambda i: Each(K, lambda k: And(r[i, k] >= 0, Implies(r[i, k] > 0, old.pi[k] > 0))))
    )
    whole = p.given(Each(n, lambda i: Eq(Sum(K, lambda k: r[i, k]), 1)))
    signs, total = parts(p.fact(p.given(old.has_weights())))
    valid, regular = p.given(old.has_covariances()), p.given(new.is_regular())
    weights, moments = p.given(new.weights_from(N)), p.given(new.moments_from(r, N))
    _, old_positive = old.densities(p, old.regularity(p, valid))
    _, new_positive = new.densities(p, regular)

    def fit(mixture: Gaussians, k: Term) -> Term:
        return Sum(n, lambda i: r[i, k] * log(mixture.model.density(i, k)))

    def part(mixture: Gaussians, k: Term) -> Term:
        return Sum(n, lambda i: weighted_log(r[i, k], mixture.model.joint(i, k)))

    with p.each("k", K) as k:
        own, P, P_new = (partial(_in_class, f, k) for f in (r, old.model.density, new.model.density))
        with p.assume(N(k) > 0):
            law = moments_are_likeliest(r=own, m=new.mu[k], S=new.Sigma[k], mu=old.mu[k], Sigma=old.Sigma[k])
            known = [p.use(p.at(fact, k), only=True) for fact in (moments, valid, regular)]
            better = p.use(law, shares, *known, only=True)
            p.have(
                fit(old, k) <= fit(new, k),
                "the new mean and covariance are the class's moments",
                better,
                only=True,
            )
        law = one_class(n, own, old.pi[k], new.pi[k], P, P_new)
        entries = shares, old_positive, new_positive
        p.apply(law, "the bound for one class", p.last, *entries, at(signs, k), p.at(weights, k), only=True)
    both = p.last
    gains = p.prove(Each(K, lambda k: part(old, k) <= part(new, k) + n * old.pi[k] - N(k)), both, only=True)
    sums = added_up(gains), added_up(p.fact(whole)), replaced(total, lambda value: n * value)
    ascent = p.have(
        Q_new >= Q, "add over the classes: the weights sum to 1, and the sizes to n", *sums, only=True
    )
    with p.routine(), p.each("i", n) as i, p.each("k", K) as k:
        _, finite = parts(p.use(at(both, k), only=True))
        p.have(Implies(r[i, k] > 0, new.model.joint(i, k) > 0), "so Q' is finite", at(finite, i), only=True)
    return p.prove(And(ascent.conclusion, p.last.conclusion), ascent, p.last, only=True)

"""The weighted mean and covariance of a sample maximise its weighted normal log-likelihood."""

from collections.abc import Callable
from dataclasses import dataclass

from proofs.catalogue.claim import helper_lemma
from proofs.catalogue.normal.density import (
    density,
    form,
    is_covariance,
    log_density,
    logarithm,
    positive_determinant,
)
from proofs.kernel.theorem import Theorem, axiom
from proofs.library import matrices
from proofs.library.exponentials import log_of_inverse
from proofs.library.log_determinant import inverse_symmetric, log_dets_below_trace
from proofs.library.reals import product_sign, scaled_sign, square_nonnegative
from proofs.library.scaling import quotient_equals, scaled_order
from proofs.library.termwise import added_up
from proofs.notation import (
    INT,
    PI,
    REAL,
    And,
    Array,
    Arrays,
    Each,
    Eq,
    FunctionSort,
    Sum,
    Term,
    Vector,
    det,
    dot,
    inverse,
    log,
    outer,
    semidefinite,
    symmetric,
    trace,
)
from proofs.tactics import Proof
from proofs.tactics.equality import combination, replaced
from proofs.tactics.rules import at, parts


@dataclass(frozen=True)
class Weighted:
    """n points, of which point i has the weight `r(i)`. `size` is the sum of the weights."""

    n: Term
    x: Arrays
    r: Callable[[Term], Term]
    size: Term

    def total(self, value: Callable[[Array], Term]) -> Term:
        return Sum(self.n, lambda i: self.r(i) * value(self.x[i]))

    def has_moments(self, mean: Array, covariance: Array) -> Term:
        first = Sum(self.n, lambda i: self.r(i) * self.x[i])
        second = Sum(self.n, lambda i: self.r(i) * outer(self.x[i] - mean, self.x[i] - mean))
        return And(Eq(mean, first / self.size), Eq(covariance, second / self.size))


def _declare(p: Proof) -> tuple[Weighted, Array, Array, Term]:
    n, d = p.sizes("n d")
    x, r = p.vectors("x", count=n, dim=d), p.family("r", n)
    sample = Weighted(n, x, r, p.define("N", Sum(n, lambda i: r[i])))
    mean, S = p.vector("m", d), p.matrix("S", d, d)
    p.given(sample.size > 0)
    return sample, mean, S, p.given(sample.has_moments(mean, S))


@helper_lemma
def spread_about_any_point(p: Proof) -> Theorem:
    """A weighted sum of quadratic forms splits into the spread about the mean, and the mean's offset."""
    sample, mean, S, moments = _declare(p)
    (d,), N = mean.shape, sample.size
    c, A = p.vector("c", d), p.matrix("A", d, d)
    means, covariances = parts(p.fact(moments))

    def cleared(equation: Theorem) -> Theorem:
        """Multiplied by N."""
        known = p.use(equation, only=True)
        value, quotient = known.conclusion.args
        top = quotient.args[0]
        return p.prove(Eq(N * value, top), known, quotient_equals(value, top, N), only=True)

    offset = mean - c
    with p.each("j", d) as a, p.each("k", d) as b:
        entry = Eq(sample.total(lambda x: (x - c)[b] * (x - c)[a]), N * (S[b, a] + offset[b] * offset[a]))
        multiples = [(offset[b], at(means, a)), (offset[a], at(means, b)), (N**0, at(covariances, b, a))]
        expanded = combination(entry, [(factor, cleared(equation)) for factor, equation in multiples])
        p.have(entry, "expand around m, from which the weighted deviations sum to zero", expanded, only=True)
    law = matrices.weighted_table_of_zeros(
        d,
        d,
        lambda a, b: sample.total(lambda x: (x - c)[b] * (x - c)[a]) - N * (S[b, a] + offset[b] * offset[a]),
        A,
    )
    split = Eq(sample.total(lambda x: form(A, x - c)), N * (trace(A @ S) + form(A, offset)))
    return p.have(split, "multiply by the entries of A, and add", p.use(law, p.last, only=True), only=True)


@helper_lemma
def covariance_is_semidefinite(p: Proof) -> Theorem:
    """A weighted covariance is symmetric and positive semidefinite."""
    sample, mean, S, moments = _declare(p)
    (d,), N = mean.shape, sample.size
    signs = p.given(Each(sample.n, lambda i: sample.r(i) >= 0))
    _, covariances = parts(p.fact(moments))
    with p.each("j", d) as a, p.each("k", d) as b:
        entries = at(covariances, a, b), at(covariances, b, a)
        p.have(Eq(S[a, b], S[b, a]), "each term is symmetric", *entries, only=True)
    mirrored = p.last
    with p.fix("v", FunctionSort((INT,), REAL)) as entries_of_v:
        v = Vector(d, entries_of_v)
        with p.each("i", sample.n) as i:
            along = dot(v, sample.x[i] - mean)
            facts = product_sign(sample.r(i), along**2), square_nonnegative(along), p.at(signs, i)
            p.have(sample.r(i) * along**2 >= 0, "a weight times a square", *facts, only=True)
        total = added_up(p.last)
        split = p.use(spread_about_any_point(c=mean, A=outer(v, v)), moments, only=True)
        reason = "by the formula for S, N times it is the sum of those terms"
        p.have(form(S, v) >= 0, reason, total, split, scaled_sign(form(S, v), N), only=True)
    return p.prove(And(symmetric(S), semidefinite(S)), mirrored, p.last, only=True)


@helper_lemma
def log_det_bound(p: Proof) -> Theorem:
    """log det Σ + tr(Σ⁻¹ S) is least at Σ = S.

    Idea: This is log u ≤ u − 1 for matrices. Factor S as C Cᵀ, and let M = Cᵀ Σ⁻¹ C. Then M is symmetric and
    positive definite, det M = det Σ⁻¹ det S and tr M = tr(Σ⁻¹ S). So the claim is that log det M ≤ tr M − d.

    To see that, build M up by one row and column at a time. Adding the column c and the diagonal entry a to
    the block B multiplies the determinant by u = a − cᵀ B⁻¹ c, which is positive and at most a. So log det
    grows by log u ≤ u − 1 ≤ a − 1. These d bounds add up to tr M − d.
    """
    d = p.size("d")
    Sigma, S = p.matrix("Sigma", d, d), p.matrix("S", d, d)
    valid = p.given(is_covariance(Sigma))
    spread = p.given(And(symmetric(S), semidefinite(S), det(S) > 0))
    positive = p.use(positive_determinant(Sigma), valid, only=True)
    laws = inverse_symmetric, matrices.inverse_semidefinite, matrices.inverse_definite
    inherited = [p.use(law(d, Sigma), valid, positive, only=True) for law in laws]
    precision = inverse(Sigma)
    inverted = p.have(is_covariance(precision), "an inverse keeps both properties", *inherited, only=True)
    bound = p.have(
        log(det(precision)) + log(det(S)) <= trace(precision @ S) - d,
        "this is log det M ≤ tr M − d, for M = Cᵀ Σ⁻¹ C with S = C Cᵀ",
        p.use(log_dets_below_trace(d, precision, S), inverted, spread, only=True),
        only=True,
    )
    logs = p.use(matrices.det_of_inverse(d, Sigma), positive, only=True), log_of_inverse(det(Sigma))
    goal = log(det(S)) + d <= log(det(Sigma)) + trace(precision @ S)
    return p.have(goal, "det Σ⁻¹ = 1/det Σ", bound, positive, *logs, only=True)


@helper_lemma
def moments_are_likeliest(p: Proof) -> Theorem:
    """No normal density gives weighted points a greater log-likelihood than the one with their moments.

    Idea: The log-likelihood splits into a term for the distance of μ from the mean m, which is best at μ =
    m, and a term for Σ, which is best at the covariance S.
    """
    sample, mean, S, moments = _declare(p)
    n, x, r, N, (d,) = sample.n, sample.x, sample.r, sample.size, mean.shape
    mu, Sigma = p.vector("mu", d), p.matrix("Sigma", d, d)
    P = p.define_family("P", lambda i: density(x[i], mu, Sigma), n, pattern="P(x_{#1})")
    P_new = p.define_family("P'", lambda i: density(x[i], mean, S), n, pattern="P'(x_{#1})")
    signs, valid = p.given(Each(n, lambda i: r(i) >= 0)), p.given(is_covariance(Sigma))
    p.given(det(S) > 0)
    positive = p.use(positive_determinant(Sigma), valid, only=True)

    def expanded(of: Callable[[Term], Term], centre: Array, matrix: Array) -> list[Theorem]:
        with p.each("i", n) as i:
            _, law = parts(p.use(logarithm(x[i], centre, matrix), positive, only=True))
            term = Eq(r(i) * log(of(i)), r(i) * log_density(x[i], centre, matrix))
            p.have(term, "the laws of logarithms", replaced(law, lambda value: r(i) * value), only=True)
        return [
            added_up(p.last),
            p.use(spread_about_any_point(c=centre, A=inverse(matrix)), moments, only=True),
        ]

    old, new = expanded(P, mu, Sigma), expanded(P_new, mean, S)
    constant = d * log(2 * PI)
    loss = log(det(Sigma)) + trace(inverse(Sigma) @ S)
    offset, least = form(inverse(Sigma), mean - mu), log(det(S)) + d
    distant = at(p.use(matrices.inverse_semidefinite(d, Sigma), valid, positive, only=True), mean - mu)
    spread = p.use(covariance_is_semidefinite(), moments, signs, only=True)
    bound = p.use(log_det_bound(d, Sigma, S), valid, spread, only=True)
    closer = p.use(scaled_order(N, loss, loss + offset), distant, only=True)
    lower = p.use(scaled_order(N, least, loss), bound, only=True)
    _, undoes = parts(p.use(at(axiom("matrix-inverse"), d, S), only=True))
    ones = p.prove(Each(d, lambda a: Eq((inverse(S) @ S)[a, a], 1)), undoes, only=True)
    whole = p.prove(Eq(trace(inverse(S) @ S), d), added_up(ones), only=True)
    return (
        p.calc(Sum(n, lambda i: r(i) * log(P(i))))
        .eq(-N * (constant + loss + offset) / 2, "add over the points, and split the spread", *old, only=True)
        .le(
            -N * (constant + loss) / 2,
            "drop the last term: it is not negative, as Σ⁻¹ ≻ 0",
            closer,
            only=True,
        )
        .le(-N * (constant + least) / 2, "log det Σ + tr(Σ⁻¹ S) is least at Σ = S", lower, only=True)
        .eq(
            Sum(n, lambda i: r(i) * log(P_new(i))),
            "the same sum at m and S, where tr(S⁻¹ S) = d",
            *new,
            replaced(whole, lambda value: N * value),
            only=True,
        )
        .qed()
    )

"""In the coordinates z with x = μ + Lz, a normal density is a product of standard ones."""

from proofs.catalogue.claim import helper_lemma
from proofs.catalogue.normal.density import density, form, logarithm
from proofs.catalogue.normal.moments import standard_density
from proofs.kernel.theorem import Theorem, axiom
from proofs.library import matrices
from proofs.library.exponentials import (
    exp_of_log,
    exp_positive,
    log_of_inverse,
    log_of_product,
    log_of_root,
    log_of_square,
    log_unique,
)
from proofs.library.log_determinant import det_of_gram
from proofs.library.reals import inverse_sign, product_positive, root_sign, square_positive
from proofs.library.sums import product_as_exponential
from proofs.library.termwise import added_up
from proofs.notation import PI, And, Each, Eq, Ne, Product, det, dot, exp, inverse, log, norm2, sqrt
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at, parts


@lemma
def _log_of_standard(p: Proof) -> Theorem:
    t = p.real("t")
    root, bell, value = sqrt(2 * PI), exp(-(t**2) / 2), standard_density(t)
    facts = [
        axiom("pi-bounds"),
        root_sign(2 * PI),
        log_of_root(2 * PI),
        inverse_sign(root),
        log_of_inverse(root),
    ]
    facts += [exp_positive(-(t**2) / 2), p.use(log_unique(bell, -(t**2) / 2))]
    facts += [product_positive(bell, 1 / root), log_of_product(bell, 1 / root)]
    return p.prove(And(value > 0, Eq(log(value), -(log(2 * PI) + t**2) / 2)), *facts)


@helper_lemma
def standardised(p: Proof) -> Theorem:
    """If Σ = L Lᵀ, the normal density at μ + Lz, times |det L|, is a product of standard ones.

    Idea: At x = μ + Lz the quadratic form in the exponent is ‖z‖², and |det L| cancels the √(det Σ) in the
    divisor. What is left is exp(−‖z‖²/2) over √(2π) to the power d, which has one factor for each coordinate.
    """
    d = p.size("d")
    mu, Sigma, L, z = p.vector("mu", d), p.matrix("Sigma", d, d), p.matrix("L", d, d), p.vector("z", d)
    phi = p.define_function("varphi", lambda t: standard_density(t))
    x = p.define("x", mu + L @ z)
    value = p.define(r"\mathcal{N}", density(x, mu, Sigma))
    factored = p.given(Eq(Sigma, L @ L.T))
    p.given(Ne(det(L), 0))

    same = p.use(at(axiom("det-of-equals"), d, Sigma, L @ L.T), factored, only=True)
    square = p.have(Eq(det(Sigma), det(L) ** 2), "determinants multiply", same, det_of_gram(d, L), only=True)
    positive = p.prove(det(Sigma) > 0, square, square_positive(det(L)), only=True)
    undoes, _ = parts(p.use(at(axiom("matrix-inverse"), d, Sigma), positive, only=True))
    u = p.define("u", inverse(Sigma) @ (L @ z))
    restored = p.use(matrices.undone(d, Sigma, inverse(Sigma), L @ z), undoes, only=True)
    with p.routine(), p.each("j", d) as j:
        law = matrices.weighted_zeros(d, lambda k: (Sigma - L @ L.T)[j, k], u)
        row = p.use(law, p.use(p.at(factored, j), only=True), only=True)
        p.have(Eq((L @ (L.T @ u - z))[j], 0), "Σ u = L z", row, at(restored, j), only=True)
    vanishes = p.last
    p.have(Eq(L @ (L.T @ u), L @ z), "L Lᵀ is Σ, and Σ u = L z by the choice of u", vanishes, only=True)
    zeros = p.use(matrices.only_zero_vanishes(d, L, L.T @ u - z), vanishes, only=True)
    p.have(Eq(L.T @ u, z), "L is invertible, so it cancels", zeros, only=True)
    total = p.use(matrices.weighted_zeros(d, L.T @ u - z, z), zeros, only=True)
    length = (
        p.calc(form(inverse(Sigma), x - mu))
        .eq(dot(L @ z, u), "x − μ is L z", only=True)
        .eq(dot(z, L.T @ u), "move L across the inner product", only=True)
        .eq(norm2(z), "Lᵀ u = z", total, only=True)
        .qed()
    )

    product, scaled = Product(d, lambda j: phi(z[j])), value * abs(det(L))
    common = -(d * log(2 * PI) + norm2(z)) / 2
    logs = [p.use(logarithm(x, mu, Sigma), positive, only=True), log_of_square(det(L))]
    logs += [law(value, abs(det(L))) for law in (log_of_product, product_positive)]
    reason = "take logarithms: log |det L| cancels half of log det Σ"
    left = p.have(And(scaled > 0, Eq(log(scaled), common)), reason, square, length, *logs, only=True)
    with p.each("j", d) as j:
        factor = And(phi(z[j]) > 0, Eq(log(phi(z[j])), -(log(2 * PI) + z[j] ** 2) / 2))
        p.have(factor, "by the definition of φ", _log_of_standard(z[j]), only=True)
    factors = p.last
    terms = p.prove(Each(d, lambda j: Eq(log(phi(z[j])), -(log(2 * PI) + z[j] ** 2) / 2)), factors, only=True)
    right = p.use(product_as_exponential(lambda j: phi(z[j]), 1, d), factors, only=True), added_up(terms)
    reason = "add over j: both sides have the same logarithm"
    equal = p.have(Eq(scaled, product), reason, left, *right, exp_of_log(scaled), only=True)
    return p.prove(And(positive.conclusion, equal.conclusion), positive, equal, only=True)

"""The inequalities that a course leans on: Cauchy-Schwarz, Jensen's and Gibbs'."""

from fractions import Fraction

from proofs.catalogue.claim import ClaimProof, claim
from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import exp_above_tangents, log_below_tangents, log_of_inverse, log_of_product
from proofs.library.reals import (
    inverse,
    inverse_sign,
    product_sign,
    square_nonnegative,
    square_root,
)
from proofs.library.sums import sum_monotone, sum_nonnegative, weighted_sum_positive
from proofs.notation import Each, Eq, Implies, Ite, Sum, Term, dot, exp, log, norm, norm2

HALF = Fraction(1, 2)


def _distribution(p: ClaimProof, name: str, n: Term) -> tuple[Term, Term]:
    """Weights, and the hypothesis that they add up to 1."""
    weights = p.family(name, n)
    p.given(Each(n, lambda i: weights[i] >= 0))
    return weights, p.given(Eq(Sum(n, lambda i: weights[i]), 1))


@claim("inequalities.cauchy-schwarz")
def cauchy_schwarz(p: ClaimProof) -> Theorem:
    """Cauchy-Schwarz: an inner product is at most the product of the lengths.

    Idea: The gap ‖x‖² ‖y‖² − ⟨x, y⟩² is half of a sum of squares.
    """
    d = p.size("d")
    x, y = p.vector("x", d), p.vector("y", d)
    p.example(d=2, x=[1, 2], y=[3, -1])
    parallel = {"d": 1, "x": [1], "y": [2]}
    p.twin("the inequality is strict", conclusion=abs(dot(x, y)) < norm(x) * norm(y), counterexample=parallel)
    goal = p.goal(abs(dot(x, y)) <= norm(x) * norm(y))

    def minor(i: Term, j: Term) -> Term:
        return x[i] * y[j] - x[j] * y[i]

    def row(i: Term) -> Term:
        return Sum(d, lambda j: minor(i, j) ** 2)

    squares = [p.use(sum_nonnegative(v.map(lambda entry: entry**2), 1, d)) for v in (x, y)]
    p.defined(*squares)
    with p.routine(), p.each("i", d) as i:
        with p.each("j", d) as j:
            p.have(minor(i, j) ** 2 >= 0, "a square", square_nonnegative(minor(i, j)))
        p.apply(sum_nonnegative(lambda j: minor(i, j) ** 2, 1, d), "add up over j", p.last)
    gap = (
        p.calc(0)
        .le(Sum(d, row), "a sum of squares", p.use(sum_nonnegative(row, 1, d), p.last))
        .eq(2 * (norm2(x) * norm2(y) - dot(x, y) ** 2), "expand the square: this is Lagrange's identity")
        .qed()
    )
    return p.have(goal, "take square roots", gap, *squares, square_root(norm2(x)), square_root(norm2(y)))


@claim("inequalities.jensen-log")
def jensen_log(p: ClaimProof) -> Theorem:
    """Jensen's inequality for log: the mean of the logs is at most the log of the mean.

    Idea: log lies below its tangent at the mean, and the mean of that straight line is its value at the
    mean.
    """
    n = p.size("n")
    w, normalised = _distribution(p, "w", n)
    x = p.family("x", n)
    p.given(Each(n, lambda i: x[i] > 0))
    mean = p.define(r"\bar{x}", Sum(n, lambda i: w[i] * x[i]))
    mean_log = Sum(n, lambda i: w[i] * log(x[i]))
    values = {"n": 2, "w": [HALF, HALF], "x": [1, 4]}
    p.example(values)
    p.twin("the inequality is reversed", conclusion=log(mean) <= mean_log, counterexample=values)
    p.twin("the weights need not add up to 1", drop=normalised, counterexample={"n": 1, "w": [2], "x": [4]})
    p.goal(mean_log <= log(mean))

    positive = p.have(mean > 0, "it is a mean of positive numbers", p.use(weighted_sum_positive(w, x, 1, n)))
    p.defined(positive)

    def tangent(i: Term) -> Term:
        return log(mean) + x[i] / mean - 1

    with p.each("i", n) as i:
        facts = log_below_tangents(x[i], mean), positive, inverse(mean)
        p.have(log(x[i]) <= tangent(i), "log lies below its tangent at the mean", *facts)
        scaled = product_sign(w[i], tangent(i) - log(x[i]))
        p.have(w[i] * log(x[i]) <= w[i] * tangent(i), "the weight is not negative", p.last, scaled)
    total = p.use(sum_monotone(lambda i: w[i] * log(x[i]), lambda i: w[i] * tangent(i), 1, n), p.last)
    return (
        p.calc(mean_log)
        .le(Sum(n, lambda i: w[i] * tangent(i)), "add up", total, only=True)
        .eq(log(mean), "the weights add up to 1, and ∑ wᵢ xᵢ is the mean", positive, inverse(mean), only=True)
        .qed()
    )


@claim("inequalities.jensen-exp")
def jensen_exp(p: ClaimProof) -> Theorem:
    """Jensen's inequality for exp: the exponential of the mean is at most the mean of the exponentials.

    Idea: exp lies above its tangent at the mean, and the mean of that straight line is its value at the
    mean.
    """
    n = p.size("n")
    w, normalised = _distribution(p, "w", n)
    x = p.family("x", n)
    mean = p.define(r"\bar{x}", Sum(n, lambda i: w[i] * x[i]))
    mean_exp = Sum(n, lambda i: w[i] * exp(x[i]))
    values = {"n": 2, "w": [HALF, HALF], "x": [-1, 1]}
    p.example(values)
    p.twin("the inequality is reversed", conclusion=mean_exp <= exp(mean), counterexample=values)
    p.twin(
        "the weights need not add up to 1", drop=normalised, counterexample={"n": 1, "w": [HALF], "x": [0]}
    )
    p.goal(exp(mean) <= mean_exp)

    def tangent(i: Term) -> Term:
        return exp(mean) * (1 + x[i] - mean)

    with p.each("i", n) as i:
        p.have(
            tangent(i) <= exp(x[i]), "exp lies above its tangent at the mean", exp_above_tangents(x[i], mean)
        )
        scaled = product_sign(w[i], exp(x[i]) - tangent(i))
        p.have(w[i] * tangent(i) <= w[i] * exp(x[i]), "the weight is not negative", p.last, scaled)
    total = p.use(sum_monotone(lambda i: w[i] * tangent(i), lambda i: w[i] * exp(x[i]), 1, n), p.last)
    return (
        p.calc(exp(mean))
        .eq(
            Sum(n, lambda i: w[i] * tangent(i)), "the weights add up to 1, and ∑ wᵢ xᵢ is the mean", only=True
        )
        .le(mean_exp, "add up", total, only=True)
        .qed()
    )


@claim("inequalities.gibbs")
def gibbs(proof: ClaimProof) -> Theorem:
    """Gibbs' inequality: the Kullback-Leibler divergence of two distributions is not negative.

    Idea: By log u ≤ u − 1, each term is at least pᵢ − qᵢ, and those differences sum to 0.

    An outcome with p = 0 adds nothing to the divergence.
    """
    n = proof.size("n")
    p, _ = _distribution(proof, "p", n)
    q, normalised = _distribution(proof, "q", n)
    proof.given(Each(n, lambda i: Implies(p[i] > 0, q[i] > 0)))

    def term(i: Term) -> Term:
        return Ite(p[i] > 0, p[i] * log(p[i] / q[i]), 0)

    proof.example(n=3, p=[HALF, HALF, 0], q=[Fraction(1, 4), HALF, Fraction(1, 4)])
    equal = {"n": 2, "p": [HALF, HALF], "q": [HALF, HALF]}
    proof.twin("the inequality is strict", conclusion=Sum(n, term) > 0, counterexample=equal)
    proof.twin("q need not add up to 1", drop=normalised, counterexample={"n": 1, "p": [1], "q": [2]})
    proof.goal(Sum(n, term) >= 0)

    with proof.each("i", n) as i:
        with proof.assume(p[i] > 0):
            support = proof.prove(q[i] > 0)
            laws = log_of_product(p[i], 1 / q[i]), log_of_inverse(q[i]), inverse_sign(q[i]), support
            split = proof.prove(Eq(log(p[i] / q[i]), log(p[i]) - log(q[i])), *laws, only=True)
            tangent = proof.use(log_below_tangents(q[i], p[i]), support, only=True)
            proof.have(
                p[i] - q[i] <= p[i] * log(p[i] / q[i]), "log u ≤ u − 1, at u = q/p", tangent, split, only=True
            )
        proof.have(p[i] - q[i] <= term(i), "otherwise p = 0, and q is not negative", proof.last)
    total = proof.use(sum_monotone(lambda i: p[i] - q[i], term, 1, n), proof.last)
    return (
        proof.calc(0)
        .eq(Sum(n, lambda i: p[i] - q[i]), "both add up to 1", only=True)
        .le(Sum(n, term), "add up", total, only=True)
        .qed()
    )

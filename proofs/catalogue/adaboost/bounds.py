"""AdaBoost's training error is at most the product of the normalisers, which falls exponentially."""

from proofs.catalogue.adaboost.one_round import HALF, least_normaliser, normaliser
from proofs.catalogue.adaboost.run import BoostedRun, Indexed, Run, positivity
from proofs.catalogue.claim import ClaimProof, claim, helper_lemma
from proofs.catalogue.signs import is_sign, sign_or_zero
from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import (
    exp_bounds,
    exp_of_sum,
    exp_positive,
    exp_tangent,
    exp_zero,
)
from proofs.library.reals import inverse, square_monotone, square_root
from proofs.library.scaling import quotient_at_most, quotient_equals
from proofs.library.sums import (
    empty,
    last_term,
    product_monotone,
    product_of_exponentials,
    sum_monotone,
)
from proofs.notation import (
    And,
    Each,
    Eq,
    Implies,
    Indicator,
    Ne,
    Product,
    Sum,
    Term,
    exp,
)
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced
from proofs.tactics.rules import parts

# The errors are 1/5 and 1/8.
TWO_ROUNDS = {"m": 5, "T": 2, "y": [1, 1, 1, -1, -1], "h": [[-1, 1, 1, -1, -1], [1, -1, 1, -1, -1]]}
_ANY_ALPHAS = {"m": 2, "T": 2, "y": [1, -1], "h": [[1, 1], [-1, -1]], "alpha": [1, 1]}


def closed_form(run: Run, f: Indexed) -> Term:
    return Each(run.m, lambda i: Eq(run.D[run.T + 1, i], exp(-run.y[i] * f(i)) / (run.m * run.product)))


@claim("adaboost.final-weights", sources=["hw-2.2"])
def final_weights(p: ClaimProof) -> Theorem:
    """The last weight of an example is its exponential loss, divided by m and by all the normalisers.

    Idea: Unroll the update. Each round multiplies the weight by one exponential and divides it by one
    normaliser. The exponents add up to −y times the weighted vote f.

    The assumptions are the rules of AdaBoost. This holds whatever the αₜ are. The induction is on the number
    k of rounds done. At k = 0 the product is empty and so is the sum, which leaves m D₁(i) = 1.
    """
    run = Run(p)
    m, T, y, D, Z, f = run.m, run.T, run.y, run.D, run.Z, run.define_vote()
    p.example(_ANY_ALPHAS)
    without_m = Each(m, lambda i: Eq(D[T + 1, i], exp(-y[i] * f(i)) / run.product))
    p.twin("without the factor m", conclusion=without_m, counterexample=_ANY_ALPHAS)
    p.second_opinion(m=2, T=2, y=[1, -1])
    p.goal(closed_form(run, f))

    _, positive, divisor = positivity(p, run)
    with p.each("i", m) as i:

        def scale(k: Term | int) -> Term:
            return m * Product(k, lambda t: Z[t])

        def loss(k: Term) -> Term:
            return exp(-y[i] * run.vote_after(k, i))

        def unrolled(k: Term) -> Term:
            return Eq(scale(k) * D[k + 1, i], loss(k))

        def rewritten(equation: Theorem, context: Indexed) -> Theorem:
            return replaced(p.use(equation, only=True), context)

        start = (
            rewritten(empty(Product(0, Z)), lambda one: m * one * D[1, i]),
            rewritten(empty(run.vote_after(0, i)), lambda vote: exp(-y[i] * vote)),
            rewritten(p.at(run.uniform, i), lambda weight: m * weight),
        )
        with p.induction("k", unrolled, 0, *start, inverse(m), exp_zero(), stop=T) as k:
            t, earlier = k + 1, p.last
            exponent, weight = run.exponent(t, i), run.reweighted(t, i)
            rule = p.at(run.updates, t, i), p.at(positive, t), quotient_equals(D[t + 1, i], weight, Z[t])
            cleared = p.prove(Eq(Z[t] * D[t + 1, i], weight), *rule, only=True)
            update = rewritten(cleared, lambda side: scale(k) * side)
            factor = rewritten(last_term(Product(t, Z)), lambda whole: m * whole * D[t + 1, i])
            before = rewritten(earlier, lambda side: side * exp(exponent))
            vote = rewritten(last_term(run.vote_after(t, i)), lambda whole: exp(-y[i] * whole))
            law = exp_of_sum(-y[i] * run.vote_after(k, i), exponent)
            (
                p.calc(scale(t) * D[k + 2, i])
                .eq(
                    scale(k) * weight,
                    "the update rule, multiplied by its normaliser",
                    factor,
                    update,
                    only=True,
                )
                .eq(loss(k) * exp(exponent), "the induction hypothesis", before, only=True)
                .eq(loss(t), "the exponents add", law, vote, only=True)
                .qed()
            )
        dividing = p.at(p.last, T), quotient_equals(D[T + 1, i], loss(T), scale(T)), divisor
        p.have(
            Eq(D[T + 1, i], exp(-y[i] * f(i)) / scale(T)),
            "take k = T, and divide: every Zₜ is positive",
            *dividing,
            only=True,
        )
    return p.last


@lemma
def _loss_above_error(p: Proof) -> Theorem:
    y, vote = p.reals("y vote")
    p.given(is_sign(y))
    wrong = Ne(sign_or_zero(vote), y)
    return p.prove(
        Indicator(wrong) <= exp(-y * vote), p.prove(Implies(wrong, -y * vote >= 0)), exp_bounds(-y * vote)
    )


@claim("adaboost.error-bound", sources=["hw-2.3"])
def error_bound(p: ClaimProof) -> Theorem:
    """The training error is at most the product of the normalisers.

    Idea: The exponential loss exp(−y f) is at least 1 at an error, and positive elsewhere, so its mean
    bounds the error. By the last question that mean is ∏ Zₜ times the sum of the last weights, which is 1.

    H is the sign of the vote f, and err its training error. This holds whatever the αₜ are.
    """
    run = Run(p)
    m, T, y, D, f = run.m, run.T, run.y, run.D, run.define_vote()
    H, error = run.define_training_error(f)
    p.example(_ANY_ALPHAS)
    silent = _ANY_ALPHAS | {"alpha": [0, 0]}
    p.twin("the error is strictly below the product", conclusion=error < run.product, counterexample=silent)
    p.departure("The homework leaves sign(0) open. Here a tied vote is an error, which covers every choice.")
    p.twin(
        "only a negative margin is an error",
        conclusion=Eq(error, Sum(m, lambda i: Indicator(y[i] * f(i) < 0)) / m),
        counterexample=_ANY_ALPHAS,
    )
    p.second_opinion(m=2, T=2, y=[1, -1])
    p.goal(error <= run.product)

    distributions, _, divisor = positivity(p, run)
    _, total = parts(p.use(p.at(distributions, T + 1), only=True))
    scale, closed = m * run.product, p.use(final_weights())

    def wrong(i: Term) -> Term:
        return Indicator(Ne(H(i), y[i]))

    with p.each("i", m) as i:
        loss = exp(-y[i] * f(i))
        above = _loss_above_error(y[i], f(i)), p.at(run.labels, i)
        cleared = p.at(closed, i), quotient_equals(D[T + 1, i], loss, scale), divisor
        (
            p.calc(wrong(i))
            .le(loss, "at an error y f ≤ 0, so the right side is at least 1", *above, only=True)
            .eq(scale * D[T + 1, i], "the closed form of the last weights", *cleared, only=True)
            .qed()
        )
    summed = p.use(sum_monotone(wrong, lambda i: scale * D[T + 1, i], 1, m), p.last, only=True)
    count = (
        p.calc(Sum(m, lambda i: wrong(i)))
        .le(scale * Sum(m, lambda i: D[T + 1, i]), "add over the examples", summed, only=True)
        .eq(scale, "the last weights add up to 1", replaced(total, lambda one: scale * one), only=True)
        .qed()
    )
    return p.have(
        error <= run.product, "divide by m", quotient_at_most(Sum(m, wrong), m, run.product), count, only=True
    )


@helper_lemma
def _one_factor(p: Proof) -> Theorem:
    """With ε = 1/2 − γ, the normaliser 2 √(ε (1 − ε)) is at most exp(−2γ²)."""
    error = p.real("epsilon")
    p.given(And(error > 0, error < 1))
    edge, Z = p.define("gamma", HALF - error), p.define("Z", least_normaliser(error))
    root = p.use(square_root(error * (1 - error)))
    squares = (
        p.calc(Z**2)
        .eq(1 - 4 * edge**2, "multiply out", root)
        .le(exp(-4 * edge**2), "1 + x ≤ exp(x)", exp_tangent(-4 * edge**2))
        .eq(exp(-2 * edge**2) ** 2, "the exponents add", exp_of_sum(-2 * edge**2, -2 * edge**2))
        .qed()
    )
    roots = square_monotone(Z, exp(-2 * edge**2)), exp_positive(-2 * edge**2)
    return p.have(exp(-2 * edge**2) >= Z, "take square roots", squares, *roots)


@claim("adaboost.product-bound", sources=["hw-2.4"])
def product_bound(p: ClaimProof) -> Theorem:
    """The product of the normalisers is at most exp(−2 ∑ γₜ²).

    Idea: With AdaBoost's αₜ, each normaliser is 2 √(εₜ (1 − εₜ)) = √(1 − 4γₜ²). Bound 1 − 4γₜ² by
    exp(−4γₜ²), and multiply.

    The edge γₜ says by how much the error εₜ of round t is below 1/2.
    """
    run = BoostedRun(p)
    m, T, Z, error, edge = run.m, run.T, run.Z, run.error, run.edge
    p.example(TWO_ROUNDS)
    faster = exp(-4 * Sum(T, lambda t: edge(t) ** 2))
    p.twin("the exponent has 4 in place of 2", conclusion=run.product <= faster, counterexample=TWO_ROUNDS)
    p.second_opinion(m=3, T=2, y=[1, -1, 1], h=[[1, 1, 1], [1, -1, -1]])
    p.second_opinion(m=2, T=2, y=[1, -1], weaken={run.uniform: Eq(Sum(m, lambda i: run.D[1, i]), 1)})
    p.goal(run.product <= run.bound)

    p.defined(run.alphas_defined())
    distributions, positive, _ = positivity(p, run)

    def exponent(t: Term) -> Term:
        return -2 * edge(t) ** 2

    with p.each("t", T) as t:
        _, total = parts(p.use(p.at(distributions, t), only=True))
        rules = [
            p.use(p.at(rule, t), only=True)
            for rule in (run.outputs, run.errors, run.imperfect, run.chosen, run.normalisers)
        ]
        this_round = normaliser(
            m, run.y, lambda i: run.h[t, i], lambda i: run.D[t, i], error[t], run.alpha[t]
        )
        value = p.use(this_round, total, run.labels, *rules, only=True)
        (
            p.calc(Z[t])
            .eq(least_normaliser(error[t]), "the normaliser of one round", value, rules[-1], only=True)
            .le(
                exp(exponent(t)),
                "that is √(1 − 4γₜ²), and 1 + x ≤ exp(x)",
                _one_factor(error[t]),
                rules[2],
                only=True,
            )
            .qed()
        )
    factors = p.use(product_monotone(Z, lambda t: exp(exponent(t)), 1, T), p.last, positive, only=True)
    return (
        p.calc(run.product)
        .le(
            Product(T, lambda t: exp(exponent(t))),
            "multiply these bounds, whose sides are positive",
            factors,
            only=True,
        )
        .eq(run.bound, "the exponents add", product_of_exponentials(exponent, 1, T), only=True)
        .qed()
    )

"""A run of AdaBoost as the homework defines it, and why each D_t is a distribution."""

from collections.abc import Callable

from proofs.catalogue.adaboost.one_round import HALF, best_alpha, odds_positive
from proofs.catalogue.claim import ClaimProof, helper_lemma
from proofs.catalogue.signs import is_sign, sign_or_zero
from proofs.kernel.binding import fresh
from proofs.kernel.theorem import Theorem, generalise
from proofs.library.exponentials import exp_positive
from proofs.library.reals import inverse, inverse_sign, product_positive
from proofs.library.sums import product_of_positives, sum_congruent, sum_positive
from proofs.notation import INT, And, Between, Each, Eq, Implies, Indicator, Ne, Product, Sum, Term, exp
from proofs.tactics import Proof
from proofs.tactics.equality import replaced
from proofs.tactics.rules import parts

Indexed = Callable[[Term], Term]


class Run:
    """Declares T rounds on m examples. The weights α_t are arbitrary."""

    def __init__(self, p: Proof, *, fewest_rounds: int = 0) -> None:
        self.p = p
        self.m, self.T = m, T = p.size("m"), p.size("T", minimum=fewest_rounds)
        self.y, self.h = y, h = p.family("y", m), p.family("h", T, m, pattern="h_{#1}(x_{#2})")
        self.alpha, self.Z = _, Z = p.family("alpha", T), p.family("Z", T)
        self.D = D = p.family("D", T + 1, m, pattern="D_{#1}(#2)")
        self.labels = p.given(Each(m, lambda i: is_sign(y[i])))
        self.outputs = p.given(Each(T, lambda t: Each(m, lambda i: is_sign(h[t, i]))))
        self.uniform = p.given(Each(m, lambda i: Eq(D[1, i], 1 / m)))
        self.normalisers = p.given(Each(T, lambda t: Eq(Z[t], Sum(m, lambda i: self.reweighted(t, i)))))
        self.updates = p.given(
            Each(T, lambda t: Each(m, lambda i: Eq(D[t + 1, i], self.reweighted(t, i) / Z[t])))
        )
        self.product = Product(T, lambda t: Z[t])

    def exponent(self, t: Term, i: Term) -> Term:
        return -self.alpha[t] * self.y[i] * self.h[t, i]

    def reweighted(self, t: Term, i: Term) -> Term:
        return self.D[t, i] * exp(self.exponent(t, i))

    def vote_after(self, rounds: Term | int, i: Term) -> Term:
        return Sum(rounds, lambda t: self.alpha[t] * self.h[t, i])

    def define_vote(self) -> Indexed:
        return self.p.define_family("f", lambda i: self.vote_after(self.T, i), self.m, pattern="f(x_{#1})")

    def define_training_error(self, f: Indexed) -> tuple[Indexed, Term]:
        """H is the sign of the vote. It is 0 at a tie, which is no label and so an error."""
        H = self.p.define_family("H", lambda i: sign_or_zero(f(i)), self.m, pattern="H(x_{#1})")
        return H, self.p.define(
            r"\mathrm{err}", Sum(self.m, lambda i: Indicator(Ne(H(i), self.y[i]))) / self.m
        )


class BoostedRun(Run):
    """A run with AdaBoost's own α_t, from the weighted errors ε_t = 1/2 − γ_t."""

    def __init__(self, p: Proof, *, fewest_rounds: int = 0) -> None:
        super().__init__(p, fewest_rounds=fewest_rounds)
        T, D, y, h = self.T, self.D, self.y, self.h
        self.error = error = p.family("epsilon", T)
        self.errors = p.given(
            Each(T, lambda t: Eq(error[t], Sum(self.m, lambda i: D[t, i] * Indicator(Ne(y[i], h[t, i])))))
        )
        self.imperfect = p.given(Each(T, lambda t: And(error[t] > 0, error[t] < 1)))
        self.chosen = p.given(Each(T, lambda t: Eq(self.alpha[t], best_alpha(error[t]))))
        self.edge = p.define_family("gamma", lambda t: HALF - error[t], T)
        self.bound = error_bound_from(self.edge, T)

    def alphas_defined(self) -> Theorem:
        t = fresh(INT)
        odds = self.p.prove(
            Implies(Between(1, t, self.T), (1 - self.error[t]) / self.error[t] > 0),
            odds_positive(self.error[t]),
            self.p.at(self.imperfect, t),
            only=True,
        )
        return generalise(odds, t)


def error_bound_from(edge: Indexed, rounds: Term) -> Term:
    return exp(-2 * Sum(rounds, lambda t: edge(t) ** 2))


def _is_distribution(m: Term, weight: Indexed) -> Term:
    return And(Each(m, lambda i: weight(i) > 0), Eq(Sum(m, lambda i: weight(i)), 1))


@helper_lemma
def _normalised(p: Proof) -> Theorem:
    """Positive weights, times exponentials and divided by their sum, are a distribution."""
    m = p.size("m")
    old, new = p.family("D", m, pattern="D(#1)"), p.family("D'", m, pattern="D'(#1)")
    a, Z = p.family("a", m), p.real("Z")

    def scaled(i: Term) -> Term:
        return old[i] * exp(a[i])

    positive = p.given(Each(m, lambda i: old[i] > 0))
    normaliser = p.given(Eq(Z, Sum(m, lambda i: scaled(i))))
    update = p.given(Each(m, lambda i: Eq(new[i], scaled(i) / Z)))

    with p.each("i", m) as i:
        signs = exp_positive(a[i]), p.at(positive, i)
        p.apply(product_positive(old[i], exp(a[i])), "exp is positive", *signs, only=True)
    terms = p.last
    divisor = p.have(Z > 0, "it is their sum", p.use(sum_positive(scaled, 1, m), terms, only=True), only=True)
    with p.each("i", m) as i:
        quotient = product_positive(scaled(i), 1 / Z), inverse_sign(Z), divisor
        p.have(new[i] > 0, "the update rule", p.at(update, i), p.at(terms, i), *quotient, only=True)
    weights = p.last
    summed = p.use(sum_congruent(new, lambda i: scaled(i) / Z, 1, m), update, only=True)
    divided = replaced(p.fact(normaliser), lambda total: total / Z), inverse(Z), divisor
    one = p.have(
        Eq(Sum(m, lambda i: new[i]), 1), "they are divided by their sum", summed, *divided, only=True
    )
    return p.prove(And(Z > 0, _is_distribution(m, new)), divisor, weights, one, only=True)


@helper_lemma
def _distributions(p: Proof) -> Theorem:
    """Whatever the αₜ, each Dₜ is a distribution with positive weights, and each Zₜ is positive."""
    run = Run(p)
    m, T, D, Z = run.m, run.T, run.D, run.Z

    def is_distribution(t: Term) -> Term:
        return _is_distribution(m, lambda i: D[t, i])

    def after_round(t: Term, before: Theorem) -> Theorem:
        step = _normalised(m, lambda i: D[t, i], lambda i: D[t + 1, i], lambda i: run.exponent(t, i), Z[t])
        rules = [p.use(p.at(rule, t), only=True) for rule in (run.normalisers, run.updates)]
        return p.use(step, before, *rules, only=True)

    uniform = p.use(sum_congruent(lambda i: D[1, i], lambda _: 1 / m, 1, m), run.uniform, only=True)
    with p.induction("t", is_distribution, 1, uniform, inverse(m), inverse_sign(m), stop=T + 1) as t:
        p.have(is_distribution(t + 1), "the update normalises", after_round(t, p.last), only=True)
    weights = p.last
    with p.each("t", T) as t:
        before = p.use(p.at(weights, t), only=True)
        p.have(Z[t] > 0, "it is a sum of positive terms", after_round(t, before), only=True)
    return p.prove(And(weights.conclusion, p.last.conclusion), weights, p.last, only=True)


def positivity(p: ClaimProof, run: Run) -> tuple[Theorem, Theorem, Theorem]:
    """That the D_t are distributions, the Z_t positive, and m ∏ Z_t too. So the run is defined."""
    weights, normalisers = parts(p.use(_distributions()))
    product = p.use(product_of_positives(run.Z, 1, run.T), normalisers, only=True)
    divisor = p.use(product_positive(run.m, run.product), product, only=True)
    p.defined(normalisers, divisor)
    return weights, normalisers, divisor

"""One round of AdaBoost: the weight α that the update rule calls for, and the normaliser Z."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import sympy

from proofs.catalogue.claim import ClaimProof, claim, helper_lemma
from proofs.catalogue.signs import is_sign
from proofs.kernel.binding import substitute, symbol
from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import exp_above_tangents, exp_of_log, exp_of_sum, exp_positive, exp_zero
from proofs.library.reals import inverse, inverse_sign, product_positive, root_unique
from proofs.library.sums import sum_congruent
from proofs.notation import And, Each, Eq, Indicator, Ite, Ne, Sum, Term, exp, from_sympy, sqrt, to_sympy
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced
from proofs.tactics.rules import parts

HALF = Fraction(1, 2)


_ODDS = symbol("odds")


@cache
def _solved_alpha() -> Term:
    """sympy's one solution of 'the error after the update is 1/2', in terms of the odds (1 − ε) / ε."""
    alpha, error = symbol("alpha"), 1 / (1 + _ODDS)
    equation = to_sympy(Eq(error * exp(alpha) / _split(error, alpha), HALF))
    unknown, positive = to_sympy(alpha), sympy.Symbol("odds", positive=True)
    (root,) = sympy.solve(equation.subs(to_sympy(_ODDS), positive), unknown)
    return from_sympy(sympy.Eq(unknown, root)).conclusion.args[1]


def best_alpha(error: Term) -> Term:
    return substitute(_solved_alpha(), {_ODDS: (1 - error) / error})


def least_normaliser(error: Term) -> Term:
    return 2 * sqrt(error * (1 - error))


def _split(error: Term, alpha: Term) -> Term:
    """The normaliser, as the new weight of the wrong examples plus that of the right ones."""
    return error * exp(alpha) + (1 - error) * exp(-alpha)


@dataclass(frozen=True)
class _Round:
    """Labels y, a hypothesis h, and its error under weights D that add up to 1."""

    m: Term
    y: Term
    h: Term
    D: Term
    error: Term
    signs: Term

    @classmethod
    def declare(cls, p: Proof) -> "_Round":
        m = p.size("m")
        y, h, D = p.family("y", m), p.family("h", m, pattern="h(x_{#1})"), p.family("D", m, pattern="D(#1)")
        signs = p.given(Each(m, lambda i: And(is_sign(y[i]), is_sign(h[i]))))
        p.given(Eq(Sum(m, lambda i: D[i]), 1))
        this = cls(m, y, h, D, p.real("epsilon"), signs)
        p.given(Eq(this.error, Sum(m, lambda i: D[i] * this.is_wrong(i))))
        return this

    def choose_alpha(self, p: Proof) -> tuple[Term, Term, Term]:
        """α, and the hypotheses that it is defined and is AdaBoost's."""
        imperfect, alpha = p.given(And(self.error > 0, self.error < 1)), p.real("alpha")
        return alpha, imperfect, p.given(Eq(alpha, best_alpha(self.error)))

    def is_wrong(self, i: Term) -> Term:
        return Indicator(Ne(self.y[i], self.h[i]))

    def reweighted(self, alpha: Term, i: Term) -> Term:
        return self.D[i] * exp(-alpha * self.y[i] * self.h[i])

    def normaliser(self, alpha: Term) -> Term:
        return Sum(self.m, lambda i: self.reweighted(alpha, i))


# One mistake in five examples, so that α = ln 2; and a hypothesis without mistakes.
_ONE_IN_FIVE = {"m": 5, "y": [1, 1, 1, -1, -1], "h": [-1, 1, 1, -1, -1], "D": ["1/5"] * 5}
_PERFECT = {"m": 2, "y": [1, -1], "h": [1, -1], "D": ["1/2"] * 2}


@lemma
def odds_positive(p: Proof) -> Theorem:
    error = p.real("epsilon")
    p.given(And(error > 0, error < 1))
    return p.prove((1 - error) / error > 0, inverse_sign(error), product_positive(1 - error, 1 / error))


@lemma
def _factor(p: Proof) -> Theorem:
    weight, alpha, y, h = p.reals("weight alpha y h")
    p.given(And(is_sign(y), is_sign(h)))
    exponent = p.prove(Eq(-alpha * y * h, Ite(Ne(y, h), alpha, -alpha)))
    factor = Ite(Ne(y, h), exp(alpha), exp(-alpha))
    return p.prove(
        Eq(weight * exp(-alpha * y * h), weight * factor), p.prove(Eq(exp(-alpha * y * h), factor), exponent)
    )


@helper_lemma
def _wrong_and_right(p: Proof) -> Theorem:
    """For any α, the update scales the weight of the wrong examples by exp(α), and the rest by exp(−α)."""
    now, alpha = _Round.declare(p), p.real("alpha")

    def scaled(i: Term) -> Term:
        return now.D[i] * Ite(Ne(now.y[i], now.h[i]), exp(alpha), exp(-alpha))

    with p.each("i", now.m) as i:
        p.apply(_factor(now.D[i], alpha, now.y[i], now.h[i]), "y h is −1 at a mistake, and 1 elsewhere")
    termwise = p.last

    def added(part: Callable[[Term], Term | int]) -> Theorem:
        terms = lambda i: now.reweighted(alpha, i) * part(i), lambda i: scaled(i) * part(i)
        return p.use(sum_congruent(*terms, 1, now.m), termwise, only=True)

    wrong, total = added(now.is_wrong), added(lambda _: 1)
    on_mistakes = Sum(now.m, lambda i: now.reweighted(alpha, i) * now.is_wrong(i))
    shown = (
        p.have(Eq(on_mistakes, now.error * exp(alpha)), "add over the mistakes", wrong, only=True),
        p.have(Eq(now.normaliser(alpha), _split(now.error, alpha)), "the rest weigh 1 − ε", total, only=True),
    )
    return p.prove(And(*[fact.conclusion for fact in shown]), *shown, only=True)


@helper_lemma
def _balanced(p: Proof) -> Theorem:
    """At AdaBoost's α, the wrong examples and the right ones get the same total weight."""
    error, alpha = p.reals("epsilon alpha")
    p.given(And(error > 0, error < 1))
    p.given(Eq(alpha, best_alpha(error)))
    odds = (1 - error) / error
    laws = exp_of_sum(alpha, alpha), exp_of_log(odds), odds_positive(error)
    squared = p.have(Eq(exp(alpha) ** 2, odds), "exp undoes the logarithm", *laws)
    cleared = p.prove(Eq(error * exp(alpha) ** 2, 1 - error), squared, inverse(error))
    opposite = p.prove(Eq(exp(alpha) * exp(-alpha), 1), exp_of_sum(alpha, -alpha), exp_zero())
    wrong, right = error * exp(alpha), (1 - error) * exp(-alpha)
    equal = p.have(Eq(wrong, right), "multiply by ε exp(−α)", cleared, opposite)
    root = p.apply(
        root_unique(error * (1 - error), wrong),
        "the two equal sides above are positive, and their product is ε (1 − ε)",
        cleared,
        exp_positive(alpha),
    )
    return p.prove(And(equal.conclusion, root.conclusion), equal, root)


@claim("adaboost.half-error", sources=["hw-2.1"])
def half_error(p: ClaimProof) -> Theorem:
    """After the update, the hypothesis of the round has error 1/2.

    Idea: The update multiplies the weight of each mistake by exp(α), and of each other example by exp(−α).
    The mistakes then weigh ε exp(α) in all, and the rest (1 − ε) exp(−α). Setting these equal and solving
    gives the formula for α.

    The labels are y, and h is the hypothesis. D and ε are the weights and the error of the round, and D′ the
    next weights.
    """
    now = _Round.declare(p)
    alpha, imperfect, chosen = now.choose_alpha(p)
    Z = p.real("Z")
    p.given(Eq(Z, now.normaliser(alpha)))
    updated = p.define_family("D'", lambda i: now.reweighted(alpha, i) / Z, now.m, pattern="D'(#1)")
    new_error = Sum(now.m, lambda i: updated(i) * now.is_wrong(i))
    p.example(_ONE_IN_FIVE)
    doubled = {chosen: Eq(alpha, 2 * best_alpha(now.error))}
    p.twin("α without its factor 1/2", replace=doubled, counterexample=_ONE_IN_FIVE)
    p.loose(
        "The homework has ε a little below 1/2. Here any ε with 0 < ε < 1 will do, but not ε = 0: "
        "there the formula for α has no value, and no other α gives 1/2.",
        drop=[imperfect, chosen],
        counterexample={**_PERFECT, "alpha": 1},
    )
    p.second_opinion(m=3, y=[1, -1, 1])
    p.goal(Eq(new_error, HALF))

    wrong, total = parts(p.use(_wrong_and_right()))
    split = p.have(
        Eq(Z, _split(now.error, alpha)),
        "the mistakes weigh ε and grow by exp(α); the rest shrink by exp(−α)",
        total,
        only=True,
    )
    balanced = p.use(_balanced(), only=True)
    heavy = now.error * exp(alpha)
    twice = p.have(
        Eq(Z, 2 * heavy), "exp(2α) = (1 − ε)/ε, so the two parts are equal", split, balanced, only=True
    )
    positive = p.prove(Z > 0, twice, exp_positive(alpha), product_positive(now.error, exp(alpha)), only=True)
    p.defined(odds_positive(), positive)
    return (
        p.calc(new_error)
        .eq(heavy / Z, "each mistake's weight grows by exp(α)", replaced(wrong, lambda w: w / Z), only=True)
        .eq(HALF, "the mistakes are half of Z", twice, positive, inverse(Z), only=True)
        .qed()
    )


@claim("adaboost.normaliser", sources=["hw-2.1"])
def normaliser(p: ClaimProof) -> Theorem:
    """The normaliser of a round is Z = 2 √(ε (1 − ε)).

    Idea: Z is the new weight of the mistakes plus that of the rest. These two are equal, so each is the
    square root of their product.
    """
    now = _Round.declare(p)
    alpha, _, _ = now.choose_alpha(p)
    Z = p.define("Z", now.normaliser(alpha))
    p.example(_ONE_IN_FIVE)
    p.twin(
        "without the factor 2",
        conclusion=Eq(Z, sqrt(now.error * (1 - now.error))),
        counterexample=_ONE_IN_FIVE,
    )
    p.second_opinion(m=3, y=[1, -1, 1])
    p.goal(Eq(Z, least_normaliser(now.error)))

    p.defined(odds_positive())
    return (
        p.calc(Z)
        .eq(
            _split(now.error, alpha),
            "the mistakes weigh ε and grow by exp(α); the rest shrink by exp(−α)",
            p.use(_wrong_and_right()),
            only=True,
        )
        .eq(
            least_normaliser(now.error),
            "the parts are equal, and their product is ε (1 − ε)",
            p.use(_balanced(), only=True),
            only=True,
        )
        .qed()
    )


@lemma
def _above_tangents(p: Proof) -> Theorem:
    error, alpha, beta = p.reals("epsilon alpha beta")
    p.given(And(error > 0, error < 1))
    wrong = p.prove(
        error * exp(alpha) * (1 + beta - alpha) <= error * exp(beta), exp_above_tangents(beta, alpha)
    )
    right = p.prove(
        (1 - error) * exp(-alpha) * (1 - beta + alpha) <= (1 - error) * exp(-beta),
        exp_above_tangents(-beta, -alpha),
    )
    return p.prove(_tangent(error, alpha, beta) <= _split(error, beta), wrong, right)


def _tangent(error: Term, alpha: Term, beta: Term) -> Term:
    return _split(error, alpha) + (beta - alpha) * (error * exp(alpha) - (1 - error) * exp(-alpha))


@claim("adaboost.alpha-minimises", sources=["hw-2.1"])
def alpha_minimises(p: ClaimProof) -> Theorem:
    """No weight β gives a smaller normaliser than AdaBoost's α.

    Idea: As a function of the weight, the normaliser is convex, and its slope at α is 0. So it lies above
    its flat tangent there.
    """
    now = _Round.declare(p)
    alpha, _, _ = now.choose_alpha(p)
    beta = p.real("beta")
    Z = p.define_function("Z", lambda a: now.normaliser(a))
    p.example(_ONE_IN_FIVE, beta=1)
    p.twin(
        "2α is the best weight",
        conclusion=Z(2 * alpha) <= Z(beta),
        counterexample={**_ONE_IN_FIVE, "beta": 1},
    )
    p.second_opinion(m=3, y=[1, -1, 1])
    p.goal(Z(alpha) <= Z(beta))

    p.defined(odds_positive())
    at_alpha, at_beta = (p.use(_wrong_and_right(alpha=weight)) for weight in (alpha, beta))
    balanced, _ = parts(p.use(_balanced(), only=True))
    flat = replaced(balanced, lambda part: (beta - alpha) * part)
    return (
        p.calc(Z(alpha))
        .eq(
            _split(now.error, alpha),
            "the mistakes weigh ε and grow by exp(α); the rest shrink by exp(−α)",
            at_alpha,
            only=True,
        )
        .eq(
            _tangent(now.error, alpha, beta),
            "the two parts are equal at α, so the term that is added is 0",
            flat,
            only=True,
        )
        .le(
            _split(now.error, beta),
            "exp lies above its tangents, at α and at −α",
            _above_tangents(),
            only=True,
        )
        .eq(Z(beta), "the same split, at β", at_beta, only=True)
        .qed()
    )

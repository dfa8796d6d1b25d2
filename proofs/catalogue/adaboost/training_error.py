"""How many rounds AdaBoost needs, and the whole analysis as one theorem."""

from proofs.catalogue.adaboost.bounds import (
    TWO_ROUNDS,
    closed_form,
    error_bound,
    final_weights,
    product_bound,
)
from proofs.catalogue.adaboost.run import BoostedRun, error_bound_from, positivity
from proofs.catalogue.claim import ClaimProof, claim
from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import (
    exp_monotone,
    exp_of_log,
    log_of_inverse,
)
from proofs.library.extrema import extremum_bounds
from proofs.library.reals import inverse_sign, product_positive
from proofs.library.scaling import quotient_at_most, squares_ordered
from proofs.library.sums import (
    sum_monotone,
)
from proofs.notation import (
    And,
    Implies,
    MinOver,
    Sum,
    Term,
    log,
)


def _declare_target(p: ClaimProof) -> Term:
    """The homework tells it from the errors of the rounds only by the shape of the letter."""
    return p.real("varepsilon", pattern=r"\epsilon^*")


def _enough_rounds(T: Term, least_edge: Term, target: Term) -> Term:
    return log(1 / target) / (2 * least_edge**2) <= T


@claim("adaboost.rounds", sources=["hw-2.5"])
def rounds(p: ClaimProof) -> Theorem:
    """After T ≥ log(1/ε*) / (2γₘᵢₙ²) rounds, the bound on the training error is at most ε*.

    Idea: By the last two questions, the error is at most exp(−2 ∑ γₜ²), and so at most exp(−2Tγₘᵢₙ²) for the
    least edge γₘᵢₙ. Solve exp(−2Tγₘᵢₙ²) ≤ ε* for T.

    The error to be reached is ε*. The least edge is positive because each hypothesis is better than
    guessing.
    """
    T = p.size("T")
    edge, target = p.family("gamma", T), _declare_target(p)
    smallest = MinOver(T, lambda t: edge[t])
    least = p.define(r"\gamma_{\min}", smallest)
    weak = p.given(least > 0)
    p.given(target > 0)
    enough = p.given(_enough_rounds(T, least, target))
    p.example(T=3, gamma=["2/5", "2/5", "9/20"], varepsilon="1/2")
    p.twin(
        "γ in place of γ²",
        replace={enough: log(1 / target) / (2 * least) <= T},
        counterexample={"T": 1, "gamma": ["2/5"], "varepsilon": "1/2"},
    )
    p.twin(
        "the edges need not be positive",
        drop=weak,
        counterexample={"T": 3, "gamma": ["-2/5", 0, 0], "varepsilon": "1/2"},
    )
    bound = error_bound_from(edge, T)
    p.goal(bound <= target)

    with p.each("t", T) as t:
        reason = "no edge is below the least, which is positive"
        p.have(
            least**2 <= edge[t] ** 2,
            reason,
            p.at(extremum_bounds(smallest), t),
            squares_ordered(least, edge[t]),
            only=True,
        )
    summed = p.use(sum_monotone(lambda _: least**2, lambda t: edge[t] ** 2, 1, T), p.last, only=True)
    divisor = p.use(product_positive(2 * least, least), only=True)
    p.defined(divisor, p.prove(1 / target > 0, inverse_sign(target)))
    exponent = -2 * Sum(T, lambda t: edge[t] ** 2)
    cleared = quotient_at_most(log(1 / target), 2 * least**2, T), divisor, log_of_inverse(target)
    small = (
        p.calc(exponent)
        .le(-2 * T * least**2, "add over the rounds", summed)
        .le(log(target), "the assumption on T, multiplied by −2γₘᵢₙ²", *cleared)
        .qed()
    )
    return p.have(
        bound <= target, "exp is increasing", small, exp_monotone(exponent, log(target)), exp_of_log(target)
    )


@claim("adaboost.training-error", sources=["hw-2.2", "hw-2.3", "hw-2.4", "hw-2.5"])
def training_error(p: ClaimProof) -> Theorem:
    """With positive edges, AdaBoost's training error is at most ε* after log(1/ε*) / (2γₘᵢₙ²) rounds.

    The closed form, both bounds and the round count in one theorem, from the algorithm's definitions alone.
    """
    run = BoostedRun(p, fewest_rounds=1)
    T, f, target = run.T, run.define_vote(), _declare_target(p)
    _, error = run.define_training_error(f)
    least = p.define(r"\gamma_{\min}", MinOver(T, lambda t: run.edge(t)))
    p.given(target > 0)
    enough = _enough_rounds(T, least, target)
    suffices = Implies(And(least > 0, enough), error <= target)
    p.example(TWO_ROUNDS, varepsilon="3/4")
    p.twin(
        "any positive edge makes the error at most ε*",
        conclusion=Implies(least > 0, error <= target),
        counterexample=TWO_ROUNDS | {"varepsilon": "1/10"},
    )
    p.twin(
        "the round count holds without a positive edge",
        conclusion=Implies(enough, error <= target),
        counterexample={"m": 5, "T": 10, "y": [1] * 5, "h": [[1, -1, -1, -1, -1]] * 10, "varepsilon": "1/6"},
    )
    results = closed_form(run, f), error <= run.product, run.product <= run.bound, suffices
    goal = p.goal(And(*results))

    positivity(p, run)
    p.defined(run.alphas_defined())
    p.defined(p.prove(1 / target > 0, inverse_sign(target), only=True), product_positive(2 * least, least))
    closed = p.apply(final_weights(), "the closed form of the last weights")
    first = p.apply(error_bound(), "the exponential loss bounds the error")
    second = p.apply(product_bound(), "each round shrinks the product")
    count = p.have(
        suffices, "solve the last bound for T", first, second, rounds(T, run.edge, target), only=True
    )
    return p.prove(goal, closed, first, second, count, only=True)

"""Homework 5: prediction with expert advice.

Hedge keeps a weight for each of N experts, and follows each in proportion to its weight.
"""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from matplotlib.figure import Figure

from proofs import Between, Binding, Each, Eq, Observation, Question, Sum, claim, exp, log, theorem


@theorem
def one_expert(p):
    """The factor by which a weight shrinks is at most 1 − ηℓ + η²/2."""
    eta, loss = p.reals(r"eta \ell")
    p.given(eta > 0)
    p.given(Between(0, loss, 1))
    return (
        p.calc(exp(-eta * loss))
        .le(1 - eta * loss + (eta * loss) ** 2 / 2, "Taylor's bound, for an exponent below 0")
        .le(1 - eta * loss + eta**2 / 2, "the loss is at most 1")
        .qed()
    )


@theorem
def growth(p):
    """Growing by a factor of at most 1 + x adds at most x to the logarithm."""
    old, new, x = p.reals("a b x")
    p.given(old > 0)
    p.given(new > 0)
    p.given(new <= old * (1 + x))
    return (
        p.calc(log(new) - log(old))
        .eq(log(new / old), "the logarithm of a quotient")
        .le(new / old - 1, "log u ≤ u − 1")
        .le(x, "divide the assumption by a")
        .qed()
    )


@claim("hedge.regret", sources=["hw5-1"])
def regret(p):
    """Hedge loses at most log(N)/η + ηT/2 more than any one expert.

    Idea: Follow the logarithm of the total weight W. Each round lowers it by about η times Hedge's loss,
    but it stays above the logarithm of one expert's weight, which falls by η times that expert's loss.

    In round t, expert i has the loss ℓₜᵢ and Hedge the loss Lₜ. Expert k is any one to compare with.
    """
    N, T = p.sizes("N T")
    eta, k = p.real("eta"), p.integer("k")
    loss, w = p.family(r"\ell", T, N), p.family("w", (0, T), N)
    W = p.define_family("W", lambda t: Sum(N, lambda i: w[t, i]), (0, T))
    L = p.define_family("L", lambda t: Sum(N, lambda i: w[t - 1, i] * loss[t, i]) / W[t - 1], T)
    p.given(eta > 0)
    p.given(Between(1, k, N))
    bounded = p.given(Each(T, lambda t: Each(N, lambda i: Between(0, loss[t, i], 1))))
    start = p.given(Each(N, lambda i: Eq(w[0, i], 1)))
    update = p.given(Each(T, lambda t: Each(N, lambda i: Eq(w[t, i], w[t - 1, i] * exp(-eta * loss[t, i])))))
    hedge, expert = Sum(T, lambda t: L[t]), Sum(T, lambda t: loss[t, k])
    p.example({r"\ell": [[0, 1], [1, 0]]}, N=2, T=2, eta=1, k=1)
    p.twin("without log N", conclusion=hedge - expert <= eta * T / 2)
    goal = p.goal(hedge - expert <= log(N) / eta + eta * T / 2)

    def unrolled(t, i):
        return Eq(w[t, i], exp(-eta * Sum(t, lambda s: loss[s, i])))

    with p.each("i", N) as i, p.induction("t", lambda t: unrolled(t, i), 0, stop=T) as t:
        p.have(unrolled(t + 1, i), "the update adds one loss to the exponent")
    weights = p.last
    positive = p.have(Each(T, lambda t: Each(N, lambda i: w[t, i] > 0), 0), "exp is positive", weights)
    total = p.have(Each(T, lambda t: W[t] > 0, 0), "it is a sum of weights", positive, only=True)

    with p.each("t", T) as t:
        with p.each("i", N) as i:
            facts = (
                one_expert(eta, loss[t, i]),
                p.at(bounded, t, i),
                p.at(update, t, i),
                p.at(positive, t - 1, i),
            )
            p.have(
                w[t, i] <= w[t - 1, i] * (1 - eta * loss[t, i] + eta**2 / 2), "the update", *facts, only=True
            )
        change = -eta * L[t] + eta**2 / 2
        grown = p.have(W[t] <= W[t - 1] * (1 + change), "add over the experts", p.last, total, only=True)
        p.apply(growth(W[t - 1], W[t], change), "take logarithms", grown, total, only=True)
    rounds = p.last

    last = p.use(p.at(weights, k, T))
    chain = (
        p.calc(-eta * expert)
        .eq(log(w[T, k]), "the formula for the weights", last, only=True)
        .le(log(W[T]), "one weight is at most the total", p.use(p.at(positive, T)), only=True)
        .eq(log(W[0]) + Sum(T, lambda t: log(W[t]) - log(W[t - 1])), "the sum telescopes", only=True)
        .le(log(W[0]) + Sum(T, lambda t: -eta * L[t] + eta**2 / 2), "add over the rounds", rounds, only=True)
        .eq(log(N) - eta * hedge + eta**2 * T / 2, "each weight starts at 1", start, only=True)
        .qed()
    )
    return p.have(goal, "divide by η", chain, only=True)


def hedge(losses, eta):
    """The weights before the first round and after each, and Hedge's own losses."""
    weights = np.vstack([np.ones(losses.shape[1]), np.exp(-eta * losses.cumsum(axis=0))])
    shares = weights[:-1] / weights[:-1].sum(axis=1, keepdims=True)
    return weights, (shares * losses).sum(axis=1)


def observe(game):
    losses, eta = game
    weights, own = hedge(losses, eta)
    (T, N), best = losses.shape, losses.sum(axis=0).argmin() + 1
    yield Observation(
        {"N": N, "T": T, "eta": eta, "k": best, r"\ell": losses, "w": weights}, reported={"L": own}
    )


def regret_by_round():
    """The regret stays below its bound.

    Ten experts lose at random, and $\\eta = 0.1$.
    """
    losses = np.random.default_rng(0).random((400, 10)) ** np.linspace(1, 2, 10)
    rounds = np.arange(1, 401)
    figure = Figure(figsize=(5, 3), layout="constrained")
    axes = figure.subplots()
    axes.plot(rounds, hedge(losses, 0.1)[1].cumsum() - losses.cumsum(axis=0).min(axis=1), label="regret")
    axes.plot(rounds, np.log(10) / 0.1 + 0.1 * rounds / 2, "--", label="bound")
    axes.set(xlabel="round")
    axes.legend()
    return figure


losses = arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.floats(0, 1))

QUESTIONS = {
    "hw5-1": Question(
        "How much more than the best expert can Hedge lose?",
        answer=r"At most $\log(N)/\eta + \eta T/2$, which is $\sqrt{2 T \log N}$ for the best $\eta$.",
    )
}
BINDINGS = {"hedge.regret": Binding(st.tuples(losses, st.floats(0.01, 2)), observe)}
FIGURES = {"hw5-1": regret_by_round}

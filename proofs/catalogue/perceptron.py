"""Novikoff's bound on the number of updates that the perceptron makes."""

from proofs.catalogue.claim import ClaimProof, claim
from proofs.catalogue.signs import is_sign
from proofs.kernel.theorem import Theorem
from proofs.library.inequalities import cauchy_schwarz
from proofs.library.reals import inverse, product_positive
from proofs.library.scaling import scaled_order
from proofs.library.sums import sum_congruent, sum_nonnegative
from proofs.notation import INT, And, Array, Between, Each, Eq, Term, dot, norm2, zeros
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced

# Two points that need the bias: after five updates, 2x - 1 separates them.
_TWO_POINTS = {
    "m": 2,
    "d": 1,
    "x": [[0], [1]],
    "y": [-1, 1],
    "u": ["4/5"],
    "c": "-2/5",
    "rho": "2/5",
    "R": "3/2",
    "eta": 1,
    "K": 5,
    "r": [1, 2, 1, 2, 1],
    "w": [[0], [0], [1], [1], [2], [2]],
    "b": [0, -1, 0, -1, 0, -1],
}
# One point near the origin, where only the bias matters.
_NEAR_ORIGIN = {
    "m": 1,
    "d": 1,
    "x": [["1/2"]],
    "y": [1],
    "u": [0],
    "c": 1,
    "rho": 1,
    "R": "1/2",
    "eta": 1,
    "K": 1,
    "r": [1],
    "w": [[0], ["1/2"]],
    "b": [0, 1],
}


@lemma
def _one_more_coordinate(p: Proof) -> Theorem:
    A, B, C, c, b = p.reals("A B C c b")
    p.given(And(A >= 0, B >= 0, C**2 <= A * B, A + c**2 <= 1))
    cross = p.prove(2 * C * c * b <= A * b**2 + B * c**2)
    length = p.prove((A + c**2) * (B + b**2) <= B + b**2)
    return p.prove((C + c * b) ** 2 <= B + b**2, cross, length)


@lemma
def _schwarz_with_bias(p: Proof) -> Theorem:
    """Cauchy-Schwarz for (u, c) and (w, b), where the first has length at most 1."""
    d = p.size("d")
    u, c, w, b = p.vector("u", dim=d), p.real("c"), p.vector("w", dim=d), p.real("b")
    p.given(norm2(u) + c**2 <= 1)
    squares = lambda j: u[j] ** 2, lambda j: w[j] ** 2
    without_bias = p.use(cauchy_schwarz(*squares, lambda j: u[j] * w[j], 1, d))
    lengths = [p.use(sum_nonnegative(square, 1, d)) for square in squares]
    return p.use(_one_more_coordinate(norm2(u), norm2(w), dot(u, w), c, b), without_bias, *lengths)


@lemma
def _few_updates(p: Proof) -> Theorem:
    K, eta, rho, R, progress = p.reals("K eta rho R progress")
    p.given(And(K >= 0, eta > 0, rho > 0, K * eta * rho <= progress, progress**2 <= K * eta**2 * R**2))
    squared = p.prove((K * eta * rho) ** 2 <= progress**2)
    cleared = p.prove(K * rho**2 <= R**2, squared)
    return p.prove(R**2 / rho**2 >= K, cleared, inverse(rho**2))


@claim("perceptron.novikoff", sources=["exam-2.2"])
def novikoff(p: ClaimProof) -> Theorem:
    """Novikoff's theorem: on separable data the perceptron makes at most (R/ρ)² updates.

    Idea: Follow two numbers: the progress P of the weights along a separator, and their squared length L.
    Each update adds at least ηρ to P, and at most η²R² to L. But P is at most the length, and k ηρ ≤ √k ηR
    cannot hold once k passes (R/ρ)².

    (u, c) is a separator of length at most 1 with margin ρ, and no (x, 1) is longer than R. There are K
    updates. Update k is made at a mistake on example rₖ, with rate η, and leaves the weights wₖ and the bias
    bₖ. The order of the visits is free.
    """
    m, d = p.sizes("m d")
    x, y = p.vectors("x", count=m, dim=d), p.family("y", m)
    u, (c, rho, R, eta) = p.vector("u", dim=d), p.reals("c rho R eta")
    K = p.size("K", minimum=0)
    r, w, b = p.family("r", K, sort=INT), p.vectors("w", count=(0, K), dim=d), p.family("b", (0, K))
    signs = p.given(Each(m, lambda i: is_sign(y[i])))
    radius = p.given(Each(m, lambda i: norm2(x[i]) + 1 <= R**2))
    p.given(norm2(u) + c**2 <= 1)
    p.given(rho > 0)
    margin = p.given(Each(m, lambda i: y[i] * (dot(u, x[i]) + c) >= rho))
    p.given(eta > 0)
    from_zero = p.given(Eq(w[0], zeros(d)))
    p.given(Eq(b[0], 0))
    visits = p.given(Each(K, lambda k: Between(1, r[k], m)))
    mistakes = p.given(Each(K, lambda k: y[r[k]] * (dot(w[k - 1], x[r[k]]) + b[k - 1]) <= 0))
    new_weights = p.given(Each(K, lambda k: Eq(w[k], w[k - 1] + eta * y[r[k]] * x[r[k]])))
    new_bias = p.given(Each(K, lambda k: Eq(b[k], b[k - 1] + eta * y[r[k]])))
    p.example(_TWO_POINTS)
    p.twin("the bound is R/ρ", conclusion=R / rho >= K, counterexample=_TWO_POINTS)
    p.twin(
        "the radius leaves out the bias",
        replace={radius: Each(m, lambda i: norm2(x[i]) <= R**2)},
        counterexample=_NEAR_ORIGIN,
    )
    p.departure("Where the exam speaks of iterations, this counts updates. A pass without one ends the run.")
    p.goal(R**2 / rho**2 >= K)

    progress = p.define_family("P", lambda k: dot(u, w[k]) + c * b[k], (0, K))
    length = p.define_family("L", lambda k: norm2(w[k]) + b[k] ** 2, (0, K))

    def invariant(k: Term) -> Term:
        return And(k * eta * rho <= progress(k), length(k) <= k * eta**2 * R**2)

    def rewrites(old: Array, new: Array, equal: Theorem) -> list[Theorem]:
        """Equal vectors have one product with u, and one length."""
        pairs = (
            (lambda j: u[j] * old[j], lambda j: u[j] * new[j]),
            (lambda j: old[j] ** 2, lambda j: new[j] ** 2),
        )
        return [p.use(sum_congruent(*pair, 1, d), equal, only=True) for pair in pairs]

    with p.induction("k", invariant, 0, *rewrites(w[0], zeros(d), p.fact(from_zero)), stop=K) as k:
        point, label = x[r[k + 1]], y[r[k + 1]]
        visited, mistake, moved, shifted = (
            p.use(p.at(rule, k + 1), only=True) for rule in (visits, mistakes, new_weights, new_bias)
        )
        sign, short, clear = (
            p.use(p.at(fact, r[k + 1]), visited, only=True) for fact in (signs, radius, margin)
        )
        product, square = rewrites(w[k + 1], w[k] + eta * label * point, moved)
        agreement, score = label * (dot(u, point) + c), label * (dot(w[k], point) + b[k])
        gain = scaled_order(eta, rho, agreement), clear
        gained = (
            p.calc(progress(k) + eta * rho)
            .le(progress(k) + eta * agreement, "the separator has margin ρ", *gain, only=True)
            .eq(progress(k + 1), "the update rule", product, replaced(shifted, lambda v: c * v), only=True)
            .qed()
        )
        step = eta**2 * (norm2(point) + 1)
        unit = replaced(p.prove(Eq(label**2, 1), sign, only=True), lambda v: v * step)
        expanded = square, replaced(shifted, lambda v: v**2), unit
        backwards = scaled_order(eta, score, 0), mistake
        within = scaled_order(eta**2, norm2(point) + 1, R**2), product_positive(eta, eta), short
        grown = (
            p.calc(length(k + 1))
            .eq(length(k) + 2 * eta * score + step, "the update rule, and y² = 1", *expanded, only=True)
            .le(length(k) + step, "an update follows a mistake", *backwards, only=True)
            .le(length(k) + eta**2 * R**2, "no (x, 1) is longer than R", *within, only=True)
            .qed()
        )
        p.have(invariant(k + 1), "add these to the induction hypothesis", gained, grown, only=True)
    final = p.apply(p.at(p.last, K), "after the last update", only=True)
    schwarz = p.use(_schwarz_with_bias(d, u, c, w[K], b[K]), only=True)
    bounded = p.have(
        progress(K) ** 2 <= length(K), "Cauchy-Schwarz, as (u, c) has length at most 1", schwarz, only=True
    )
    count = _few_updates(K, eta, rho, R, progress(K))
    return p.apply(count, "together these give (K η ρ)² ≤ K η² R²; divide", final, bounded, only=True)

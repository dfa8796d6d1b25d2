"""Backtracking line search: every short step meets Armijo's condition, so the search ends."""

from dataclasses import dataclass
from fractions import Fraction

from proofs.catalogue.claim import ClaimProof, claim, helper_lemma
from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import log_against_exp, log_bounds
from proofs.library.powers import power_sign, real_power
from proofs.library.reals import archimedes, inverse, inverse_sign, product_positive, product_sign
from proofs.library.sums import sum_nonnegative
from proofs.models.evaluation.functions import Quadratic
from proofs.notation import (
    INT,
    REAL,
    VECTOR,
    And,
    Array,
    Exists,
    ForAll,
    Implies,
    Term,
    dot,
    log,
    norm2,
    pack,
)
from proofs.tactics import Proof

HALF = Fraction(1, 2)

# f(u) = u² from u = 1, against its gradient: the steps up to 1/2 pass.
_PARABOLA = {"d": 1, "f": Quadratic(0, 0, 1), "w": [1], "g": [2], "p": [-2], "L": 2, "c": HALF}


@dataclass(frozen=True)
class _Line:
    """A function f with gradient g at w, a downhill direction, and the share c of Armijo's condition."""

    f: Term
    w: Array
    g: Array
    direction: Array
    L: Term
    c: Term

    @property
    def slope(self) -> Term:
        return dot(self.g, self.direction)

    def value(self, step: Term) -> Term:
        return self.f(pack(self.w + step * self.direction))

    def upper_bound(self, step: Term) -> Term:
        return self.f(pack(self.w)) + step * self.slope + self.L / 2 * step**2 * norm2(self.direction)

    @property
    def is_smooth(self) -> Term:
        return ForAll(REAL, lambda s: Implies(s >= 0, self.value(s) <= self.upper_bound(s)))

    def accepts(self, step: Term) -> Term:
        return self.value(step) <= self.f(pack(self.w)) + self.c * step * self.slope

    def is_short(self, step: Term) -> Term:
        return self.L * step * norm2(self.direction) <= -2 * (1 - self.c) * self.slope


def _line(p: ClaimProof) -> _Line:
    d = p.size("d")
    line = _Line(
        p.function("f", VECTOR), p.vector("w", d), p.vector("g", d), p.vector("p", d), *p.reals("L c")
    )
    p.given(line.L >= 0)
    p.given(And(line.c > 0, line.c < 1))
    p.given(line.slope < 0)
    p.given(line.is_smooth)
    return line


@claim("optimisation.short-steps-pass", sources=["exam-1.2"])
def short_steps_pass(p: ClaimProof) -> Theorem:
    """Under an L-smooth upper bound, every short enough step meets Armijo's condition.

    Idea: The slope promises a decrease in proportion to the step η, while curvature takes back at most a
    multiple of η². For a short step, that is less than the share 1 − c that the condition gives away.

    Here g is the gradient of f at w, and p the direction of the search. The bound is needed only along p.
    """
    line = _line(p)
    step = p.real("eta")
    p.given(step >= 0)
    short = p.given(line.is_short(step))
    p.example(_PARABOLA, eta=HALF)
    p.twin(
        "the factor 1 − c is left out",
        replace={short: line.L * step * norm2(line.direction) <= -2 * line.slope},
        counterexample={**_PARABOLA, "eta": 1},
    )
    goal = p.goal(line.accepts(step))

    scaled = product_sign(step, short.args[1] - short.args[0])
    return (
        p.calc(line.value(step))
        .le(line.upper_bound(step), "the smooth upper bound", p.at(line.is_smooth, step), only=True)
        .le(goal.args[1], "the last assumption, times η/2, bounds the last term", scaled, only=True)
        .qed()
    )


@helper_lemma
def powers_vanish(p: Proof) -> Theorem:
    """The powers of a number between 0 and 1 fall below any positive bound."""
    beta, bound = p.reals("beta b")
    p.given(And(beta > 0, beta < 1))
    p.given(bound > 0)
    negative = p.have(log(beta) < 0, "β is below 1", log_bounds(beta))
    (k,), _ = p.obtain(archimedes(log(bound) / log(beta)), "k", "some whole number is above any real")
    p.have(k * log(beta) <= log(bound), "multiply by the negative log β", negative, inverse(log(beta)))
    p.have(
        beta**k <= bound,
        "exp is increasing",
        p.last,
        log_against_exp(bound, k * log(beta)),
        real_power(beta, k),
    )
    return p.exhibit(Exists(INT, lambda k: And(k >= 0, beta**k <= bound)), [k], "this k will do", p.last)


@claim("optimisation.backtracking-ends", sources=["exam-1.2"])
def backtracking_ends(p: ClaimProof) -> Theorem:
    """Backtracking meets Armijo's condition after finitely many trials.

    Idea: Every short enough step passes, and the steps that are tried tend to 0.

    It tries the steps η, ηβ, ηβ², and so on. Halving is β = 1/2, and any factor between 0 and 1 will do. Here
    g is the gradient of f at w, p is the direction of the search, and L bounds the curvature along p.

    By optimisation.short-steps-pass, the step η βᵏ passes once L η βᵏ ‖p‖² ≤ −2 (1 − c) ⟨g, p⟩. Solving that
    for βᵏ gives the bound b of the proof, whose divisor has an added 1 in case L is 0.
    """
    line = _line(p)
    first, beta = p.reals("eta beta")
    p.given(first > 0)
    p.given(And(beta > 0, beta < 1))
    p.notion(r"\text{the step } #1 \text{ meets Armijo’s condition}", line.accepts(first), first)
    values = {**_PARABOLA, "eta": 2, "beta": HALF}
    p.example(values)
    p.twin("shortening the step once is enough", conclusion=line.accepts(first * beta), counterexample=values)
    goal = p.goal(Exists(INT, lambda k: And(k >= 0, line.accepts(first * beta**k))))

    length = norm2(line.direction)
    cost, room = line.L * first * length, -2 * (1 - line.c) * line.slope
    squares = p.use(sum_nonnegative(lambda j: line.direction[j] ** 2, 1, *line.direction.shape), only=True)
    signs = p.prove(And(cost >= 0, room > 0), squares, only=True)
    # The 1 keeps the quotient defined when L is 0.
    bound = p.define("b", room / (1 + cost))
    quotient = inverse_sign(1 + cost), product_positive(room, 1 / (1 + cost))
    p.have(bound > 0, "the direction leads downhill", signs, *quotient, only=True)
    (k,), _ = p.obtain(p.use(powers_vanish(beta, bound), p.last, only=True), "k", "the powers of β tend to 0")
    step, positive = first * beta**k, p.prove(beta**k > 0, power_sign(beta, k), only=True)
    short = p.have(line.is_short(step), "by the choice of b", signs, positive, inverse(1 + cost), only=True)
    passes = p.apply(
        short_steps_pass(eta=step), "every short step passes", short, positive, line.is_smooth, only=True
    )
    return p.exhibit(goal, [k], "the search ends at this k, if not before", passes)

"""Occam's razor for a finite class: a bad hypothesis seldom fits a large i.i.d. sample."""

from collections.abc import Callable
from dataclasses import dataclass

from proofs.catalogue.claim import ClaimProof, claim, helper_lemma
from proofs.kernel.binding import symbol
from proofs.kernel.build import ONE
from proofs.kernel.theorem import Theorem
from proofs.library import events
from proofs.library.events import is_event, probability
from proofs.library.expectations import combined_moments, constant_moments
from proofs.library.exponentials import (
    exp_monotone,
    exp_of_log,
    exp_of_sum,
    exp_positive,
    exp_tangent,
    exp_zero,
)
from proofs.library.powers import whole_power, whole_power_nonnegative
from proofs.library.reals import inverse, inverse_sign, product_positive
from proofs.library.sums import product_monotone, product_of_exponentials
from proofs.library.termwise import added_up
from proofs.notation import (
    BOOL,
    INT,
    OUTCOME,
    REAL,
    VECTOR,
    And,
    Between,
    Declaration,
    Each,
    Eq,
    ForAll,
    FunctionSort,
    Implies,
    Indicator,
    Not,
    Product,
    Some,
    Sum,
    Term,
    Vector,
    exp,
    log,
    pack,
)
from proofs.notation.templates import templated
from proofs.tactics import Proof
from proofs.tactics.rules import at, parts

# A property of a labelled point, and one such property for each example.
_SET, _SETS = FunctionSort((VECTOR, REAL), BOOL), FunctionSort((INT, VECTOR, REAL), BOOL)

# Two tosses of a coin pick the points, whose label is 1. Hypothesis k is wrong at the point k alone.
_TOSSES = {
    "|H|": 2,
    "m": 2,
    "d": 1,
    "x": [[[1, 1, 2, 2]], [[1, 2, 1, 2]]],
    "y": [[1] * 4] * 2,
    "h": lambda k, point: -1 if point[0] == k else 1,
    "epsilon": "49/100",
}


@dataclass(frozen=True)
class _Sample:
    """m random examples, each a point of d coordinates with a label."""

    m: Term
    d: Term
    x: Term
    y: Term

    def example(self, i: Term, outcome: Term) -> tuple[Term, Term]:
        point = pack(Vector(self.d, lambda j: self.x(i, j, outcome)))
        return templated("x_{#1}", point, i), self.y(i, outcome)

    def are_events(self, holds: Callable[[Term, Term], Term]) -> Term:
        return Each(self.m, lambda i: is_event(lambda w: holds(i, w)))

    def is_identically_distributed(self) -> Term:
        def for_the_set(A: Term) -> Term:
            def chance(i: Term) -> Term:
                return probability(lambda w: A(*self.example(i, w)))

            measurable = self.are_events(lambda i, w: A(*self.example(i, w)))
            return Implies(measurable, Each(self.m, lambda i: Eq(chance(i), chance(ONE))))

        return ForAll(_SET, for_the_set)

    def is_independent(self) -> Term:
        def for_the_sets(A: Term) -> Term:
            def holds(i: Term, outcome: Term) -> Term:
                return A(i, *self.example(i, outcome))

            together = probability(lambda w: Each(self.m, lambda i: holds(i, w)))
            apart = Product(self.m, lambda i: probability(lambda w: holds(i, w)))
            return Implies(self.are_events(holds), Eq(together, apart))

        return ForAll(_SETS, for_the_sets)

    def intersections(self, p: Proof) -> Theorem:
        """The probability that independence speaks of has a value."""
        with p.routine(), p.fix("A", _SETS) as A:
            law = events.intersection(self.m, lambda i, w: A(i, *self.example(i, w)))
            p.have(law.conclusion, "an intersection of events is an event", law, only=True)
        return p.last


def _declare_sample(p: Proof) -> _Sample:
    m, d = p.sizes("m d")
    x, y = (
        symbol("x", FunctionSort((INT, INT, OUTCOME), REAL)),
        symbol("y", FunctionSort((INT, OUTCOME), REAL)),
    )
    p.declarations += [Declaration(x, ((ONE, m), (ONE, d), None)), Declaration(y, ((ONE, m), None))]
    return _Sample(m, d, x, y)


@helper_lemma
def enough_examples(p: Proof) -> Theorem:
    """With log(|H|/δ)/ε examples, |H| (1 − ε)ᵐ is at most δ."""
    size, m = p.size("|H|"), p.size("m", minimum=0)
    epsilon, delta = p.reals("epsilon delta")
    p.given(And(epsilon > 0, epsilon <= 1))
    p.given(delta > 0)
    p.given(m >= log(size / delta) / epsilon)

    ratio = size / delta
    positive = p.prove(ratio > 0, inverse_sign(delta), product_positive(size, 1 / delta))
    factor = p.have(1 - epsilon <= exp(-epsilon), "exp lies above its tangent at 0", exp_tangent(-epsilon))
    products = p.use(product_monotone(lambda _: 1 - epsilon, lambda _: exp(-epsilon), 1, m), factor)
    power = p.have(
        (1 - epsilon) ** m <= exp(-epsilon * m),
        "multiply m such inequalities, whose sides are not negative",
        products,
        whole_power(1 - epsilon, m),
        product_of_exponentials(lambda _: -epsilon, 1, m),
    )
    exponent = p.have(log(ratio) <= epsilon * m, "multiply the bound on m by ε", inverse(epsilon))
    monotone = exp_monotone(log(ratio), epsilon * m)
    grown = p.have(
        ratio <= exp(epsilon * m), "exp is increasing", exponent, monotone, exp_of_log(ratio), positive
    )
    cancel = exp_of_sum(epsilon * m, -epsilon * m), exp_zero(), exp_positive(-epsilon * m), inverse(delta)
    return (
        p.calc(size * (1 - epsilon) ** m)
        .le(size * exp(-epsilon * m), "by the bound on the power", power)
        .le(delta, "rearrange the bound on |H|/δ", grown, *cancel)
        .qed()
    )


@claim("learning.occam", sources=["exam-1.1"])
def occam(p: ClaimProof) -> Theorem:
    """Occam's bound: log(|H|/δ)/ε examples make it unlikely that a bad hypothesis fits them all.

    Idea: A hypothesis with true error above ε fits one example with probability at most 1 − ε, and so all m
    with probability at most (1 − ε)ᵐ. There are only |H| hypotheses that could be so lucky.

    R is the probability that some hypothesis with true error above ε fits every example. The examples are
    identically distributed, so the true error of a hypothesis is its chance of being wrong on the first.
    """
    size, sample = p.size("|H|"), _declare_sample(p)
    m, h = sample.m, p.function("h", INT, VECTOR, pattern="h_{#1}(#2)")
    epsilon, delta = p.reals("epsilon delta")

    def is_right(k: Term, i: Term, outcome: Term) -> Term:
        point, label = sample.example(i, outcome)
        return Eq(h(k, point), label)

    def fits(k: Term, outcome: Term) -> Term:
        return Each(m, lambda i: is_right(k, i, outcome))

    error = p.define_family(
        "err",
        lambda k: probability(lambda w: Not(is_right(k, ONE, w))),
        size,
        pattern=r"\mathrm{err}(h_{#1})",
    )

    def misleads(k: Term, outcome: Term) -> Term:
        return And(error(k) > epsilon, fits(k, outcome))

    risk = p.define("R", probability(lambda w: Some(size, lambda k: misleads(k, w))))
    measurable = p.given(Each(size, lambda k: sample.are_events(lambda i, w: is_right(k, i, w))))
    identical, independent = p.given(sample.is_identically_distributed()), p.given(sample.is_independent())
    p.notion(r"\text{the examples are identically distributed}", identical)
    p.notion(r"\text{the examples are independent}", independent)
    p.given(And(epsilon > 0, epsilon <= 1))
    p.given(delta > 0)
    enough = p.given(m >= log(size / delta) / epsilon)
    p.example(_TOSSES, delta="4/5")
    p.twin(
        "the size of the class is left out of the count",
        replace={enough: m >= log(1 / delta) / epsilon},
        counterexample=_TOSSES | {"delta": "2/5"},
    )
    p.twin(
        "the examples may depend on each other",
        drop=independent,
        counterexample=_TOSSES | {"x": [[[1, 1, 2, 2]]] * 2, "delta": "4/5"},
    )
    p.departure("The exam asks for the principle in words. This is its usual form, for a finite class.")
    p.goal(risk <= delta)

    p.defined(p.prove(size / delta > 0, inverse_sign(delta), product_positive(size, 1 / delta), only=True))
    p.defined(sample.intersections(p))
    with p.routine(), p.each("k", size) as k:
        rights = p.use(p.at(measurable, k), only=True)
        wrong = p.use(events.complement(lambda w: is_right(k, ONE, w)), at(rights, 1), only=True)
        fitting = p.use(events.intersection(m, lambda i, w: is_right(k, i, w)), rights, only=True)
        is_bad = Indicator(error(k) > epsilon)
        both = combined_moments(lambda _: is_bad, lambda w: Indicator(fits(k, w))), constant_moments(is_bad)
        measured = And(wrong.conclusion, is_event(lambda w: misleads(k, w)))
        p.have(measured, "complements and intersections of events", wrong, fitting, *both, only=True)
    are_events = p.last

    with p.each("k", size) as k:
        rights = p.use(p.at(measurable, k), only=True)

        def chance(i: Term) -> Term:
            return probability(lambda w: is_right(k, i, w))

        with p.assume(error(k) > epsilon):
            with p.each("i", m) as i:
                alike = p.use(p.at(identical, lambda point, label: Eq(h(k, point), label)), rights, only=True)
                sign = events.probability_nonnegative(lambda w: is_right(k, i, w)), at(rights, i)
                reason = "it is 1 − err, since the examples are identically distributed"
                p.have(Between(0, chance(i), 1 - epsilon), reason, at(alike, i), *sign, only=True)
            factors = p.use(product_monotone(chance, lambda _: 1 - epsilon, 1, m), p.last, only=True)
            split = p.use(
                p.at(independent, lambda _, point, label: Eq(h(k, point), label)), rights, only=True
            )
            (
                p.calc(probability(lambda w: fits(k, w)))
                .eq(Product(m, chance), "the examples are independent", split, only=True)
                .le((1 - epsilon) ** m, "factor by factor", factors, whole_power(1 - epsilon, m), only=True)
                .qed()
            )
        bound = probability(lambda w: misleads(k, w)) <= (1 - epsilon) ** m
        otherwise = whole_power_nonnegative(1 - epsilon, m)
        p.have(bound, "it is that if the error is above ε, and else 0", p.last, otherwise, only=True)
    each_is_rare = added_up(p.last)
    union, subadditive = parts(p.use(events.union_bound(size, misleads), are_events, only=True))
    p.defined(are_events, union)
    count = p.use(enough_examples(size, m, epsilon, delta), only=True)
    return (
        p.calc(risk)
        .le(
            Sum(size, lambda k: probability(lambda w: misleads(k, w))),
            "the union bound",
            subadditive,
            only=True,
        )
        .le(size * (1 - epsilon) ** m, "add over the hypotheses", each_is_rare, only=True)
        .le(delta, "there are enough examples", count, only=True)
        .qed()
    )

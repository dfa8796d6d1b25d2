"""Events and their probabilities: complements, finite unions and intersections, and the union bound."""

from collections.abc import Callable

from proofs.kernel.theorem import Theorem
from proofs.library.expectations import (
    combined_moments,
    constant_moments,
    equal_moments,
    expectation_nonnegative,
    sum_moments,
)
from proofs.library.sums import sum_congruent, sum_nonnegative, term_below_sum
from proofs.notation import (
    BOOL,
    INT,
    OUTCOME,
    And,
    Each,
    Eq,
    Expect,
    FiniteMoments,
    Indicator,
    Not,
    Some,
    Sum,
    Term,
)
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import parts

# A formula about the outcome.
Event = Callable[[Term], Term]


def probability(event: Event) -> Term:
    return Expect(lambda w: Indicator(event(w)))


def is_event(event: Event) -> Term:
    """It is measurable. An indicator is bounded, so its moments ask for nothing more."""
    return FiniteMoments(lambda w: Indicator(event(w)))


@lemma
def difference_moments(p: Proof) -> Theorem:
    X, Y = p.random_variable("X"), p.random_variable("Y")
    negated = p.use(combined_moments(lambda _: -1, Y), constant_moments(-1))
    return p.prove(FiniteMoments(lambda w: X(w) - Y(w)), combined_moments(X, lambda w: -Y(w)), negated)


@lemma
def complement(p: Proof) -> Theorem:
    B = p.function("B", OUTCOME, sort=BOOL)
    p.given(is_event(B))
    rest = p.use(difference_moments(lambda _: 1, lambda w: Indicator(B(w))), constant_moments(1))
    return p.prove(is_event(lambda w: Not(B(w))), rest)


@lemma
def probability_nonnegative(p: Proof) -> Theorem:
    B = p.function("B", OUTCOME, sort=BOOL)
    p.given(is_event(B))
    return p.use(expectation_nonnegative(lambda w: Indicator(B(w))))


@lemma
def _some_is_counted(p: Proof) -> Theorem:
    n, B = p.integer("n"), p.family("B", None, sort=BOOL)
    count = Sum(n, lambda k: Indicator(B(k)))
    with p.assume(Some(n, B)) as some:
        (k,), _ = p.obtain(some, "k")
        p.have(count >= 1, "one term is 1", p.use(term_below_sum(lambda j: Indicator(B(j)), 1, n, k)))
    if_some = p.last
    with p.assume(Each(n, lambda k: Not(B(k)))):
        zeros = p.use(sum_congruent(lambda k: Indicator(B(k)), lambda _: 0, 1, n))
        p.have(Eq(count, 0), "each term is 0", zeros)
    signs = p.use(sum_nonnegative(lambda k: Indicator(B(k)), 1, n))
    return p.prove(And(Eq(Indicator(count >= 1), Indicator(Some(n, B))), count >= 0), if_some, p.last, signs)


@lemma
def union_bound(p: Proof) -> Theorem:
    """A finite union is an event, whose indicator is at most the sum of theirs."""
    n, B = p.integer("n"), p.function("B", INT, OUTCOME, sort=BOOL)
    p.given(Each(n, lambda k: is_event(lambda w: B(k, w))))

    def union(w: Term) -> Term:
        return Some(n, lambda k: B(k, w))

    def count(w: Term) -> Term:
        return Sum(n, lambda k: Indicator(B(k, w)))

    with p.fix("w", OUTCOME) as w:
        p.apply(_some_is_counted(n, lambda k: B(k, w)), "count the events that happen")
    counted, finite = p.last, p.use(sum_moments(lambda k, w: Indicator(B(k, w)), 1, n))
    compared = p.use(combined_moments(lambda _: 1, count), constant_moments(1), finite)
    same = equal_moments(lambda w: Indicator(count(w) >= 1), lambda w: Indicator(union(w)))
    measurable = p.use(same, compared, counted)
    gap = p.use(difference_moments(count, lambda w: Indicator(union(w))), finite, measurable)
    positive = p.use(expectation_nonnegative(lambda w: count(w) - Indicator(union(w))), gap, counted)
    bound = probability(union) <= Sum(n, lambda k: probability(lambda w: B(k, w)))
    return p.prove(And(is_event(union), bound), measurable, positive)


@lemma
def intersection(p: Proof) -> Theorem:
    n, B = p.integer("n"), p.function("B", INT, OUTCOME, sort=BOOL)
    events = p.given(Each(n, lambda k: is_event(lambda w: B(k, w))))
    with p.each("k", n) as k:
        p.apply(complement(lambda w: B(k, w)), "a complement", p.at(events, k))
    union, _ = parts(p.use(union_bound(n, lambda k, w: Not(B(k, w))), p.last))
    rest = p.use(complement(lambda w: Some(n, lambda k: Not(B(k, w)))), union)
    return p.prove(is_event(lambda w: Each(n, lambda k: B(k, w))), rest)

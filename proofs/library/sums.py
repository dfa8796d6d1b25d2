"""Finite sums and products, by induction on the upper limit."""

from collections.abc import Callable, Sequence

from proofs.kernel.binding import Lambda, open_binder
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, axiom
from proofs.library.exponentials import exp_of_log, exp_of_sum, exp_zero
from proofs.library.reals import inverse, inverse_unique
from proofs.notation import FALSE, And, Between, Each, Eq, Implies, Indicator, Ne, Product, Sum, exp, log
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at


def summand(big: Term) -> Lambda:
    """The body of a sum, product or other binder, as a function of its variable."""
    index, (body, *_) = open_binder(big)
    return Lambda((index,), body)


def _law(big: Term, which: str) -> Theorem:
    return at(axiom(f"{'sum' if big.op == 'sum' else 'product'}-{which}"), summand(big), *big.args[1:])


def empty(big: Term) -> Theorem:
    """A sum or product is 0 or 1 if its range is empty."""
    return _law(big, "empty")


def last_term(big: Term) -> Theorem:
    """A sum or product whose range is not empty is the shorter one with its last term."""
    return _law(big, "last")


def _range(p: Proof, *families: str) -> list[Term]:
    return [*[p.family(name, None) for name in families], *p.integers("low high")]


def _by_last_term(
    p: Proof,
    claim: Callable[[Term], Term],
    bigs: Callable[[Term], Sequence[Term]],
    low: Term,
    high: Term,
    extra: Callable[[Term], Sequence[Theorem]] = lambda _: (),
) -> Theorem:
    """`claim(high)`, where `bigs(k)` lists the sums and products in `claim(k)`."""
    with p.induction("k", claim, low - 1, *map(empty, bigs(low - 1)), *extra(low - 1), stop=high) as k:
        p.have(claim(k + 1), "split off the last term", *map(last_term, bigs(k + 1)), *extra(k))
    return p.prove(claim(high), p.at(p.last, high), *map(empty, bigs(high)), *extra(high), only=True)


@lemma
def sum_monotone(p: Proof) -> Theorem:
    f, g, low, high = _range(p, "f", "g")
    p.given(Each(high, lambda i: f(i) <= g(i), low))
    return _by_last_term(
        p, lambda k: Sum(k, f, low) <= Sum(k, g, low), lambda k: [Sum(k, f, low), Sum(k, g, low)], low, high
    )


@lemma
def sum_congruent(p: Proof) -> Theorem:
    f, g, low, high = _range(p, "f", "g")
    p.given(Each(high, lambda i: Eq(f(i), g(i)), low))
    both_ways = p.use(sum_monotone(f, g, low, high)), p.use(sum_monotone(g, f, low, high))
    return p.prove(Eq(Sum(high, f, low), Sum(high, g, low)), *both_ways)


@lemma
def sum_nonnegative(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    p.given(Each(high, lambda i: f(i) >= 0, low))
    return p.prove(Sum(high, f, low) >= 0, p.use(sum_monotone(lambda _: 0, f, low, high)))


@lemma
def term_below_sum(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    k = p.integer("k")
    p.given(Each(high, lambda i: f(i) >= 0, low))
    p.given(Between(low, k, high))
    only_k = p.use(sum_monotone(lambda i: Indicator(Eq(i, k)) * f(i), f, low, high))
    return p.prove(f(k) <= Sum(high, f, low), only_k)


@lemma
def sum_positive(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    p.given(Each(high, lambda i: f(i) > 0, low))
    p.given(low <= high)
    return p.prove(Sum(high, f, low) > 0, p.use(term_below_sum(f, low, high, low)))


@lemma
def zero_sum_has_zero_terms(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    p.given(Each(high, lambda i: f(i) >= 0, low))
    p.given(Sum(high, f, low) <= 0)
    with p.each("k", high, low) as k:
        p.have(Eq(f(k), 0), "it is at most the sum", p.use(term_below_sum(f, low, high, k)))
    return p.last


@lemma
def weighted_sum_positive(p: Proof) -> Theorem:
    w, f, low, high = _range(p, "w", "f")
    p.given(Each(high, lambda i: And(w(i) >= 0, Implies(w(i) > 0, f(i) > 0)), low))
    p.given(Sum(high, w, low) > 0)
    total = Sum(high, lambda i: w(i) * f(i), low)
    with p.assume(total <= 0):
        vanishing = p.use(zero_sum_has_zero_terms(summand(total), low, high))
        p.have(FALSE, "all the weights are 0", p.use(sum_congruent(w, lambda _: 0, low, high), vanishing))
    return p.prove(total > 0, p.last)


@lemma
def sum_split(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    middle = p.integer("middle")
    p.given(Between(low - 1, middle, high))

    def claim(k: Term) -> Term:
        return Eq(Sum(k, f, low), Sum(middle, f, low) + Sum(k, f, middle + 1))

    with p.induction("k", claim, middle, empty(Sum(middle, f, middle + 1))) as k:
        peeled = last_term(Sum(k + 1, f, low)), last_term(Sum(k + 1, f, middle + 1))
        p.have(claim(k + 1), "split off the last term", *peeled)
    return p.use(p.at(p.last, high))


@lemma
def sum_shifted(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    shift = p.integer("shift")

    def sums(k: Term) -> list[Term]:
        return [Sum(k, f, low), Sum(k + shift, lambda i: f(i - shift), low + shift)]

    return _by_last_term(p, lambda k: Eq(*sums(k)), sums, low, high)


@lemma
def sum_reflected(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    pivot = p.integer("pivot")

    def mirrored(start: Term, stop: Term) -> Term:
        return Sum(stop, lambda i: f(pivot - i), start)

    def first_term(k: Term) -> list[Theorem]:
        start = pivot - k - 1
        single = mirrored(start, start)
        split = sum_split(summand(single), start, pivot - low, start)
        return [split, last_term(single), empty(mirrored(start, start - 1))]

    def sums(k: Term) -> list[Term]:
        return [Sum(k, f, low), mirrored(pivot - k, pivot - low)]

    return _by_last_term(p, lambda k: Eq(*sums(k)), sums, low, high, first_term)


@lemma
def absolute_sum(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    sides = [p.use(sum_monotone(side, lambda i: abs(f(i)), low, high)) for side in (f, lambda i: -f(i))]
    return p.prove(abs(Sum(high, f, low)) <= Sum(high, lambda i: abs(f(i)), low), *sides)


def _products(
    f: Callable[[Term], Term], g: Callable[[Term], Term], low: Term
) -> Callable[[Term], list[Term]]:
    return lambda k: [Product(k, f, low), Product(k, g, low)]


@lemma
def product_congruent(p: Proof) -> Theorem:
    f, g, low, high = _range(p, "f", "g")
    p.given(Each(high, lambda i: Eq(f(i), g(i)), low))
    products = _products(f, g, low)
    return _by_last_term(p, lambda k: Eq(*products(k)), products, low, high)


@lemma
def product_monotone(p: Proof) -> Theorem:
    f, g, low, high = _range(p, "f", "g")
    p.given(Each(high, lambda i: Between(0, f(i), g(i)), low))
    products = _products(f, g, low)
    return _by_last_term(p, lambda k: Between(0, *products(k)), products, low, high)


@lemma
def product_of_positives(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    p.given(Each(high, lambda i: f(i) > 0, low))
    return _by_last_term(p, lambda k: Product(k, f, low) > 0, lambda k: [Product(k, f, low)], low, high)


@lemma
def product_of_nonzeros(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    p.given(Each(high, lambda i: abs(f(i)) > 0, low))
    return _by_last_term(p, lambda k: abs(Product(k, f, low)) > 0, lambda k: [Product(k, f, low)], low, high)


@lemma
def product_of_products(p: Proof) -> Theorem:
    f, g, low, high = _range(p, "f", "g")

    def products(k: Term) -> list[Term]:
        return [Product(k, lambda i: f(i) * g(i), low), *_products(f, g, low)(k)]

    return _by_last_term(
        p, lambda k: Eq(products(k)[0], products(k)[1] * products(k)[2]), products, low, high
    )


@lemma
def product_of_exponentials(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")

    def bigs(k: Term) -> list[Term]:
        return [Product(k, lambda i: exp(f(i)), low), Sum(k, f, low)]

    def exponent_laws(k: Term) -> list[Theorem]:
        return [exp_zero(), exp_of_sum(Sum(k, f, low), f(k + 1))]

    return _by_last_term(p, lambda k: Eq(bigs(k)[0], exp(bigs(k)[1])), bigs, low, high, exponent_laws)


@lemma
def weighted_sum_of_positives(p: Proof) -> Theorem:
    w, f, low, high = _range(p, "w", "f")
    p.given(Each(high, lambda i: And(w(i) >= 0, f(i) > 0), low))
    p.given(Sum(high, w, low) > 0)
    return p.use(weighted_sum_positive(w, f, low, high))


@lemma
def product_of_nonnegatives(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    p.given(Each(high, lambda i: f(i) >= 0, low))
    return p.prove(Product(high, f, low) >= 0, p.use(product_monotone(f, f, low, high)))


@lemma
def product_as_exponential(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    p.given(Each(high, lambda i: f(i) > 0, low))
    with p.each("i", high, low) as i:
        p.have(Eq(f(i), exp(log(f(i)))), "it is positive", exp_of_log(f(i)))
    same = p.use(product_congruent(f, lambda i: exp(log(f(i))), low, high), p.last)
    goal = Eq(Product(high, f, low), exp(Sum(high, lambda i: log(f(i)), low)))
    return p.prove(goal, same, product_of_exponentials(lambda i: log(f(i)), low, high))


@lemma
def product_of_inverses(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    p.given(Each(high, lambda i: Ne(f(i), 0), low))
    products = _products(f, lambda i: 1 / f(i), low)

    def claim(k: Term) -> Term:
        return Eq(products(k)[0] * products(k)[1], 1)

    one = _by_last_term(p, claim, products, low, high, lambda k: [inverse(f(k + 1))])
    return p.prove(Eq(products(high)[1], 1 / products(high)[0]), inverse_unique(*products(high)), one)


@lemma
def product_first(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    p.given(low <= high)

    def claim(k: Term) -> Term:
        return Eq(Product(k, f, low), f(low) * Product(k, f, low + 1))

    base = last_term(Product(low, f, low)), empty(Product(low - 1, f, low)), empty(Product(low, f, low + 1))
    with p.induction("k", claim, low, *base) as k:
        peeled = last_term(Product(k + 1, f, low)), last_term(Product(k + 1, f, low + 1))
        p.have(claim(k + 1), "split off the last term", *peeled)
    return p.use(p.at(p.last, high))


@lemma
def geometric_sum(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    ratio = p.real("ratio")
    p.given(Each(high, lambda i: Eq(f(i + 1), ratio * f(i)), low))
    p.given(low - 1 <= high)

    def claim(k: Term) -> Term:
        return Eq((1 - ratio) * Sum(k, f, low), f(low) - f(k + 1))

    with p.induction("k", claim, low - 1, empty(Sum(low - 1, f, low)), stop=high) as k:
        p.have(claim(k + 1), "split off the last term", p.use(last_term(Sum(k + 1, f, low))))
    return p.use(p.at(p.last, high))


@lemma
def power_sums(p: Proof) -> Theorem:
    n = p.size("n", minimum=0)

    def totals(k: Term) -> list[Term]:
        return [Sum(k, lambda i: i), Sum(k, lambda i: i**2), Sum(k, lambda i: i**3)]

    def claim(k: Term) -> Term:
        first = k * (k + 1) / 2
        return And(*map(Eq, totals(k), [first, first * (2 * k + 1) / 3, first**2]))

    with p.induction("k", claim, 0, *map(empty, totals(0 * n))) as k:
        p.have(claim(k + 1), "split off the last term", *map(last_term, totals(k + 1)))
    return p.use(p.at(p.last, n))


@lemma
def telescoping(p: Proof) -> Theorem:
    f, low, high = _range(p, "f")
    p.given(low - 1 <= high)

    def total(k: Term) -> Term:
        return Sum(k, lambda i: f(i + 1) - f(i), low)

    def claim(k: Term) -> Term:
        return Eq(total(k), f(k + 1) - f(low))

    with p.induction("k", claim, low - 1, empty(total(low - 1))) as k:
        p.have(claim(k + 1), "split off the last term", last_term(total(k + 1)))
    return p.use(p.at(p.last, high))

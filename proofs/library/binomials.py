"""The binomial theorem and the moments of its terms, for any terms that obey their recurrences."""

from proofs.kernel.build import And, Each, Eq, ForAll, Implies, Sum
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term, as_term
from proofs.kernel.theorem import Theorem
from proofs.library.powers import power_of_sum
from proofs.library.sums import empty, last_term, sum_congruent
from proofs.tactics import Proof, lemma


@lemma
def shifted_weights(p: Proof) -> Theorem:
    """∑ k g(k) from 0 to n + 1 is a sum to n, since its first term is 0."""
    g, h, n = p.family("g", None), p.family("h", None), p.size("n", minimum=-1)
    steps = p.given(Each(n, lambda k: Eq((k + 1) * g(k + 1), h(k)), 0))

    def weighted(m: Term) -> Term:
        return Sum(m, lambda k: k * g(k), 0)

    def claim(m: Term) -> Term:
        return Eq(weighted(m + 1), Sum(m, h, 0))

    start = last_term(weighted(as_term(0))), empty(weighted(as_term(-1))), empty(Sum(-1, h, 0))
    with p.induction("m", claim, -1, *start, stop=n) as m:
        facts = last_term(weighted(m + 2)), last_term(Sum(m + 1, h, 0)), p.use(p.at(steps, m + 1))
        p.have(claim(m + 1), "one more term", *facts, only=True)
    return p.use(p.at(p.last, n))


@lemma
def binomial_theorem(p: Proof) -> Theorem:
    """u(m, k) stands for C(m, k) xᵏ yᵐ⁻ᵏ."""
    u, (x, y), n = p.family("u", None, None), p.reals("x y"), p.size("n", minimum=0)

    def rules(m: Term, k: Term) -> Term:
        across = Eq((k + 1) * u(m + 1, k + 1), (m + 1) * x * u(m, k))
        return And(across, Eq((m + 1 - k) * u(m + 1, k), (m + 1) * y * u(m, k)))

    p.given(Eq(u(0, 0), 1))
    laws = p.given(ForAll(INT, lambda m: Implies(m >= 0, Each(m, lambda k: rules(m, k), 0))))

    def total(m: Term) -> Term:
        return Sum(m, lambda k: u(m, k), 0)

    def claim(m: Term) -> Term:
        return Eq(total(m), (x + y) ** m)

    start = last_term(total(as_term(0))), empty(Sum(-1, lambda k: u(0, k), 0))
    with p.induction("m", claim, 0, *start) as m:
        earlier, row = p.last, p.use(p.at(laws, m))
        first = p.use(
            shifted_weights(lambda k: u(m + 1, k), lambda k: (m + 1) * x * u(m, k), m), row, only=True
        )

        def rest(k: Term) -> Term:
            return (m + 1 - k) * u(m + 1, k)

        second = p.use(sum_congruent(rest, lambda k: (m + 1) * y * u(m, k), 0, m), row, only=True)
        grown = Eq((m + 1) * total(m + 1), (m + 1) * (x + y) * total(m))
        scaled = p.prove(grown, first, second, last_term(Sum(m + 1, rest, 0)), only=True)
        p.have(claim(m + 1), "one more factor", scaled, earlier, p.use(power_of_sum(x + y, m, 1)), only=True)
    return p.use(p.at(p.last, n))

"""Products whose factors settle them: all are 1, or one is 0."""

from proofs.kernel.theorem import Theorem
from proofs.library.sums import empty, last_term
from proofs.notation import Between, Each, Eq, Product
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at


@lemma
def product_of_ones(p: Proof) -> Theorem:
    f, n = p.family("f", None), p.size("n", minimum=0)
    p.given(Each(n, lambda i: Eq(f(i), 1)))
    with p.induction("k", lambda k: Eq(Product(k, f), 1), 0, empty(Product(0, f)), stop=n) as k:
        p.have(Eq(Product(k + 1, f), 1), "split off the last factor", last_term(Product(k + 1, f)))
    return p.use(at(p.last, n))


@lemma
def product_with_zero(p: Proof) -> Theorem:
    f, (n, place) = p.family("f", None), p.integers("n place")
    p.given(Between(1, place, n))
    p.given(Eq(f(place), 0))
    with p.induction("k", lambda k: Eq(Product(k, f), 0), place, last_term(Product(place, f))) as k:
        p.have(Eq(Product(k + 1, f), 0), "split off the last factor", last_term(Product(k + 1, f)))
    return p.use(at(p.last, n))

"""Splitting the first term off a sum."""

from proofs.kernel.theorem import Theorem
from proofs.library.sums import empty, last_term, sum_shifted, sum_split
from proofs.notation import Eq, Sum
from proofs.tactics import Proof, lemma


@lemma
def first_term(p: Proof) -> Theorem:
    f = p.family("f", None)
    low, high = p.integers("low high")
    p.given(low <= high)
    alone = last_term(Sum(low, f, low)), empty(Sum(low - 1, f, low))
    claim = Eq(Sum(high, f, low), f(low) + Sum(high, f, low + 1))
    return p.prove(claim, sum_split(f, low, high, low), *alone)


@lemma
def first_term_reindexed(p: Proof) -> Theorem:
    f = p.family("f", None)
    low, high = p.integers("low high")
    p.given(low <= high)
    claim = Eq(Sum(high, f, low), f(low) + Sum(high - 1, lambda k: f(k + 1), low))
    return p.prove(claim, first_term(f, low, high), sum_shifted(lambda k: f(k + 1), low, high - 1, 1))

"""Splitting a term off a sum, so that it has the range of another and the two can be compared termwise."""

from collections.abc import Iterator
from itertools import islice, permutations

from proofs.decide.arithmetic.aggregates import domain_of
from proofs.decide.arithmetic.premises import use
from proofs.decide.context import Context, Prove
from proofs.decide.shapes import comparison, vanishes
from proofs.decide.strategies.termwise import termwise
from proofs.kernel.terms import BINDERS, Term
from proofs.kernel.theorem import Theorem
from proofs.library import splitting, sums
from proofs.tactics.equality import flipped, leaves, right_side, substituted, with_leaves

_MAX_SPLITS = 2


def by_aligning_ranges(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    for longer, law in islice(_splits(goal), _MAX_SPLITS) if comparison(goal) else ():

        def with_sum(value: Term, whole: Term = longer) -> Term:
            return with_leaves(goal, {whole: value}, _is_open)

        split = use(law, context)
        if split and (found := termwise(with_sum(right_side(split)), context, prove)):
            return substituted(flipped(split), with_sum, found)
    return None


def _is_open(term: Term) -> bool:
    return bool(term.args) and term.op not in BINDERS and term.op != "apply"


def _splits(goal: Term) -> Iterator[tuple[Term, Theorem]]:
    totals = [leaf for leaf in leaves(goal, through=_is_open) if leaf.op == "sum"]
    for longer, shorter in permutations(totals, 2):
        (low, high), (start, end) = domain_of(longer), domain_of(shorter)
        if low is start and vanishes(high - 1 - end):
            yield longer, sums.last_term(longer)
            yield longer, splitting.first_term_reindexed(sums.summand(longer), low, high)
        elif high is end and vanishes(low + 1 - start):
            yield longer, splitting.first_term(sums.summand(longer), low, high)

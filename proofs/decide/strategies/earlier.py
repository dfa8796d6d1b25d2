"""What the steps that were proved before a goal offer it. All at once, they would swamp the search."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from proofs.decide.arithmetic.premises import related
from proofs.decide.shapes import closed, comparison
from proofs.kernel.build import TRUE
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem

_MAX_LEMMAS = 6
_MAX_RESTATEMENTS = 4


@lru_cache(maxsize=1 << 10)
def _landmarks(formula: Term) -> frozenset[Term]:
    operators = ("symbol", "sum", "prod", "expect", "max_over", "min_over", "exp", "log", "pow", "apply")
    return frozenset(closed([normalise(formula)], *operators))


def closest(goal: Term, lemmas: Sequence[Theorem]) -> list[Theorem]:
    """Those that bring in the least that is new to the goal, or to the ones chosen before them."""
    left = [lemma for lemma in related([goal], lemmas) if normalise(lemma.conclusion) is not TRUE][::-1]
    chosen, seen = list[Theorem](), set(_landmarks(goal))

    def overlap(lemma: Theorem) -> float:
        own = _landmarks(lemma.conclusion)
        return len(own & seen) / (len(own) + 1)

    while left and len(chosen) < _MAX_LEMMAS:
        chosen.append(max(left, key=overlap))
        left.remove(chosen[-1])
        seen |= _landmarks(chosen[-1].conclusion)
    return chosen


def restatements(goal: Term, lemmas: Sequence[Theorem]) -> Iterator[tuple[Term, list[Theorem]]]:
    """The goal with one side traded for an earlier member of its chain, and the links between the two."""
    if compared := comparison(goal):
        for side, links in _chain(compared.large, lemmas, compared.is_order, downwards=True):
            yield replace(compared, large=side).formula, links
        for side, links in _chain(compared.small, lemmas, compared.is_order, downwards=False):
            yield replace(compared, small=side).formula, links


def _chain(
    start: Term, lemmas: Sequence[Theorem], by_bounds: bool, *, downwards: bool
) -> list[tuple[Term, list[Theorem]]]:
    reached: list[tuple[Term, list[Theorem]]] = [(start, [])]
    for side, links in reached if start.free else ():
        for lemma in reversed(lemmas):
            link = comparison(lemma.conclusion)
            if link is None or not (link.relation == "=" or (link.is_order and by_bounds)):
                continue
            ends = (link.large, link.small) if downwards else (link.small, link.large)
            for near, far in (ends, ends[::-1]) if link.relation == "=" else (ends,):
                if near is side and all(far is not other for other, _ in reached):
                    reached.append((far, [*links, lemma]))
    return reached[1 : _MAX_RESTATEMENTS + 1]

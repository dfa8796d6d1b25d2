"""The hypotheses that bear on a step, nearest first, so that its cost does not grow with the document."""

from collections.abc import Iterator
from dataclasses import replace

from proofs.kernel.terms import Term
from proofs.models.search.parts import split
from proofs.notation import Statement

NEAREST = 6
_WIDENING = 4


def linked(statement: Statement) -> Statement:
    """The statement without the hypotheses and symbols that no chain of shared symbols links to its end."""
    return split(statement)[0]


def relevant(statement: Statement, count: int = NEAREST) -> Statement:
    """The statement with the `count` nearest hypotheses that bring in further symbols, and all that speak
    only of the symbols which it then has. A proof of it proves the whole; a counterexample may not."""
    limits = {
        owner: frozenset().union(*(limit.free for span in spans if span for limit in span))
        for owner, spans in statement.ranges.items()
        if any(spans)
    }
    sizes = frozenset().union(*limits.values())

    def with_sizes(symbols: frozenset[Term]) -> frozenset[Term]:
        needed = symbols.union(*(limits.get(symbol, ()) for symbol in symbols))
        return needed if needed == symbols else with_sizes(needed)

    reached = with_sizes(statement.conclusion.free)
    # The latest hypothesis is the likeliest to matter. A size links nothing but facts about sizes.
    while count > 0 and (ring := [h for h in statement.hypotheses[::-1] if _extends(h, reached, sizes)]):
        ring = sorted(ring, key=lambda h: len(h.free - reached - sizes))[:count]
        reached = with_sizes(reached.union(*(hypothesis.free for hypothesis in ring)))
        count -= len(ring)
    hypotheses = tuple(hypothesis for hypothesis in statement.hypotheses if hypothesis.free <= reached)
    return linked(replace(statement, hypotheses=hypotheses))


def _extends(hypothesis: Term, reached: frozenset[Term], sizes: frozenset[Term]) -> bool:
    subjects = (hypothesis.free - sizes) or hypothesis.free
    return not hypothesis.free <= reached and not subjects.isdisjoint(reached)


def neighbourhoods(statement: Statement) -> Iterator[Statement]:
    """Ever more of a linked statement, short of the whole. One that would save little is passed over."""
    count, size = NEAREST, -1
    while 2 * count < len(statement.hypotheses):
        near = relevant(statement, count)
        if size < len(near.hypotheses) <= len(statement.hypotheses) - NEAREST // 2:
            yield near
        count, size = count * _WIDENING, len(near.hypotheses)

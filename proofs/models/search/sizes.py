"""Choosing the whole numbers that give a statement its shape."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from math import ceil

from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.evaluation.structure import guarded_range
from proofs.models.numbers.reals import Rational, bits, plain
from proofs.models.numbers.truth import TRUE, NoValue
from proofs.models.search.parts import involves_chance
from proofs.notation.patterns import subterms
from proofs.notation.statement import Statement

# A value for each size, and last the number of outcomes.
Layout = tuple[int, ...]

_LARGE = (6, 9, 16, 32, 64, 128, 400, 1500)
_MAX_TRIES = 300
_MAX_LANDMARKS = 8


@lru_cache(maxsize=1 << 12)
def _limits(formula: Term) -> tuple[Term, ...]:
    limits: list[Term] = []
    for term in subterms(formula):
        if term.op in ("sum", "prod", "vector", "max_over", "min_over"):
            limits += term.args[1:3]
        elif term.op in ("det", "inverse"):
            limits.append(term.args[1])
        elif term.op in ("forall", "exists") and term.data[1] is INT:
            limits += [limit.value for side in guarded_range(term) for limit in side]
    return tuple(limits)


@lru_cache(maxsize=1 << 8)
def landmarks(statement: Statement) -> tuple[Rational, ...]:
    """The statement's own numbers, near which its truth may turn."""
    terms = subterms(statement.conclusion, *statement.hypotheses)
    numbers = [term.data for term in terms if term.op == "number"]
    evaluator = Evaluator({})
    for term in terms:
        if term.op in ("pow", "mul") and not term.free and not term.loose:
            with suppress(NoValue):
                evaluator.work_limit = evaluator.work + 1000
                numbers.append(evaluator.value(term))
    sizes = [plain(max(x, -x)) for x in numbers if hasattr(x, "denominator") and bits(x) < 200]
    return tuple(x for x in dict.fromkeys(sizes) if x not in (0, 1, 2))[:_MAX_LANDMARKS]


class Sizes:
    """Layouts that meet the hypotheses that speak of sizes alone."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        limits = [
            limit for formula in (statement.conclusion, *statement.hypotheses) for limit in _limits(formula)
        ]
        limits += [limit for spans in statement.ranges.values() for span in spans if span for limit in span]
        used = frozenset().union(*[limit.free for limit in limits])
        self.symbols = [d.symbol for d in statement.declarations if d.symbol in used and d.symbol.sort is INT]
        self._has_chance = involves_chance(statement)
        self._evaluator = Evaluator(statement.ranges)
        self._conditions: list[list[Term]] = [[] for _ in self.symbols]
        for hypothesis in statement.hypotheses:
            if hypothesis.free and hypothesis.free <= {*self.symbols}:
                self._conditions[max(map(self.symbols.index, hypothesis.free))].append(hypothesis)

    def few(self) -> list[Layout]:
        return self._near([(1,), (2,), (3, 2), (2, 3), (0,)])

    def small(self) -> list[Layout]:
        count = min(len(self.symbols) + self._has_chance, 3)
        mixed = sorted(product((1, 2, 3), repeat=max(count, 1)), key=sum)
        return self._near(
            [
                (1,),
                (2,),
                (3,),
                (4,),
                *mixed[:: 1 + len(mixed) // 10],
                (0,),
                (-1,),
                (0, 2),
                (2, 0),
                (5, 2),
                (2, 5),
            ]
        )

    def large(self) -> list[Layout]:
        """One size at a time is large, and then all of them."""
        marks = [ceil(x) + gap for x in landmarks(self.statement) for gap in (0, 1) if 4 < x < _LARGE[-1]]
        count = len(self.symbols)
        wishes: list[tuple[int, ...]] = []
        for size in sorted({*_LARGE, *marks}):
            for others in (1, 2) if size < 20 else (1,):
                wishes += [(*[others] * k, size, *[others] * (count - k)) for k in range(count)]
            wishes += [(size,)] * (size <= 64 and count <= 2)
        return self._near(wishes)

    def smaller(self, layout: Layout, position: int, size: int) -> Layout | None:
        """The layout with one size lowered, if the hypotheses allow it."""
        found = self._near([(*layout[:position], size, *layout[position + 1 :])])
        return found[0] if found and found[0][position] == size and sum(found[0]) < sum(layout) else None

    def _near(self, wishes: Sequence[tuple[int, ...]]) -> list[Layout]:
        """A wish is repeated until it has a value for each size."""
        layouts = []
        for wish in wishes:
            *wanted, outcomes = (wish * (len(self.symbols) + 1))[: len(self.symbols) + 1]
            self._evaluator.work = 0
            self._tries = 0
            if (sizes := next(self._complete((), wanted), None)) is not None:
                layouts.append((*sizes, min(max(outcomes, 1), 8) if self._has_chance else 1))
        return list(dict.fromkeys(layouts))

    def _complete(self, chosen: tuple[int, ...], wanted: list[int]) -> Iterator[tuple[int, ...]]:
        if len(chosen) == len(wanted):
            yield chosen
            return
        for size in self._options(wanted[len(chosen)], chosen):
            self._tries += 1
            if self._tries > _MAX_TRIES:
                return
            if self._allows((*chosen, size)):
                yield from self._complete((*chosen, size), wanted)

    def _options(self, wish: int, chosen: tuple[int, ...]) -> Iterator[int]:
        yield wish
        nearby = [wish + side * gap for gap in range(1, 9) for side in (1, -1)]
        anchors = [*chosen, *[2 * size for size in chosen], *map(ceil, landmarks(self.statement))]
        others = [anchor + gap for anchor in anchors for gap in (0, 1, -1, 2)]
        yield from dict.fromkeys([*nearby, *sorted(others, key=lambda size: abs(size - wish)), *_LARGE])

    def _allows(self, chosen: tuple[int, ...]) -> bool:
        evaluator = self._evaluator
        evaluator.values, evaluator.work_limit = dict(zip(self.symbols, chosen, strict=False)), 20_000
        evaluator.forget()
        try:
            return all(evaluator.value(c) is TRUE for c in self._conditions[len(chosen) - 1])
        except NoValue:
            return False

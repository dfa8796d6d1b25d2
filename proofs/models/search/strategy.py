"""Which attacks are made at which sizes, and how their results become one answer."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import starmap

import numpy as np

from proofs.kernel.build import FALSE
from proofs.kernel.terms import Term
from proofs.models.checking import Failure, check
from proofs.models.instance import Instance
from proofs.models.numbers.truth import NoValue
from proofs.models.search.attack import Attack
from proofs.models.search.designs import designs
from proofs.models.search.parts import involves_chance, merge, split
from proofs.models.search.problem import Problem
from proofs.models.search.sizes import Layout, Sizes
from proofs.notation.statement import Statement

Method = Callable[[Attack], Instance | None]
_Named = tuple[tuple[str, int], ...]  # sizes by name

_MAX_STEPS = 25_000  # in unrolling at one layout


@dataclass(frozen=True)
class Search:
    """`instance` is a counterexample, and `failure` says where the conclusion breaks at it.

    `trials` counts the different points that met the hypotheses and gave the conclusion a value; most
    were judged in floating point. `witness` meets the hypotheses, exactly. Where there is no
    counterexample, `samples` are a few varied instances that meet them as far as floats can tell.
    Symbols that no formula mentions get no value.
    """

    instance: Instance | None = None
    failure: Failure | None = None
    trials: int = 0
    witness: Instance | None = None
    samples: tuple[Instance, ...] = ()


def find_counterexample(statement: Statement, *, thorough: bool = False, shrink: bool = True) -> Search:
    """Look for small, plain values that meet the hypotheses and make the conclusion defined and false.

    A counterexample is confirmed against the statement itself, exactly or by intervals. The thorough
    search adds extreme values, large sizes, numeric optimisation and z3. Without `shrink`, the first
    counterexample that is found is taken as it is.
    """
    main, *others = split(statement)
    rest = []
    for other in others:
        if (met := _search(other, True).instance) is None:
            return Search()
        rest.append(met)
    found = _search(main, thorough, shrink)
    witness = found.witness and merge(statement, [found.witness, *rest])
    if found.instance is not None:
        instance = merge(statement, [found.instance, *rest])
        if (result := check(statement, instance)).status == "fails":
            return Search(instance, result.failure, max(found.trials, 1), instance)
    samples = tuple(merge(statement, [sample, *rest]) for sample in found.samples)
    return Search(trials=found.trials, witness=witness, samples=samples)


def find_instance(statement: Statement, also: Iterable[Term] = ()) -> Instance | None:
    """Plain values that meet the hypotheses and the formulas in `also`. None does not mean there are none."""
    demands = replace(statement, hypotheses=(*statement.hypotheses, *also), conclusion=FALSE)
    return find_counterexample(demands, thorough=True).instance


@lru_cache(maxsize=1 << 9)
def _search(statement: Statement, thorough: bool, shrink: bool = True) -> Search:
    with np.errstate(all="ignore"):
        return _Campaign(statement, thorough, shrink).run()


@dataclass(frozen=True)
class _Met:
    """The outcome of trying to meet a part's hypotheses, with the work that it took."""

    attack: Attack | None
    instance: Instance | None
    work: int


class _Campaign:
    """The search in one statement, over its layouts."""

    def __init__(self, statement: Statement, thorough: bool, shrink: bool) -> None:
        self.statement, self.thorough, self.shrink = statement, thorough, shrink
        self.sizes = Sizes(statement)
        self.main, *self.others = split(statement, self.sizes.symbols)
        self.attacks: dict[Layout, Attack] = {}
        self.rests: dict[Layout, list[_Met]] = {}  # for the parts that share only sizes with the conclusion
        self.other_work = 0

    def run(self) -> Search:
        broken = next(filter(None, starmap(self._stage, self._stages())), None)
        trials = sum(attack.trials for attack in self.attacks.values())
        if broken:
            attacks = [self.attacks[broken], *[met.attack for met in self.rests[broken] if met.attack]]
            found = merge(
                self.statement, [attack.plainest if self.shrink else attack.found for attack in attacks]
            )
            return Search(found, trials=trials, witness=found)
        if self.thorough and (designed := self._by_design()):
            return Search(designed, trials=trials, witness=designed)
        witnesses = (self._whole(layout, a.witness) for layout, a in self.attacks.items() if a.witness)
        return Search(trials=trials, witness=next(witnesses, None), samples=self._samples())

    def _stages(self) -> Iterable[tuple[list[Layout], Method, int]]:
        """Where to look, how, and with how much work."""
        sizes = self.sizes
        yield sizes.few(), self._glance, 40_000
        if not self._has_witness():
            yield sizes.small(), self._glance, 40_000
        if self.thorough:
            yield sizes.small(), Attack.sample, 100_000
            yield sizes.few(), Attack.probe, 30_000
            yield sizes.large(), Attack.sample, 200_000
            yield sizes.small()[:4], Attack.solve, 60_000
            yield sizes.small(), Attack.descend, 100_000

    def _by_design(self) -> Instance | None:
        if not involves_chance(self.statement):
            return None
        for values in dict.fromkeys(self._values(self.statement, layout) for layout in self.sizes.few()):
            with suppress(NoValue):
                for given in designs(self.statement, Instance(dict(values))):
                    attack = Attack(Problem(self.statement, given, len(given.probabilities), _MAX_STEPS))
                    if attack.glance():
                        return attack.plainest
        return None

    def _glance(self, attack: Attack) -> Instance | None:
        return attack.glance(exact_trials=int(not self._has_witness()))

    def _has_witness(self) -> bool:
        return any(attack.witness for attack in self.attacks.values())

    def _work(self) -> int:
        return self.other_work + sum(attack.work for attack in self.attacks.values())

    def _stage(self, layouts: Sequence[Layout], method: Method, work: int) -> Layout | None:
        """A layout with a counterexample."""
        limit = self._work() + work
        for layout in layouts:
            if self._work() > limit:
                break
            if self._breaks(layout, method):
                return self._smallest(layout, method) if self.shrink else layout
        return None

    def _smallest(self, layout: Layout, method: Method) -> Layout:
        """Lower each size in turn, by bisection."""
        limit = self._work() + 200_000
        for position in range(len(layout)):
            too_small = 0
            while layout[position] - too_small > 1 and self._work() < limit:
                size = too_small + 1 if layout[position] <= 4 else (too_small + layout[position]) // 2
                lower = self.sizes.smaller(layout, position, size)
                if lower and (self._breaks(lower, Attack.glance) or self._breaks(lower, method)):
                    layout = lower
                else:
                    too_small = size
        return layout

    def _breaks(self, layout: Layout, method: Method) -> bool:
        if layout not in self.rests and self._meet_the_rest(layout):
            if attack := _attack(self.main, self._values(self.main, layout), layout[-1]):
                self.attacks[layout] = attack
            else:
                self.other_work += 3 * _MAX_STEPS
        with suppress(NoValue):
            return layout in self.attacks and method(self.attacks[layout]) is not None
        return False

    def _meet_the_rest(self, layout: Layout) -> bool:
        self.rests[layout] = []
        for other in self.others:
            met = _meet(other, self._values(other, layout), layout[-1], self.thorough)
            if met.instance is None:
                self.other_work += met.work
                return False
            # A long document has many such parts, and the small ones are met once for all its steps.
            self.other_work += max(0, met.work - 5_000)
            self.rests[layout].append(met)
        return True

    def _values(self, part: Statement, layout: Layout) -> _Named:
        sizes = dict(zip(self.sizes.symbols, layout, strict=False))
        return tuple((d.name, sizes[d.symbol]) for d in part.declarations if d.symbol in sizes)

    def _whole(self, layout: Layout, instance: Instance) -> Instance:
        return merge(
            self.statement, [instance, *[met.instance for met in self.rests[layout] if met.instance]]
        )

    def _samples(self) -> tuple[Instance, ...]:
        """Six, and few of them from the smallest sizes."""
        used = [(layout, attack) for layout, attack in self.attacks.items() if attack.trials][:4]
        counts = {1: (6,), 2: (2, 4), 3: (1, 2, 3)}.get(len(used), (1, 2, 2, 1))
        return tuple(
            self._whole(layout, example)
            for (layout, attack), count in zip(used, counts, strict=False)
            for example in attack.examples(count)
        )


def _attack(part: Statement, sizes: _Named, outcomes: int) -> Attack | None:
    try:
        return Attack(Problem(part, Instance(dict(sizes)), outcomes, _MAX_STEPS))
    except NoValue:
        return None


@lru_cache(maxsize=1 << 9)
def _meet(part: Statement, sizes: _Named, outcomes: int, thorough: bool) -> _Met:
    attack, found = _attack(part, sizes, outcomes), None
    if attack is None:
        return _Met(None, None, 3 * _MAX_STEPS)
    with suppress(NoValue):
        found = attack.glance()
        if not found and thorough:
            found = attack.sample() or attack.solve()
    return _Met(attack if found else None, found, attack.work)

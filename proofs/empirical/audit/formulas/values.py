"""A formula's terms at the arrays of one input."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from typing import Any

import numpy as np

from proofs.empirical.adapting.by_name import SomeFunction
from proofs.empirical.audit.formulas.layout import Layout
from proofs.empirical.audit.formulas.slots import Axis, Slot, name_of
from proofs.empirical.strategies import Floats
from proofs.kernel.binding import substitute
from proofs.kernel.sorts import OUTCOME
from proofs.kernel.terms import Term, as_term, make
from proofs.models import Instance, Undefined
from proofs.models.instance import load
from proofs.models.numbers.floats import FloatArithmetic
from proofs.models.numbers.truth import UNKNOWN, NoValue
from proofs.notation.statement import Declaration, Range, Statement

# Each input may be off by this share of its size, as in float32.
_ROUNDING = 2e-7
# A member of a sequence is taken at this time, which leaves room before it. Other letters lie further on.
_SOME_TIME = 5
_LITTLE = as_term(Fraction(1, 10**6))


class Values:
    """`numbers` are the sizes and the indices, by their plain names. `arrays` may grow while it is in use."""

    def __init__(self, layout: Layout, numbers: Mapping[str, int], arrays: dict[Slot, Any]) -> None:
        self.layout, self.arrays = layout, arrays
        equation = layout.equation
        wholes = {size: numbers[name_of(size)] for size in layout.sizes if name_of(size) in numbers}
        wholes |= dict.fromkeys(layout.idle_sizes, _SOME_TIME)
        for number, letter in enumerate(sorted(layout.letters, key=name_of)):
            wholes[letter] = numbers.get(name_of(letter), _SOME_TIME * (1 + 2 * number))
        wholes |= {outcome: 1 for outcome in equation.ranges if outcome.sort is OUTCOME}
        families = {
            slot.source for slot in layout.slots if isinstance(slot.source, Term) and _is_a_family(slot)
        }
        given = {**wholes, **{family: partial(self._entry, family) for family in families}}
        # The ranges are left out, since only some members of a family are given.
        statement = Statement(tuple(map(Declaration, given)), (), as_term(0) <= 0)
        self._arithmetic = FloatArithmetic(_ROUNDING)
        self._evaluator = load(
            statement, Instance({s.data[0]: v for s, v in given.items()}), self._arithmetic
        )
        self._spans: dict[Axis, range] = {}
        self._members: dict[Slot, list[tuple[int, int]]] = {
            slot: [(position, self.whole(index)) for position, index in slot.fixed] for slot in layout.slots
        }

    def whole(self, term: Term) -> int:
        return int(self._evaluator.value(term))

    def range_of(self, *spans: Range) -> range:
        return range(min(self.whole(low) for low, _ in spans), max(self.whole(high) for _, high in spans) + 1)

    def shape_of(self, slot: Slot) -> tuple[int, ...]:
        return tuple(len(self._span(axis)) for axis in slot.axes)

    def _span(self, axis: Axis) -> range:
        if axis not in self._spans:
            self._spans[axis] = self.range_of(*axis.spans)
        return self._spans[axis]

    def _entry(self, family: Term, *key: Any) -> Any:
        """What is said of every member of a family is tested on one that was drawn."""
        slots = [slot for slot in self.arrays if slot.source is family]
        exact = (slot for slot in slots if all(key[position] == at for position, at in self._members[slot]))
        slot = next(exact, slots[-1])
        value = self.arrays[slot]
        if isinstance(value, SomeFunction):
            value = value(*(key[position] for position in slot.points))
        if any(key[axis.position] not in self._span(axis) for axis in slot.axes):
            raise Undefined(f"{slot.name} has no such entry")
        return np.asarray(value)[
            tuple(key[axis.position] - self._span(axis).start for axis in slot.axes)
        ].item()

    def _refresh(self) -> None:
        for slot, value in self.arrays.items():
            if isinstance(slot.source, Term) and not _is_a_family(slot):
                self._evaluator.values[slot.source] = self._arithmetic.number(np.asarray(value).item())
        self._evaluator.forget()
        self._evaluator.work = 0

    def allows(self, assumption: Term) -> bool:
        self._refresh()
        try:
            return bool(self._evaluator.value(assumption) >= UNKNOWN)
        except NoValue as error:
            return not isinstance(error, Undefined)

    def table(self, term: Term, running: Mapping[Term, range]) -> tuple[Floats, Floats]:
        """The term at all values of the running indices, and how far rounding may move it. Raises NoValue."""
        self._refresh()
        entries = [
            self._evaluator.value(substitute(term, dict(zip(running, map(as_term, indices), strict=True))))
            for indices in product(*running.values())
        ]
        shape = tuple(map(len, running.values()))
        errors = [getattr(entry, "error", 0.0) for entry in entries]
        return np.reshape([float(entry) for entry in entries], shape), np.reshape(errors, shape)

    def result(self, *, regularised: bool = False) -> tuple[Floats, Floats]:
        value = self.layout.equation.value
        running = {index: self.range_of(span) for index, span in self.layout.running.items()}
        return self.table(_regularised(value) if regularised else value, running)

    def defined(self, slot: Slot) -> Floats:
        """The array of a name that the notes define."""
        assert slot.use is not None
        return self.table(
            slot.use, {slot.use.args[1 + axis.position]: self._span(axis) for axis in slot.axes}
        )[0]


@lru_cache(maxsize=1 << 12)
def _regularised(term: Term) -> Term:
    """As careful code writes it, with a little added in each logarithm, root and divisor."""
    if not term.args:
        return term
    parts = [*map(_regularised, term.args)]
    return make(term.op, term.data, *([parts[0] + _LITTLE] if term.op in ("log", "sqrt", "inv") else parts))


def _is_a_family(slot: Slot) -> bool:
    return isinstance(slot.source, Term) and hasattr(slot.source.sort, "parameters")

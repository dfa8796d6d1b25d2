"""One way to set a function against the equations of a display: its inputs, its arguments, its results."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn

from proofs.empirical.adapting.by_name import Parameter, SomeFunction
from proofs.empirical.audit.formulas.drawing import assumptions_of, draw_array
from proofs.empirical.audit.formulas.layout import Layout
from proofs.empirical.audit.formulas.slots import Axis, Slot, matched, name_of
from proofs.empirical.audit.formulas.values import Values
from proofs.empirical.audit.kind import Inputs
from proofs.empirical.strategies import Floats
from proofs.kernel.build import ONE
from proofs.kernel.terms import Term
from proofs.models.numbers.truth import NoValue
from proofs.notation import to_text

_SIZES, _LARGE_SIZES = (1, 2, 3, 4), (5, 6, 8, 10, 12, 20)
# Where rounding may move a value by more than this share, the input says nothing.
_MOST_ERROR = 1e-3


@dataclass(frozen=True)
class Matching:
    """An input has each array under the name of its parameter, or of its symbol if the function has none.

    Attributes:
        gives_functions: an unknown function is handed over as one, and not as its value.
        counts_from_one: so do the labels and indices that the function is given.
        is_in_turn: an update uses the new values of the updates before it.
        has_columns: vectors are handed over as matrices of one column.
    """

    layouts: tuple[Layout, ...]
    parameters: tuple[Parameter, ...]
    gives_functions: bool = False
    counts_from_one: bool = False
    is_in_turn: bool = True
    has_columns: bool = False

    @cached_property
    def slots(self) -> list[Slot]:
        """Those to draw or to work out, without what an earlier equation gives."""
        found: dict[object, Slot] = {}
        made: set[object] = set()
        for layout in self.layouts:
            for slot in layout.slots:
                is_old = slot.identity not in made
                if is_old and (slot.identity not in found or slot.is_needed > found[slot.identity].is_needed):
                    found[slot.identity] = slot
            made.add(layout.makes if self.is_in_turn else None)
        return list(found.values())

    @cached_property
    def counts(self) -> list[Slot]:
        """The sizes and the indices, as slots to be matched by name."""
        shaping = {name_of(size) for size in self._sizes_by_axis}
        found = {
            name_of(number): Slot(number, name_of(number), is_whole=True, is_needed=is_needed)
            for layout in self.layouts
            for number in (*layout.sizes, *layout.letters)
            for is_needed in [name_of(number) not in shaping and number in (*layout.sizes, *layout.numbers)]
        }
        return list(found.values())

    @cached_property
    def _sizes_by_axis(self) -> dict[Term, tuple[Slot, int]]:
        return {
            axis.spans[0][1]: (slot, number)
            for slot in reversed(self.slots)
            for number, axis in enumerate(slot.axes)
            if isinstance(slot.source, Term) and len(axis.spans) == 1
            if axis.spans[0][0] is ONE and axis.spans[0][1].op == "symbol"
        }

    @cached_property
    def arguments(self) -> dict[str, Slot]:
        """In the order of the parameters."""
        names = [parameter.name for parameter in self.parameters]
        found = matched([*self.slots, *self.counts], names)
        return {name: found[name] for name in names if name in found}

    @cached_property
    def _keys(self) -> dict[object, str]:
        own = {slot.identity: str(slot) for slot in (*self.slots, *self.counts)}
        return own | {slot.identity: name for name, slot in self.arguments.items()}

    def mismatch(self, function: str) -> str:
        """Why the function cannot be set against the formula, or nothing."""
        taken = {slot.identity for slot in self.arguments.values()}
        missing = [str(s) for s in (*self.slots, *self.counts) if s.is_needed and s.identity not in taken]
        extra = [p.name for p in self.parameters if p.is_required and p.name not in self.arguments]
        problems = [f"{function} has no parameter for {', '.join(missing)}"] * bool(missing)
        problems += [f"the formula has nothing called {', '.join(extra)}"] * bool(extra)
        names = ", ".join(str(slot) for slot in (*self.slots, *self.counts) if slot.is_needed)
        return f"{', and '.join(problems)}; arguments are matched by name, to {names}" if problems else ""

    def _start(self, slot: Slot, values: Values) -> int:
        """What a program's 0 is in the notes."""
        layout, source = values.layout, slot.source
        if self.counts_from_one or not isinstance(source, Term):
            return 0
        span = layout.letters.get(source)
        return values.whole(span[0]) if span else int(source in layout.labels)

    @property
    def has_indices(self) -> bool:
        sources = {slot.source for slot in self.arguments.values()}
        return any(
            sources & {*layout.labels, *filter(layout.letters.get, layout.letters)} for layout in self.layouts
        )

    def draw(self, draw: DrawFn, harsh: bool, sizes: Sequence[int] = ()) -> Inputs:
        """`sizes` are to be taken in turn, where the assumptions allow them."""
        inputs: Inputs = {}
        numbers: dict[str, int] = {}
        drawn = {slot.identity for slot in self.slots}
        for layout in self.layouts:
            assumptions = assumptions_of(layout)
            self._draw_numbers(draw, layout, assumptions, numbers, sizes)
            values, known = Values(layout, numbers, {}), {*layout.sizes, *layout.idle_sizes, *layout.letters}
            for slot in (slot for slot in layout.slots if isinstance(slot.source, Term)):
                known.add(slot.source)  # type: ignore[arg-type]
                own = [a for a in assumptions if slot.source in a.free and a.free <= known]
                key, start = self._keys.get(slot.identity), self._start(slot, values)
                if key in inputs:
                    values.arrays[slot] = inputs[key] + start
                elif slot.identity in drawn and key:
                    inputs[key] = draw_array(draw, slot, values, own, harsh) - start
                else:
                    values.arrays[slot] = np.ones(values.shape_of(slot))
            for slot in self.counts:
                if slot.name in numbers and (slot.is_needed or layout.letters.get(slot.source)):  # type: ignore[arg-type]
                    inputs.setdefault(
                        self._keys[slot.identity], numbers[slot.name] - self._start(slot, values)
                    )
        inputs = {name: inputs[name] for name in (*self.arguments, *inputs) if name in inputs}
        assume(self.expected(inputs))
        return inputs

    def _draw_numbers(
        self,
        draw: DrawFn,
        layout: Layout,
        assumptions: list[Term],
        numbers: dict[str, int],
        sizes: Sequence[int],
    ) -> None:
        for position, size in enumerate(layout.sizes):
            name, known = name_of(size), {*layout.sizes[: position + 1]}
            own = [a for a in assumptions if size in a.free and a.free <= known]
            for pool in sizes[position : position + 1], _SIZES, _LARGE_SIZES:
                if name not in numbers:
                    allowed = [
                        n for n in pool if all(map(Values(layout, numbers | {name: n}, {}).allows, own))
                    ]
                    numbers |= {name: draw(st.sampled_from(allowed))} if allowed else {}
            assume(name in numbers)
        for letter, span in layout.letters.items():
            if (span or letter in layout.numbers) and name_of(letter) not in numbers:
                choices = Values(layout, numbers, {}).range_of(span) if span else _SIZES
                assume(choices)
                numbers[name_of(letter)] = draw(st.sampled_from(choices))

    def _values(self, inputs: Inputs) -> Iterator[Values]:
        """For each equation in turn, with the results of those before it."""
        numbers = {
            name_of(size): np.shape(inputs[self._keys[slot.identity]])[axis]
            for size, (slot, axis) in self._sizes_by_axis.items()
        }
        given = [slot for slot in self.counts if self._keys[slot.identity] in inputs]
        numbers |= {slot.name: int(inputs[self._keys[slot.identity]]) for slot in given}
        made: dict[object, Floats] = {}
        for layout in self.layouts:
            values = Values(layout, numbers, {})
            values = Values(
                layout, numbers | {s.name: numbers[s.name] + self._start(s, values) for s in given}, {}
            )
            for slot in (slot for slot in layout.slots if isinstance(slot.source, Term)):
                array = made[slot.identity] if slot.identity in made else inputs[self._keys[slot.identity]]
                if np.shape(array) != (shape := values.shape_of(slot)):
                    raise ValueError(f"{slot} must have shape {shape}, not {np.shape(array)}")
                is_a_function = slot.points and self.gives_functions
                values.arrays[slot] = (
                    SomeFunction(array) if is_a_function else array + self._start(slot, values)
                )
            yield values
            if self.is_in_turn and layout is not self.layouts[-1]:
                made[layout.makes] = values.result()[0]

    def expected(self, inputs: Inputs, *, regularised: bool = False) -> list[tuple[Floats, Floats]]:
        """Each equation's value with its possible error, or none where one has no sure value."""
        with suppress(NoValue, OverflowError):
            results = [values.result(regularised=regularised) for values in self._values(inputs)]
            if all(
                value.size and (error <= _MOST_ERROR * (1 + np.abs(value))).all() for value, error in results
            ):
                return results
        return []

    def call_with(self, inputs: Inputs) -> dict[str, Any]:
        arguments: dict[str, Any] = {}
        for values in self._values(inputs):
            own = {slot.identity: slot for slot in values.layout.slots}
            for name, slot in self.arguments.items():
                if name not in arguments and slot.identity in own:
                    mine = own[slot.identity]
                    value = inputs[name] if name in inputs else values.defined(mine)
                    arguments[name] = self._handed(mine, np.asarray(value))
                elif slot.source in (*values.layout.sizes, *values.layout.letters):
                    arguments[name] = int(inputs.get(name, values.whole(slot.source)))
        return arguments

    def _handed(self, slot: Slot, array: Floats) -> Any:
        if slot.points and self.gives_functions:
            return SomeFunction(array)
        array = array.astype(int if slot.is_whole else float)
        if not array.ndim:
            return array.item() if slot.is_whole else array[()]
        return array[:, None] if self.has_columns and array.ndim == 1 else array

    @property
    def input_names(self) -> list[str]:
        letters = {
            name_of(letter) for layout in self.layouts for letter, span in layout.letters.items() if span
        }
        slots = [s for s in self.slots if isinstance(s.source, Term)]
        return [
            self._keys[s.identity]
            for s in (*slots, *(c for c in self.counts if c.is_needed or c.name in letters))
        ]

    def describe(self, function: str) -> str:
        def described(name: str, slot: Slot) -> str:
            sizes = [_length(axis) for axis in slot.axes]
            shape = "×".join([*sizes, "1"] if self.has_columns and len(sizes) == 1 else sizes)
            kind = "a function" if slot.points and self.gives_functions else shape
            return (name if name == str(slot) else f"{name}={slot}") + f": {kind}" * bool(kind)

        assumed = dict.fromkeys(
            to_text(assumption, layout.equation.statement)
            for layout in self.layouts
            for assumption in assumptions_of(layout)
            if not (assumption.free <= {*layout.sizes} and ONE in assumption.args)
        )
        notes = [
            f"{function}({', '.join(described(name, slot) for name, slot in self.arguments.items())})",
            f"where {', '.join(assumed)}" * bool(assumed),
            f"indices count from {int(self.counts_from_one)}" * self.has_indices,
            "the updates are made at once" * (not self.is_in_turn),
        ]
        return "; ".join(filter(None, notes))


def _length(axis: Axis) -> str:
    low, high = (to_text(end).strip() for end in (axis.spans[0][0], axis.spans[-1][1]))
    return high if len(axis.spans) == 1 and low == "1" else f"({low}..{high})"

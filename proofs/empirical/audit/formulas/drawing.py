"""Drawing arrays that meet what the notes assume."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn

from proofs.empirical.audit.formulas.layout import Layout
from proofs.empirical.audit.formulas.slots import Slot
from proofs.empirical.audit.formulas.values import Values
from proofs.empirical.strategies import Floats
from proofs.kernel.terms import Term
from proofs.notation.patterns import subterms

# Sums and products of these are exact, so that ties are. The plainest come first.
_NUMBERS = 0, 1, -1, 2, -2, 0.5, -0.5, 3, -3, 0.25, 0.75, 1.5, -1.5, -0.25, 2.5, 0.125, 0.875, -0.75
_FOR_A_LONE_NUMBER = (
    5,
    -5,
    10,
    -10,
    *(sixteenths / 16 for sixteenths in (*range(1, 16, 2), -1, -5, -21, 21, 29)),
)
_RARE_NUMBERS = 4, 5, 10, 20, 100, 1000, 2.0**-5, 2.0**-10, 31 / 32, 1023 / 1024, -10, -100
_HARSH_SCALES = 1, 32, 256, 2.0**-20
# A logarithm or a root needs all entries from one of these.
_STYLES: tuple[Callable[[float], bool], ...] = (
    lambda x: True,
    lambda x: x != 0,
    lambda x: x > 0,
    lambda x: 0 < x < 1,
)
_TRIES = 3
_OF_MANY = "sum", "prod", "det", "inverse"


def _gram(a: Floats) -> Floats:
    return np.asarray(a @ a.mT + np.eye(a.shape[-1]))


# Ways to a property that chance seldom gives.
_SHAPERS: tuple[Callable[[Floats], Any], ...] = (
    lambda a: a,
    lambda a: np.triu(a) + np.triu(a, 1).mT,
    _gram,
    lambda a: a / a.sum(axis=-1, keepdims=True),
    lambda a: a / a.sum(axis=0),
    lambda a: a / a.sum(),
    lambda a: a / np.linalg.norm(a, axis=-1, keepdims=True),
    lambda a: a - a.mean(axis=0),
    lambda a: np.linalg.qr(a).Q,
    lambda a: a * np.eye(*a.shape[-2:]),
    lambda a: np.eye(a.shape[-1])[a.argmax(axis=-1)],
    lambda a: np.sort(a, axis=0),
)


def conjuncts(formula: Term) -> Iterator[Term]:
    if formula.op == "and":
        yield from (part for inner in formula.args for part in conjuncts(inner))
    else:
        yield formula


def assumptions_of(layout: Layout) -> list[Term]:
    """Those about what is drawn. An equation that sets a member or a number would leave nothing to vary."""
    drawn = {slot.source for slot in layout.slots if not slot.points}
    pinned = {slot.source for slot in layout.slots if slot.fixed or not slot.axes}

    def is_kept(assumption: Term) -> bool:
        idle = layout.idle_sizes if assumption.free & drawn else ()
        is_known = assumption.free <= {*drawn, *layout.sizes, *layout.letters, *idle}
        is_known &= not _sums_members(assumption, layout)
        body = assumption
        while body.op in ("forall", "implies"):
            body = body.args[-1]
        is_a_setting = body.op == "eq" and any(
            side in pinned or side in layout.sizes or (side.op == "apply" and side.args[0] in pinned)
            for side in body.args
        )
        is_of_an_index = assumption.free & layout.letters.keys() and not assumption.free & drawn
        return is_known and bool(assumption.free) and not is_of_an_index and not is_a_setting

    return [
        part for assumption in layout.equation.assumptions for part in conjuncts(assumption) if is_kept(part)
    ]


def _is_about_each_entry(assumption: Term, source: Term) -> bool:
    parts = list(subterms(assumption))
    uses = {part for part in parts if part.op == "apply" and part.args[0] is source}
    return len(uses) <= 1 and not any(part.op in _OF_MANY for part in parts)


def _sums_members(assumption: Term, layout: Layout) -> bool:
    """As ∑ pᵢ = 1 does, of which one pᵢ alone knows nothing."""
    picked = {(slot.source, position) for slot in layout.slots for position, _ in slot.fixed}
    sums = (part for part in subterms(assumption) if part.op in _OF_MANY)
    uses = (use for part in sums for use in subterms(part) if use.op == "apply")
    return any(
        (use.args[0], position) in picked and index.loose == 1
        for use in uses
        for position, index in enumerate(use.args[1:])
    )


def draw_array(draw: DrawFn, slot: Slot, values: Values, assumptions: Sequence[Term], harsh: bool) -> Any:
    """It is added to the values. `assumptions` are those that it is the last to be drawn for."""
    assert isinstance(slot.source, Term)
    shape = values.shape_of(slot)
    pool = _pool(slot, values, [a for a in assumptions if _is_about_each_entry(a, slot.source)])
    assume(pool)
    for _ in range(_TRIES):
        style = draw(st.sampled_from(_STYLES))
        entry = st.sampled_from([*filter(style, pool)] or pool)
        array = np.reshape([draw(entry) for _ in range(int(np.prod(shape)))], shape).astype(float)
        scaled = array * draw(st.sampled_from(_HARSH_SCALES)) if harsh and not slot.is_whole else array
        for shaped in (*_shaped(np.asarray(scaled)), *([array] if harsh else [])):
            values.arrays[slot] = shaped
            if all(map(values.allows, assumptions)) and not (slot.is_whole and (shaped % 1).any()):
                return shaped
    return assume(False)


def _shaped(array: Floats) -> Iterator[Floats]:
    for shaper in _SHAPERS:
        with suppress(ValueError, IndexError, TypeError, np.linalg.LinAlgError):
            if np.shape(shaped := np.asarray(shaper(array))) == array.shape and np.isfinite(shaped).all():
                yield shaped


def _pool(slot: Slot, values: Values, assumptions: Sequence[Term]) -> list[float]:
    def allows(number: float) -> bool:
        values.arrays[slot] = np.full(values.shape_of(slot), number)
        return all(map(values.allows, assumptions))

    own = [float(part.data) for part in subterms(*assumptions) if part.op == "number"]
    between = [(low + high) / 2 for low, high in zip(sorted(own), sorted(own)[1:], strict=False)]
    usual = (*_NUMBERS, *own, *(() if slot.axes else _FOR_A_LONE_NUMBER))
    for numbers in usual, (*_RARE_NUMBERS, *between, *(2 * number for number in own)):
        usable = [number for number in dict.fromkeys(numbers) if not (slot.is_whole and number % 1)]
        if pool := [*filter(allows, usable)]:
            return pool
    return []

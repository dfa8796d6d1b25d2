"""Which arrays a formula needs, with which axes, and over which indices its result runs."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from proofs.empirical.audit.formulas.equations import Equation
from proofs.empirical.audit.formulas.names import spellings
from proofs.empirical.audit.formulas.slots import (
    Axis,
    Identity,
    Slot,
    identity_of,
    in_any_case,
    name_of,
    offset_of,
)
from proofs.empirical.audit.formulas.uses import Named, Uses, is_a_plain_index
from proofs.kernel.binding import is_variable, substitute, symbol
from proofs.kernel.build import ONE
from proofs.kernel.sorts import INT, OUTCOME
from proofs.kernel.terms import Term
from proofs.notation.patterns import subterms
from proofs.notation.statement import Range


@dataclass(frozen=True)
class Layout:
    """`running` are the indices that the result has an entry for; the other `letters` have one value.

    Attributes:
        idle_sizes: those that only assumptions mention.
        numbers: the symbols that stand outside of indices and limits.
        labels: the families whose values are indices.
        makes: the identity of the slot to which the equation gives a new value.
    """

    equation: Equation
    slots: tuple[Slot, ...]
    sizes: tuple[Term, ...]
    letters: dict[Term, Range | None]
    running: dict[Term, Range]
    idle_sizes: frozenset[Term]
    numbers: frozenset[Term]
    labels: frozenset[Term]
    makes: Identity | None

    def points_of(self, slot: Slot) -> set[tuple[Term, ...]]:
        """Where an unknown function is taken. One that moves with an index counts twice."""
        uses = (
            t.args[1:] for t in subterms(self.equation.value) if t.op == "apply" and t.args[0] is slot.source
        )
        points = {tuple(arguments[position] for position in slot.points) for arguments in uses}
        moves = any(p.loose or p.free & self.running.keys() for point in points for p in point)
        return points | {()} if moves else points


def layout_of(equation: Equation, parameters: Collection[str], *, is_sliced: bool) -> Layout:
    """With `is_sliced`, an index such as the i of y_i x_i picks one member, unless a sum needs them all."""
    wanted = {in_any_case(parameter) for parameter in parameters}
    untaken = wanted - {in_any_case(name_of(free)) for free in equation.value.free}
    definitions = {d.name: d for d in equation.statement.definitions}
    given = [
        name
        for name, definition in definitions.items()
        if _may_be_among(name, untaken) and all(parameter.sort is INT for parameter in definition.parameters)
    ]
    value = _with_settings(equation, wanted)
    uses, others = Uses(equation.ranges, given), Uses(equation.ranges)
    uses.add(value)
    if equation.subject is not None:
        others.add(equation.subject)
    own = {d.symbol: d for d in equation.statement.declarations}
    declared: dict[Named, Sequence[Range | None]] = {**{s: d.ranges for s, d in own.items()}}
    declared |= {name: d.ranges for name, d in definitions.items()}
    # An entry of what the notes call a vector is taken alone only as a last resort.
    entries: dict[Named, int] = {**{s: d.axes * (not is_sliced) for s, d in own.items()}}
    entries |= {name: d.axes * (not is_sliced) for name, d in definitions.items()}
    uses.sizes |= {
        s for spans in declared.values() for span in spans if span for end in span for s in end.free
    }

    letters = _letters(equation, uses)
    times = {
        letter
        for letter in letters
        if name_of(letter) == "t"
        or any(offset_of(index) for index in _indices((uses, others)) if index.free == {letter})
    }
    whole = _whole_letters(uses, entries, letters, letters - times if not is_sliced else set())
    for letter in sorted(whole, key=name_of):
        uses.limits[letter] = _range_of(letter, uses, declared)
        uses.sizes |= uses.limits[letter][0].free | uses.limits[letter][1].free
    fixed = letters - whole
    slots = [
        slot
        for source in uses.arguments
        if source not in {*letters, *uses.sizes, *equation.components}
        for slot in _slots(source, uses, declared[source], entries[source], fixed, is_sliced)
    ]
    # The function may also take what only the other side has, as a Hessian may take the point.
    for source in others.arguments.keys() - uses.arguments.keys() - letters - uses.sizes:
        spans = declared.get(source, [None])
        if isinstance(source, Term) and all(spans) and _may_be_among(source, wanted):
            axes = tuple(Axis(position, (span,)) for position, span in enumerate(spans) if span)
            slots.append(Slot(source, name_of(source), axes, is_needed=False))

    order = [*_letters_in(equation.subject), *sorted(whole, key=name_of), *equation.components]
    is_returned = (whole - {letter for letter in whole if name_of(letter) in parameters}) | {
        *equation.components
    }
    running = {index: uses.limits[index] for index in dict.fromkeys(order) if index in is_returned}
    spans = [*running.values(), *(span for slot in slots for axis in slot.axes for span in axis.spans)]
    sizes = uses.sizes & value.free.union(*(end.free for span in spans for end in span))
    return Layout(
        replace(equation, value=value),
        tuple(sorted(slots, key=lambda slot: (slot.name, slot.offset, slot.marks))),
        tuple(sorted(sizes, key=name_of)),
        {letter: uses.limits.get(letter) if letter in whole else None for letter in letters - running.keys()},
        running,
        frozenset(uses.sizes - sizes),
        frozenset(uses.numbers),
        frozenset(_labels(value, uses)),
        _made(equation.subject, fixed),
    )


def _may_be_among(source: Named, wanted: set[str]) -> bool:
    groups = (group for mark in "itk" for group in spellings(name_of(source), [mark], 0))
    return any(in_any_case(spelling) in wanted for group in groups for spelling in group)


def _with_settings(equation: Equation, wanted: set[str]) -> Term:
    """A number that the notes fix, as in "η = 0.1", need not be a parameter."""
    value = equation.value
    for left, right in (a.args for a in equation.assumptions if a.op == "eq"):
        is_set = left.op == "symbol" and left not in right.free and left.sort is not INT
        if is_set and not _may_be_among(left, wanted):
            value = substitute(value, {left: right})
    return value


def _indices(all_uses: Sequence[Uses]) -> Iterator[Term]:
    for uses in all_uses:
        for arguments in (arguments for known in uses.arguments.values() for arguments in known):
            yield from (a for a in arguments if is_a_plain_index(a))


def _letters(equation: Equation, uses: Uses) -> set[Term]:
    """The indices that nothing in the formula binds."""
    free = {free for index in _indices((uses,)) for free in index.free if free.op == "symbol"}
    return (
        (free | {v for v in equation.ranges if v.sort is INT and v in equation.value.free})
        - uses.sizes
        - {*equation.components}
    )


def _letters_in(term: Term | None) -> list[Term]:
    arguments = term.args[1:] if term is not None and term.op in ("apply", "named") else ()
    return [argument for argument in arguments if argument.op == "symbol"]


def _whole_letters(uses: Uses, entries: dict[Named, int], letters: set[Term], start: set[Term]) -> set[Term]:
    """A letter picks from a whole array if it shares an axis with an index that runs."""
    whole, count = set(start), -1
    while len(whole) > count:
        count = len(whole)
        for source, known in uses.arguments.items():
            columns = list(zip(*known, strict=True))
            for position, column in enumerate(columns):
                used = {free for index in column if index.sort is INT for free in index.free}
                if used - (letters - whole) or position >= len(columns) - entries[source]:
                    whole |= {
                        letter
                        for index in column
                        for letter in index.free & letters
                        if is_a_plain_index(index)
                    }
    return whole


def _range_of(letter: Term, uses: Uses, declared: dict[Named, Sequence[Range | None]]) -> Range:
    if letter in uses.limits:
        return uses.limits[letter]
    for source, known in uses.arguments.items():
        for position, column in enumerate(zip(*known, strict=True)):
            spans = [*declared[source][position : position + 1], *map(uses.span_of, column)]
            if letter in column and (span := next(filter(None, spans), None)):
                return span
    return ONE, symbol(rf"\mathrm{{count}}({name_of(letter)})    ", INT)


def _slots(
    source: Named,
    uses: Uses,
    declared: Sequence[Range | None],
    entries: int,
    fixed: set[Term],
    is_sliced: bool,
) -> Iterator[Slot]:
    known, name = uses.arguments[source], name_of(source)
    axes, picked, points = [], [], []
    columns = list(zip(*known, strict=True))
    for position, column in enumerate(columns):
        used = {free for index in column for free in index.free}
        if column[0].sort is OUTCOME:
            continue
        if column[0].sort is not INT:
            points.append(position)
        elif used <= fixed and (used or is_sliced) and position < len(columns) - entries:
            picked.append(position)
        else:
            stated = declared[position] if position < len(declared) else None
            spans = (stated,) if stated else tuple(dict.fromkeys(filter(None, map(uses.span_of, column))))
            if not spans:
                raise ValueError(
                    f"the notes do not say how many {name} there are, as in {name}_1, ..., {name}_K"
                )
            axes.append(Axis(position, spans))
    is_whole = isinstance(source, Term) and getattr(source.sort, "result", source.sort) is INT
    for members in dict.fromkeys(tuple((p, arguments[p]) for p in picked) for arguments in known):
        slot = Slot(source, name, tuple(axes), members, tuple(points), is_whole, source in uses.needed)
        yield slot if isinstance(source, Term) else replace(slot, use=_general_use(slot, known.values()))


def _general_use(slot: Slot, uses: Iterable[Term]) -> Term:
    for use in uses:
        indices = {use.args[1 + axis.position] for axis in slot.axes}
        is_its_member = all(use.args[1 + position] is index for position, index in slot.fixed)
        is_closed = all(free.op == "symbol" for free in use.free - indices)
        if is_its_member and is_closed and len(indices) == len(slot.axes) and all(map(is_variable, indices)):
            return use
    raise ValueError(f"{slot} cannot be worked out by itself, so the function must take what it is made from")


def _labels(value: Term, uses: Uses) -> Iterator[Term]:
    """The families of whole numbers that are used as indices, or compared with one."""
    arguments = [a for known in uses.arguments.values() for arguments in known for a in arguments]
    compared = [
        a
        for part in subterms(value)
        if part.op == "eq" and all(a.op != "number" for a in part.args)
        for a in part.args
    ]
    for term in (*arguments, *compared):
        if term.op == "apply" and term.sort is INT:
            yield term.args[0]


def _made(subject: Term | None, fixed: set[Term]) -> Identity | None:
    """The identity of the slot that the equation gives a new value."""
    if subject is None or subject.op not in ("symbol", "apply"):
        return None
    indices = [index for index in subject.args[1:] if index.free and index.free <= fixed]
    return identity_of(name_of(subject.args[0] if subject.args else subject), indices)

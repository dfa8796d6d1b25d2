"""Terms with dots between them, as a sum, a product or a family."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from proofs.reader.resolve.forms import (
    Apply,
    Form,
    Num,
    Opaque,
    Over,
    Power,
    Ref,
    Span,
    letter_of,
    number,
    plain,
    replaced,
    shifted,
    with_offset,
)

_LETTERS = "ikjlmr"


@dataclass(frozen=True)
class Run:
    """`term`, for `index` from `low` to `high`."""

    index: Ref
    term: Form
    low: Form
    high: Form

    def at(self, value: Form) -> Form:
        return _folded(replaced(self.term, {self.index: value}))


def with_ellipsis(name: str, items: Sequence[Form | None]) -> list[Form] | None:
    """The items, with the dots (None) and the terms that they continue as one Over, if that is clear."""
    before, run, after = split_at_dots(items)
    return [*before, Over(name, run.index, Span(run.low, run.high), run.term), *after] if run else None


def split_at_dots(items: Sequence[Form | None]) -> tuple[list[Form], Run | None, list[Form]]:
    """The run that the dots stand for, and the items before and after it that do not follow its pattern."""
    place = items.index(None)
    before, after = ([item for item in part if item is not None] for part in (items[:place], items[place:]))
    if items.count(None) > 1 or not before or not after:
        return [], None, []
    run = _between(before.pop(), after.pop(0))
    if run is None:
        return [], None, []
    while before and _folded(before[-1]) == run.at(shifted(run.low, -1)):
        run = Run(run.index, run.term, shifted(run.low, -1), run.high)
        before.pop()
    while after and _folded(after[0]) == run.at(shifted(run.high, 1)):
        run = Run(run.index, run.term, run.low, shifted(run.high, 1))
        after.pop(0)
    # As in x_1 + x_3 + ... + x_n, a neighbour of the same pattern shows that the steps are not ones.
    neighbours = [(item, run.at(run.high)) for item in before[-1:]] + [
        (run.at(run.low), a) for a in after[:1]
    ]
    is_uneven = any((other := _between(*pair)) and other.term == run.term for pair in neighbours)
    return before, None if is_uneven else run, after


def _between(first: Form, last: Form) -> Run | None:
    taken = first.names | last.names | {ref.key.base for ref in (*first.refs, *last.refs)}
    index = plain(next(letter for letter in _LETTERS + "z" if letter not in taken))
    ends: list[tuple[Form, Form]] = []
    term = _pattern(first, last, index, ends)
    return Run(index, term, *ends[0]) if term is not None and ends else None


def _pattern(first: Form, last: Form, index: Ref, ends: list[tuple[Form, Form]]) -> Form | None:
    """What both are instances of. The first place where they differ gives the `ends` of the index."""
    if first == last:
        return first
    (start, low), (stop, high) = with_offset(first), with_offset(last)
    is_a_count = all(part is None or letter_of(part) for part in (start, stop))
    rises = high > low if start == stop else stop is not None
    if is_a_count and low.denominator == high.denominator == 1 and rises:
        if not ends:
            ends.append((first, last))
        offset = low - with_offset(ends[0][0])[1]
        fits = (shifted(ends[0][0], offset), shifted(ends[0][1], offset)) == (_folded(first), _folded(last))
        return shifted(index, offset) if fits else None
    if isinstance(last, Power) and not isinstance(first, Power):
        first = Power(last.base, number(0)) if first == number(1) else Power(first, number(1))
    if isinstance(last, Opaque) or _outline(first) != _outline(last):
        return None
    if isinstance(last, Over) and first.parts[:2] != last.parts[:2]:
        return None
    parts = [_pattern(a, b, index, ends) for a, b in zip(first.parts, last.parts, strict=True)]
    if any(part is None for part in parts):
        return None
    remaining = iter(part for part in parts if part is not None)
    return last.with_parts(lambda _: next(remaining))


def _outline(form: Form) -> Form:
    return form.with_parts(lambda _: number(0))


def _folded(form: Form) -> Form:
    """With 2 - 1 as 1, r^1 as r and r^0 as 1, as an author would write a first term."""
    form = form.with_parts(_folded)
    match form:
        case Power(base, Num(exponent)) if exponent in (0, 1):
            return base if exponent else number(1)
        case Apply() | Opaque():
            return form
    return shifted(form, Fraction(0))

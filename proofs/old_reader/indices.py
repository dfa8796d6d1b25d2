"""The range of an index, from the places where it is used."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

from proofs.kernel.build import Add, Max, Min
from proofs.kernel.terms import Term, as_term
from proofs.notation.statement import Range


class Use(NamedTuple):
    """An index expression, and the range that its family gives it (None for a guessed family)."""

    place: Term
    span: Range | None


_Linear = dict[Term | None, int]  # the multiple of each part; None is the constant


def _linear(*scaled: tuple[int, Term]) -> _Linear:
    total: Counter[Term | None] = Counter()
    for factor, term in scaled:
        if term.op == "number":
            total[None] += factor * int(term.data)
        elif term.op == "add":
            total.update(_linear(*((factor, arg) for arg in term.args)))
        elif term.op == "mul" and len(term.args) == 2 and term.args[0].op == "number":
            total.update(_linear((factor * int(term.args[0].data), term.args[1])))
        else:
            total[term] += factor
    return {part: count for part, count in total.items() if count}


def _term(linear: _Linear) -> Term:
    parts = [part if count == 1 else count * part for part, count in linear.items() if part is not None]
    return Add(*parts, *[as_term(linear[None])] if None in linear else [])


def difference(left: Term, right: Term) -> int | None:
    """`left - right` of two whole numbers, if it is a constant."""
    linear = _linear((1, left), (-1, right))
    return linear.get(None, 0) if linear.keys() <= {None} else None


def is_empty(span: Range) -> bool:
    """Whether a range has no member, for any sizes from 1 up."""
    low, high = span
    if low.op == "max" or high.op == "min":
        lows, highs = low.args if low.op == "max" else [low], high.args if high.op == "min" else [high]
        return any(map(is_empty, product(lows, highs)))
    length = _linear((1, high), (-1, low))
    return sum(length.values()) < 0 and all(count < 0 for part, count in length.items() if part is not None)


def moves_with(use: Use, index: Term) -> bool:
    """Whether the index counts in the use itself, as in `x_{2i}` but not in `x_{c_i}`."""
    return index in _linear((1, use.place))


def span_of(index: Term, uses: Sequence[Use], outer: frozenset[Term]) -> Range | None:
    """The values at which each `x_{index + c}` and `x_{c - index}` is declared.

    `c` may hold the `outer` variables, and no others.
    """
    lows, highs = [], []
    for use in uses:
        step = _linear((1, use.place)).get(index)
        if use.span is None or step not in (1, -1):
            continue
        offset = _term(_linear((1, use.place), (-step, index)))
        if any(variable.op == "fresh" and variable not in outer for variable in offset.free):
            continue
        low, high = (_term(_linear((step, end), (-step, offset))) for end in use.span[::step])
        lows.append(low)
        highs.append(high)
    return (_tightest(lows, 1), _tightest(highs, -1)) if lows else None


def _tightest(bounds: list[Term], direction: int) -> Term:
    kept: list[Term] = []
    for bound in bounds:
        gaps = [difference(bound, other) for other in kept]
        position = next((k for k, gap in enumerate(gaps) if gap is not None), None)
        if position is None:
            kept.append(bound)
        elif direction * (gaps[position] or 0) > 0:
            kept[position] = bound
    return reduce(Max if direction > 0 else Min, kept)

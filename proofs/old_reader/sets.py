"""The sets that a name can be a member of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from proofs.kernel.binding import bind, fresh
from proofs.kernel.build import ONE, TRUE, And, Between, Eq, Implies, Or, floor
from proofs.kernel.sorts import INT, REAL, BaseSort
from proofs.kernel.terms import Term
from proofs.notation.arrays import Array
from proofs.notation.statement import Range
from proofs.old_reader.indices import difference, is_empty
from proofs.old_reader.limits import Unread
from proofs.old_reader.tree import (
    CURLY,
    NOTHING,
    SQUARE,
    Node,
    factors_of,
    is_bracket,
    items_of,
    scripts_of,
    term_of,
    walk,
)
from proofs.old_reader.values import Misfit, Value, negated, scalar, shape_of

if TYPE_CHECKING:
    from proofs.old_reader.expressions import Reader


@dataclass(frozen=True)
class Domain:
    """Numbers of one sort that pass a test, or arrays of them. `span` is set for `{1, ..., K}`."""

    sort: BaseSort
    test: Callable[[Term], Term] = lambda _: TRUE
    shape: tuple[Term, ...] = ()
    span: Range | None = None

    def holds(self, value: Value) -> Term:
        if shape_of(value) != self.shape or not isinstance(value, Term | Array):
            raise Misfit(
                "{} is not in a set of which each member is {}",
                value,
                Array(self.shape, lambda *_: ONE) if self.shape else ONE,
            )
        indices = tuple(fresh(INT) for _ in self.shape)
        number = value[indices] if isinstance(value, Array) else value
        parts = [Eq(floor(number), number)] * (self.sort is INT and number.sort is not INT) + [
            self.test(number)
        ]
        formula = And(*[part for part in parts if part is not TRUE])
        for index, size, name in reversed([*zip(indices, self.shape, "jk", strict=False)]):
            if formula is not TRUE:
                formula = bind("forall", index, Implies(Between(1, index, size), formula), name=name)
        return formula


_NUMBERS = {
    r"\mathbb{R}": Domain(REAL),
    r"\mathbb{Z}": Domain(INT),
    r"\mathbb{N}": Domain(INT, lambda number: number >= 1),
}
_SIGNS: dict[str, Callable[[Term], Term]] = {
    **dict.fromkeys([">0", "++"], lambda number: number > 0),
    r"\ge0": lambda number: number >= 0,
}
_INTERVALS = ("( )", "( ]", "[ )", "[ ]")


def read_set(reader: Reader, node: Node) -> Domain:
    base, sub, sup = scripts_of(node)
    domain = _numbers(reader, base, sub)
    if sup == NOTHING:
        return domain
    if sup.text == "+":
        raise Unread(rf"authors disagree on whether {node} holds 0: write a bound, such as $x > 0$")
    sizes = split_at_crosses(sup)
    if any(part.kind == "times" or part.text == "x" for size in sizes for part in walk(size)):
        raise Unread(rf"the shape {sup} is not clear: write \times between sizes, and a sum in brackets")
    if len(sizes) > 2:
        raise Unread(f"{node} is neither a set of vectors nor a set of matrices")
    return replace(domain, shape=tuple(reader.whole(size, "a size") for size in sizes), span=None)


def split_at_crosses(node: Node) -> list[Node]:
    parts: list[list[Node]] = [[]]
    for factor in factors_of(node):
        parts.append([]) if factor.text == r"\times" else parts[-1].append(factor)
    return [term_of(tuple(part)) for part in parts]


def _numbers(reader: Reader, base: Node, sub: Node) -> Domain:
    if base.text in _NUMBERS and sub == NOTHING:
        return _NUMBERS[base.text]
    if base.text in _NUMBERS and base.text != r"\mathbb{N}" and sub.text in _SIGNS:
        return replace(_NUMBERS[base.text], test=_SIGNS[sub.text])
    if (base.text, sub.text) == (r"\mathbb{N}", "0"):
        return Domain(INT, _SIGNS[r"\ge0"])
    items = items_of(base.parts[0]) if base.kind == "bracket" and sub == NOTHING else ()
    if is_bracket(base, *_INTERVALS) and len(items) == 2:
        return _interval(reader, base.text, *items)
    if is_bracket(base, SQUARE) and len(items) == 1:
        return _whole_numbers((ONE, reader.whole(items[0], "a size")))
    if is_bracket(base, CURLY) and any(item.kind == "dots" for item in items):
        return _whole_numbers(read_span(reader, items))
    if is_bracket(base, CURLY) and items:
        members = [member for item in items for member in _members(reader, item)]
        sort = INT if all(member.sort is INT for member in members) else REAL
        return Domain(sort, lambda number: Or(*[Eq(number, member) for member in members]))
    raise Unread(f"the set {base}{f'_{{{sub}}}' * (sub != NOTHING)} is not known")


def _members(reader: Reader, node: Node) -> list[Term]:
    value = reader.value(node.parts[0] if node.kind == "plusminus" else node)
    return [
        scalar(member, "a member of a set")
        for member in [negated(value)] * (node.kind == "plusminus") + [value]
    ]


def _whole_numbers(span: Range) -> Domain:
    return Domain(INT, lambda number: Between(span[0], number, span[1]), span=span)


def _interval(reader: Reader, brackets: str, low: Node, high: Node) -> Domain:
    lower = None if str(low) == r"- \infty" else scalar(reader.value(low), "an end of an interval")
    upper = None if str(high) == r"\infty" else scalar(reader.value(high), "an end of an interval")

    def test(number: Term) -> Term:
        above = [] if lower is None else [lower < number if brackets[0] == "(" else lower <= number]
        below = [] if upper is None else [number < upper if brackets[-1] == ")" else number <= upper]
        return And(*above, *below)

    return Domain(REAL, test)


def read_span(reader: Reader, items: Sequence[Node]) -> Range:
    """The ends of `1, ..., n`, `1, 2, ..., n - 1, n` or `1, 2, 3`, which must count up in ones."""
    runs: list[list[Term]] = [[]]
    for item in items:
        runs.append([]) if item.kind == "dots" else runs[-1].append(reader.whole(item, "an end of a range"))
    listed = ", ".join(map(str, items))
    if len(runs) > 2 or not all(runs):
        raise Unread(f"the range {listed} needs a first and a last value")
    low, high = runs[0][0], runs[-1][-1]
    in_ones = all(difference(term, run[0]) == k for run in runs for k, term in enumerate(run))
    falls = is_empty((low, high)) or (high.op == "number" and low.op != "number" and high.data <= 1)
    if falls or not in_ones:
        raise Unread(f"the range {listed} does not count up in ones")
    return low, high

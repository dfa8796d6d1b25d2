"""The grammar of a range: what may follow "for"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofs.old_reader.limits import Unread
from proofs.old_reader.outline import Sign
from proofs.old_reader.syntax import parse
from proofs.old_reader.tree import Node, factors_of, items_of
from proofs.old_reader.vocabulary import INDEX_LETTERS

ORDERS = (r"\le", "<", r"\ge", ">")
_DOTS = Node("dots", r"\dots")
Run = tuple[Node, ...]  # the comma-separated parts of one formula


@dataclass(frozen=True)
class Quantifier:
    """`values` are those of `1, ..., n`; `among` is a set; `guard` is a bound such as `t \\ge 1`."""

    name: str
    values: tuple[Node, ...] = ()
    among: Node | None = None
    guard: Node | None = None
    may_be_real: bool = False  # its values come from `0 \le t \le n`


def run_of(signs: Sequence[Sign]) -> Run:
    node = parse(signs)
    if node.kind == "colon":
        *before, last = items_of(node.parts[0])
        first, *after = items_of(node.parts[1])
        return (*before, Node("colon", "", (last, first)), *after)
    return tuple(part for item in items_of(node) for part in _apart_at_dots(item))


def _apart_at_dots(node: Node) -> list[Node]:
    """`i = 1 \\dots n` and `1, \\dots n`, as if they had all their commas."""
    *before, last = node.parts if node.kind == "chain" else (node,)
    factors = factors_of(last.parts[0].parts[0] if last.kind == "sum" else last)
    position = next((k for k, factor in enumerate(factors) if factor.kind == "dots"), None)
    if position is None or len(factors) == 1 or (last.kind == "sum" and position + 1 == len(factors)):
        return [node]
    low, high = factors[:position], factors[position + 1 :]
    if (
        any(factor.kind in ("times", "slash") for factor in factors)
        or len(low) > 1
        or len(high) > 1
        or (before and not low)
    ):
        return [node]
    parts = [*low, factors[position], *high]
    if last.kind == "sum":
        if last.parts[0].kind == "minus":
            return [node]
        parts[-1] = last._replace(parts=(last.parts[0]._replace(parts=high), *last.parts[1:]))
    return [Node("chain", "", (*before, parts[0])), *parts[1:]] if before else parts


def quantifiers_of(run: Run) -> list[Quantifier]:
    """The meaning of `i, j = 1, ..., n`, `1 \\le i \\le n`, `x \\in [0, 1]`, `t \\ge 1`, or a bare `i`."""
    found: list[Quantifier] = []
    names: list[str] = []
    rest = list(run[::-1])
    while rest:
        node = rest.pop()
        if node.kind == "name":
            names.append(node.text)
            continue
        sides, relations = node.parts[::2], [relation.text for relation in node.parts[1::2]]
        if relations == [r"\le", "<", r"\le"] and not names and sides[1].kind == sides[2].kind == "name":
            span = (sides[0], _DOTS, sides[3])
            found += [
                Quantifier(side.text, span, may_be_real=side.text not in INDEX_LETTERS) for side in sides[1:3]
            ]
            found.append(Quantifier(sides[1].text, guard=node._replace(parts=node.parts[2:5])))
            continue
        subject = sides[len(sides) == 3] if node.kind == "chain" and len(sides) <= 3 else node
        if subject.kind != "name" or not set(relations) <= {"=", r"\in", r"\ne", *ORDERS}:
            raise Unread(f"{node} is not a range")
        if relations == ["="]:
            values = [sides[1]]
            while (
                rest
                and rest[-1].kind != "chain"
                and not (
                    len(values) > 2 and values[-2].kind == "dots" and rest[-1].kind == "name" and rest[1:]
                )
            ):
                values.append(rest.pop())
            if len(values) == 1:
                raise Unread(f"{node} is not a range")
            quantifier = Quantifier("", tuple(values))
        elif relations == [r"\in"]:
            quantifier = Quantifier("", among=sides[1])
        elif (
            relations == [r"\le", r"\le"]
            and subject.text in (*INDEX_LETTERS, "t")
            and sides[0].kind == "number"
            and sides[2].kind != "number"
        ):
            quantifier = Quantifier("", (sides[0], _DOTS, sides[2]), may_be_real=subject.text == "t")
        elif names or "=" in relations or r"\in" in relations:
            raise Unread(f"{node} is not a range")
        else:
            quantifier = Quantifier("", guard=node)
        found += [replace(quantifier, name=name) for name in (*names, subject.text)]
        names = []
    return found + [Quantifier(name) for name in names]

"""Expressions in scalar unknowns, with no binders: what a statement becomes once its sizes are chosen.

A formula is a number too, positive when it is true. `le` and `eq` compare their one argument with 0.
`and` reads from left to right, while `all` needs every part to be defined.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from operator import attrgetter
from typing import Any, TypeAlias

from proofs.models.numbers.arithmetic import EXACT, FUNCTIONS, operation
from proofs.models.numbers.reals import Irrational, Rational, plain
from proofs.models.numbers.truth import NoValue, Undecided

YES, NO = 1, -1
EXACTLY: dict[str, Callable[..., Any]] = {op: operation(EXACT, op) for op in FUNCTIONS}

_PARTIAL = ("undefined", "inv", "log", "sqrt", "pow", "sign")
_MAX_MERGED_TERMS = 3


class Node:
    """The data of `add` is (constant, weights), of `const` a rational, and of `unknown` its position."""

    __slots__ = ("args", "cache", "data", "is_partial", "number", "op", "support")

    def __init__(self, op: str, data: Any, args: tuple[Node, ...], number: int) -> None:
        self.op, self.data, self.args = op, data, args
        self.number = number  # greater than that of any part
        self.support: int = 1 << data if op == "unknown" else 0  # bit k is set if it uses unknown k
        self.is_partial: bool = op in _PARTIAL
        self.cache: Any = None  # its constants as floats
        for arg in args:
            self.support |= arg.support
            self.is_partial |= arg.is_partial


Value: TypeAlias = Node | int | Fraction


class Graph:
    """Builds nodes, each once, and works out what is constant. Past `limit` steps it raises Undecided."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.steps = 0
        self._nodes: dict[Hashable, Node] = {}

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.limit:
            raise Undecided("the statement is too large at these sizes")

    def node(self, op: str, *args: Value, data: Any = None) -> Node:
        key = (op, data, tuple([arg if type(arg) is Node else self.lift(arg) for arg in args]))
        self.spend(1 + len(args))
        made = Node(*key, len(self._nodes))
        return self._nodes.setdefault(key, made)

    def lift(self, value: Value) -> Node:
        return value if isinstance(value, Node) else self.node("const", data=value)

    def combine(self, terms: Iterable[tuple[Rational, Value]], depth: int = 0) -> Value:
        """A weighted sum. Short sums inside it are merged, and so are all down to `depth`."""
        constant: Rational = 0
        weights: dict[Node, Rational] = {}
        pending = [(weight, value, depth) for weight, value in terms]
        for weight, value, levels in pending:
            if not isinstance(value, Node):
                constant = plain(constant + weight * value)
            elif value.op == "add" and (levels > 0 or (levels == 0 and len(value.args) <= _MAX_MERGED_TERMS)):
                pending.append((weight, value.data[0], 0))
                inner = zip(value.data[1], value.args, strict=True)
                pending += [(plain(weight * w), arg, levels - 1) for w, arg in inner]
            else:
                weights[value] = plain(weights[value] + weight) if value in weights else weight
        # A term that cancels still has to be defined.
        kept = [node for node, weight in weights.items() if weight or node.is_partial]
        if not kept:
            return constant
        if len(kept) == 1 and weights[kept[0]] == 1 and not constant:
            return kept[0]
        return self.node("add", *kept, data=(constant, tuple([weights[node] for node in kept])))

    def add(self, *values: Value) -> Value:
        return self.combine([(1, value) for value in values])

    def subtract(self, left: Value, right: Value) -> Value:
        return self.combine([(1, left), (-1, right)])

    def multiply(self, *values: Value) -> Value:
        weight: Rational = 1
        factors = []
        for value in values:
            if not isinstance(value, Node):
                weight = plain(weight * value)
            elif value.op == "add" and len(value.args) == 1 and not value.data[0]:
                weight = plain(weight * value.data[1][0])
                factors.append(value.args[0])
            else:
                factors.append(value)
        if not factors:
            return weight
        product = factors[0] if len(factors) == 1 else self.node("mul", *sorted(factors, key=_by_age))
        return product if weight == 1 else self.combine([(weight, product)])

    def divide(self, top: Value, bottom: Value) -> Value:
        return self.multiply(top, self.apply("inv", bottom))

    def apply(self, op: str, *args: Value) -> Value:
        """One of the arithmetic's FUNCTIONS."""
        if op == "pow" and type(args[1]) is int and 1 <= args[1] <= 2:
            return self.multiply(*[args[0]] * args[1])
        if op not in ("exp", "log") and not any(isinstance(arg, Node) for arg in args):
            with suppress(NoValue):
                result: Value = EXACTLY[op](*args)
                if not isinstance(result, Irrational):
                    return result
        return self.node(op, *args)

    def choose(self, condition: Value, then: Value, otherwise: Value) -> Value:
        if isinstance(condition, Node):
            return self.node("ite", condition, then, otherwise)
        return then if condition > 0 else otherwise

    def compare(self, op: str, left: Value, right: Value) -> Value:
        if op == "lt":
            return self.negate(self.compare("le", right, left))
        difference = self.combine([(1, left), (-1, right)], depth=2)
        if isinstance(difference, Node):
            return self.node(op, difference)
        return YES if difference == 0 or (difference < 0 and op == "le") else NO

    def negate(self, formula: Value) -> Value:
        if not isinstance(formula, Node):
            return -formula
        return formula.args[0] if formula.op == "not" else self.node("not", formula)

    def conjoin(self, formulas: Iterable[Value], op: str = "and") -> Value:
        parts: list[Value] = []
        for formula in formulas:
            if formula != YES:
                parts.append(formula)
            if formula == NO and op == "and":
                break
        if NO in parts and not any(isinstance(part, Node) and part.is_partial for part in parts):
            return NO
        return YES if not parts else parts[0] if len(parts) == 1 else self.node(op, *parts)

    def disjoin(self, formulas: Iterable[Value], op: str = "and") -> Value:
        return self.negate(self.conjoin(map(self.negate, formulas), op))

    def substitute(self, roots: Sequence[Value], values: Mapping[Node, Value]) -> list[Value]:
        """Replace unknowns, all at once."""
        done = dict(values)
        for node in schedule(roots, support_of(values)):
            if node.args:
                args = [arg.data if arg.op == "const" else done.get(arg, arg) for arg in node.args]
                done[node] = self._rebuild(node, args)
        return [done.get(root, root) if isinstance(root, Node) else root for root in roots]

    def _rebuild(self, node: Node, args: list[Value]) -> Value:
        match node.op:
            case "add":
                return self.combine([(1, node.data[0]), *zip(node.data[1], args, strict=True)])
            case "mul":
                return self.multiply(*args)
            case "ite":
                return self.choose(*args)
            case "le" | "eq":
                return self.compare(node.op, args[0], 0)
            case "not":
                return self.negate(*args)
            case "and" | "all":
                return self.conjoin(args, node.op)
        return self.apply(node.op, *args)


_by_age = attrgetter("number")


def support_of(values: Iterable[Value]) -> int:
    support = 0
    for value in values:
        support |= value.support if isinstance(value, Node) else 0
    return support


def positions(support: int) -> list[int]:
    return [position for position, bit in enumerate(bin(support)[:1:-1]) if bit == "1"]


def schedule(roots: Iterable[Value], using: int | None = None) -> list[Node]:
    """The nodes under the roots, parts first: all of them, or those that use some of the given unknowns."""
    seen: set[Node] = set()
    pending = [root for root in roots if isinstance(root, Node)]
    while pending:
        node = pending.pop()
        if node not in seen and (using is None or node.support & using):
            seen.add(node)
            pending += node.args
    return sorted(seen, key=_by_age)


def nodes_in(values: Iterable[Any]) -> Iterator[Node]:
    for value in values:
        if isinstance(value, tuple):
            yield from nodes_in(value)
        elif isinstance(value, Node):
            yield value


def comparisons(formula: Node, is_wanted: bool = True) -> Iterator[tuple[Node, bool]]:
    """The comparisons in a formula, each with the truth value that helps to make the formula true."""
    if formula.op in ("le", "eq"):
        yield formula, is_wanted
    elif formula.op in ("not", "and", "all", "ite"):
        for part in formula.args:
            yield from comparisons(part, is_wanted != (formula.op == "not"))

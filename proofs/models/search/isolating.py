"""Solving `expression = 0` in closed form, for one unknown or for a factor that scales several."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from proofs.models.unrolled.graph import Graph, Node, Value, schedule, support_of

# Coefficients by power of the quantity that is solved for. Powers may be negative.
_Polynomial = dict[int, Value]

_MAX_TERMS = 3


@dataclass(frozen=True)
class Solution:
    """The value of the one unknown or, if there are several, the factor to multiply them by.

    Where there are two roots it uses the unknowns' present values, to pick the nearer.
    """

    unknowns: tuple[Node, ...]
    value: Value

    @property
    def is_linear(self) -> bool:
        return not support_of([self.value]) & support_of(self.unknowns)

    def values(self, graph: Graph) -> dict[Node, Value]:
        if len(self.unknowns) == 1:
            return {self.unknowns[0]: self.value}
        return {unknown: graph.multiply(unknown, self.value) for unknown in self.unknowns}


def isolate(graph: Graph, expression: Node, unknowns: tuple[Node, ...]) -> Solution | None:
    moving = support_of(unknowns)
    target: Value = 0
    while (inner := _undo(graph, expression, target, moving)) is not None:
        expression, target = inner
    polynomial = _expand(graph, expression, moving, scaled=len(unknowns) > 1)
    if polynomial is None:
        return None
    polynomial = _total(graph, [(1, polynomial), (-1, {0: target})])
    root = _root(graph, polynomial, unknowns[0] if len(unknowns) == 1 else 1)
    return None if root is None else Solution(unknowns, root)


def _undo(graph: Graph, node: Node, target: Value, moving: int) -> tuple[Node, Value] | None:
    """If only one part of the node moves: that part, and the value that it must have."""
    parts = [arg for arg in node.args if arg.support & moving]
    if len(set(parts)) != 1:
        return None
    part, others = parts[0], [_plain(arg) for arg in node.args if not arg.support & moving]
    match node.op:
        case "add" if weight := node.data[1][node.args.index(part)]:
            rest = [(-w, arg) for w, arg in zip(node.data[1], node.args, strict=True) if arg is not part]
            return part, graph.divide(graph.combine([(1, target), (-1, node.data[0]), *rest]), weight)
        case "mul":
            return part, _undo_power(graph, part, graph.divide(target, graph.multiply(*others)), len(parts))
        case "pow" if others and part is node.args[0]:
            return part, _undo_power(graph, part, target, others[0])
        case "pow" if others:
            return part, graph.divide(graph.apply("log", target), graph.apply("log", others[0]))
        case "inv" | "exp" | "log":
            return part, graph.apply({"inv": "inv", "exp": "log", "log": "exp"}[node.op], target)
        case "sqrt":
            return part, graph.multiply(target, target)
        case "abs":
            return part, graph.multiply(_side(graph, part), target)
        case "max" | "min":
            return part, target
    return None


def _undo_power(graph: Graph, base: Node, target: Value, exponent: Value) -> Value:
    if exponent == 1:
        return target
    side = 1 if type(exponent) is not int else _side(graph, target if exponent % 2 else base)
    return graph.multiply(side, graph.apply("pow", graph.apply("abs", target), graph.apply("inv", exponent)))


def _side(graph: Graph, value: Value) -> Value:
    return graph.choose(graph.compare("le", 0, value), 1, -1)


def _plain(node: Node) -> Value:
    return node.data if node.op == "const" else node


def _expand(graph: Graph, root: Node, moving: int, *, scaled: bool) -> _Polynomial | None:
    known: dict[Node, _Polynomial] = {}
    for node in schedule([root], moving):
        parts = [known.get(arg, {0: _plain(arg)}) for arg in node.args]
        if node.op == "unknown":
            polynomial: _Polynomial | None = {1: node if scaled else 1}
        elif node.op == "add":
            polynomial = _total(graph, [(1, {0: node.data[0]}), *zip(node.data[1], parts, strict=True)])
        elif node.op == "mul":
            polynomial = reduce(lambda p, q: _product(graph, p, q), parts)
        elif node.op == "ite" and not node.args[0].support & moving:
            then, otherwise = parts[1:]
            polynomial = {
                k: graph.choose(node.args[0], then.get(k, 0), otherwise.get(k, 0)) for k in then | otherwise
            }
        else:
            polynomial = _homogeneous(node, parts) if scaled else None
        if polynomial is None or len(polynomial) > _MAX_TERMS:
            return None
        known[node] = polynomial
    return known.get(root)


def _homogeneous(node: Node, parts: list[_Polynomial]) -> _Polynomial | None:
    """A positive factor passes through these operations."""
    if any(len(part) != 1 for part in parts):
        return None
    first, *rest = (next(iter(part)) for part in parts)
    if node.op in ("abs", "max", "min") and rest in ([], [first]):
        return {first: node}
    if node.op == "inv" or (node.op == "pow" and type(node.args[1].data) is int and rest == [0]):
        return {first * (-1 if node.op == "inv" else node.args[1].data): node}
    return {first // 2: node} if node.op == "sqrt" and first % 2 == 0 else None


def _total(graph: Graph, terms: Iterable[tuple[Value, _Polynomial]]) -> _Polynomial:
    by_power: dict[int, list[Value]] = {}
    for weight, polynomial in terms:
        for power, coefficient in polynomial.items() if weight != 0 else ():
            by_power.setdefault(power, []).append(graph.multiply(weight, coefficient))
    totals = {power: graph.add(*coefficients) for power, coefficients in by_power.items()}
    return {power: total for power, total in totals.items() if total != 0}


def _product(graph: Graph, left: _Polynomial, right: _Polynomial) -> _Polynomial:
    return _total(graph, [(c, {j + k: d for k, d in right.items()}) for j, c in left.items()])


def _root(graph: Graph, polynomial: _Polynomial, present: Value) -> Value | None:
    low, high = min(polynomial, default=0), max(polynomial, default=0)
    if low == high:
        return 0 if low > 0 else None
    if len(polynomial) == 2:
        ratio = graph.multiply(-1, graph.divide(polynomial[low], polynomial[high]))
        return _undo_power(graph, graph.lift(present), ratio, high - low)
    if high - low != 2:
        return None
    c, b, a = (polynomial[power] for power in range(low, high + 1))
    centre = graph.divide(b, graph.multiply(-2, a))
    radius = graph.apply("sqrt", graph.subtract(graph.multiply(centre, centre), graph.divide(c, a)))
    return graph.add(centre, graph.multiply(_side(graph, graph.subtract(present, centre)), radius))

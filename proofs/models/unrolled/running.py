"""Evaluating nodes: in floats at many points at once, which only guides the search, or exactly at one.

In floats an undefined value is NaN, and a formula is its margin: how true it is, relative to its terms.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, assert_never

import numpy as np
from numpy.typing import NDArray

from proofs.kernel.primitives import Op
from proofs.models.numbers.arithmetic import EXACT, FUNCTIONS, Function
from proofs.models.numbers.reals import Number, sign
from proofs.models.numbers.truth import NoValue, Undefined
from proofs.models.unrolled.graph import EXACTLY, NO, YES, Node, Value, schedule

Floats = NDArray[np.float64]  # points have a row for each unknown and a column for each point

TOLERANCE = 1e-12
_LEAST_SCALE = 1e-3


def as_float(value: Number) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf * sign(value)
    except NoValue:
        return math.nan


def _left_to_right(first: Any, second: Any) -> Any:
    return np.where(first < 0, np.fmin(first, second), np.minimum(first, second))


def _gamma(x: Any) -> Any:
    from scipy.special import gamma  # slow to load, and seldom needed

    return gamma(np.where(x > 0, x, np.nan))


def _on_floats(op: Function) -> Callable[..., Any]:
    match op:
        case Op.PI:
            return lambda: np.float64(np.pi)
        case Op.INV:
            return lambda x: 1 / x + 0 * (1 / x)  # NaN at 0
        case Op.EXP:
            return np.exp
        case Op.LOG:
            return lambda x: np.log(np.where(x > 0, x, np.nan))
        case Op.SQRT:
            return np.sqrt
        case Op.SIN:
            return np.sin
        case Op.COS:
            return np.cos
        case Op.ARCTAN:
            return np.arctan
        case Op.GAMMA:
            return _gamma
        case Op.POW:
            return lambda x, y: np.where((x == 0) & (y < 0), np.nan, np.power(x, y)) + 0 * (x + y)
        case Op.ABS:
            return np.abs
        case Op.SIGN:
            return lambda x: x / np.abs(x)
        case Op.FLOOR:
            return lambda x: np.floor(x + TOLERANCE)
        case Op.MAX:
            return np.maximum
        case Op.MIN:
            return np.minimum
        case _:
            assert_never(op)


_ON_FLOATS: dict[str, Callable[..., Any]] = {
    **{op: _on_floats(op) for op in FUNCTIONS},
    "mul": lambda first, *rest: math.prod(rest, start=first),
    "undefined": lambda: np.float64(np.nan),
    "ite": lambda condition, then, otherwise: np.where(condition > 0, then, otherwise) + 0 * condition,
    "not": np.negative,
    "and": lambda *parts: reduce(_left_to_right, parts),
    "all": lambda *parts: reduce(np.minimum, parts),
}


class Program:
    """Computes some nodes. `cost` is about the number of array operations that a run takes."""

    def __init__(self, roots: Sequence[Value]) -> None:
        self.roots = roots
        self.nodes = schedule(roots)
        self.cost = 8 + len(roots) + sum(1 + len(node.args) for node in self.nodes)

    def floats(self, points: Floats) -> Floats:
        """A row for each root. The caller silences numpy's warnings."""
        values: dict[Node, Any] = {}
        for node in self.nodes:
            op = node.op
            if op == "unknown":
                values[node] = points[node.data]
            elif op == "add":
                values[node] = _weighted_sum(node, values)
            elif op in ("const", "irrational"):
                values[node] = np.float64(as_float(node.data))
            elif op in ("le", "eq"):
                values[node] = _margin(node, values)
            else:
                values[node] = _ON_FLOATS[op](*[values[arg] for arg in node.args])
        rows = np.empty((len(self.roots), points.shape[1]))
        for row, root in enumerate(self.roots):
            rows[row] = values[root] if isinstance(root, Node) else as_float(root)
        return rows

    def exact(self, point: Sequence[Number]) -> list[Number]:
        """Raises Undefined if a root has no value that can be found."""
        values: dict[Node, Number] = {}
        for node in self.nodes:
            with suppress(NoValue, KeyError):  # a part that has no value is left out
                values[node] = point[node.data] if node.op == "unknown" else _exactly(node, values)
        if any(isinstance(root, Node) and root not in values for root in self.roots):
            raise Undefined("an unknown has no value at this point")
        return [values[root] if isinstance(root, Node) else root for root in self.roots]


def _weighted_sum(node: Node, values: dict[Node, Any]) -> Any:
    if node.cache is None:
        node.cache = as_float(node.data[0]), [*zip(map(as_float, node.data[1]), node.args, strict=True)]
    total, terms = node.cache
    for weight, arg in terms:
        value = values[arg]
        total = total + value if weight == 1 else total - value if weight == -1 else total + weight * value
    return total


def _margin(comparison: Node, values: dict[Node, Any]) -> Any:
    (difference,) = comparison.args
    constant, terms = difference.cache if difference.op == "add" else (0.0, [(1.0, difference)])
    scale = _LEAST_SCALE + abs(constant)
    for weight, arg in terms:
        scale = scale + abs(values[arg] if abs(weight) == 1 else weight * values[arg])
    excess = values[difference] / scale
    return TOLERANCE - (excess if comparison.op == "le" else abs(excess))


def _exactly(node: Node, values: dict[Node, Any]) -> Any:
    match node.op:
        case "const" | "irrational":
            return node.data
        case "undefined":
            raise Undefined
        case "ite":
            return values[node.args[1 if values[node.args[0]] == YES else 2]]
        case "and" | "all":
            return YES if all(values[arg] == YES for arg in node.args) else NO
    args = [values[arg] for arg in node.args]
    match node.op:
        case "add":
            terms = (weight * arg for weight, arg in zip(node.data[1], args, strict=True))
            return EXACT.number(sum(terms, node.data[0]))
        case "mul":
            return EXACT.product(args)
        case "le" | "eq":
            return YES if sign(args[0]) in (0, -1 if node.op == "le" else 0) else NO
        case "not":
            return -args[0]
    return EXACTLY[node.op](*args)

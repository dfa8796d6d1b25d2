"""The meaning of an expression: its terms, runs of factors, brackets and exponents."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from proofs.kernel.build import And, Or, exp, sqrt
from proofs.kernel.terms import Term, as_term
from proofs.old_reader import values
from proofs.old_reader.big_operators import read_big_operator
from proofs.old_reader.calculus import is_derivative, read_derivative
from proofs.old_reader.context import Key
from proofs.old_reader.functions import acts_as_an_operator, read_function
from proofs.old_reader.gradients import is_gradient_at_a_point, read_gradient
from proofs.old_reader.guesses import Guess, Reconsider
from proofs.old_reader.limits import Unread
from proofs.old_reader.names import component, read_name
from proofs.old_reader.norms import read_norm
from proofs.old_reader.scope import Scope
from proofs.old_reader.sets import read_set
from proofs.old_reader.spelling import TRANSPOSES
from proofs.old_reader.tree import (
    CURLY,
    NOTHING,
    ROUND,
    SQUARE,
    Node,
    factors_of,
    is_big_operator,
    is_bracket,
    items_of,
    scripts_of,
)
from proofs.old_reader.values import Divisor, Misfit, Row, Value, scalar
from proofs.old_reader.vocabulary import ENTRYWISE, STEP_RELATIONS

_BARS, _DOUBLE_BARS, _ANGLES = "| |", r"\| \|", r"\langle \rangle"


class Factors:
    """What is left of a term."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self._rest = list(reversed(nodes))

    def __bool__(self) -> bool:
        return bool(self._rest)

    def peek(self, ahead: int = 0) -> Node:
        return self._rest[-1 - ahead] if ahead < len(self._rest) else NOTHING

    def left(self) -> list[Node]:
        return self._rest[::-1]

    def take(self) -> Node:
        if not self._rest:
            raise Unread("an operator has nothing to work on")
        return self._rest.pop()


class Reader:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def side(self, node: Node) -> Value:
        with self.scope.side():
            return self.value(node)

    def value(self, node: Node) -> Value:
        if node.kind != "sum":
            return self.product(Factors(factors_of(node)))
        terms = [(term.kind, self.value(term.parts[0])) for term in node.parts]
        return values.added([values.negated(value) if kind == "minus" else value for kind, value in terms])

    def whole(self, node: Node, role: str) -> Term:
        """A size, or a limit of a range."""
        return self.scope.whole(scalar(self.value(node), role), role, "size")

    def condition(self, node: Node) -> Term:
        """What an indicator or a filter tests."""
        if node.kind in ("list", "both", "either"):
            return (Or if node.kind == "either" else And)(*map(self.condition, node.parts))
        if is_bracket(node, ROUND, CURLY):
            return self.condition(node.parts[0])
        if node.kind != "chain":
            raise Unread(f"{node} is not a condition")
        parts = node.parts
        return And(*[self.link(*parts[k : k + 3]) for k in range(0, len(parts) - 1, 2)])

    def link(self, left: Node, relation: Node, right: Node, *, sides: bool = False) -> Term:
        read = self.side if sides else self.value
        if relation.text == r"\in":
            return read_set(self, right).holds(read(left))
        if relation.text not in STEP_RELATIONS:
            raise Unread(f"{relation.text} is not a relation that is checked")
        return values.related(read(left), relation.text, read(right))

    def product(self, rest: Factors) -> Value:
        """All the factors that are left."""
        runs: list[list[Value | Divisor]] = [[]]
        joints: set[str] = set()
        while rest or not runs[-1]:
            kind = rest.peek().kind
            if kind in ("times", "slash") and not runs[-1]:
                raise Unread("an operator has nothing to work on")
            if kind == "times":
                joints.add(rest.take().text)
                runs.append([])
            elif kind == "slash":
                rest.take()
                runs[-1].append(Divisor(scalar(self.factor(rest), "a divisor")))
                if rest and rest.peek().kind not in ("times", "slash"):
                    raise Unread(f"it is not clear whether {rest.peek()} is under the slash: add brackets")
            else:
                runs[-1].append(self.factor(rest))
                self._prefer_a_column_after_a_row(runs[-1])
        if ENTRYWISE in joints:
            if len(joints) > 1 or any(
                sum(not isinstance(f, Term | Divisor) for f in run) > 1 for run in runs
            ):
                raise Unread(r"it is not clear which product comes first beside \odot: add brackets")
            return reduce(values.entrywise_product, map(values.multiplied, runs))
        if r"\times" in joints and sum(len(values.shape_of(values.multiplied(run))) == 1 for run in runs) > 1:
            raise Unread("cross products are not read")
        return values.dotted(runs)

    def _prefer_a_column_after_a_row(self, run: Sequence[Value | Divisor]) -> None:
        if (
            len(run) > 1
            and isinstance(run[-2], Row)
            and isinstance(run[-1], Term)
            and self.scope.guessed_in(run[-1])
        ):
            raise Misfit("cannot multiply {} by {}", run[-2], run[-1])

    def factor(self, rest: Factors) -> Value:
        """One factor, with all that it takes from `rest`."""
        node = rest.take()
        base, sub, sup = scripts_of(node)
        if node.kind == "negative":
            return values.negated(self.factor(rest))
        if is_big_operator(node):
            return read_big_operator(self, node, rest)
        if is_gradient_at_a_point(self.scope, node, rest):
            return read_gradient(self, rest)
        if is_derivative(node):
            return read_derivative(self, node, rest)
        if base.kind == "operator" or acts_as_an_operator(self, node, rest.peek()):
            return read_function(self, node, rest)
        if base.kind == "name":
            return read_name(self, node, rest)
        return self.scripted(base, sub, sup)

    def scripted(self, base: Node, sub: Node, sup: Node) -> Value:
        if is_bracket(base, _BARS) and is_bracket(base.parts[0], _BARS):
            base = base.parts[0]._replace(text=_DOUBLE_BARS)
        if is_bracket(base, _DOUBLE_BARS):
            return read_norm(self, self.value(base.parts[0]), str(sub), sup)
        if base.kind == "number" and self.is_transpose(sup, declared_too=False) and sup.text != "T":
            raise Unread(f"{base} has no transpose: a vector of ones is not read")
        value = self._atom(base)
        if sup.text == "T" and sub == NOTHING and isinstance(value, Term) and _holds_a_transpose(base):
            if not self.is_transpose(sup, declared_too=False):
                raise Unread(rf"{base}^T may be a transpose or a power: write ^\top, or ^{{(T)}} for a power")
            return value
        return self.power(value if sub == NOTHING else component(self, value, sub, sup), sup)

    def _atom(self, node: Node) -> Value:
        match node.kind:
            case "number":
                return as_term(Fraction(node.text))
            case "fraction":
                return values.quotient(*map(self.value, node.parts))
            case "root":
                return sqrt(scalar(self.value(node.parts[0]), "what is under a root"))
            case "scripted":
                return self.value(node)
            case "bracket" if node.text in (ROUND, SQUARE, CURLY):
                return self.value(node.parts[0])
            case "bracket" if node.text == _BARS:
                return abs(
                    scalar(self.value(node.parts[0]), r"what is between single bars (a norm is \|x\|)")
                )
            case "bracket" if node.text == _ANGLES and len(items_of(node.parts[0])) == 2:
                return values.inner_product(*map(self.value, node.parts[0].parts))
            case "dots":
                raise Unread(r"an ellipsis is not read: write \sum or \prod")
            case "group":
                raise Unread(f"braces do not show: put {node.parts[0]} in brackets")
            case "colon":
                raise Unread(f"conditioning is not read, as in {node}")
        raise Unread(f"{node} is not a number, a vector or a matrix")

    def is_transpose(self, sup: Node, *, declared_too: bool) -> bool:
        """`T` may also be a power, if there is such a number."""
        if sup.kind != "name" or sup.text not in TRANSPOSES:
            return False
        entity = self.scope.entity(Key("T"))
        return sup.text != "T" or declared_too or not ("T" in self.scope.locals or entity)

    def power(self, base: Value, sup: Node, *, euler: bool = False) -> Value:
        if sup == NOTHING:
            return base
        if self.is_transpose(sup, declared_too=not isinstance(base, Term)):
            guessed = self.scope.may_be_arrays(base) if isinstance(base, Term) else []
            if guessed:
                options = [
                    {key: Guess("array", shape)} for shape in ((None,), (None, None)) for key in guessed
                ]
                raise Reconsider("a transpose needs a vector or a matrix", options)
            if sup.text != "T" or not isinstance(base, Term):
                return values.transposed(base)
        if sup.text.startswith(ENTRYWISE) and (count := sup.text.removeprefix(ENTRYWISE)):
            return reduce(values.entrywise_product, [base] * int(count))
        exponent = scalar(self.value(sup), "an exponent")
        return exp(exponent) if euler else values.raised(base, exponent)


def _holds_a_transpose(bracket: Node) -> bool:
    inner = factors_of(bracket.parts[0]) if is_bracket(bracket, ROUND, SQUARE) else ()
    return any(scripts_of(factor)[2].text in TRANSPOSES for factor in inner[:-1])

"""Named functions: exp and log, max and min, sign, trace and indicators, and how far each reaches."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from proofs.kernel.build import Indicator, Max, Min, exp, log, sign
from proofs.kernel.terms import Term
from proofs.notation.arrays import Array, trace
from proofs.old_reader.context import Key
from proofs.old_reader.limits import Unread
from proofs.old_reader.moments import moment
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
    walk,
)
from proofs.old_reader.values import Misfit, Value, scalar
from proofs.old_reader.vocabulary import COVARIANCE, EXPECTATION, INDICATOR, SIGN, TRACE, VARIANCE

if TYPE_CHECKING:
    from proofs.old_reader.expressions import Factors, Reader

_SCALAR_FUNCTIONS = {r"\exp": exp, r"\log": log, SIGN: sign}
_MOMENTS = (EXPECTATION, VARIANCE, COVARIANCE)
_PLAIN_INDICATORS = ("1", "I", r"\mathbf{I}", r"\mathrm{I}")
_PLAIN_EXPECTATIONS = ("E", r"\mathrm{E}", r"\mathbf{E}", r"\text{E}", r"\mathsf{E}")


def acts_as_an_operator(reader: Reader, node: Node, following: Node) -> bool:
    """Whether an undeclared `1`, `I` or `E` is an operator, as in `1[x > 0]` and `E[X]`."""
    base, _, sup = scripts_of(node)
    if base.text in _PLAIN_EXPECTATIONS and sup == NOTHING:
        is_known = any(key.stem == base.text for key in reader.scope.context.entities)
        return is_bracket(scripts_of(following)[0], SQUARE) and not (
            is_known or base.text in reader.scope.locals
        )
    if (
        node.kind not in ("name", "number")
        or reader.scope.entity(Key(node.text))
        or node.text in reader.scope.locals
    ):
        return False
    bracket = scripts_of(following)[0]
    return node.text in _PLAIN_INDICATORS and bracket.kind == "bracket" and bracket.parts[0].kind == "chain"


def read_function(reader: Reader, node: Node, rest: Factors) -> Value:
    base, sub, sup = scripts_of(node)
    name = (
        base.text
        if base.kind == "operator"
        else EXPECTATION
        if base.text in _PLAIN_EXPECTATIONS
        else INDICATOR
    )
    if name == INDICATOR:
        return _indicator(reader, sub, sup, rest)
    if name in (r"\partial", r"\nabla"):
        raise Unread(
            rf"{node} is read only as in \nabla f(w), \nabla_w L or \frac{{\partial L}}{{\partial w}}"
        )
    if name in (r"\sum", r"\prod"):
        raise Unread(f"{name} needs its index, as in {name}_i")
    if sub != NOTHING and name not in (r"\log", *_MOMENTS):
        raise Unread(f"a subscript on {name} is not read")
    if sup != NOTHING and not (name == r"\log" and sup.kind == "number"):
        raise Unread(f"an exponent on {name} is not read: put it after the brackets")
    bracket, below, exponent = scripts_of(rest.peek())
    if is_bracket(bracket, ROUND, SQUARE, CURLY) and below == NOTHING:
        rest.take()
        _require_clear_reach(name, bracket, exponent, rest)
        arguments = [reader.value(item) for item in items_of(bracket.parts[0])]
    else:
        arguments, exponent = [_unbracketed(reader, name, rest)], NOTHING
    if name not in (r"\max", r"\min") and len(arguments) != 1 + (name == COVARIANCE):
        raise Unread(f"{name} does not take {len(arguments)} argument{'s' * (len(arguments) > 1)}")
    if name in _MOMENTS:
        return reader.power(moment(reader, name, sub, arguments), exponent)
    value = _apply(reader, name, arguments)
    if sub != NOTHING and sub.text != "e":
        value = scalar(value, "a logarithm") / log(scalar(reader.value(sub), "the base of a logarithm"))
    return reader.power(reader.power(value, sup), exponent)


def _require_clear_reach(name: str, bracket: Node, exponent: Node, rest: Factors) -> None:
    """Authors disagree on `\\log(x)^2`, and on `E(X - m)^2` and `E(X - m)(Y - m)` with round brackets."""
    goes_on = exponent != NOTHING or is_bracket(scripts_of(rest.peek())[0], ROUND)
    holds_a_sum = bracket.text == ROUND and bracket.parts[0].kind == "sum"
    loose_moment = name in (EXPECTATION, TRACE) and holds_a_sum and goes_on
    powered = name == r"\log" and (exponent != NOTHING or (holds_a_sum and goes_on))
    # The square of a centred variable's mean is 0, so `E[X - E X]^2` will mean a variance.
    is_centred = bracket.parts[0].kind == "sum" and any(
        term.kind == "minus" and factors_of(term.parts[0])[0].text in (EXPECTATION, *_PLAIN_EXPECTATIONS)
        for term in bracket.parts[0].parts
    )
    if loose_moment or powered or (name == EXPECTATION and exponent != NOTHING and is_centred):
        raise Unread(f"it is not clear how far {name} reaches after {bracket}: add brackets")


def _unbracketed(reader: Reader, name: str, rest: Factors) -> Value:
    first = rest.peek()
    if first.kind in ("times", "slash"):
        raise Unread(f"{name} has nothing to work on")
    value = reader.factor(rest)
    following = rest.peek(1) if rest.peek().kind == "slash" else rest.peek()
    starts_anew = scripts_of(following)[0].kind == "operator" and following.text != INDICATOR
    if rest and following.kind != "times" and not (starts_anew or is_big_operator(following)):
        raise Unread(f"it is not clear whether {name} {first} takes in {following} too: add brackets")
    return value


def _apply(reader: Reader, name: str, arguments: list[Value]) -> Value:
    if name in (r"\max", r"\min"):
        if len(arguments) < 2:
            raise Unread(f"{name} needs an index, or two or more numbers in brackets")
        return reduce(
            Max if name == r"\max" else Min, [scalar(a, f"an argument of {name}") for a in arguments]
        )
    first = arguments[0]
    if name in _SCALAR_FUNCTIONS:
        return _SCALAR_FUNCTIONS[name](scalar(first, f"the argument of {name}"))
    if isinstance(first, Array) and len(first.shape) == 2 and first.shape[0] is first.shape[1]:
        return trace(first)
    if isinstance(first, Term):
        return first
    raise Misfit("a trace needs a square matrix, not {}", first)


def _indicator(reader: Reader, sub: Node, sup: Node, rest: Factors) -> Value:
    condition = sub
    if sub == NOTHING and sup == NOTHING:
        bracket, below, sup = scripts_of(rest.peek())
        if is_bracket(bracket, ROUND, SQUARE, CURLY) and below == NOTHING:
            rest.take()
            condition = bracket
    if not any(part.kind == "relation" for part in walk(condition)):
        raise Unread("an indicator needs a condition; a vector of ones is not read")
    inner = condition.parts[0] if is_bracket(condition, ROUND, SQUARE, CURLY) else condition
    return reader.power(Indicator(reader.condition(inner)), sup)

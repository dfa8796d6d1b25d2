"""The normal form: equal to the term for all values, including unspecified ones such as 1/0.

A number becomes a polynomial in atoms, and a formula is left with `and`, `not`, `forall`, predicates,
p = 0 and p <= 0. Sums, expectations, limits and integrals are linear, so each holds one monomial, all of
whose factors depend on its variable. Every integral is over the line. Nothing is cancelled: x/x stays.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, product
from typing import assert_never

from proofs.kernel.binding import bind, instantiate, open_binder, substitute, unused_variable
from proofs.kernel.build import FALSE, ONE, TRUE, UNBOUNDED, ZERO, Add, And, Between, Indicator, Mul, Not, inv
from proofs.kernel.derivative import expand_derivative
from proofs.kernel.index_order import Index, likely_orders
from proofs.kernel.polynomial import Monomial, as_sum, expand, is_expandable_power, order, primitive
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, INT
from proofs.kernel.terms import Term, as_term, node

_MAX_NESTED_SUMS = 24


@lru_cache(maxsize=1 << 16)
def normalise(term: Term) -> Term:
    op, parts = term.op, map(normalise, term.args)
    match op:
        case Op.ADD | Op.MUL:
            return _collect(node(op, *parts))
        case Op.NUMBER | Op.SYMBOL | Op.FRESH | Op.BOUND | Op.PI:
            return term
        case Op.APPLY | Op.EXP | Op.LOG | Op.SQRT | Op.SIN | Op.COS | Op.ABS | Op.SIGN | Op.FLOOR:
            return node(op, *parts)
        case Op.ARCTAN | Op.GAMMA:
            return node(op, *parts)
        case Op.EQ | Op.LE:
            return _comparison(op, *parts)
        case Op.LT:
            left, right = parts
            return _negation(_comparison(Op.LE, right, left))
        case Op.NOT:
            return _negation(*parts)
        case Op.AND:
            return _conjunction(parts)
        case Op.OR:
            return _negation(_conjunction(map(_negation, parts)))
        case Op.IMPLIES:
            return _implication(*parts)
        case Op.IFF:
            left, right = parts
            return _conjunction([_implication(left, right), _implication(right, left)])
        case Op.NAMED:
            return next(parts)
        case Op.POW:
            return _power(*parts)
        case Op.INV:
            return _inverse(*parts)
        case Op.MAX | Op.MIN:
            return node(op, *sorted(parts, key=order))
        case Op.INDICATOR:
            return _indicator(*parts)
        case Op.ITE:
            condition, then, otherwise = parts
            holds = _indicator(condition)
            return _collect(holds * then + (1 - holds) * otherwise)
        case Op.SUM | Op.EXPECT | Op.LIMIT:
            variable, args = open_binder(term)
            return _linear(op, variable, *map(normalise, args))
        case Op.INTEGRAL | Op.INTEGRABLE:
            variable, (body, low, high) = open_binder(term)
            on_the_line = normalise(weight(low, variable, high) * body), UNBOUNDED, UNBOUNDED
            return (_linear if op is Op.INTEGRAL else bind)(op, variable, *on_the_line)
        case Op.SLOPE | Op.TENDS | Op.JOINT:
            variable, args = open_binder(term)
            return bind(op, variable, *map(normalise, args))
        case Op.FORALL:
            variable, (body,) = open_binder(term)
            return _universal(variable, normalise(body))
        case Op.EXISTS:
            variable, (body,) = open_binder(term)
            return _negation(_universal(variable, _negation(normalise(body))))
        case Op.PROD | Op.VECTOR | Op.MAX_OVER | Op.MIN_OVER | Op.MOMENTS | Op.ROW | Op.DET | Op.INVERSE:
            variable, args = open_binder(term)
            return bind(op, variable, *map(normalise, args))
        case Op.DERIVATIVE:
            return normalise(expand_derivative(term))
        case _:
            assert_never(op)


def weight(low: Term, value: Term, high: Term) -> Term:
    """1 in the range of an integral, −1 if that runs backwards, and 0 outside it."""
    before_high = ONE if high.sort is BOOL else Indicator(value <= high)
    return before_high if low.sort is BOOL else before_high - Indicator(value <= low)


# Each function below takes normal arguments.


def _collect(term: Term) -> Term:
    return as_sum(expand(term))


def _power(base: Term, exponent: Term) -> Term:
    if exponent.op == "number" and exponent.sort is INT and exponent.data < 0:
        return _power(_inverse(base), as_term(-exponent.data))
    power = base**exponent
    return _collect(power) if is_expandable_power(power) else power


def _inverse(value: Term) -> Term:
    return as_term(1 / value.data) if value.op == "number" and value is not ZERO else inv(value)


def _indicator(condition: Term) -> Term:
    if condition.op == "not":
        return _collect(1 - _indicator(condition.args[0]))
    if condition.op == "and":
        return _collect(Mul(*map(_indicator, condition.args)))
    return ZERO if condition is FALSE else Indicator(condition)


def _comparison(op: Op, left: Term, right: Term) -> Term:
    """An equation, or left ≤ right."""
    difference = expand(left - right)
    if not any(difference):
        constant = difference.get((), 0)
        return TRUE if constant == 0 or (constant < 0 and op == "le") else FALSE
    return node(op, as_sum(primitive(difference, fix_sign=op == "eq")), ZERO)


def _implication(premise: Term, conclusion: Term) -> Term:
    return _negation(_conjunction([premise, _negation(conclusion)]))


def _negation(formula: Term) -> Term:
    if formula.op == "not":
        return formula.args[0]
    return FALSE if formula is TRUE else TRUE if formula is FALSE else Not(formula)


def conjuncts(formula: Term) -> tuple[Term, ...]:
    return formula.args if formula.op == "and" else (formula,)


def _conjunction(formulas: Iterable[Term]) -> Term:
    parts = dict.fromkeys(chain.from_iterable(map(conjuncts, formulas)))
    return FALSE if FALSE in parts else And(*sorted(parts, key=order))


def _universal(variable: Term, body: Term) -> Term:
    return bind("forall", variable, body) if variable in body.free else body


def _linear(op: Op, variable: Term, body: Term, *rest: Term) -> Term:
    """A linear binder, given its arguments at `variable`."""
    summands = []
    for monomial, coefficient in expand(body).items():
        inside = tuple(atom for atom in monomial if variable in atom.free)
        outside = [atom for atom in monomial if variable not in atom.free]
        total = (
            _sum((variable, rest[0], rest[1]), inside) if op == "sum" else _mean(op, variable, inside, rest)
        )
        summands.append(Mul(coefficient, *outside, total))
    return _collect(Add(*summands))


def _mean(op: Op, variable: Term, factors: Monomial, ends: Sequence[Term]) -> Term:
    """An expectation, a limit or an integral. It passes finite sums, but never one of the others."""
    for position, factor in enumerate(factors):
        if factor.op == "sum" and all(variable not in limit.free for limit in factor.args[1:]):
            index = unused_variable(INT, variable, *factors)
            body, *limits = instantiate(factor, index)
            inner = bind(op, variable, Mul(*factors[:position], body, *factors[position + 1 :]), *ends)
            return normalise(bind("sum", index, inner, *limits))
    return bind(op, variable, Mul(*factors), *ends) if factors or op is Op.INTEGRAL else ONE


@lru_cache(maxsize=1 << 14)
def _sum(first: Index, monomial: Monomial) -> Term:
    """The sum of a monomial, as one multiple sum over a box with its indices in a fixed order."""
    _, low, high = first
    if not monomial:
        return normalise((high - low + 1) * Indicator(low <= high))
    indices, factors, pending = [first], [], list(monomial)
    while pending:
        factor = pending.pop()
        variables = [variable for variable, _, _ in indices]
        over_a_box = factor.op == "sum" and all(limit.free.isdisjoint(variables) for limit in factor.args[1:])
        if factor.op == "mul":
            pending += factor.args
        elif over_a_box and len(indices) < _MAX_NESTED_SUMS:
            variable = unused_variable(INT, *variables)
            body, low, high = instantiate(factor, variable)
            indices.append((variable, low, high))
            pending.append(body)
        else:
            factors.append(factor)
    shorter = _without_delta(indices, factors)
    return _in_fixed_order(indices, Mul(*factors)) if shorter is None else shorter


def _without_delta(indices: list[Index], factors: list[Term]) -> Term | None:
    """Drop a factor that repeats a range, or use a factor 1[i = e] to remove the sum over i."""
    for index, factor in product(indices, factors):
        if factor.op != "indicator":
            continue
        variable, low, high = index
        condition = factor.args[0]
        if condition in (normalise(low <= variable), normalise(variable <= high)):
            return normalise(_nest(indices, Mul(*[f for f in factors if f is not factor])))
        slope = expand(condition.args[0]).get((variable,)) if condition.op == "eq" else None
        value = _collect(variable - condition.args[0] * (1 / slope)) if slope else variable
        if value.sort is INT and variable not in value.free:
            body = Indicator(Between(low, value, high)) * substitute(Mul(*factors), {variable: value})
            return normalise(_nest([other for other in indices if other is not index], body))
    return None


def _in_fixed_order(indices: list[Index], body: Term) -> Term:
    """Any order of a box's indices gives the same sum. Of a few likely ones, the least result is taken."""
    variables = [variable for variable, _, _ in indices]
    candidates = []
    for arranged in likely_orders(indices, body.args if body.op == "mul" else [body]):
        renaming = {old: new for (old, _, _), new in zip(arranged, variables, strict=True) if old is not new}
        renamed = normalise(substitute(body, renaming)) if renaming else _collect(body)
        candidates.append(_nest([(v, *i[1:]) for v, i in zip(variables, arranged, strict=True)], renamed))
    return min(candidates, key=order)


def _nest(indices: Sequence[Index], body: Term) -> Term:
    for variable, low, high in reversed(indices):
        body = bind("sum", variable, body, low, high)
    return body

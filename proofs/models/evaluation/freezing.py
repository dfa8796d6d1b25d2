"""The body of an integral or a limit as a curve, with exact values for all that does not move."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any, assert_never

from flint import arb

from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, INT
from proofs.kernel.terms import Term
from proofs.models.analysis.curves import NO_VALUE, Curve, add, by_sign, constant, minus, multiply, raised
from proofs.models.evaluation.derivatives import smoothness_and_slope
from proofs.models.evaluation.functions import Bell, Quadratic, Slope, Table
from proofs.models.evaluation.quantifiers import Env
from proofs.models.numbers import reals
from proofs.models.numbers.truth import FALSE, TRUE, Undecided, Undefined

_MAX_TERMS = 24
_ZERO, _ONE = constant(0), constant(1)


def _cosine(angle: Curve) -> Curve:
    return Curve(Op.SIN, (add(angle, constant(reals.PI * Fraction(1, 2))),))


def _size(curve: Curve) -> Curve:
    return by_sign(curve, minus(_ZERO, curve), _ZERO, curve)


@dataclass(frozen=True)
class Freezer:
    """The variables that move are Curves in the environment. `value` gives a term that has none."""

    value: Callable[[Term, Env, bool], Any]
    total: bool
    depth: int = 0  # of inner integrals

    def curve(self, term: Term, env: Env) -> Curve:
        if not self._moves(term, env):
            try:
                return constant(self.value(term, env, self.total))
            except Undefined:
                return NO_VALUE  # a case may keep clear of it
        op, parts = term.op, (self.curve(arg, env) for arg in term.args)
        match op:
            case Op.BOUND:
                variable: Curve = env[term.data[0]]
                return variable
            case Op.NAMED if not any(arg.sort is INT and self._moves(arg, env) for arg in term.args[1:]):
                return next(parts)
            case Op.NAMED:
                return next(parts) if "#" in term.data else self._refuse("a defined sequence")
            case Op.ADD:
                terms = [part for part in parts if not _is_zero(part)]
                return add(*terms) if terms else _ZERO
            case Op.MUL:
                factors = [*parts]
                return _ZERO if self.total and any(map(_is_zero, factors)) else multiply(*factors)
            case Op.INV:
                return raised(next(parts), -1)
            case Op.SQRT:
                return raised(next(parts), Fraction(1, 2))
            case Op.POW:
                return self._power(term.args[1].sort is INT, *parts)
            case Op.EXP | Op.LOG | Op.SIN | Op.ARCTAN | Op.GAMMA | Op.FLOOR | Op.SIGN:
                return Curve(op, (*parts,))
            case Op.COS:
                return _cosine(*parts)
            case Op.ABS:
                return _size(*parts)
            case Op.MAX | Op.MIN:
                left, right = parts
                lower, upper = (right, left) if op is Op.MAX else (left, right)
                return by_sign(minus(left, right), lower, left, upper)
            case Op.INDICATOR:
                return self._choice(term.args[0], _ONE, _ZERO, env)
            case Op.ITE:
                then, otherwise = (self.curve(branch, env) for branch in term.args[1:])
                return self._choice(term.args[0], then, otherwise, env)
            case Op.APPLY:
                return self._application(term, env)
            case Op.SUM | Op.PROD:
                return self._unrolled(term, env)
            case Op.DERIVATIVE:
                smoothness, slope = smoothness_and_slope(term)
                inner = Freezer(self.value, True, self.depth)
                height = self.curve(term.args[0], (self.curve(term.args[1], (None, *env)), *env))
                defined = add(inner.curve(slope, env), multiply(_ZERO, height))
                return inner._choice(smoothness, defined, NO_VALUE, env)
            case Op.INTEGRAL if BOOL not in (end.sort for end in term.args):
                inner = Freezer(self.value, self.total, self.depth + 1)
                body = inner.curve(term.args[0], (Curve(Op.BOUND, (), inner.depth), *env))
                return Curve(op, (body, *(self.curve(end, (None, *env)) for end in term.args[1:])))
            case Op.INTEGRAL | Op.LIMIT | Op.EXPECT | Op.MAX_OVER | Op.MIN_OVER | Op.DET | Op.INVERSE:
                return self._refuse(f"this {op}")
            case Op.NUMBER | Op.SYMBOL | Op.FRESH | Op.PI | Op.VECTOR | Op.ROW:
                return self._refuse(f"a {op}")
            case Op.EQ | Op.LE | Op.LT | Op.NOT | Op.AND | Op.OR | Op.IMPLIES | Op.IFF:
                return self._refuse("a formula")
            case Op.FORALL | Op.EXISTS | Op.MOMENTS | Op.SLOPE | Op.INTEGRABLE | Op.JOINT | Op.TENDS:
                return self._refuse("a formula")
            case _:
                assert_never(op)

    def _refuse(self, what: str) -> Curve:
        raise Undecided(f"{what} has no bound inside an integral or a limit")

    def _moves(self, term: Term, env: Env) -> bool:
        return any(term.loose >> k & 1 and type(env[k]) is Curve for k in range(term.loose.bit_length()))

    def _power(self, is_whole: bool, base: Curve, exponent: Curve) -> Curve:
        """For a whole k, cos(πk) is (−1)ᵏ, and 0ᵏ is 1 only at k = 0."""
        is_fixed = base.op is Op.NUMBER and not isinstance(base.value, arb)
        if not is_whole or not is_fixed or exponent.op is Op.NUMBER or reals.sign(base.value) > 0:
            return Curve(Op.POW, (base, exponent))
        if reals.sign(base.value) == 0:
            return by_sign(exponent, NO_VALUE, _ONE, _ZERO)
        size = Curve(Op.POW, (constant(base.value * -1), exponent))
        return multiply(_cosine(multiply(constant(reals.PI), exponent)), size)

    def _choice(self, condition: Term, then: Curve, otherwise: Curve, env: Env) -> Curve:
        if not self._moves(condition, env):
            truth = self.value(condition, env, self.total)
            return then if truth is TRUE else otherwise if truth is FALSE else self._refuse("a close call")
        match condition.op, condition.args:
            case "eq" | "le" | "lt", (left, right):
                below = otherwise if condition.op == "eq" else then
                at = otherwise if condition.op == "lt" else then
                return by_sign(minus(self.curve(left, env), self.curve(right, env)), below, at, otherwise)
            case "not", (inner,):
                return self._choice(inner, otherwise, then, env)
            case "and", parts:
                return reduce(lambda rest, part: self._choice(part, rest, otherwise, env), parts[::-1], then)
            case "or", parts:
                return reduce(lambda rest, part: self._choice(part, then, rest, env), parts[::-1], otherwise)
        return self._refuse("this condition")

    def _unrolled(self, term: Term, env: Env) -> Curve:
        outside = (None, *env)
        if any(self._moves(end, outside) for end in term.args[1:]):
            return self._refuse("a sum of growing length")
        low, high = (self.value(end, outside, self.total) for end in term.args[1:])
        if high - low > _MAX_TERMS:
            return self._refuse("a long sum")
        terms = [self.curve(term.args[0], (k, *env)) for k in range(low, high + 1)]
        return add(_ZERO, *terms) if term.op is Op.SUM else multiply(_ONE, *terms)

    def _application(self, term: Term, env: Env) -> Curve:
        function = self.value(term.args[0], env, self.total)
        if any(argument.sort not in (INT, term.sort) for argument in term.args[1:]):
            return self._refuse("a function of a vector")
        arguments = [self.curve(argument, env) for argument in term.args[1:]]
        if isinstance(function, Slope):
            (position, *others), parent = function.positions, function.function
            if not others:
                return add(
                    multiply(constant(parent.curvature * 2), arguments[position]), constant(parent.slope)
                )
            return constant(parent.curvature * 2 if others == [position] else 0)
        if isinstance(function, Table) and _is_plain(function):
            return _listed(function, arguments)
        if isinstance(function, Bell):
            decay = Curve(Op.EXP, (minus(_ZERO, add(*(raised(x, 2) for x in arguments))),))
            return multiply(_quadratic(function.factor, arguments), decay)
        return (
            _quadratic(function, arguments)
            if isinstance(function, Quadratic)
            else self._refuse("this function")
        )


def _is_plain(table: Table) -> bool:
    """Balls find an argument equal to a listed one only if both are whole."""
    return len(table.entries) <= _MAX_TERMS and all(
        type(part) is int for key in table.entries for part in key
    )


def _listed(table: Table, arguments: list[Curve]) -> Curve:
    """Its default, plus a bump at each argument that it lists."""
    bumps = []
    for key, value in table.entries.items():
        bump = constant(value - table.default)
        for argument, listed in zip(arguments, key, strict=True):
            bump = by_sign(minus(argument, constant(listed)), _ZERO, bump, _ZERO)
        bumps.append(bump)
    return add(constant(table.default), *bumps)


def _quadratic(function: Quadratic, arguments: list[Curve]) -> Curve:
    level, slope, curvature, kink = map(constant, function.coefficients)
    smooth = (multiply(x, add(slope, multiply(curvature, x))) for x in arguments)
    return add(level, *smooth, *(multiply(kink, _size(x)) for x in arguments if function.has_a_kink))


def _is_zero(curve: Curve) -> bool:
    return curve.op is Op.NUMBER and type(curve.value) is int and curve.value == 0

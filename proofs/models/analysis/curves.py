"""A term in which all has a value but the variables of integration."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from flint import arb

from proofs.kernel.primitives import Op
from proofs.models.analysis.balls import Quantity
from proofs.models.numbers import reals
from proofs.models.numbers.arithmetic import EXACT
from proofs.models.numbers.reals import Number

Function = Literal[Op.EXP, Op.LOG, Op.SIN, Op.ARCTAN, Op.GAMMA, Op.FLOOR, Op.SIGN]
Kind = Function | Literal[Op.NUMBER, Op.BOUND, Op.ADD, Op.MUL, Op.POW, Op.ITE, Op.INTEGRAL]


class Curve(NamedTuple):
    """NUMBER  `value` is the number
    BOUND     `value` counts the integrals between the variable's own and the outermost
    ITE       (switch, where it is negative, where it is zero, where it is positive)
    INTEGRAL  (body, low, high), both finite
    """

    op: Kind
    args: tuple[Curve, ...] = ()
    value: Any = None

    def walk(self) -> Iterator[Curve]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def at(self, point: Curve) -> Curve:
        """With another curve for the outermost variable."""
        return point if self == VARIABLE else self._replace(args=tuple(arg.at(point) for arg in self.args))

    def over_wholes(self) -> Curve:
        """The same curve at whole numbers, without the floors of its variable."""
        if self == Curve(Op.FLOOR, (VARIABLE,)):
            return VARIABLE
        return self._replace(args=tuple(arg.over_wholes() for arg in self.args))


VARIABLE = Curve(Op.BOUND, (), 0)


def constant(value: Quantity) -> Curve:
    return Curve(Op.NUMBER, (), value)


def add(*terms: Curve) -> Curve:
    return Curve(Op.ADD, terms)


def multiply(*factors: Curve) -> Curve:
    return Curve(Op.MUL, factors)


def minus(left: Curve, right: Curve) -> Curve:
    return add(left, multiply(constant(-1), right))


def raised(base: Curve, exponent: Number) -> Curve:
    return Curve(Op.POW, (base, constant(exponent)))


def by_sign(switch: Curve, negative: Curve, zero: Curve, positive: Curve) -> Curve:
    return Curve(Op.ITE, (switch, negative, zero, positive))


NO_VALUE = raised(constant(0), -1)


def kinks(curve: Curve) -> list[Number]:
    """The places where a switch or a divisor that is linear in the outermost variable is 0."""
    switches = [part.args[0] for part in curve.walk() if part.op in (Op.ITE, Op.SIGN) or _is_a_quotient(part)]
    lines = (_as_line(switch.args[0] if switch.op is Op.POW else switch) for switch in switches)
    return [line[1] * -1 * EXACT.inv(line[0]) for line in lines if line and reals.sign(line[0])]


def _is_a_quotient(curve: Curve) -> bool:
    return curve.op is Op.POW and type(exponent := curve.args[1].value) is int and exponent < 0


def _as_line(curve: Curve) -> tuple[Number, Number] | None:
    """Its slope and its value at 0."""
    if curve == VARIABLE:
        return 1, 0
    if curve.op is Op.NUMBER:
        return None if isinstance(curve.value, arb) else (0, curve.value)
    lines = [line for arg in curve.args if (line := _as_line(arg))]
    if curve.op not in (Op.ADD, Op.MUL) or len(lines) < len(curve.args):
        return None
    if curve.op is Op.ADD:
        return reals.total(slope for slope, _ in lines), reals.total(value for _, value in lines)
    moving = [line for line in lines if line[0] != 0] or [(0, 1)]
    scale = EXACT.product([value for slope, value in lines if slope == 0])
    return (moving[0][0] * scale, moving[0][1] * scale) if len(moving) == 1 else None


def is_a_wave(curve: Curve) -> bool:
    """Whether it is a multiple of the sine of a line, and not constant."""
    factors = curve.args if curve.op is Op.MUL else (curve,)
    moving = [factor for factor in factors if VARIABLE in factor.walk()]
    if len(moving) != 1 or moving[0].op is not Op.SIN:
        return False
    angle, height = _as_line(moving[0].args[0]), _as_line(multiply(*(f for f in factors if f not in moving)))
    return bool(angle and height and reals.sign(angle[0]) and reals.sign(height[1]))

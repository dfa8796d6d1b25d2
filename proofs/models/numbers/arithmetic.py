"""The operations that evaluation needs of numbers, and their rigorous version."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor, isfinite
from numbers import Integral, Real
from typing import Any, Literal, Protocol, assert_never, get_args

from proofs.kernel.primitives import Op
from proofs.models.numbers import intervals, reals
from proofs.models.numbers.reals import Irrational, Number
from proofs.models.numbers.truth import Truth, Undecided, Undefined

# The primitives that are functions of numbers, with a method each in every arithmetic.
Function = Literal[
    Op.PI,
    Op.INV,
    Op.EXP,
    Op.LOG,
    Op.SQRT,
    Op.SIN,
    Op.COS,
    Op.POW,
    Op.ABS,
    Op.SIGN,
    Op.FLOOR,
    Op.MAX,
    Op.MIN,
    Op.ARCTAN,
    Op.GAMMA,
]
FUNCTIONS: tuple[Function, ...] = get_args(Function)


class Arithmetic(Protocol):
    """Whole numbers are Python's `int` in every arithmetic. Each operation checks its own domain."""

    def number(self, value: Any) -> Any:
        """A caller's number as one of this arithmetic's."""

    def export(self, value: Any) -> Any:
        """A number or vector as a caller's function expects it."""

    def exactly(self, value: Any) -> Number:
        """One of its numbers as an exact one: the plainest that it cannot tell from it."""

    def roughly(self, value: Number) -> Any:
        """An exact number as one of its own, however wide the bounds on it are."""

    def compare(self, left: Any, right: Any) -> int | None:
        """The sign of left - right, or None if the two cannot be told apart."""

    def blend(self, condition: Truth, then: Any, otherwise: Any) -> Any:
        """A choice on a condition that is not certain. A branch that has no value is None."""

    def total(self, terms: Sequence[Any]) -> Any: ...
    def product(self, factors: Sequence[Any]) -> Any: ...
    def pi(self) -> Any: ...
    def inv(self, value: Any) -> Any: ...
    def exp(self, value: Any) -> Any: ...
    def log(self, value: Any) -> Any: ...
    def sqrt(self, value: Any) -> Any: ...
    def sin(self, value: Any) -> Any: ...
    def cos(self, value: Any) -> Any: ...
    def arctan(self, value: Any) -> Any: ...
    def gamma(self, value: Any) -> Any: ...
    def pow(self, base: Any, exponent: Any) -> Any: ...
    def abs(self, value: Any) -> Any: ...
    def sign(self, value: Any) -> Any: ...
    def floor(self, value: Any) -> Any: ...
    def max(self, left: Any, right: Any) -> Any: ...
    def min(self, left: Any, right: Any) -> Any: ...


def operation(arithmetic: Arithmetic, op: Function) -> Callable[..., Any]:
    match op:
        case Op.PI:
            return arithmetic.pi
        case Op.INV:
            return arithmetic.inv
        case Op.EXP:
            return arithmetic.exp
        case Op.LOG:
            return arithmetic.log
        case Op.SQRT:
            return arithmetic.sqrt
        case Op.SIN:
            return arithmetic.sin
        case Op.COS:
            return arithmetic.cos
        case Op.ARCTAN:
            return arithmetic.arctan
        case Op.GAMMA:
            return arithmetic.gamma
        case Op.POW:
            return arithmetic.pow
        case Op.ABS:
            return arithmetic.abs
        case Op.SIGN:
            return arithmetic.sign
        case Op.FLOOR:
            return arithmetic.floor
        case Op.MAX:
            return arithmetic.max
        case Op.MIN:
            return arithmetic.min
        case _:
            assert_never(op)


class ExactArithmetic:
    """Every answer is right; where none can be guaranteed, it raises Undecided."""

    def number(self, value: Any) -> Number:
        if isinstance(value, Irrational):
            return value
        if isinstance(value, Integral):
            return int(value)
        if isinstance(value, Fraction | str):
            return reals.plain(Fraction(value))
        if not isinstance(value, Real):
            raise ValueError(f"expected a number, but got {value!r}")
        if not isfinite(value):
            raise Undefined(f"{value} is not a real number")
        return reals.plain(Fraction(float(value)))

    def export(self, value: Any) -> Any:
        return value

    def exactly(self, value: Number) -> Number:
        return value

    def roughly(self, value: Number) -> Number:
        return value

    def compare(self, left: Number, right: Number) -> int | None:
        if type(left) is int and type(right) is int:
            return (left > right) - (left < right)
        try:
            return reals.sign(left - right)
        except Undecided:
            return None

    def blend(self, condition: Truth, then: Any, otherwise: Any) -> Any:
        raise Undecided("a condition is too close to call")

    def total(self, terms: Sequence[Number]) -> Number:
        return reals.total(terms)

    def product(self, factors: Sequence[Number]) -> Number:
        result: Number = 1
        for factor in factors:
            result *= factor
            if not isinstance(result, Irrational) and (type(result) is not int or result.bit_length() > 64):
                result = reals.plain(result)
        return result

    def pi(self) -> Number:
        return reals.PI

    def inv(self, value: Number) -> Number:
        if reals.sign(value) == 0:
            raise Undefined("division by zero")
        return reals.power(value, -1)

    def exp(self, value: Number) -> Number:
        return reals.exp(value)

    def log(self, value: Number) -> Number:
        if reals.sign(value) <= 0:
            raise Undefined("the logarithm of a number that is not positive")
        return reals.log(value)

    def sqrt(self, value: Number) -> Number:
        return self.pow(value, Fraction(1, 2))

    def sin(self, value: Number) -> Number:
        return reals.sine(value)

    def cos(self, value: Number) -> Number:
        return reals.sine(value + reals.PI * Fraction(1, 2))

    def arctan(self, value: Number) -> Number:
        return reals.arctan(value)

    def gamma(self, value: Number) -> Number:
        if reals.sign(value) <= 0:
            raise Undefined("Γ of a number that is not positive")
        return reals.gamma(value)

    def pow(self, base: Number, exponent: Number) -> Number:
        if type(exponent) is int and 0 <= exponent <= 4:
            return self.product([base] * exponent)
        side = reals.sign(base)
        if side == 0:
            if reals.sign(exponent) < 0:
                raise Undefined("a negative power of zero")
            return 1 - reals.sign(exponent)
        if isinstance(exponent, Irrational):
            if side < 0:
                raise Undecided("a power of a negative number, with an exponent that may not be whole")
            return reals.exp(exponent * reals.log(base))
        if side < 0 and exponent.denominator != 1:
            raise Undefined("a root of a negative number")
        return reals.power(base, exponent)

    def abs(self, value: Number) -> Number:
        return reals.sign(value) * value

    def sign(self, value: Number) -> Number:
        if (side := reals.sign(value)) == 0:
            raise Undefined("the sign of zero")
        return side

    def floor(self, value: Number) -> int:
        if not isinstance(value, Irrational):
            return floor(value)
        estimate = intervals.as_float(reals.enclosure(value, 128))
        if not -1e15 < estimate < 1e15:
            raise Undecided("a number is too large to round")
        nearest = round(estimate)
        whole = nearest - (reals.sign(value - nearest) < 0)
        if reals.sign(value - whole) < 0 or reals.sign(value - whole - 1) >= 0:
            raise Undecided("a number is too uncertain to round")
        return whole

    def max(self, left: Number, right: Number) -> Number:
        return left if reals.sign(left - right) >= 0 else right

    def min(self, left: Number, right: Number) -> Number:
        return left if reals.sign(left - right) <= 0 else right


EXACT = ExactArithmetic()

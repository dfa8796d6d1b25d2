"""A curve on complex balls. The answer is finite only if the curve is real, defined and analytic there.

flint's integrator trusts that, and returns tight, wrong balls for a function that ignores its branch cuts.
"""

from collections.abc import Callable
from functools import reduce
from operator import add, mul
from typing import assert_never

from flint import acb, arb

from proofs.kernel.primitives import Op
from proofs.models.analysis.balls import ball, between
from proofs.models.analysis.curves import Curve
from proofs.models.numbers.truth import Undecided

Code = Callable[[tuple[acb, ...]], acb]

_NO_VALUE = acb(arb("nan"))
_TOLERANCE = 2.0**-30
_MAX_CALLS, _MAX_CALLS_AT_ONCE = 20_000, 5_000
_MAX_DEPTH = 2_000  # pieces that wait
_PIECES = 4
_NARROW = 1e-20


class Integrator:
    """`calls` counts the evaluations of integrands, the inner ones too."""

    def __init__(self) -> None:
        self.calls = 0

    def integral(
        self, function: Callable[[acb], acb], low: arb, high: arb, tolerance: float = _TOLERANCE
    ) -> acb:
        def counted(point: acb, _: bool) -> acb:
            self.calls += 1
            return function(point) if self.calls < _MAX_CALLS else _NO_VALUE

        found: acb = acb.integral(
            counted,
            low,
            high,
            rel_tol=_TOLERANCE,
            abs_tol=tolerance,
            eval_limit=_MAX_CALLS_AT_ONCE,
            depth_limit=_MAX_DEPTH,
            use_heap=True,
        )
        return found

    def code(self, curve: Curve) -> Code:
        op, parts = curve.op, [*map(self.code, curve.args)]
        match op:
            case Op.NUMBER:
                value = acb(ball(curve.value))
                return lambda _: value
            case Op.BOUND:
                return lambda env: env[curve.value]
            case Op.ADD | Op.MUL:
                join = add if op is Op.ADD else mul
                return lambda env: reduce(join, [part(env) for part in parts])
            case Op.POW:
                base, exponent = parts
                if type(whole := curve.args[1].value) is int and curve.args[1].op is Op.NUMBER:
                    return lambda env: _whole_power(base(env), whole)
                return lambda env: (exponent(env) * _log(base(env))).exp()
            case Op.EXP:
                return _of(acb.exp, *parts)
            case Op.LOG:
                return _of(_log, *parts)
            case Op.SIN:
                return _of(acb.sin, *parts)
            case Op.ARCTAN:
                return _of(_arctan, *parts)
            case Op.GAMMA:
                return _of(lambda z: z.gamma() if z.real > 0 else _NO_VALUE, *parts)
            case Op.FLOOR:
                return _of(lambda z: z.real_floor(analytic=True), *parts)
            case Op.SIGN:
                return _of(lambda z: acb(1) if z.real > 0 else acb(-1) if z.real < 0 else _NO_VALUE, *parts)
            case Op.ITE:
                return _by_sign(*parts)
            case Op.INTEGRAL:
                return self._inner(*parts)
            case _:
                assert_never(op)

    def _inner(self, body: Code, low: Code, high: Code) -> Code:
        """Along the straight path between its ends. A wide ball only asks for a bound."""

        def inner(env: tuple[acb, ...]) -> acb:
            start = low(env)
            width = high(env) - start

            def along(share: acb) -> acb:
                return body((*env, start + width * share)) * width

            if all(point.rad() < _NARROW for point in env):
                return self.integral(along, arb(0), arb(1))
            return sum((along(acb(between(k, k + 1) / _PIECES)) for k in range(_PIECES)), acb(0)) / _PIECES

        return inner


def real_part(value: acb) -> arb:
    if not value.is_finite():
        raise Undecided("an integrand has no bound")
    return value.real


def _of(function: Callable[[acb], acb], argument: Code) -> Code:
    def code(env: tuple[acb, ...]) -> acb:
        value = argument(env)
        return function(value) if value.is_finite() else _NO_VALUE

    return code


def _whole_power(base: acb, exponent: int) -> acb:
    return base**exponent if base.is_finite() else _NO_VALUE


def _log(z: acb) -> acb:
    return z.log(analytic=True)


def _arctan(z: acb) -> acb:
    return z.atan() if abs(z.imag) < 1 or abs(z.real) > 0 else _NO_VALUE


def _by_sign(switch: Code, negative: Code, zero: Code, positive: Code) -> Code:
    def code(env: tuple[acb, ...]) -> acb:
        value = switch(env)
        if value.is_zero():
            return zero(env)
        return negative(env) if value.real < 0 else positive(env) if value.real > 0 else _NO_VALUE

    return code

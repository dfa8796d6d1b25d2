"""The structural differentiator. `definedness` gives the conditions under which it is the true derivative."""

from collections.abc import Callable
from functools import lru_cache
from typing import assert_never

from proofs.kernel.binding import bind, instantiate, open_binder, open_matrix, substitute, unused_variable
from proofs.kernel.build import ONE, ZERO, Add, Eq, Ite, Mul, cos, log, sin
from proofs.kernel.errors import KernelError
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, INT
from proofs.kernel.terms import Term


def expand_derivative(derivative: Term) -> Term:
    """What a `derivative` term stands for."""
    variable, (body, point) = open_binder(derivative)
    return substitute(_differentiate(body, variable), {variable: point})


@lru_cache(maxsize=1 << 12)
def _differentiate(term: Term, variable: Term) -> Term:
    def d(part: Term) -> Term:
        return _differentiate(part, variable)

    if variable not in term.free:
        return ZERO
    args = term.args
    match term.op:
        case Op.SYMBOL | Op.FRESH:
            return ONE
        case Op.NAMED:
            return d(args[0])
        case Op.ADD:
            return Add(*map(d, args))
        case Op.MUL:
            return Add(*[Mul(*args[:k], d(factor), *args[k + 1 :]) for k, factor in enumerate(args)])
        case Op.INV:
            return -d(args[0]) * term**2
        case Op.EXP:
            return d(args[0]) * term
        case Op.LOG:
            return d(args[0]) / args[0]
        case Op.SQRT:
            return d(args[0]) / term / 2
        case Op.SIN:
            return d(args[0]) * cos(args[0])
        case Op.COS:
            return -d(args[0]) * sin(args[0])
        case Op.ARCTAN:
            return d(args[0]) / (1 + args[0] ** 2)
        case Op.INTEGRAL:
            inner, (body, low, high) = open_binder(term)
            ends = [(side, end) for side, end in ((-1, low), (1, high)) if end.sort is not BOOL]
            swept = [side * d(end) * instantiate(term, end)[0] for side, end in ends if variable in end.free]
            return Add(bind("integral", inner, d(body), low, high), *swept)
        case Op.DET | Op.INVERSE:
            return _of_matrix(term, d)
        case Op.POW:
            base, exponent = args
            return exponent * base ** (exponent - 1) * d(base) + term * log(base) * d(exponent)
        case Op.ABS:
            (u,) = args
            return Ite(u >= 0, d(u), -d(u))
        case Op.MAX:
            u, v = args
            return Ite(u >= v, d(u), d(v))
        case Op.MIN:
            u, v = args
            return Ite(u <= v, d(u), d(v))
        case Op.ITE:
            condition, u, v = args
            return Ite(condition, d(u), d(v))
        case Op.DERIVATIVE:
            return d(expand_derivative(term))
        case Op.SUM | Op.EXPECT | Op.LIMIT:
            index, (body, *limits) = open_binder(term)
            return bind(term.op, index, d(body), *limits)
        case Op.PROD:
            index, (body, *limits) = open_binder(term)
            other = unused_variable(INT, term, index)
            others = bind("prod", other, Ite(Eq(other, index), 1, instantiate(term, other)[0]), *limits)
            return bind("sum", index, d(body) * others, *limits)
        case Op.NUMBER | Op.PI | Op.INDICATOR | Op.SIGN | Op.FLOOR:
            return ZERO  # flat off the jumps, which the obligations exclude
        case Op.MAX_OVER | Op.MIN_OVER:
            return ZERO  # never counts as smooth: its obligation is FALSE
        case Op.BOUND | Op.APPLY | Op.GAMMA | Op.VECTOR | Op.ROW | Op.MOMENTS | Op.FORALL | Op.EXISTS:
            raise KernelError(f"{term!r} cannot be differentiated")
        case Op.SLOPE | Op.INTEGRABLE | Op.JOINT | Op.TENDS:
            raise KernelError(f"the formula {term!r} cannot be differentiated")
        case Op.EQ | Op.LE | Op.LT | Op.NOT | Op.AND | Op.OR | Op.IMPLIES | Op.IFF:
            raise KernelError(f"the formula {term!r} cannot be differentiated")
        case _:
            assert_never(term.op)


def _of_matrix(term: Term, d: Callable[[Term], Term]) -> Term:
    """d det A = det A · tr(A⁻¹ dA), and d A⁻¹ = -A⁻¹ dA A⁻¹."""
    row, column, entry, (size, *place) = open_matrix(term)
    entries = bind("row", column, entry)

    def inverse(i: Term, j: Term) -> Term:
        return substitute(bind("inverse", row, entries, size, *ends), dict(zip(ends, (i, j), strict=True)))

    first = unused_variable(INT, term, column)
    ends = first, unused_variable(INT, first)
    weight = -inverse(place[0], row) * inverse(column, place[1]) if place else term * inverse(column, row)
    return bind("sum", row, bind("sum", column, weight * d(entry), ONE, size), ONE, size)

"""Immutable, sorted terms. Equal terms are one object, and nothing is simplified on the way in."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import isfinite
from numbers import Rational
from typing import Any, ClassVar, NoReturn, assert_never, final
from weakref import WeakValueDictionary
from zlib import crc32

from proofs.kernel.errors import KernelError, TooLarge
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, ROW, VECTOR, BaseSort, FunctionSort, Sort, fits

MAX_NUMBER_BITS = 12_000
_MAX_DIGITS = 9  # of a float
MAX_SIZE = 500_000  # shared parts let a short text stand for a term too long to read through

# Each binder with the sort of its variable; quantifiers take any.
BINDERS: dict[str, Sort | None] = {
    **dict.fromkeys([Op.SUM, Op.PROD, Op.VECTOR, Op.MAX_OVER, Op.MIN_OVER], INT),
    **dict.fromkeys([Op.ROW, Op.DET, Op.INVERSE], INT),
    Op.EXPECT: OUTCOME,
    Op.MOMENTS: OUTCOME,
    **dict.fromkeys([Op.DERIVATIVE, Op.SLOPE, Op.INTEGRAL, Op.INTEGRABLE, Op.LIMIT, Op.TENDS], REAL),
    Op.JOINT: REAL,
    Op.FORALL: None,
    Op.EXISTS: None,
}
_PRIMITIVES: dict[str, Op] = {op: op for op in Op}


@final
class Term:
    """A number, formula or function variable. Write equations with `Eq`: `==` asks for identity."""

    __slots__ = ("__weakref__", "args", "data", "free", "loose", "op", "shape", "size", "sort")
    op: Op
    data: Any
    args: tuple[Term, ...]
    sort: Sort
    free: frozenset[Term]  # the symbols and fresh variables in it
    loose: int  # bit k is set if de Bruijn index k points outside it
    shape: int  # a digest that ignores which fresh or bound variable stands where
    size: int  # its nodes, with each counted as often as it occurs
    printer: ClassVar[Callable[[Any], str] | None] = None
    typesetter: ClassVar[Callable[[Any], str] | None] = None

    def __new__(cls) -> Term:
        raise KernelError("terms are built with `make`")

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise KernelError("terms are immutable")

    __delattr__ = __setattr__
    __iter__ = None
    __array_ufunc__ = None

    def __bool__(self) -> NoReturn:
        raise KernelError("a term has no truth value: use And, Or and Not, and split chains like a < b < c")

    def __reduce__(self) -> tuple[Any, ...]:
        return make, (self.op.value, self.data, *self.args)

    def __repr__(self) -> str:
        return Term.printer(self) if Term.printer else f"{self.op}{(self.data, *self.args)}"

    def _repr_latex_(self) -> str | None:
        return Term.typesetter(self) if Term.typesetter else None

    def __call__(self, *arguments: Operand) -> Term:
        return node("apply", self, *arguments)

    def __getitem__(self, index: Operand | tuple[Operand, ...]) -> Term:
        return self(*index) if isinstance(index, tuple) else self(index)

    def __neg__(self) -> Term:
        return node("mul", -1, self)

    def __abs__(self) -> Term:
        return node("abs", self)

    def __add__(self, other: Operand) -> Term:
        return node("add", self, other)

    def __radd__(self, other: Operand) -> Term:
        return node("add", other, self)

    def __sub__(self, other: Operand) -> Term:
        return self + -as_term(other)

    def __rsub__(self, other: Operand) -> Term:
        return other + -self

    def __mul__(self, other: Operand) -> Term:
        # An array scales itself.
        return NotImplemented if hasattr(other, "entry") else node("mul", self, other)

    def __rmul__(self, other: Operand) -> Term:
        return node("mul", other, self)

    def __truediv__(self, other: Operand) -> Term:
        return self * node("inv", other)

    def __rtruediv__(self, other: Operand) -> Term:
        return other * node("inv", self)

    def __pow__(self, other: Operand) -> Term:
        return node("pow", self, other)

    def __rpow__(self, other: Operand) -> Term:
        return node("pow", other, self)

    def __le__(self, other: Operand) -> Term:
        return node("le", self, other)

    def __lt__(self, other: Operand) -> Term:
        return node("lt", self, other)

    def __ge__(self, other: Operand) -> Term:
        return node("le", other, self)

    def __gt__(self, other: Operand) -> Term:
        return node("lt", other, self)


Operand = Term | int | Fraction
_TERMS: WeakValueDictionary[tuple[str, Any, tuple[Term, ...]], Term] = WeakValueDictionary()


def as_term(value: Operand | float) -> Term:
    """A float stands for the decimal that it prints as, if that is too short to have been rounded."""
    if type(value) is Term:
        return value
    if isinstance(value, bool):
        raise KernelError(f"got Python's {value} instead of a formula: write Eq(a, b) for a == b")
    if isinstance(value, float):
        if not isfinite(value) or float(f"{value:.{_MAX_DIGITS}g}") != value:
            raise KernelError(f"{value!r} is a float that may be rounded: write a Fraction")
        value = Fraction(repr(float(value)))
    if not isinstance(value, Rational):
        raise KernelError(f"expected a scalar term, an integer or a Fraction, but got {value!r}")
    return make("number", Fraction(int(value.numerator), int(value.denominator)))


def node(op: str, *args: Operand) -> Term:
    return make(op, None, *map(as_term, args))


def make(op: str, data: Any, *args: Term) -> Term:
    """The only constructor. It takes an Op or the string that equals one, and checks sorts."""
    term = _TERMS.get((op, data, args))
    if term is not None:
        return term
    if op not in _PRIMITIVES:
        raise KernelError(f"not a term: {op!r} is not a primitive")
    op = _PRIMITIVES[op]
    if any(type(arg) is not Term for arg in args) or not _data_is_valid(op, data, args):
        raise KernelError(f"not a term: {op} with {data!r} of {args!r}")
    if (size := 1 + sum(arg.size for arg in args)) > MAX_SIZE:
        raise TooLarge(f"a term has more than {MAX_SIZE} parts when it is written out")
    term = object.__new__(Term)
    free: frozenset[Term] = frozenset([term] if op in ("symbol", "fresh") else [])
    loose = 1 << data[0] if op == "bound" else 0
    for arg in args:
        free = free if arg.free <= free else arg.free if free <= arg.free else free | arg.free
        loose |= arg.loose
    label = "local" if op in ("fresh", "bound") else f"{op} {data}"
    put = object.__setattr__
    put(term, "op", op)
    put(term, "data", data)
    put(term, "args", args)
    put(term, "sort", _sort_of(op, data, args))
    put(term, "size", size)
    put(term, "free", free)
    put(term, "loose", loose >> (op in BINDERS))
    put(term, "shape", hash((crc32(label.encode()), *[arg.shape for arg in args])))
    return _TERMS.setdefault((op, data, args), term)


def _data_is_valid(op: Op, data: Any, args: tuple[Term, ...]) -> bool:
    if op == "number":
        if type(data) is Fraction and max(abs(data.numerator), data.denominator) >> MAX_NUMBER_BITS:
            raise TooLarge(f"a number has more than {MAX_NUMBER_BITS} bits")
        return type(data) is Fraction and not args
    if op not in BINDERS and op not in ("symbol", "fresh", "bound"):
        return type(data) is str and bool(args) if op == "named" else data is None
    if type(data) is not tuple or len(data) != 2 or type(data[1]) not in (BaseSort, FunctionSort):
        return False
    if op not in BINDERS:
        return type(data[0]) is (str if op == "symbol" else int) and not args
    limits_are_outside = not any(limit.loose & 1 for limit in args[1 : 4 if op is Op.INVERSE else 3])
    sort_is_right = BINDERS[op] in (None, data[1]) and all(_binds(arg, data[1], 0) for arg in args)
    return type(data[0]) is str and limits_are_outside and sort_is_right


def _binds(term: Term, sort: Sort, depth: int) -> bool:
    """Whether each use of the variable has its binder's sort."""
    if not term.loose >> depth & 1:
        return True
    if term.op == "bound":
        return term.sort == sort
    return all(_binds(arg, sort, depth + (term.op in BINDERS)) for arg in term.args)


def feeds(term: Term, ops: tuple[Op, ...], depth: int = 0) -> bool:
    """Whether the variable of the binder around the term stands under one of the operations."""
    if not term.loose >> depth & 1:
        return False
    return term.op in ops or any(feeds(arg, ops, depth + (term.op in BINDERS)) for arg in term.args)


def _sort_of(op: Op, data: Any, args: tuple[Term, ...]) -> Sort:
    sorts = [arg.sort for arg in args]
    wanted, result = _SIGNATURES[op](data, args)
    if len(sorts) != len(wanted) or not all(map(fits, sorts, wanted)):
        raise KernelError(f"{op} needs {list(wanted)}, but got {sorts}: {', '.join(map(repr, args))}")
    return result or (REAL if REAL in sorts else INT)


# From a term's data and arguments to the sorts that it wants and its own.
# A result of None is an integer when all its numbers are, and else a real.
_Sorts = tuple[tuple[Sort, ...], Sort | None]
_Signature = Callable[[Any, tuple[Term, ...]], _Sorts]


def _signature(op: Op) -> _Signature:
    def fixed(*wanted: Sort, result: Sort | None) -> _Signature:
        return lambda _, __: (wanted, result)

    match op:
        case Op.NUMBER:
            return lambda value, _: ((), INT if value.denominator == 1 else REAL)
        case Op.SYMBOL | Op.FRESH | Op.BOUND:
            return lambda data, _: ((), data[1])
        case Op.APPLY:
            return _of_application
        case Op.NAMED:
            return _of_named
        case Op.PI:
            return fixed(result=REAL)
        case Op.ADD | Op.MUL:
            return lambda _, args: ((REAL,) * max(len(args), 1), None)
        case Op.INV | Op.EXP | Op.LOG | Op.SQRT | Op.SIN | Op.COS | Op.SIGN | Op.EXPECT:
            return fixed(REAL, result=REAL)
        case Op.ARCTAN | Op.GAMMA | Op.LIMIT:
            return fixed(REAL, result=REAL)
        case Op.INTEGRAL | Op.INTEGRABLE:
            return lambda _, args: (_with_ends(args), REAL if op is Op.INTEGRAL else BOOL)
        case Op.JOINT:
            return _of_joint
        case Op.SLOPE:
            return fixed(REAL, REAL, REAL, result=BOOL)
        case Op.POW:
            return _of_power
        case Op.ABS:
            return fixed(REAL, result=None)
        case Op.FLOOR:
            return fixed(REAL, result=INT)
        case Op.MAX | Op.MIN:
            return fixed(REAL, REAL, result=None)
        case Op.INDICATOR:
            return fixed(BOOL, result=INT)
        case Op.ITE:
            return fixed(BOOL, REAL, REAL, result=None)
        case Op.EQ | Op.LE | Op.LT | Op.TENDS:
            return fixed(REAL, REAL, result=BOOL)
        case Op.NOT | Op.FORALL | Op.EXISTS:
            return fixed(BOOL, result=BOOL)
        case Op.AND | Op.OR:
            return lambda _, args: ((BOOL,) * len(args), BOOL)
        case Op.IMPLIES | Op.IFF:
            return fixed(BOOL, BOOL, result=BOOL)
        case Op.SUM | Op.PROD:
            return fixed(REAL, INT, INT, result=None)
        case Op.VECTOR:
            return fixed(REAL, INT, INT, result=VECTOR)
        case Op.MAX_OVER | Op.MIN_OVER:
            return fixed(REAL, INT, INT, BOOL, result=None)
        case Op.ROW:
            return fixed(REAL, result=ROW)
        case Op.DET:
            return lambda _, args: _of_matrix(args, INT)
        case Op.INVERSE:
            return lambda _, args: _of_matrix(args, INT, INT, INT)
        case Op.DERIVATIVE:
            return _of_derivative
        case Op.MOMENTS:
            return fixed(REAL, result=BOOL)
        case _:
            assert_never(op)


def _of_application(_: None, args: tuple[Term, ...]) -> _Sorts:
    if not args or not isinstance(function := args[0].sort, FunctionSort):
        raise KernelError(f"apply does not apply to {[arg.sort for arg in args]}")
    return (function, *function.parameters), function.result


def _of_named(_: str, args: tuple[Term, ...]) -> _Sorts:
    sorts = tuple(arg.sort for arg in args)
    if any(isinstance(sort, FunctionSort) for sort in sorts):
        raise KernelError(f"named does not apply to {list(sorts)}")
    return sorts, sorts[0]


def _of_power(_: None, args: tuple[Term, ...]) -> _Sorts:
    stays_whole = len(args) == 2 and args[1].op == "number" and args[1].data >= 0
    return (REAL, REAL), None if stays_whole else REAL


def _of_matrix(args: tuple[Term, ...], *others: Sort) -> _Sorts:
    if args and args[0].op is not Op.ROW:
        raise KernelError("a determinant or an inverse needs the entries of a matrix")
    return (ROW, *others), REAL


def _of_derivative(_: tuple[str, Sort], args: tuple[Term, ...]) -> _Sorts:
    if args and feeds(args[0], (Op.APPLY, Op.GAMMA)):
        raise KernelError("an unknown function cannot be differentiated, and nor can Γ")
    return (REAL, REAL), REAL


def _of_joint(_: tuple[str, Sort], args: tuple[Term, ...]) -> _Sorts:
    if args and args[0].op is not Op.INTEGRABLE:
        raise KernelError("joint integrability is said of an inner integral")
    return (BOOL, *_with_ends(args)[1:]), BOOL


def _with_ends(args: tuple[Term, ...]) -> tuple[Sort, ...]:
    return REAL, *(BOOL if k < len(args) and args[k].sort is BOOL else REAL for k in (1, 2))


_SIGNATURES = {op: _signature(op) for op in Op}

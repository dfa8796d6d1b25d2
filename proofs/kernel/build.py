"""Readable constructors for scalar terms and formulas. A binder takes its body as a Python function."""

from collections.abc import Callable
from functools import reduce

from proofs.kernel.binding import bind, fresh
from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, FunctionSort, Sort
from proofs.kernel.terms import Operand, Term, as_term, node

Body = Callable[[Term], Operand]
Entries = Callable[[Term, Term], Operand]

ZERO, ONE, PI = as_term(0), as_term(1), node("pi")
TRUE, FALSE = node("and"), node("or")
UNBOUNDED = TRUE  # stands for −∞ as a lower end, and for ∞ as an upper one


def _constructor(op: str) -> Callable[..., Term]:
    return lambda *args: node(op, *args)


inv, exp, log, sqrt, floor, sign = map(_constructor, ["inv", "exp", "log", "sqrt", "floor", "sign"])
sin, cos, arctan, gamma = map(_constructor, ["sin", "cos", "arctan", "gamma"])
Max, Min, Indicator, Ite = map(_constructor, ["max", "min", "indicator", "ite"])
Eq, Not, Implies, Iff = map(_constructor, ["eq", "not", "implies", "iff"])


def _joiner(op: str, unit: Term) -> Callable[..., Term]:
    return lambda *args: unit if not args else as_term(args[0]) if len(args) == 1 else node(op, *args)


Add, Mul, And, Or = _joiner("add", ZERO), _joiner("mul", ONE), _joiner("and", TRUE), _joiner("or", FALSE)


def Ne(left: Operand, right: Operand) -> Term:
    return Not(Eq(left, right))


def Between(low: Operand, value: Operand, high: Operand) -> Term:
    return And(node("le", low, value), node("le", value, high))


def parameter_name(body: Callable[..., object]) -> str:
    """The name that the author gave a binder's variable, kept for printing."""
    code = getattr(body, "__code__", None)
    return code.co_varnames[0] if code and code.co_argcount and not hasattr(body, "__self__") else ""


def binder(op: str, sort: Sort, body: Body, *rest: Operand, name: str | None = None) -> Term:
    variable = fresh(sort)
    args = map(as_term, (body(variable), *rest))
    return bind(op, variable, *args, name=parameter_name(body) if name is None else name)


def Sum(high: Operand, body: Body, low: Operand = 1) -> Term:
    return binder("sum", INT, body, low, high)


def Product(high: Operand, body: Body, low: Operand = 1) -> Term:
    return binder("prod", INT, body, low, high)


def _extremum(op: str, high: Operand, body: Body, low: Operand, where: Body | None) -> Term:
    index = fresh(INT)
    args = map(as_term, (body(index), low, high, TRUE if where is None else where(index)))
    return bind(op, index, *args, name=parameter_name(body))


def MaxOver(high: Operand, body: Body, low: Operand = 1, where: Body | None = None) -> Term:
    return _extremum("max_over", high, body, low, where)


def MinOver(high: Operand, body: Body, low: Operand = 1, where: Body | None = None) -> Term:
    return _extremum("min_over", high, body, low, where)


def ForAll(sort: Sort, body: Body) -> Term:
    return binder("forall", sort, body)


def for_all(*parts: Term) -> Term:
    """The last part, for all values of the symbols before it."""
    return reduce(lambda body, v: bind("forall", v, body, name=v.data[0]), parts[-2::-1], parts[-1])


def Exists(sort: Sort, body: Body) -> Term:
    return binder("exists", sort, body)


def Each(high: Operand, body: Body, low: Operand = 1) -> Term:
    """For all indices from `low` to `high`."""
    return binder("forall", INT, lambda i: Implies(Between(low, i, high), body(i)), name=parameter_name(body))


def Some(high: Operand, body: Body, low: Operand = 1) -> Term:
    """For some index from `low` to `high`."""
    return binder("exists", INT, lambda i: And(Between(low, i, high), body(i)), name=parameter_name(body))


def Expect(body: Body) -> Term:
    return binder("expect", OUTCOME, body)


def FiniteMoments(body: Body) -> Term:
    """The body is a random variable whose moments are all finite."""
    return binder("moments", OUTCOME, body)


def Derivative(body: Body, point: Operand) -> Term:
    return binder("derivative", REAL, body, point)


def HasSlope(body: Body, point: Operand, value: Operand) -> Term:
    return binder("slope", REAL, body, point, value)


def Integral(body: Body, low: Operand = UNBOUNDED, high: Operand = UNBOUNDED) -> Term:
    return binder("integral", REAL, body, low, high)


def Integrable(body: Body, low: Operand = UNBOUNDED, high: Operand = UNBOUNDED) -> Term:
    return binder("integrable", REAL, body, low, high)


def HasIntegral(body: Body, low: Operand, high: Operand, value: Operand) -> Term:
    return And(Integrable(body, low, high), Eq(Integral(body, low, high), value))


def Inside(low: Term, value: Term, high: Term) -> Term:
    """Strictly between the ends, in either order."""
    rising = And(*(a < b for a, b in ((low, value), (value, high)) if BOOL not in (a.sort, b.sort)))
    is_rising = BOOL in (low.sort, high.sort) or (low.op == high.op == "number" and low.data < high.data)
    return rising if is_rising else Or(rising, And(high < value, value < low))


def Tends(body: Body, value: Operand) -> Term:
    return binder("tends", REAL, body, value)


def Eventually(body: Body) -> Term:
    return Exists(REAL, lambda start: ForAll(REAL, lambda t: Implies(start < t, body(t))))


def _of_matrix(op: str, entry: Entries, *rest: Operand) -> Term:
    return binder(op, INT, lambda i: binder("row", INT, lambda j: entry(i, j), name=""), *rest, name="")


def Det(size: Operand, entry: Entries) -> Term:
    return _of_matrix("det", entry, size)


def InverseEntry(size: Operand, entry: Entries, row: Operand, column: Operand) -> Term:
    return _of_matrix("inverse", entry, size, row, column)


def QuadraticForm(size: Operand, entry: Entries, vector: Body) -> Term:
    """vᵀAv. Its binders are named as those over components are, so that it prints without them."""

    def image(i: Term) -> Term:
        return binder("sum", INT, lambda j: as_term(entry(i, j)) * vector(j), 1, size, name="#")

    return binder("sum", INT, lambda i: vector(i) * image(i), 1, size, name="#")


def Definite(size: Operand, entry: Entries, *, strictly: bool) -> Term:
    """vᵀAv ≥ 0 for all v, or vᵀAv > 0 for all but 0. It does not say that A is symmetric."""

    def at(v: Term) -> Term:
        form = QuadraticForm(size, entry, v)
        is_nonzero = binder("sum", INT, lambda i: v(i) ** 2, 1, size, name="#") > 0
        return Implies(is_nonzero, form > 0) if strictly else form >= 0

    return binder("forall", FunctionSort((INT,), REAL), at, name="v")

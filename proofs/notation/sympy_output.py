"""A term or statement as a sympy expression with the same meaning, left unevaluated."""

from functools import partial
from typing import Any, assert_never

import sympy
from sympy.logic.boolalg import Boolean
from sympy.matrices.expressions.matexpr import MatrixElement

from proofs.kernel.build import Between
from proofs.kernel.derivative import expand_derivative
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, INT, REAL, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation.patterns import as_partial, opened
from proofs.notation.statement import Statement
from proofs.notation.sympy_ranges import runs_forwards


class _Binding(Boolean):  # type: ignore[misc]
    """A formula about a variable, which sympy lacks. The arguments are the variable and the body."""

    @property
    def free_symbols(self) -> set[Any]:
        variable, *parts = self.args
        return {free for part in parts for free in part.free_symbols if not free.has(*variable.free_symbols)}


class ForAll(_Binding):
    pass


class Exists(_Binding):
    pass


class FiniteMoments(_Binding):
    pass


class Converges(_Binding):
    pass


class ConvergesJointly(_Binding):
    pass


def to_sympy(term: Term | Statement) -> Any:
    """A statement becomes its conclusion, or Implies(hypotheses, conclusion).

    Symbols are real or integer and assume nothing more. Bound variables are Dummies, which `subs`
    cannot capture. Expectations and extrema over an index are undefined functions of a Lambda.
    """
    if isinstance(term, Term):
        return _converted(term, {}, ())
    conclusion = _converted(term.conclusion, {}, term.hypotheses)
    hypotheses = [_converted(h, {}, term.hypotheses[:place]) for place, h in enumerate(term.hypotheses)]
    return sympy.Implies(sympy.And(*hypotheses), conclusion, evaluate=False) if hypotheses else conclusion


def _variable(variable: Term, kind: Any, name: str) -> Any:
    sort = variable.sort.result if isinstance(variable.sort, FunctionSort) else variable.sort
    label = kind(name, **{INT: {"integer": True}, REAL: {"real": True}}.get(sort, {}))
    return (
        sympy.IndexedBase(label, **label.assumptions0) if isinstance(variable.sort, FunctionSort) else label
    )


def _converted(term: Term, bound: dict[Term, Any], known: tuple[Term, ...]) -> Any:
    convert = partial(_converted, bound=bound, known=known)
    op, args = term.op, term.args

    def unevaluated(function: Any) -> Any:
        return function(*map(convert, args), evaluate=False)

    match op:
        case Op.NUMBER:
            return sympy.Rational(term.data.numerator, term.data.denominator)
        case Op.SYMBOL | Op.FRESH:
            return bound[term] if term in bound else _variable(term, sympy.Symbol, str(term.data[0]))
        case Op.BOUND:
            raise ValueError("a variable is outside its binder")
        case Op.PI:
            return sympy.pi
        case Op.NAMED:
            return convert(args[0])
        case Op.APPLY:
            function, *arguments = args
            value = _applied(function, convert(function), [*map(convert, arguments)], function in bound)
            return sympy.Eq(value, 1, evaluate=False) if term.sort is BOOL else value
        case Op.EXP | Op.LOG | Op.SQRT | Op.SIN | Op.COS | Op.FLOOR:
            return unevaluated(getattr(sympy, op))
        case Op.ARCTAN:
            return unevaluated(sympy.atan)
        case Op.GAMMA:
            return unevaluated(sympy.gamma)
        case Op.INTEGRAL | Op.INTEGRABLE:
            index, body, *ends = _opened(term, bound, known)
            low, high = (
                side * sympy.oo if end is sympy.true else end for side, end in zip((-1, 1), ends, strict=True)
            )
            integral = sympy.Integral(body, (index, low, high))
            return integral if op is Op.INTEGRAL else Converges(index, integral)
        case Op.JOINT:
            return ConvergesJointly(*_opened(term, bound, known))
        case Op.LIMIT | Op.TENDS:
            index, body, *value = _opened(term, bound, known)
            limit = sympy.Limit(body, index, sympy.oo)
            return sympy.Eq(limit, *value, evaluate=False) if value else limit
        case Op.SLOPE:
            index, body, point, slope = _opened(term, bound, known)
            return sympy.Eq(sympy.Subs(sympy.Derivative(body, index), index, point), slope, evaluate=False)
        case Op.ADD | Op.MUL | Op.POW | Op.ABS | Op.MAX | Op.MIN | Op.EQ | Op.LE | Op.LT | Op.IMPLIES:
            return unevaluated(getattr(sympy, op.title()))
        case Op.AND | Op.OR:
            return unevaluated(getattr(sympy, op.title())) if args else sympy.S(op is Op.AND)
        case Op.IFF:
            return unevaluated(sympy.Equivalent)
        case Op.NOT:
            if args[0].op == "eq":
                return sympy.Ne(*map(convert, args[0].args), evaluate=False)
            return unevaluated(sympy.Not)
        case Op.INV:
            return sympy.Pow(convert(args[0]), -1, evaluate=False)
        case Op.INDICATOR:
            # `simplify` can move the condition of a Piecewise out of a sum, so a delta is safer.
            (condition,) = args
            if condition.op == "eq" and all(side.sort is INT for side in condition.args):
                return sympy.KroneckerDelta(*map(convert, condition.args))
            return sympy.Piecewise((1, convert(condition)), (0, True), evaluate=False)
        case Op.ITE:
            condition, then, otherwise = map(convert, args)
            return sympy.Piecewise((then, condition), (otherwise, True), evaluate=False)
        case Op.SIGN:
            cases = (
                (1, convert(args[0] > 0)),
                (-1, convert(args[0] < 0)),
                (sympy.Symbol("sign(0)", real=True), True),
            )
            return sympy.Piecewise(*cases, evaluate=False)
        case Op.DERIVATIVE:
            if not (found := as_partial(term)) or found[1].op == "apply":
                return convert(expand_derivative(term))
            return sympy.Derivative(*map(convert, found), evaluate=False)
        case Op.FORALL:
            return ForAll(*_opened(term, bound, known))
        case Op.EXISTS:
            return Exists(*_opened(term, bound, known))
        case Op.MOMENTS:
            return FiniteMoments(*_opened(term, bound, known))
        case Op.SUM | Op.PROD:
            index, body, low, high = _opened(term, bound, known)
            if not runs_forwards(args[1], args[2], known):
                high = sympy.Max(high, low - 1)
            return (sympy.Sum if op is Op.SUM else sympy.Product)(body, (index, low, high))
        case Op.DET | Op.INVERSE:
            return _of_matrix(term, bound, known)
        case Op.ROW:
            return sympy.Lambda(*_opened(term, bound, known))
        case Op.VECTOR | Op.MAX_OVER | Op.MIN_OVER | Op.EXPECT:
            index, body, *limits = _opened(term, bound, known)
            filters = [sympy.Lambda(index, condition) for condition in limits[2:]]
            return sympy.Function(op.value, real=True)(sympy.Lambda(index, body), *limits[:2], *filters)
        case _:
            assert_never(op)


def _of_matrix(term: Term, bound: dict[Term, Any], known: tuple[Term, ...]) -> Any:
    """sympy's rows and columns count from 0."""
    row, (entries, *wholes) = opened(term)
    column, (entry,) = opened(entries)
    size, *place = (_converted(whole, bound, known) for whole in wholes)
    i, j = sympy.Dummy("i", integer=True), sympy.Dummy("j", integer=True)
    function = sympy.Lambda((i, j), _converted(entry, {**bound, row: i + 1, column: j + 1}, known))
    matrix = sympy.FunctionMatrix(size, size, function)
    if not place:
        return sympy.Determinant(matrix)
    return MatrixElement(sympy.Inverse(matrix), *(line - 1 for line in place))


def _applied(function: Term, base: Any, arguments: list[Any], is_bound: bool) -> Any:
    assert isinstance(function.sort, FunctionSort)
    if is_bound or set(function.sort.parameters) == {INT}:
        return base[tuple(arguments)]
    kind = "integer" if function.sort.result is INT else "real"
    return sympy.Function(base.name, **{kind: True})(*arguments)


def _opened(binder: Term, bound: dict[Term, Any], known: tuple[Term, ...]) -> list[Any]:
    """A Dummy for the binder's variable, and then its arguments."""
    variable, (body, *rest) = opened(binder)
    index = _variable(variable, sympy.Dummy, binder.data[0].strip("#_") or "j")
    inside = {**bound, variable: index}
    within = (*known, Between(rest[0], variable, rest[1])) if rest and variable.sort is INT else known
    return [index, _converted(body, inside, within), *(_converted(part, inside, known) for part in rest)]

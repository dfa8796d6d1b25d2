"""Terms in one variable, to sympy and back. sympy only proposes: nothing here need be right."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import sympy

from proofs.decide.context import Context
from proofs.kernel import build
from proofs.kernel.build import PI, UNBOUNDED, Add, Mul, inv
from proofs.kernel.sorts import BOOL, INT
from proofs.kernel.terms import Term, as_term

_FUNCTIONS = {
    "exp": sympy.exp,
    "log": sympy.log,
    "sqrt": sympy.sqrt,
    "sin": sympy.sin,
    "cos": sympy.cos,
    "arctan": sympy.atan,
    "gamma": sympy.gamma,
}
_BACK: dict[Any, Callable[[Term], Term]] = {sympy_: getattr(build, op) for op, sympy_ in _FUNCTIONS.items()}


class NoTranslation(Exception):
    pass


class Bridge:
    """Each part without the variable, unless it is arithmetic, is a symbol, perhaps a positive one."""

    def __init__(self, variable: Term, context: Context) -> None:
        self.variable, self.context = variable, context
        self.symbols: dict[Term, Any] = {}
        self.terms: dict[Any, Term] = {}
        self.x = self._symbol(variable)

    def _symbol(self, term: Term) -> Any:
        if term not in self.symbols:
            sign = {"positive": True} if self.context.holds(term > 0) else {"real": True}
            whole = {"integer": True} if term.sort is INT else {}
            self.name(term, sympy.Symbol(f"s{len(self.symbols)}", **sign, **whole))
        return self.symbols[term]

    def name(self, term: Term, symbol: Any) -> None:
        self.symbols[term], self.terms[symbol] = symbol, term

    def expression(self, term: Term) -> Any:
        match term.op, term.args:
            case "number", _:
                return sympy.Rational(term.data.numerator, term.data.denominator)
            case "pi", _:
                return sympy.pi
            case "named", (value, *_):
                return self.expression(value)
            case "add" | "mul", parts:
                return (sympy.Add if term.op == "add" else sympy.Mul)(*map(self.expression, parts))
            case "inv", (divisor,):
                return 1 / self.expression(divisor)
            case "pow", (base, exponent) if self.variable in term.free or exponent.op == "number":
                return self.expression(base) ** self.expression(exponent)
            case op, (argument,) if op in _FUNCTIONS and self.variable in term.free:
                return _FUNCTIONS[op](self.expression(argument))
        if term is not self.variable and self.variable in term.free:
            raise NoTranslation
        return self._symbol(term)

    def end(self, term: Term) -> Any:
        return None if term.sort is BOOL else self.expression(term)

    def end_term(self, end: Any) -> Term:
        return UNBOUNDED if end is None else self.term(end)

    def term(self, expression: Any) -> Term:
        """sympy's log x stands for log |x|."""
        if expression in self.terms:
            return self.terms[expression]
        if expression.is_Rational:
            return as_term(Fraction(int(expression.p), int(expression.q)))
        if expression in (sympy.pi, sympy.E):
            return PI if expression == sympy.pi else build.exp(1)
        if expression.is_Pow:
            return self._power(self.term(expression.base), expression.exp)
        if not (expression.is_Add or expression.is_Mul or expression.func in _BACK):
            raise NoTranslation
        parts = [*map(self.term, expression.args)]
        if expression.func == sympy.log and not self.context.holds(parts[0] > 0):
            return build.log(-parts[0] if self.context.holds(parts[0] < 0) else parts[0])
        return (
            Add(*parts)
            if expression.is_Add
            else Mul(*parts)
            if expression.is_Mul
            else _BACK[expression.func](*parts)
        )

    def _power(self, base: Term, exponent: Any) -> Term:
        if not exponent.is_Rational or exponent.q > 2:
            return base ** self.term(exponent)
        root = base if exponent.q == 1 else build.sqrt(base)
        factor = root if exponent > 0 else inv(root)
        return factor if abs(exponent.p) == 1 else factor ** abs(int(exponent.p))


def as_a_power(expression: Any, k: Any) -> tuple[Any, Any]:
    """w and x, where it is w(k) xᵏ and no exponent in w is linear in k."""
    weight, ratio = sympy.S.One, sympy.S.One
    for factor in sympy.Mul.make_args(sympy.factor_terms(expression)):
        base, exponent = factor.as_base_exp()
        if exponent.has(k) and not base.has(k) and not exponent.diff(k).has(k):
            weight, ratio = weight * base ** exponent.subs(k, 0), ratio * base ** exponent.diff(k)
        else:
            weight *= factor
    return weight, ratio

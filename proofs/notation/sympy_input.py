"""A sympy relation as a statement. Nothing is evaluated or simplified on the way."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from operator import add, ge, gt, le, lt, mul
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from proofs.kernel import build
from proofs.kernel.binding import bind, fresh, symbol
from proofs.kernel.build import ONE, Between, Eq, Implies, Ite, Ne, floor
from proofs.kernel.errors import KernelError
from proofs.kernel.sorts import INT, REAL, FunctionSort, Sort
from proofs.kernel.terms import Term, as_term
from proofs.notation.arrays import partial
from proofs.notation.dependence import with_ties_followed
from proofs.notation.statement import Declaration, Range, Statement
from proofs.notation.sympy_matrices import MatrixReader, sizes_in
from proofs.notation.sympy_ranges import runs_forwards
from proofs.notation.sympy_symbols import PROPERTIES, everywhere, properties, used_as_integers

_OPERATIONS: dict[Any, Callable[..., Term]] = {
    sympy.exp: build.exp,
    sympy.log: lambda x, *base: build.log(x) / build.log(*base) if base else build.log(x),
    sympy.sin: build.sin,
    sympy.cos: build.cos,
    sympy.atan: build.arctan,
    sympy.gamma: build.gamma,
    sympy.factorial: lambda n: build.gamma(n + 1),
    sympy.tan: lambda x: build.sin(x) / build.cos(x),
    sympy.sinh: lambda x: (build.exp(x) - build.exp(-x)) / 2,
    sympy.cosh: lambda x: (build.exp(x) + build.exp(-x)) / 2,
    sympy.tanh: lambda x: (build.exp(x) - build.exp(-x)) / (build.exp(x) + build.exp(-x)),
    sympy.Abs: abs,
    sympy.floor: floor,
    sympy.ceiling: lambda x: -floor(-x),
    sympy.sign: lambda x: Ite(x > 0, 1, Ite(x < 0, -1, 0)),  # our own sign is unspecified at 0
    sympy.Max: lambda *values: reduce(build.Max, values),
    sympy.Min: lambda *values: reduce(build.Min, values),
    sympy.KroneckerDelta: lambda i, j: build.Indicator(Eq(i, j)),
    sympy.UnevaluatedExpr: lambda x: x,
    sympy.Eq: Eq,
    sympy.Ne: Ne,
    sympy.Le: le,
    sympy.Lt: lt,
    sympy.Ge: ge,
    sympy.Gt: gt,
    sympy.And: build.And,
    sympy.Or: build.Or,
    sympy.Not: build.Not,
    sympy.Implies: Implies,
    sympy.Equivalent: lambda first, *rest: build.And(*(build.Iff(first, other) for other in rest)),
    sympy.ITE: lambda c, a, b: build.And(Implies(c, a), Implies(build.Not(c), b)),
}
_CONSTANTS = {sympy.pi: build.PI, sympy.E: build.exp(1), sympy.true: build.TRUE, sympy.false: build.FALSE}


def from_sympy(relation: Any, assumptions: Any = ()) -> Statement:
    """The statement that `relation` holds wherever the assumptions do. Print it to see what that is.

    sympy has already rewritten what it is given: x/x arrives as 1, unless built with evaluate=False.
    A symbol's own assumptions become hypotheses. One that has none is real, or an integer if it is
    used as one. A summation index that is free in an assumption stands for all its values.
    Under a derivative, a symbol that an equation ties to the variable is written out or refused.
    """
    if relation is sympy.true or relation is sympy.false:
        raise ValueError(
            f"sympy has already evaluated the relation to {relation}, so nothing is left to check: "
            "build it with evaluate=False, as in Ge(x**2, 0, evaluate=False)"
        )
    is_list = isinstance(assumptions, Iterable) and not isinstance(assumptions, str | Mapping)
    listed = list(assumptions) if is_list else [assumptions]
    for formula in (relation, *listed):
        _require_relation(formula)
    if any(assumption is sympy.false for assumption in listed):
        raise ValueError("sympy has evaluated an assumption to False: it contradicts its symbols' own")
    statement = _Reader(relation, [a for a in listed if a is not sympy.true]).statement()
    # sympy's Derivative does not say whether it is partial or total, so every equation counts.
    return with_ties_followed(statement, points=False)


def _require_relation(formula: object) -> None:
    if isinstance(formula, bool):
        raise ValueError(f"got Python's {formula}, not a relation: write Eq(a, b) for a == b")
    if not isinstance(formula, sympy.logic.boolalg.Boolean) or isinstance(formula, sympy.Symbol):
        raise ValueError(f"expected a sympy relation such as Eq(a, b) or a <= b, but got {formula!r}")


def _decimal(number: Any) -> Term:
    """A Float can have more digits and a wider range than Python's, so it is checked at its own precision."""
    with suppress(KernelError):
        term = as_term(float(number))
        if sympy.Float(sympy.Rational(term.data), precision=number._prec) == number:
            return term
    raise ValueError(f"{number} is a float that may be rounded: write a Rational")


class _Reader:
    def __init__(self, relation: Any, assumptions: list[Any]) -> None:
        self.relation, self.assumptions = relation, assumptions
        everything = sympy.Tuple(relation, *assumptions)
        limits = [limit for big in everything.atoms(sympy.Sum, sympy.Product) for limit in big.limits]
        self.generic = {limit[0] for limit in limits} - relation.free_symbols
        self.whole = used_as_integers(everything) | sizes_in(everything)
        self.symbols: dict[str, tuple[Any, Term, list[str]]] = {}
        self.bound: dict[Any, Term] = {}
        self.enclosing: dict[Term, Range] = {}
        self.uses: dict[tuple[Term, int], set[Range | None]] = defaultdict(set)
        self.sums: list[tuple[Any, Range, list[Term]]] = []
        self.limits: list[Term] = []
        self.matrices = MatrixReader(self.term)

    def statement(self) -> Statement:
        conclusion = self.term(self.relation)
        # A general assumption covers the members that everything else uses, so it is read last.
        ordered = sorted(
            self.assumptions, key=lambda assumption: bool(assumption.free_symbols & self.generic)
        )
        assumed = [self._assumption(assumption) for assumption in ordered]
        declared = [(self._declaration(term), said) for _, (_, term, said) in sorted(self.symbols.items())]
        declared.sort(key=lambda pair: bool(pair[0].ranges))
        own = [everywhere(d, PROPERTIES[name]) for d, said in declared for name in said if name != "integer"]
        hypotheses = [*own, *self.limits, *self.matrices.size_bounds(), *assumed]
        for big, (low, high), enclosing in self.sums:
            if not runs_forwards(low, high, [*hypotheses, *enclosing]):
                hypotheses.append(self._size_condition(big, low, high))
        declarations = (*(d for d, _ in declared), *self.matrices.declarations.values())
        return Statement(declarations, tuple(dict.fromkeys(hypotheses)), conclusion)

    def _size_condition(self, big: Any, low: Term, high: Term) -> Term:
        """A symbol of which nothing was said is taken for a size. Any other is not narrowed unasked."""
        unsaid = {term for _, term, said in self.symbols.values() if not said}
        condition = high >= (as_term(low.data - 1) if low.op == "number" else low - 1)
        if condition.free and condition.free <= unsaid:
            return condition
        raise ValueError(
            f"the range of {big} can run backwards, where sympy counts the terms in reverse and "
            f"mathematics counts none: it needs {condition!r}"
        )

    def _declaration(self, term: Term) -> Declaration:
        places = range(len(term.sort.parameters) if isinstance(term.sort, FunctionSort) else 0)
        return Declaration(term, tuple(_the_only(self.uses[term, place]) for place in places))

    def _assumption(self, assumption: Any) -> Term:
        free = assumption.free_symbols & self.generic
        if not (indices := sorted(free - self.bound.keys(), key=str)):
            return self.term(assumption)
        index, variable = indices[0], fresh(INT)
        span = _the_only(
            span if part == index and member.base.name in self.symbols else None
            for member in assumption.atoms(sympy.Indexed)
            for place, part in enumerate(member.indices)
            if part.has(index)
            for span in self.uses.get((self.symbols.get(member.base.name, (0, ONE))[1], place), [None])
        )
        body = self._within(index, variable, span, lambda: self._assumption(assumption))
        guards = [Between(span[0], variable, span[1])] if span else self._limits(index, variable)
        guards += [PROPERTIES[name](variable) for name in properties(index) if name != "integer" and not span]
        return bind(
            "forall", variable, Implies(build.And(*guards), body) if guards else body, name=index.name
        )

    def _within(self, index: Any, variable: Term, span: Range | None, read: Callable[[], Term]) -> Term:
        outside = self.bound, self.enclosing
        self.bound = {**self.bound, index: variable}
        self.enclosing = {**self.enclosing, **({variable: span} if span else {})}
        body = read()
        self.bound, self.enclosing = outside
        return body

    def term(self, expression: Any) -> Term:
        if (found := self.matrices.term(expression)) is not None:
            return found
        match expression:
            case sympy.Rational():
                return as_term(Fraction(expression.p, expression.q))
            case sympy.Float():
                return _decimal(expression)
            case sympy.Symbol() | sympy.Idx():
                return self.bound[expression] if expression in self.bound else self._scalar(expression)
            case sympy.Indexed():
                return self._member(expression)
            case AppliedUndef():
                function = self._symbol(expression.func, expression, (REAL,) * len(expression.args))
                return function(*map(self.term, expression.args))
            case sympy.Add():
                return reduce(add, map(self.term, expression.as_ordered_terms()))
            case sympy.Mul() | sympy.Pow():
                return self._product(sympy.Mul.make_args(expression))
            case sympy.Sum() | sympy.Product():
                return self._big_operator(expression, list(expression.limits))
            case sympy.Piecewise():
                return self._cases(expression)
            case sympy.Derivative():
                if not all(times.is_Integer for _, times in expression.variable_count):
                    raise ValueError(f"the order of {expression} must be a fixed number")
                variables = [self.term(v) for v, times in expression.variable_count for _ in range(times)]
                if any(variable.sort is not REAL for variable in variables):
                    raise ValueError(f"{expression} is a derivative in an integer")
                return reduce(partial, variables, self.term(expression.expr))
            case sympy.AppliedPredicate() if expression.function.name in PROPERTIES:
                return PROPERTIES[expression.function.name](self.term(*expression.arguments))
        if expression in _CONSTANTS:
            return _CONSTANTS[expression]
        if expression.func not in _OPERATIONS:
            raise ValueError(f"{expression} is not supported ({type(expression).__name__})")
        return _OPERATIONS[expression.func](*map(self.term, expression.args))

    def _symbol(self, identity: Any, thing: Any, parameters: tuple[Any, ...] = ()) -> Term:
        said = properties(thing)
        result = INT if "integer" in said or identity in self.whole else REAL
        sort: Sort = FunctionSort(parameters, result) if parameters else result
        term = symbol(identity.name, sort)
        earlier, declared, _ = self.symbols.setdefault(identity.name, (identity, term, said))
        if earlier != identity or declared is not term:
            raise ValueError(f"two different things are called {identity.name}: declare it once")
        return term

    def _scalar(self, expression: Any) -> Term:
        if isinstance(expression, sympy.Symbol):
            return self._symbol(expression, expression)
        index = self._symbol(expression, expression.label)
        self.limits += self._limits(expression, index)
        return index

    def _limits(self, index: Any, variable: Term) -> list[Term]:
        """The range that an Idx was declared with."""
        ends = ((index.lower, ge), (index.upper, le)) if isinstance(index, sympy.Idx) else ()
        return [
            relation(variable, self.term(end))
            for end, relation in ends
            if end is not None and end.is_finite is not False
        ]

    def _member(self, member: Any) -> Term:
        indices = [self._integer(index, f"an index of {member}") for index in member.indices]
        family = self._symbol(member.base, member.base, (INT,) * len(indices))
        for place, index in enumerate(indices):
            span = self.enclosing.get(index)
            is_fixed = span and all(v.op == "symbol" and v.sort is INT for end in span for v in end.free)
            self.uses[family, place].add(span if is_fixed else None)
        return family(*indices)

    def _integer(self, expression: Any, role: str) -> Term:
        if (term := self.term(expression)).sort is not INT:
            raise ValueError(f"{role} must be an integer, but {expression} need not be one")
        return term

    def _product(self, factors: Iterable[Any]) -> Term:
        above, below = list[Term](), list[Term]()
        for factor in factors:
            base, exponent = factor.args if factor.is_Pow else (factor, sympy.S.One)
            side = below if exponent.is_Rational and exponent < 0 else above
            power = abs(exponent) if exponent.is_Rational else exponent
            value = self.term(base)
            if power is not sympy.S.One:
                value = build.sqrt(value) if power is sympy.S.Half else value ** self.term(power)
            side.append(value)
        top = reduce(mul, above) if above else ONE
        return top / reduce(mul, below) if below else top

    def _big_operator(self, big: Any, limits: list[Any]) -> Term:
        if not limits:
            return self.term(big.function)
        index, *ends = limits[-1]
        low, high = (self._integer(end, f"a limit of {big}") for end in ends)
        self.sums.append((big, (low, high), [Between(a, i, b) for i, (a, b) in self.enclosing.items()]))
        variable = fresh(INT)
        body = self._within(index, variable, (low, high), lambda: self._big_operator(big, limits[:-1]))
        return bind(
            "sum" if isinstance(big, sympy.Sum) else "prod", variable, body, low, high, name=index.name
        )

    def _cases(self, cases: Any) -> Term:
        *earlier, (last, otherwise) = cases.args
        if otherwise is not sympy.true:
            raise ValueError(f"{cases} needs a last case whose condition is True")
        result = self.term(last)
        for value, condition in reversed(earlier):
            result = Ite(self.term(condition), self.term(value), result)
        return result


def _the_only(spans: Iterable[Range | None]) -> Range | None:
    distinct = set(spans)
    return distinct.pop() if len(distinct) == 1 else None

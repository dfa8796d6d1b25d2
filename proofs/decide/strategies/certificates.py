"""The goal as a combination of known bounds, whose multipliers depend on constants such as L and η.

A linear program picks the bounds at random values of the constants. The multipliers are then solved for
exactly, and the kernel checks their signs and the sum.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from proofs.decide.arithmetic.premises import everything, related
from proofs.decide.arithmetic.ratios import NOTHING, Field, Ratio, added
from proofs.decide.context import Context, Prove
from proofs.decide.matrices.definite import equal
from proofs.decide.rewrite.simplify import simple
from proofs.decide.shapes import atoms, comparison, mentions, polynomial
from proofs.decide.strategies.bounds import Bound, bounds_for, is_a_law
from proofs.kernel.build import ONE, ZERO, Add, Eq, Mul
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import Monomial
from proofs.kernel.sorts import INT, FunctionSort
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import reals
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.numbers.floats import FloatArithmetic
from proofs.models.numbers.truth import UNKNOWN, NoValue
from proofs.tactics.equality import combination
from proofs.tactics.rules import given

_MAX_BOUNDS = 160
_MAX_DRAWS, _MAX_POINTS = 400, 3

Row = dict[Monomial, Ratio]


def calls_for_a_certificate(goal: Term, context: Context) -> bool:
    compared = comparison(goal)
    if compared is None or compared.relation != ">=" or not mentions(goal, "sum", "vector"):
        return False
    return any(is_a_law(fact.conclusion) or _bounds_a_sum(fact) for fact in related([goal], context.theorems))


def by_a_certificate(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    compared = comparison(goal)
    if (found := context.lookup(goal)) or compared is None:
        return found
    if nothing := equal(compared.gap, ZERO, context):
        return oracle([nothing], goal)
    has_laws = any(is_a_law(fact.conclusion) for fact in related([goal], context.universal))
    for is_wide in (False, True)[: 1 + has_laws]:
        bounds = {normalise(b.gap): b for b in bounds_for(compared.gap, context, is_wide=is_wide)}
        program = _Program(compared.gap, [*bounds.values()][:_MAX_BOUNDS], context)
        for multipliers in program.solutions():
            if found := _checked(compared.gap, multipliers, context, prove):
                return oracle([found], goal)
    return None


def _bounds_a_sum(fact: Theorem) -> bool:
    core = fact.conclusion
    while core.op in ("forall", "implies"):
        core = core.args[-1]
    return core.op in ("le", "lt") and mentions(core, "vector", "sqrt") and mentions(core, "sum")


def _checked(
    gap: Term, multipliers: list[tuple[Term, Bound]], context: Context, prove: Prove
) -> Theorem | None:
    terms = []
    for multiplier, bound in multipliers:
        if (shown := bound.proof()) is None:
            return None
        if bound.is_an_equation:
            terms.append(combination(Eq(multiplier * bound.gap, 0), [(multiplier, shown)]))
        elif signed := context.holds(multiplier >= 0) or prove(multiplier >= 0, context):
            terms.append(given(reals.product_sign(multiplier, bound.gap), signed, shown))
        else:
            return None
    total = Add(*(multiplier * bound.gap for multiplier, bound in multipliers))
    same = equal(gap, total, context) or prove(Eq(gap, total), context)
    return same and oracle([same, *terms], gap >= 0)


def _is_a_constant(atom: Term) -> bool:
    return not mentions(atom, "sum", "vector", "expect", "det", "indicator")


class _Program:
    """A constant that multiplies nothing else, as f* does, is an unknown like f(x)."""

    def __init__(self, gap: Term, bounds: Sequence[Bound], context: Context) -> None:
        self.context, self.field = context, Field()
        terms = [simple(term, context) for term in (gap, *(bound.gap for bound in bounds))]
        mixed = [m for term in terms for m in polynomial(term) if not all(map(_is_a_constant, m))]
        self.constants = frozenset[Term]().union(*(a.free for m in mixed for a in m if _is_a_constant(a)))
        self.field.expect_roots(terms, context)
        self.goal, *self.rows = map(self._row, terms)
        self.bounds = list(bounds)
        for monomial in dict.fromkeys(m for row in (self.goal, *self.rows) for m in row):
            if all(_is_a_constant(atom) and not monomial.count(atom) % 2 for atom in monomial):
                self.bounds.append(Bound(Mul(*monomial), partial(context.holds, Mul(*monomial) >= 0)))
                self.rows.append(self._row(Mul(*monomial)))

    def _is_a_parameter(self, atom: Term) -> bool:
        return _is_a_constant(atom) and {s for s in atom.free if s.op == "symbol"} <= self.constants

    def _row(self, term: Term) -> Row:
        row: Row = {}
        for monomial, scale in polynomial(term).items():
            unknown = tuple(atom for atom in monomial if not self._is_a_parameter(atom))
            added(
                row, unknown, self.field.product(scale, filter(self._is_a_parameter, monomial), self.context)
            )
        return row

    def solutions(self) -> Iterator[list[tuple[Term, Bound]]]:
        tried = set()
        for point in islice(self._points(), _MAX_POINTS):
            self.context.effort.spend(10)
            if (support := self._support(point)) is None:
                return
            if support not in tried and (values := _solved([self.rows[k] for k in support], self.goal)):
                yield [
                    (self.field.factored(v), self.bounds[k])
                    for v, k in zip(values, support, strict=True)
                    if v
                ]
            tried.add(support)

    def _points(self) -> Iterator[dict[Term, Fraction]]:
        """Values of the parameters that meet what is known of them alone."""
        facts = [fact.conclusion for fact in everything([Mul(ONE, *self.field.atoms)], self.context)]
        facts = [
            f
            for f in facts
            if comparison(f) and f.op != "eq" and all(map(_is_a_constant, atoms(normalise(f))))
        ]
        symbols = frozenset[Term]().union(*(atom.free for atom in self.field.atoms))
        facts = [fact for fact in facts if fact.free & symbols and not mentions(fact, "forall")]
        names = sorted(symbols.union(*(fact.free for fact in facts)), key=repr)
        random, evaluator = Random(0), Evaluator({}, FloatArithmetic(1e-12))
        for _ in range(_MAX_DRAWS):
            evaluator.values, evaluator.work = {name: _drawn(name, random, evaluator) for name in names}, 0
            evaluator.forget()
            with suppress(NoValue):
                if all(evaluator.value(fact) > UNKNOWN for fact in facts):
                    yield {atom: Fraction(float(evaluator.value(atom))) for atom in self.field.atoms}

    def _support(self, point: dict[Term, Fraction]) -> tuple[int, ...] | None:
        from scipy.optimize import linprog  # slow to load, and seldom needed

        unknowns = {
            m: k for k, m in enumerate(dict.fromkeys(m for row in (self.goal, *self.rows) for m in row))
        }
        if not self.rows or not unknowns:
            return None
        matrix = np.zeros((len(unknowns), 1 + len(self.rows)))
        for column, row in enumerate((self.goal, *self.rows)):
            for monomial, value in row.items():
                try:
                    matrix[unknowns[monomial], column] = self.field.value_at(value, point)
                except ZeroDivisionError:
                    return None
        limits = [(None if bound.is_an_equation else 0, None) for bound in self.bounds]
        costs = [
            0 if bound.is_an_equation else len(row) for bound, row in zip(self.bounds, self.rows, strict=True)
        ]
        result = linprog(costs, A_eq=matrix[:, 1:], b_eq=matrix[:, 0], bounds=limits, method="highs-ds")
        return None if result.x is None else tuple(np.flatnonzero(np.abs(result.x) > 1e-9).tolist())


def _drawn(name: Term, random: Random, evaluator: Evaluator) -> Any:
    sort = name.sort.result if isinstance(name.sort, FunctionSort) else name.sort

    def value(*_: object) -> Any:
        return (
            random.randint(1, 5)
            if sort is INT
            else evaluator.arithmetic.number(
                Fraction(random.randint(1, 999), 997) * 2 ** random.randint(-1, 2)
            )
        )

    return cache(value) if isinstance(name.sort, FunctionSort) else value()


def _solved(columns: Sequence[Row], goal: Row) -> list[Ratio] | None:
    """The multiples of the columns that add up to the goal, by Gauss-Jordan elimination."""
    unknowns = dict.fromkeys(monomial for row in (goal, *columns) for monomial in row)
    equations = [[row.get(monomial, NOTHING) for row in (*columns, goal)] for monomial in unknowns]
    for k in range(len(columns)):
        place = next((place for place in range(k, len(equations)) if equations[place][k]), None)
        if place is None:
            return None
        pivot = [value / equations[place][k] for value in equations[place]]
        equations[place] = equations[k]
        equations = [
            [a - row[k] * b for a, b in zip(row, pivot, strict=True)] if row[k] else row for row in equations
        ]
        equations[k] = pivot
    return (
        None
        if any(row[-1] for row in equations[len(columns) :])
        else [row[-1] for row in equations[: len(columns)]]
    )

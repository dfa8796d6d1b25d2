"""A statement at chosen sizes: unknowns with domains, constraints on them, and a goal to make false."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from proofs.kernel.sorts import BOOL, REAL, FunctionSort
from proofs.kernel.terms import Term
from proofs.models.evaluation.functions import Key, Table
from proofs.models.evaluation.structure import has_analysis, has_open_quantifier
from proofs.models.instance import Instance, load
from proofs.models.numbers.arithmetic import EXACT
from proofs.models.numbers.reals import Number, sign, total
from proofs.models.numbers.truth import Undecided, Undefined
from proofs.models.search.domains import Domain, restriction
from proofs.models.search.families import Families
from proofs.models.search.isolating import Solution, isolate
from proofs.models.unrolled.graph import NO, YES, Graph, Node, Value, positions
from proofs.models.unrolled.grounding import Grounder
from proofs.models.unrolled.running import Floats, Program
from proofs.notation.statement import Statement

Point = Sequence[Number]

_MAX_PIVOTS = 8
_MAX_ENTRIES = 50_000


class Problem:
    """`values` says what each unknown comes to at a point. It is the point's own coordinate, until
    `with_equations_solved` makes it a function of the coordinates that meets the equations."""

    def __init__(self, statement: Statement, given: Instance, outcomes: int, limit: int) -> None:
        """`given` has the sizes at least."""
        self.statement, self.given = statement, given
        self.graph = graph = Graph(limit)
        known = load(statement, given).values
        self.grounder = grounder = Grounder(graph, statement.ranges, known, outcomes)
        self._families = Families(statement)
        coefficients = self._families.coefficients(lambda symbol: grounder.unknown(symbol, REAL))
        self._coefficients = {symbol: own for symbol, own in coefficients.items() if symbol not in known}
        known.update(self._families.values(self._coefficients))
        grounder.weights = [grounder.given(EXACT.number(p)) for p in given.probabilities]
        goal = self._ground(statement.conclusion)
        self.knows_goal = goal is not None and not has_open_quantifier(statement.conclusion)
        self.goal = goal if goal is not None and self.knows_goal else NO
        # What is said of all arguments of a function is said of those that were met, so it comes last.
        grounded = [self._ground(h) for h in sorted(statement.hypotheses, key=has_open_quantifier)]
        formulas = [formula for formula in grounded if formula is not None]
        if weights := grounder.weights:
            formulas += [graph.compare("lt", 0, weight) for weight in weights]
            formulas.append(graph.compare("eq", graph.add(*weights), 1))
        self.constraints = _conjuncts(formulas)
        self.values: list[Value] = [unknown.node for unknown in grounder.unknowns]
        self.domains = [
            Domain(choices=(0, 1)) if unknown.sort is BOOL else Domain(is_whole=unknown.sort is not REAL)
            for unknown in grounder.unknowns
        ]
        for constraint in self.constraints:
            if found := isinstance(constraint, Node) and restriction(constraint):
                self.domains[found[0]] &= found[1]

    def _ground(self, formula: Term) -> Value | None:
        """What cannot be unrolled is left to the exact check."""
        try:
            value: Value = self.grounder.value(formula)
        except (Undecided, RecursionError):
            self.graph.spend(0)  # raises if the work is used up
            return None
        return None if has_analysis(formula) else value

    def with_equations_solved(self) -> Problem:
        solved = self._solve_equations(keep_signs=True)
        if solved._equations():
            solved = min(solved, self._solve_equations(keep_signs=False), key=lambda p: len(p._equations()))
        return solved

    def _equations(self) -> list[Node]:
        """Those that a domain does not already settle."""
        equations = [c for c in self.constraints if isinstance(c, Node) and c.op == "eq" and c.support]
        return [equation for equation in equations if not restriction(equation)]

    def _solve_equations(self, *, keep_signs: bool) -> Problem:
        solved = copy(self)
        pinned = {
            unknown.node: domain.choices[0]
            for unknown, domain in zip(self.grounder.unknowns, self.domains, strict=True)
            if domain.choices and len(domain.choices) == 1
        }
        solved._substitute(pinned)
        for is_last_resort in (False, True):
            skipped = 0
            while equation := next(iter(solved._equations()[skipped:]), None):
                solution = solved._pivot(equation.args[0], is_last_resort, keep_signs)
                if solution is None:
                    skipped += 1
                else:
                    solved.constraints = [c for c in solved.constraints if c is not equation]
                    solved._substitute(solution.values(self.graph))
        return solved

    def _pivot(self, expression: Node, is_last_resort: bool, keep_signs: bool) -> Solution | None:
        """At first only an unknown that the equation defines, or one that has no bounds to break."""
        terms = expression.args if expression.op == "add" else (expression,)
        unknowns = [self.grounder.unknowns[k].node for k in positions(expression.support)[::-1]]
        alone = [unknown for unknown in unknowns if unknown in terms]
        is_definition = len(terms) <= 2 or len(alone) == 1
        singles = [
            (u,)
            for u in dict.fromkeys([*alone, *unknowns])
            if (domain := self.domains[u.data]).is_continuous or (is_definition and u in alone)
            if is_last_resort or not keep_signs or not domain.is_bounded or (is_definition and u in alone)
        ]
        singles.sort(key=lambda single: not self.domains[single[0].data].is_continuous)
        groups = self.scalable(expression) if is_last_resort else []
        for unknowns_to_move in [*groups, *islice(singles, _MAX_PIVOTS)]:
            solution = isolate(self.graph, expression, unknowns_to_move)
            # Scaling by zero solves any homogeneous equation, and leaves nothing to try.
            if (
                solution
                and (solution.value != 0 or len(unknowns_to_move) == 1)
                and (is_last_resort or solution.is_linear)
            ):
                return solution
        return None

    def scalable(self, expression: Node) -> list[tuple[Node, ...]]:
        """The entries of each symbol in the expression that can be scaled together."""
        groups = [[k for k in rows if expression.support >> k & 1] for rows in self.families]
        nodes = [[self.grounder.unknowns[k].node for k in g if self.domains[k].is_continuous] for g in groups]
        return [tuple(group) for group in nodes[::-1] if len(group) > 1]

    def _substitute(self, values: Mapping[Node, Value]) -> None:
        roots = [self.goal, *self.values, *self.constraints]
        self.goal, *rest = self.graph.substitute(roots, values)
        self.values, self.constraints = rest[: len(self.values)], _conjuncts(rest[len(self.values) :])

    @cached_property
    def families(self) -> list[list[int]]:
        """The positions of the unknowns, grouped by symbol and domain."""
        groups: dict[object, list[int]] = {}
        for position, unknown in enumerate(self.grounder.unknowns):
            groups.setdefault((unknown.symbol, self.domains[position]), []).append(position)
        return list(groups.values())

    @cached_property
    def open_constraints(self) -> list[Value]:
        """Those that a point can break although its coordinates are in their domains."""
        return [c for c in self.constraints if not self._is_implied(c)]

    def _is_implied(self, constraint: Value) -> bool:
        found = restriction(constraint) if isinstance(constraint, Node) else None
        if not found:
            return False
        domain = self.domains[found[0]]
        both = domain & found[1]
        return (both.low, both.high, both.choices, {*both.excluded}) == (
            domain.low,
            domain.high,
            domain.choices,
            {*domain.excluded},
        )

    @cached_property
    def program(self) -> Program:
        return Program([self.goal, *self.open_constraints, *self.values])

    def measure(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """The least margin of the constraints, the margin of the goal, and the unknowns' values."""
        rows = self.program.floats(points)
        values = rows[1 + len(self.open_constraints) :]
        slack = rows[1 : 1 + len(self.open_constraints)].min(axis=0, initial=1.0) + 0 * values.sum(axis=0)
        for unknown, value, row in zip(self.grounder.unknowns, self.values, values, strict=True):
            if value is not unknown.node and unknown.sort is not REAL:
                slack = np.minimum(slack, 1e-9 - np.abs(row - np.rint(row)))
        return slack, rows[0], values

    def instance(self, point: Point) -> Instance:
        """Raises NoValue where an equation has no solution at the point."""
        grounder = self.grounder
        values = Program(self.values).exact(point)
        if any(
            u.sort is not REAL and type(v) is not int for u, v in zip(grounder.unknowns, values, strict=True)
        ):
            raise Undecided("a whole number has a fraction for its value")
        tables, named = grounder.tables_at(values), dict(self.given.values)
        exact = {symbol: grounder.at(values, own) for symbol, own in self._coefficients.items()}
        formulas = dict(self._families.values(exact))
        for declaration in self.statement.declarations:
            symbol = declaration.symbol
            if symbol in formulas:
                named[declaration.name] = formulas[symbol]
            elif declaration.name not in named:
                named[declaration.name] = self._value(symbol, tables.get(symbol, {}))
        weights = grounder.at(values, tuple(grounder.weights))
        if weights and (min(map(sign, weights)) < 0 or sign(total(weights) - 1)):
            raise Undefined("the outcomes' weights are not probabilities")
        return Instance(named, weights)

    def _value(self, symbol: Term, table: dict[Key, Any]) -> Any:
        sort = symbol.sort
        if (sort.result if isinstance(sort, FunctionSort) else sort) is BOOL:
            table = {key: value == YES for key, value in table.items()}
        default = table.pop((), 0)
        if not isinstance(sort, FunctionSort):
            return default
        spans = self.grounder.spans(symbol, sort.parameters)
        finite = [span for span in spans if span is not None]
        if len(finite) < len(spans):
            return Table(table, default)
        if np.prod([float(min(span.stop - span.start, _MAX_ENTRIES + 1)) for span in finite]) > _MAX_ENTRIES:
            raise Undecided("an instance would be too large")

        def nested(key: Key) -> Any:
            if len(key) == len(finite):
                return table.get(key, default)
            return [nested((*key, index)) for index in finite[len(key)]]

        return nested(())


def _conjuncts(formulas: Iterable[Value]) -> list[Value]:
    parts: list[Value] = []
    for formula in formulas:
        if isinstance(formula, Node) and formula.op in ("and", "all"):
            parts += _conjuncts(arg.data if arg.op == "const" else arg for arg in formula.args)
        elif formula != YES:
            parts.append(formula)
    return list(dict.fromkeys(parts))

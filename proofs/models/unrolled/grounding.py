"""Unrolling terms at chosen sizes into a graph over scalar unknowns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, assert_never

from proofs.kernel.definedness import Ranges
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, FunctionSort, Sort
from proofs.kernel.terms import Term
from proofs.models.evaluation.derivatives import smoothness_and_slope
from proofs.models.evaluation.functions import ELSEWHERE, Bell, Key, Quadratic, Slope
from proofs.models.evaluation.structure import (
    Limit,
    guarded_range,
    lookups,
    only_asks_for_moments,
)
from proofs.models.numbers.minors import Minors
from proofs.models.numbers.reals import Irrational, Number, plain
from proofs.models.numbers.truth import TRUE, Truth, Undecided, Undefined
from proofs.models.unrolled.graph import NO, YES, Graph, Node, Value, nodes_in
from proofs.models.unrolled.running import Program
from proofs.notation.definiteness import Definiteness, definiteness

Env = tuple[Any, ...]

_OPEN_RANGE = 6  # how many indices stand for a range whose end is an unknown
_ANYWHERE = 3
_VECTORS = FunctionSort((INT,), REAL)
_NEARBY, _MAX_POINTS = Fraction(1, 16), 3


@dataclass(frozen=True)
class Unknown:
    """One entry of a symbol. The probabilities of the outcomes have no symbol."""

    node: Node
    symbol: Term | None
    sort: Sort


class Grounder:
    """`tables` has the value of each symbol at each argument that was met; () is a scalar's argument.

    A value in `known` is a number or, for a function, a callable. `is_faithful` turns false once a range
    or a quantifier has been cut down to a few cases.
    """

    def __init__(self, graph: Graph, ranges: Ranges, known: Mapping[Term, Any], outcomes: int) -> None:
        self.graph, self.ranges, self.known, self.outcomes = graph, ranges, known, outcomes
        self.unknowns: list[Unknown] = []
        self.tables: dict[Term, dict[Key, Value]] = {}
        self.weights: list[Value] = []
        self.is_faithful = True
        self._symbolic: set[Term] = set()  # the functions with an argument that is not a plain index
        self._memory: dict[Any, Any] = {}
        self._points: dict[tuple[Value, ...], None] = {}  # the vectors that functions got, before any law
        self._is_in_a_law = False

    def unknown(self, symbol: Term | None, sort: Sort) -> Value:
        if sort not in (INT, REAL, BOOL):
            raise Undecided(f"there is no search over a {sort!r}")
        node = self.graph.node("unknown", data=len(self.unknowns))
        self.unknowns.append(Unknown(node, symbol, sort))
        return self.graph.compare("le", 1, node) if sort is BOOL else node

    def probabilities(self) -> list[Value]:
        self.weights = self.weights or [self.unknown(None, REAL) for _ in range(self.outcomes)]
        return self.weights

    def at(self, point: Sequence[Number], values: Any) -> Any:
        """Nested tuples of values, exactly, with a number for each unknown."""
        nodes = list(dict.fromkeys(nodes_in([values])))
        exact = dict(zip(nodes, Program(nodes).exact(point), strict=True))

        def replaced(value: Any) -> Any:
            return tuple(map(replaced, value)) if isinstance(value, tuple) else exact.get(value, value)

        return replaced(values)

    def tables_at(self, point: Sequence[Number]) -> dict[Term, dict[Key, Any]]:
        tables = self.at(point, tuple(tuple(table.items()) for table in self.tables.values()))
        return dict(zip(self.tables, map(dict, tables), strict=True))

    def spans(self, owner: Term | str, sorts: Iterable[Sort] = ()) -> list[range | None]:
        """The values that each argument can take, where they are finitely many."""
        limits = [r and (self.value(r[0]), self.value(r[1])) for r in self.ranges.get(owner, ())]
        spans = [
            range(r[0], r[1] + 1) if r and type(r[0]) is int and type(r[1]) is int else None for r in limits
        ]
        for position, sort in enumerate(sorts):
            spans += [None] * (position + 1 - len(spans))
            spans[position] = range(1, self.outcomes + 1) if sort is OUTCOME else spans[position]
        return spans

    def value(self, term: Term, env: Env = (), total: bool = False) -> Any:
        """In the total logic, which `total` asks for, zero times an undefined number is zero."""
        if term.op == "bound":
            return env[term.data[0]]
        loose = term.loose
        key = (term, total, *[env[k] for k in range(loose.bit_length()) if loose >> k & 1])
        result = self._memory.get(key)
        if result is None:
            self.graph.spend(1)
            result = self._memory[key] = self._unroll(term, env, total)
        return result

    def _unroll(self, term: Term, env: Env, total: bool) -> Any:
        graph, op = self.graph, term.op
        parts = (self.value(arg, env, total) for arg in term.args)
        match op:
            case Op.APPLY | Op.NAMED:
                return self._application(term, env, total)
            case Op.MUL:
                factors = list(parts)
                return 0 if total and 0 in factors else graph.multiply(*factors)
            case Op.ADD:
                return graph.add(*parts)
            case Op.EQ | Op.LE | Op.LT:
                return graph.compare(op, *parts)
            case Op.AND:
                return graph.conjoin(parts)
            case Op.NUMBER:
                return term.data.numerator if term.sort is INT else term.data
            case Op.SYMBOL | Op.FRESH:
                if isinstance(term.sort, FunctionSort):
                    return self.function(term)
                return (
                    self.given(self.known[term]) if term in self.known else self._entry(term, (), term.sort)
                )
            case Op.IMPLIES:
                premise = next(parts)
                return YES if premise == NO else graph.disjoin([graph.negate(premise), next(parts)])
            case (
                Op.POW
                | Op.INV
                | Op.EXP
                | Op.LOG
                | Op.SQRT
                | Op.SIN
                | Op.COS
                | Op.ARCTAN
                | Op.GAMMA
                | Op.ABS
                | Op.SIGN
                | Op.FLOOR
                | Op.MAX
                | Op.MIN
                | Op.PI
            ):
                return graph.apply(op, *parts)
            case Op.SUM:
                return self._folded(graph.add, 0, term, env, total)
            case Op.PROD:
                return self._folded(graph.multiply, 1, term, env, total)
            case Op.INDICATOR:
                return graph.choose(next(parts), 1, 0)
            case Op.ITE:
                return graph.choose(*parts)
            case Op.NOT:
                return graph.negate(*parts)
            case Op.OR:
                return graph.disjoin(parts)
            case Op.IFF:
                left, right = parts
                return graph.choose(left, right, graph.negate(right))
            case Op.ROW:
                return self._body(term, env, total)
            case Op.DET | Op.INVERSE:
                return self._of_matrix(term, env, total)
            case Op.FORALL if found := definiteness(term):
                return self._definiteness(found, env, total)
            case Op.FORALL | Op.MOMENTS:
                if only_asks_for_moments(term):
                    return YES
                return graph.conjoin(map(self._body(term, env, total), self._cases(term, env)), "all")
            case Op.EXISTS:
                return graph.disjoin(map(self._body(term, env, total), self._cases(term, env)), "all")
            case Op.EXPECT:
                body = self._body(term, env, total)
                return graph.add(*[graph.multiply(p, body(w)) for w, p in enumerate(self.probabilities(), 1)])
            case Op.DERIVATIVE:
                smooth, slope = (self.value(part, env, True) for part in smoothness_and_slope(term))
                height = self._body(term, env, total)(self.value(term.args[1], (None, *env), total))
                return self._only_if(smooth, graph.combine([(1, slope), (0, height)]))
            case Op.VECTOR:
                low, high = self._limits(term, env, total)
                return tuple(map(self._body(term, env, total), self._range([low], [high])))
            case Op.MAX_OVER:
                return self._best(Op.MAX, term, env, total)
            case Op.MIN_OVER:
                return self._best(Op.MIN, term, env, total)
            case Op.INTEGRAL | Op.INTEGRABLE | Op.JOINT | Op.LIMIT | Op.TENDS | Op.SLOPE:
                return self._only_meeting_its_symbols(term, env, total)
            case Op.BOUND:
                return env[term.data[0]]
            case _:
                assert_never(op)

    def _only_meeting_its_symbols(self, term: Term, env: Env, total: bool) -> Value:
        """An integral or a limit cannot be unrolled, but the entries in it must become unknowns."""
        self.is_faithful = False
        for part in term.args:
            self.value(part, (_ANYWHERE, *env), total)
        return YES if term.sort is BOOL else self.graph.node("undefined")

    def _body(self, binder: Term, env: Env, total: bool) -> Callable[[Any], Any]:
        return lambda value: self.value(binder.args[0], (value, *env), total)

    def _minors(self, size: Value, entry: Callable[[int, int], Value]) -> Minors:
        if type(size) is not int:
            raise Undecided("a matrix has an unknown size")
        graph = self.graph
        return Minors(size, entry, lambda terms: graph.add(*terms), lambda factors: graph.multiply(*factors))

    def _of_matrix(self, term: Term, env: Env, total: bool) -> Value:
        size, *index = (self.value(whole, (None, *env), total) for whole in term.args[1:])
        row, loose = self._body(term, env, total), term.args[0].loose >> 1
        key = (
            Minors,
            term.args[0],
            size,
            total,
            *(env[k] for k in range(loose.bit_length()) if loose >> k & 1),
        )
        if key not in self._memory:
            self._memory[key] = self._minors(size, lambda i, j: row(i)(j))
        minors = self._memory[key]
        if not index:
            determinant: Value = minors.determinant
            return determinant
        lines = range(1, size + 1)
        return self.graph.divide(
            self._select(minors.adjugate, tuple(index), [lines, lines]), minors.determinant
        )

    def _definiteness(self, found: Definiteness, env: Env, total: bool) -> Value:
        def symmetrised(i: int, j: int) -> Value:
            return self.graph.add(
                *(self.value(found.entry, (*at, None, *env), total) for at in ((i, j), (j, i)))
            )

        minors = self._minors(self.value(found.size), symmetrised).deciding(strictly=found.is_strict)
        sign = "lt" if found.is_strict else "le"
        return self.graph.conjoin([self.graph.compare(sign, 0, minor) for minor in minors], "all")

    def _limits(self, binder: Term, env: Env, total: bool) -> list[Value]:
        return [self.value(limit, (None, *env), total) for limit in binder.args[1:3]]

    def _folded(self, join: Callable[..., Value], unit: int, term: Term, env: Env, total: bool) -> Value:
        (low, high), body = self._limits(term, env, total), self._body(term, env, total)
        indices = self._range([low], [high])
        guards = [self._between(low, index, high) for index in indices]
        whole = join(*[self.graph.choose(g, body(i), unit) for g, i in zip(guards, indices, strict=True)])
        fits = self._between(indices.start, low, low), self._between(high, high, indices.stop - 1)
        return self._only_if(self.graph.conjoin(fits), whole)

    def _best(self, op: Op, term: Term, env: Env, total: bool) -> Value:
        low, high = self._limits(term, env, total)
        indices = self._range([low], [high])
        guards = [self._between(low, index, high) for index in indices]
        filters = [self.value(term.args[3], (index, *env), total) for index in indices]
        values = map(self._body(term, env, total), indices)
        return self._extremum(op, values, zip(guards, filters, strict=True))

    def _extremum(self, op: str, values: Iterable[Value], guards: Iterable[Iterable[Value]]) -> Value:
        graph = self.graph
        best: Value = graph.node("undefined")
        has_any: Value = NO
        for value, guard in zip(values, map(graph.conjoin, guards), strict=True):
            best = graph.choose(guard, graph.choose(has_any, graph.apply(op, best, value), value), best)
            has_any = graph.disjoin([has_any, guard])
        return best

    def _between(self, low: Value, index: Value, high: Value) -> Value:
        if type(low) is int and type(index) is int and type(high) is int:
            return YES if low <= index <= high else NO
        return self.graph.conjoin([self.graph.compare("le", *pair) for pair in ((low, index), (index, high))])

    def _only_if(self, condition: Value, value: Value) -> Value:
        return (
            value if condition == YES else self.graph.choose(condition, value, self.graph.node("undefined"))
        )

    def _range(self, lows: Sequence[Value], highs: Sequence[Value]) -> range:
        starts, ends = ([limit for limit in limits if type(limit) is int] for limits in (lows, highs))
        self.is_faithful &= bool(starts and ends)
        low = max(starts, default=1)
        high = min(ends, default=low + _OPEN_RANGE - 1)
        self.graph.spend(max(0, high - low))
        return range(low, high + 1)

    def _cases(self, quantifier: Term, env: Env) -> Iterable[Any]:
        def limits(found: Iterable[Limit]) -> list[Value]:
            return [self.graph.add(self.value(x.value, (None,) * x.depth + env), x.offset) for x in found]

        sort = quantifier.data[1]
        lows, highs = guarded_range(quantifier) if sort is INT else ((), ())
        if lows and highs:
            return self._range(limits(lows), limits(highs))
        if sort in (OUTCOME, BOOL):
            return (NO, YES) if sort is BOOL else range(1, self.outcomes + 1)
        self.is_faithful = False
        if (places := lookups(quantifier)) is not None:
            met = [key[position] for symbol, position in places for key in self.tables.get(symbol, ()) if key]
            return list(dict.fromkeys([*met, ELSEWHERE]))
        if sort == _VECTORS:
            return self._vectors(is_alone=quantifier.args[0].op != "forall" and not any(map(callable, env)))
        if sort not in (INT, REAL):
            raise Undecided("a quantifier cannot be unrolled")
        return self._range(limits(lows), ()) if lows else (0, 1, -1, 3, -10)

    def _vectors(self, *, is_alone: bool) -> list[Callable[..., Value]]:
        """Near and far ones stand for all. A law in one vector is also tried beside the points in use."""

        def beside(point: tuple[Value, ...], gap: Fraction) -> Callable[..., Value]:
            return lambda k: self.graph.add(point[k - 1] if 0 < k <= len(point) else 0, plain(gap))

        self._is_in_a_law = True
        cases = [
            beside((), Fraction(value)) for value in ((0, 1, -1, 1000, -1000) if is_alone else (0, 1, -1000))
        ]
        points = [*self._points][:_MAX_POINTS] if is_alone else []
        return cases + [beside(point, side * _NEARBY) for point in points for side in (1, -1)]

    def _application(self, term: Term, env: Env, total: bool) -> Any:
        key = tuple([self.value(arg, env, total) for arg in term.args[1:]])
        owner = term.data if term.op == "named" else term.args[0]
        if owner not in self._memory:
            self._memory[owner] = self.spans(owner)
        spans = [*self._memory[owner], *[None] * len(key)]
        if term.op == "named":
            fit = [
                self._between(s.start, i, s.stop - 1)
                for i, s in zip(key, spans, strict=False)
                if s is not None
            ]
            return self._only_if(self.graph.conjoin(fit), self.value(term.args[0], env, total))
        return self._select(self.value(term.args[0], env, total), key, spans)

    def _select(self, function: Callable[..., Value], key: Key, spans: Sequence[range | None]) -> Value:
        """An index that is itself unknown picks among the entries in its range."""
        graph = self.graph
        for position, (index, span) in enumerate(zip(key, spans, strict=False)):
            if span is None or (type(index) is int and index in span):
                continue
            picked: Value = graph.node("undefined")
            for option in span if isinstance(index, Node) else ():
                entry = self._select(function, (*key[:position], option, *key[position + 1 :]), spans)
                picked = graph.choose(graph.compare("eq", index, option), entry, picked)
            return picked
        return function(*key)

    def given(self, value: Any) -> Any:
        """One of the evaluator's values as one of the graph's."""
        if callable(value):
            return lambda *key: self._call(value, key)
        if isinstance(value, Truth):
            return YES if value is TRUE else NO
        if isinstance(value, tuple):
            return tuple(map(self.given, value))
        return self.graph.node("irrational", data=value) if isinstance(value, Irrational) else value

    def _call(self, function: Callable[..., Any], key: Key) -> Any:
        graph = self.graph
        if isinstance(function, Bell):
            self.is_faithful = False
            return self.graph.node("undefined")
        if isinstance(function, Quadratic | Slope) and not self._is_in_a_law:
            self._points.update(dict.fromkeys(part for part in key if type(part) is tuple))
        if isinstance(function, Quadratic) and ELSEWHERE not in key:
            entries = function.entries(key)
            constant, slope, curvature, kink = map(self.given, function.coefficients)
            terms = [graph.multiply(x, graph.add(slope, graph.multiply(curvature, x))) for x in entries]
            kinks = [graph.multiply(kink, graph.apply("abs", x)) for x in entries if function.has_a_kink]
            return graph.add(constant, *terms, *kinks)
        if isinstance(function, Slope) and ELSEWHERE not in key:
            _, slope, curvature, _ = map(self.given, function.function.coefficients)
            entry, factor, constant = function.parts(key)
            return graph.add(graph.multiply(entry, factor, curvature), graph.multiply(constant, slope))
        if any(nodes_in(key)) or ELSEWHERE in key:
            raise Undecided("a given function has an unknown argument")
        try:
            return self.given(function(*key))
        except Undefined:
            return self.graph.node("undefined")

    def function(self, symbol: Term) -> Any:
        if symbol in self.known:
            return self.given(self.known[symbol])
        assert isinstance(symbol.sort, FunctionSort)
        sort = symbol.sort.result
        return lambda *key: self._entry(symbol, () if ELSEWHERE in key else key, sort)

    def _entry(self, symbol: Term, key: Key, sort: Sort) -> Value:
        """A new unknown, unless the arguments turn out equal to earlier ones."""
        table = self.tables.setdefault(symbol, {})
        if key not in table:
            value = self.unknown(symbol, sort)
            is_plain = all(type(part) is int for part in key) and symbol not in self._symbolic
            if not is_plain:
                self._symbolic.add(symbol)
                self.graph.spend(len(table))
            for earlier, its_value in () if is_plain else table.items():
                value = self.graph.choose(self._same(earlier, key), its_value, value)
            table[key] = value
        return table[key]

    def _same(self, left: Any, right: Any) -> Value:
        if not isinstance(left, tuple):
            return self.graph.compare("eq", left, right)
        return self.graph.conjoin(map(self._same, left, right)) if len(left) == len(right) else NO

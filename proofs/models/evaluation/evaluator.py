"""The value of a term as written. It shares no code with the kernel's normal form, which it is a check on.

Each term is compiled once to a function of its environment: the values of the binders around it,
innermost first. Formulas are read from left to right, and a guard protects what follows it.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce
from operator import itemgetter
from typing import Any, assert_never

from proofs.kernel.definedness import Ranges
from proofs.kernel.primitives import Op
from proofs.kernel.sorts import BOOL, OUTCOME, FunctionSort
from proofs.kernel.terms import Term
from proofs.models.evaluation import calculus, quantifiers
from proofs.models.evaluation.derivatives import smoothness_and_slope
from proofs.models.evaluation.functions import converted
from proofs.models.evaluation.quantifiers import Code, Env
from proofs.models.numbers.arithmetic import EXACT, FUNCTIONS, Arithmetic, operation
from proofs.models.numbers.minors import MAX_SIZE, Minors
from proofs.models.numbers.reals import Irrational
from proofs.models.numbers.truth import (
    FALSE,
    LIKELY,
    OPPOSITE,
    TRUE,
    UNKNOWN,
    UNLIKELY,
    Diverges,
    Truth,
    Undecided,
    Undefined,
)
from proofs.notation.calculus import as_convergence
from proofs.notation.definiteness import Definiteness, definiteness

# The truth of each comparison when the left side is less, equal, greater, or too close to call.
_COMPARISONS = {
    "eq": {-1: FALSE, 0: TRUE, 1: FALSE, None: LIKELY},
    "le": {-1: TRUE, 0: TRUE, 1: FALSE, None: LIKELY},
    "lt": {-1: TRUE, 0: FALSE, 1: FALSE, None: UNLIKELY},
}
_PARTIAL = (*FUNCTIONS, Op.APPLY, Op.MAX_OVER, Op.MIN_OVER, Op.DET, Op.INVERSE)
_REMEMBERED = (
    "sum",
    "prod",
    "max_over",
    "min_over",
    "expect",
    "derivative",
    "named",
    "exp",
    "log",
    "inv",
    "inverse",
    "integral",
    "limit",
)
_IRRATIONAL_COST = 12
_MEASURING_COST = 600


class Evaluator:
    """`work` counts steps, and evaluation is Undecided once it passes `work_limit`.

    In the total logic, which `total` asks for, an undefined number is 1 and index ranges are ignored.
    """

    def __init__(self, ranges: Ranges, arithmetic: Arithmetic = EXACT) -> None:
        self.ranges = ranges
        self.arithmetic = arithmetic
        self.values: dict[Term, Any] = {}
        self.weights: Sequence[Any] = (1,)  # of the outcomes 1, 2, ...
        self.witnesses: Mapping[str, quantifiers.Supplier] = {}
        self.enclosing: list[tuple[str, Any]] = []  # the quantifiers being evaluated, by name
        self.settle: quantifiers.Settler | None = None  # for quantifiers that examples leave open
        self.work = 0
        self.work_limit = 20_000_000
        self._code: dict[tuple[Term, bool], Code] = {}
        self._memory: dict[Any, Any] = {}

    def value(self, term: Term, env: Env = (), *, total: bool = False) -> Any:
        """A number, or the Truth of a formula. Raises Undefined or Undecided."""
        try:
            return self._compile(term, total)(env)
        except RecursionError:
            raise Undecided("a term is nested too deeply") from None

    def forget(self) -> None:
        """Must follow any change of `values` or `weights`."""
        self._memory.clear()

    def spend(self, steps: int) -> None:
        self.work += steps
        if self.work > self.work_limit:
            raise Undecided("evaluation takes too much work")

    def span(self, low: Any, high: Any) -> range:
        if type(low) is not int or type(high) is not int:
            raise Undecided("the limit of a range is not known exactly")
        self.spend(max(1, high - low + 1))
        return range(low, high + 1)

    def index_ranges(self, owner: Term | str) -> list[range | None]:
        """The declared range of each argument of a symbol or definition."""
        found: list[range | None] | None = self._memory.get(owner)
        if found is None:
            limits = self.ranges.get(owner, ())
            found = self._memory[owner] = [
                r and range(self.value(r[0]), self.value(r[1]) + 1) for r in limits
            ]
        return found

    def argument_ranges(self, symbol: Term) -> list[range | None]:
        """The values that each argument of a symbol can take, where they are finitely many."""
        parameters = symbol.sort.parameters if isinstance(symbol.sort, FunctionSort) else ()
        spans = [*self.index_ranges(symbol), *[None] * len(parameters)]
        outcomes = range(1, len(self.weights) + 1)
        return [outcomes if sort is OUTCOME else span for sort, span in zip(parameters, spans, strict=False)]

    def _compile(self, term: Term, total: bool) -> Code:
        code = self._code.get((term, total))
        if code is None:
            code = self._translate(term, total)
            if total and term.op in _PARTIAL:
                code = _or_else(code, TRUE if term.sort is BOOL else 1)
            if term.op in _REMEMBERED:
                code = self._remembered(code, term)
            self._code[term, total] = code
        return code

    def _parts(self, term: Term, total: bool) -> list[Code]:
        return [self._compile(arg, total) for arg in term.args]

    def _remembered(self, code: Code, term: Term) -> Code:
        used = [k for k in range(term.loose.bit_length()) if term.loose >> k & 1]
        pick, memory = itemgetter(*used) if used else lambda _: (), self._memory

        def remembered(env: Env) -> Any:
            key = (code, pick(env))
            result = memory.get(key)
            if result is None:
                result = memory[key] = code(env)
                self.spend(_IRRATIONAL_COST * len(result.terms) if type(result) is Irrational else 1)
            return result

        return remembered

    def _translate(self, term: Term, total: bool) -> Code:
        op, arithmetic = term.op, self.arithmetic
        if op is Op.DERIVATIVE:
            return self._derivative(term, total)
        parts = self._parts(term, total)
        match op:
            case Op.NUMBER:
                constant = arithmetic.number(int(term.data) if term.data.denominator == 1 else term.data)
                return lambda _: constant
            case Op.SYMBOL | Op.FRESH:
                return lambda _: self._read(term)
            case Op.BOUND:
                return itemgetter(term.data[0])
            case Op.APPLY | Op.NAMED:
                return self._application(term, parts, total)
            case Op.ADD:
                return lambda env: arithmetic.total([part(env) for part in parts])
            case Op.MUL:
                return lambda env: arithmetic.product([part(env) for part in parts])
            case (
                Op.PI
                | Op.INV
                | Op.EXP
                | Op.LOG
                | Op.SQRT
                | Op.SIN
                | Op.COS
                | Op.ARCTAN
                | Op.GAMMA
                | Op.POW
                | Op.ABS
                | Op.SIGN
                | Op.FLOOR
                | Op.MAX
                | Op.MIN
            ):
                function = operation(arithmetic, op)
                return lambda env: function(*[part(env) for part in parts])
            case Op.INDICATOR:
                return self._choice(parts[0], lambda _: 1, lambda _: 0)
            case Op.ITE:
                return self._choice(*parts)
            case Op.EQ | Op.LE | Op.LT:
                (left, right), truths, compare = parts, _COMPARISONS[op], arithmetic.compare
                return lambda env: truths[compare(left(env), right(env))]
            case Op.NOT:
                return _negated(*parts)
            case Op.AND:
                return self._conjunction(parts)
            case Op.OR:
                return _negated(self._conjunction([*map(_negated, parts)]))
            case Op.IMPLIES:
                premise, conclusion = parts
                return _negated(self._conjunction([premise, _negated(conclusion)]))
            case Op.IFF:
                left, right = parts
                return lambda env: _equivalent(left(env), right(env))
            case Op.ROW:
                return lambda env: lambda column: parts[0]((column, *env))
            case Op.DET | Op.INVERSE:
                return self._of_matrix(term, *parts)
            case Op.FORALL if found := definiteness(term):
                return self._definiteness(found, total)
            case Op.EXISTS if (sought := as_convergence(term)) is not None:
                reached = self._compile(sought, total)
                return _unless_divergent(lambda env: (reached(env), TRUE)[1])
            case Op.FORALL | Op.EXISTS:
                return lambda env: quantifiers.truth(self, term, parts[0], env)
            case Op.SUM:
                return self._over_range(arithmetic.total, *parts)
            case Op.PROD:
                return self._over_range(arithmetic.product, *parts)
            case Op.VECTOR:
                return self._over_range(tuple, *parts)
            case Op.MAX_OVER:
                return self._over_range(partial(_extremum, arithmetic.max), *parts)
            case Op.MIN_OVER:
                return self._over_range(partial(_extremum, arithmetic.min), *parts)
            case Op.EXPECT:
                return self._expectation(*parts)
            case Op.INTEGRAL:
                return self._measured(calculus.integral, term, total)
            case Op.LIMIT:
                return self._measured(calculus.limit, term, total)
            case Op.INTEGRABLE:
                area = self._measured(calculus.integral, term, total)
                return _unless_divergent(lambda env: (area(env), TRUE)[1])
            case Op.TENDS:
                limit, equal = self._measured(calculus.limit, term, total), _COMPARISONS["eq"]
                return _unless_divergent(
                    lambda env: equal[arithmetic.compare(limit(env), parts[1]((None, *env)))]
                )
            case Op.JOINT:
                return lambda _: UNKNOWN
            case Op.SLOPE:
                return lambda env: calculus.slope(term, self._exact_env(env), self._exact_value)
            case Op.MOMENTS:
                mean = self._expectation(*parts)
                return lambda env: (mean(env), TRUE)[1]  # finitely many outcomes: it only has to be defined
            case _:
                assert_never(op)

    def _measured(
        self, measure: Callable[[Term, Env, calculus.Value, bool], Any], term: Term, total: bool
    ) -> Code:
        def measured(env: Env) -> Any:
            self.spend(_MEASURING_COST)
            return self.arithmetic.roughly(measure(term, self._exact_env(env), self._exact_value, total))

        return measured

    def _exact_env(self, env: Env) -> Env:
        if self.arithmetic is EXACT:
            return env
        return tuple(converted(value, self.arithmetic.exactly, self.arithmetic.roughly) for value in env)

    def _exact_value(self, term: Term, env: Env, total: bool) -> Any:
        """Terms cancel in a limit, so even in floats the constants of an integral or a limit are exact."""
        if self.arithmetic is EXACT:
            return self.value(term, env, total=total)
        if (exact := self._memory.get(EXACT)) is None:
            exact = self._memory[EXACT] = Evaluator(self.ranges)
            exact.values = dict(zip(self.values, self._exact_env((*self.values.values(),)), strict=True))
            exact.weights = self._exact_env((*self.weights,))
        return exact.value(term, env, total=total)

    def _conjunction(self, parts: list[Code]) -> Code:
        def conjunction(env: Env) -> Truth:
            result = TRUE
            for part in parts:
                try:
                    truth: Truth = part(env)
                except Undefined:
                    if result is TRUE:
                        raise
                    self.arithmetic.blend(result, None, 0)  # raises unless the guard may be taken to fail
                    return result
                if truth is FALSE:
                    return FALSE
                result = truth if truth < result else result
            return result

        return conjunction

    def _read(self, symbol: Term) -> Any:
        try:
            return self.values[symbol]
        except KeyError:
            raise ValueError(f"no value was given for {symbol.data[0]}") from None

    def _application(self, term: Term, parts: list[Code], total: bool) -> Code:
        (head, *arguments), is_named = parts, term.op == "named"
        owner = term.data if is_named else term.args[0]
        is_limited = not total and any(self.ranges.get(owner, ()))

        def application(env: Env) -> Any:
            key = tuple([argument(env) for argument in arguments])
            if is_limited:
                for index, allowed in zip(key, self.index_ranges(owner), strict=False):
                    if allowed is not None and index not in allowed:
                        raise Undefined(f"the index {index} is not in {allowed.start}..{allowed.stop - 1}")
            if is_named:
                return head(env)
            self.work += 1
            return head(env)(*key)

        return application

    def _choice(self, condition: Code, then: Code, otherwise: Code) -> Code:
        def choice(env: Env) -> Any:
            truth = condition(env)
            if truth is TRUE or truth is FALSE:
                return then(env) if truth else otherwise(env)
            return self.arithmetic.blend(truth, _or_else(then, None)(env), _or_else(otherwise, None)(env))

        return choice

    def _minors(self, size: int, entry: Callable[[int, int], Any]) -> Minors:
        self.spend(len(self.span(1, size)) << min(max(size, 0), MAX_SIZE))
        return Minors(size, entry, self.arithmetic.total, self.arithmetic.product)

    def _of_matrix(self, term: Term, row: Code, size: Code, *place: Code) -> Code:
        loose = term.args[0].loose >> 1
        used = [k for k in range(loose.bit_length()) if loose >> k & 1]

        def of_matrix(env: Env) -> Any:
            count, *index = (whole((None, *env)) for whole in (size, *place))
            key = (row, count, *(env[k] for k in used))
            if key not in self._memory:
                self._memory[key] = self._minors(count, lambda i, j: row((i, *env))(j))
            minors = self._memory[key]
            if count < 0 or not all(line in minors.lines for line in index):
                raise Undefined("a matrix has no such entry")
            if not index:
                return minors.determinant
            return self.arithmetic.product([minors.adjugate(*index), self.arithmetic.inv(minors.determinant)])

        return of_matrix

    def _definiteness(self, found: Definiteness, total: bool) -> Code:
        entry, size = self._compile(found.entry, total), self._compile(found.size, total)
        truths = _COMPARISONS["lt" if found.is_strict else "le"]

        def is_definite(env: Env) -> Truth:
            def symmetrised(i: int, j: int) -> Any:
                return self.arithmetic.total([entry((j, i, None, *env)), entry((i, j, None, *env))])

            minors = self._minors(size(()), symmetrised).deciding(strictly=found.is_strict)
            return min((truths[self.arithmetic.compare(0, minor)] for minor in minors), default=TRUE)

        return is_definite

    def _expectation(self, body: Code) -> Code:
        def expectation(env: Env) -> Any:
            outcomes = self.span(1, len(self.weights))
            return self.arithmetic.total([self.weights[w - 1] * body((w, *env)) for w in outcomes])

        return expectation

    def _over_range(
        self,
        join: Callable[[list[Any]], Any],
        body: Code,
        low: Code,
        high: Code,
        condition: Code | None = None,
    ) -> Code:
        def over_range(env: Env) -> Any:
            outside = (None, *env)
            envs = [(index, *env) for index in self.span(low(outside), high(outside))]
            if condition:
                envs = [inner for inner in envs if self._admits(condition(inner))]
            return join([body(inner) for inner in envs])

        return over_range

    def _admits(self, truth: Truth) -> bool:
        if truth is TRUE or truth is FALSE:
            return truth is TRUE
        return float(self.arithmetic.blend(truth, 1, 0)) == 1

    def _derivative(self, term: Term, total: bool) -> Code:
        smoothness, expansion = smoothness_and_slope(term)
        slope = self._compile(expansion, True)
        if total:
            return slope
        (body, point), is_smooth = self._parts(term, False), self._compile(smoothness, True)

        def derivative(env: Env) -> Any:
            body((point((None, *env)), *env))  # the function itself must be defined there
            if not self._admits(is_smooth(env)):
                raise Undefined("a function has no derivative at this point")
            return slope(env)

        return derivative


def _unless_divergent(truth: Code) -> Code:
    def checked(env: Env) -> Any:
        with suppress(Diverges):
            return truth(env)
        return FALSE

    return checked


def _negated(code: Code) -> Code:
    return lambda env: OPPOSITE[code(env)]


def _equivalent(left: Truth, right: Truth) -> Truth:
    return min(max(OPPOSITE[left], right), max(left, OPPOSITE[right]))


def _extremum(better: Callable[[Any, Any], Any], values: list[Any]) -> Any:
    if not values:
        raise Undefined("a maximum or minimum over nothing")
    return reduce(better, values)


def _or_else(code: Code, fallback: Any) -> Code:
    def guarded(env: Env) -> Any:
        with suppress(Undefined):
            return code(env)
        return fallback

    return guarded

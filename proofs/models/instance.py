"""Values for the symbols of a statement, from plain Python, and their way into an evaluator."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from proofs.kernel.sorts import BOOL, INT, OUTCOME, REAL, VECTOR, FunctionSort, Sort
from proofs.kernel.terms import Term
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.evaluation.functions import Bell, Key, Quadratic, Slope, Table
from proofs.models.evaluation.quantifiers import Supplier
from proofs.models.evaluation.writing import written_values
from proofs.models.numbers.arithmetic import EXACT, Arithmetic
from proofs.models.numbers.reals import Irrational
from proofs.models.numbers.truth import FALSE, TRUE, Truth, Undefined
from proofs.models.unrolled.settling import settle
from proofs.notation.statement import Declaration, Statement

# From the values of the enclosing quantifiers' variables, by name, to a value or to Cases.
Witness = Callable[[Mapping[str, Any]], Any]


@dataclass(frozen=True)
class Cases:
    """Several values for one quantified variable. They stand for its whole domain."""

    values: Iterable[Any]


class Instance:
    """Values by symbol name: `Instance(n=2, x=[[1, 2], [3, 4]])`, or `Instance({"n": 2, ...})`.

    A family, vector or matrix is a nested list or an array whose first entry has the lowest declared
    index (else 1), a dict by index, or a function. A number may also be text, such as "1/3".
    A random variable is the list of its values at the outcomes. The second argument gives their
    probabilities; without it they are equally likely.
    """

    def __init__(
        self, values: Mapping[str, Any] | None = None, probabilities: Sequence[Any] = (), /, **named: Any
    ) -> None:
        self.values = {**(values or {}), **named}
        self.probabilities = tuple(probabilities)

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Instance) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"Instance({self.values!r}{f', {self.probabilities!r}' if self.probabilities else ''})"

    def written(self, statement: Statement) -> dict[str, str]:
        """The values in the author's notation, such as `{"n": "2", "x_1": "1"}`."""
        return written_values(statement, load(statement, self))


def load(
    statement: Statement,
    instance: Instance,
    arithmetic: Arithmetic = EXACT,
    witnesses: Mapping[str, Witness] | None = None,
) -> Evaluator:
    """An evaluator at the instance. Values that do not fit the declarations raise ValueError."""
    symbols = [declaration.name for declaration in statement.declarations]
    if strangers := [name for name in instance.values if name not in symbols]:
        raise ValueError(f"the statement has no {', '.join(strangers)}: its symbols are {', '.join(symbols)}")
    evaluator = Evaluator(statement.ranges, arithmetic)
    given = [declaration for declaration in statement.declarations if declaration.name in instance.values]
    evaluator.weights = _weights(instance, given, arithmetic)
    # Ranges depend on sizes, so scalars come first.
    for declaration in sorted(given, key=lambda d: isinstance(d.symbol.sort, FunctionSort)):
        name, symbol = declaration.name, declaration.symbol
        spans = evaluator.argument_ranges(symbol)
        evaluator.values[symbol] = _Importer(name, arithmetic).value(instance[name], symbol.sort, spans)
    evaluator.settle = settle if arithmetic is EXACT else None
    evaluator.witnesses = {name: _supplier(evaluator, witness) for name, witness in (witnesses or {}).items()}
    return evaluator


def _weights(instance: Instance, given: list[Declaration], arithmetic: Arithmetic) -> list[Any]:
    count = max((_outcomes(instance[d.name], d.symbol.sort) for d in given), default=1)
    stated = instance.probabilities or [Fraction(1, count)] * count
    # One that was solved for may have terms that all but cancel, and then its float can be below 0.
    judge = EXACT if any(isinstance(p, Irrational) for p in stated) else arithmetic
    weights = [*map(judge.number, stated)]
    if any(judge.compare(weight, 0) == -1 for weight in weights) or judge.compare(sum(weights), 1):
        raise ValueError(f"probabilities must be at least 0 and add up to 1, unlike {instance.probabilities}")
    return [*map(arithmetic.number, stated)]


def _outcomes(given: Any, sort: Sort) -> int:
    """How many outcomes a nested list has values for."""
    for parameter in sort.parameters if isinstance(sort, FunctionSort) else ():
        if isinstance(given, Mapping) or not hasattr(given, "__len__") or not len(given):
            break
        if parameter is OUTCOME:
            return len(given)
        given = given[0]
    return 1


def _supplier(evaluator: Evaluator, witness: Witness) -> Supplier:
    def supply(quantifier: Term) -> Iterable[Any]:
        name, sort = quantifier.data
        answer = witness({n: exported(value, evaluator.arithmetic) for n, value in evaluator.enclosing})
        values = answer.values if isinstance(answer, Cases) else [answer]
        return (_Importer(name, evaluator.arithmetic).value(value, sort, []) for value in values)

    return supply


def exported(value: Any, arithmetic: Arithmetic) -> Any:
    """An evaluator's value as a plain one."""
    if callable(value):
        return lambda *key: exported(value(*map(arithmetic.number, key)), arithmetic)
    return value is TRUE if isinstance(value, Truth) else arithmetic.export(value)


@dataclass(frozen=True)
class _Importer:
    name: str
    arithmetic: Arithmetic

    def value(self, given: Any, sort: Sort, spans: Sequence[range | None]) -> Any:
        if isinstance(sort, FunctionSort):
            return self._function(given, sort, spans)
        if sort is BOOL:
            return TRUE if given else FALSE
        if sort is VECTOR:
            return tuple(map(self.arithmetic.number, given))
        try:
            number = (EXACT if sort in (INT, OUTCOME) else self.arithmetic).number(_as_python(given))
        except ValueError:
            raise ValueError(f"{self.name} needs a number, but got {given!r}") from None
        if sort in (INT, OUTCOME) and type(number) is not int:
            raise ValueError(f"{self.name} needs a whole number, but got {given!r}")
        return number

    def _function(self, given: Any, sort: FunctionSort, spans: Sequence[range | None]) -> Any:
        def result(value: Any) -> Any:
            return self.value(value, sort.result, [])

        if isinstance(given, Table):
            return Table({key: result(v) for key, v in given.entries.items()}, result(given.default))
        if isinstance(given, Quadratic) and sort.result is REAL:
            return Quadratic(*map(result, given.coefficients[: 3 + given.has_a_kink]))
        if isinstance(given, Bell):
            return Bell(self._function(given.factor, sort, spans), self.arithmetic.exp)
        if isinstance(given, Slope):
            return replace(given, function=self._function(given.function, sort, spans))
        if callable(given):
            return _Callback(given, self.arithmetic.export, result)
        if isinstance(given, Mapping):
            entries = {key if isinstance(key, tuple) else (key,): value for key, value in given.items()}
        else:
            padded = [*spans, *[None] * len(sort.parameters)][: len(sort.parameters)]
            entries = dict(self._entries(_as_python(given), padded, ()))
        return _Listed(self.name, {key: result(value) for key, value in entries.items()})

    def _entries(self, given: Any, spans: Sequence[range | None], key: Key) -> Iterable[tuple[Key, Any]]:
        if not spans:
            yield key, given
            return
        place = self.name + "".join(f"[{index}]" for index in key)
        if isinstance(given, str) or not hasattr(given, "__len__"):
            raise ValueError(f"{place} needs a list, but got {given!r}")
        span = range(1, len(given) + 1) if spans[0] is None else spans[0]
        if len(given) != len(span):
            raise ValueError(f"{place} needs {len(span)} entries, but has {len(given)}")
        for index, entry in zip(span, given, strict=True):
            yield from self._entries(_as_python(entry), spans[1:], (*key, index))


def _as_python(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


@dataclass(frozen=True, eq=False)
class _Listed:
    """A function that has only the values that were given."""

    name: str
    entries: dict[Key, Any]

    def __call__(self, *key: Any) -> Any:
        try:
            return self.entries[key]
        except KeyError:
            raise Undefined(f"{self.name} was given no value at {', '.join(map(str, key))}") from None

    def __repr__(self) -> str:
        return str(list(self.entries.values()))


@dataclass(frozen=True, eq=False)
class _Callback:
    function: Callable[..., Any]
    export: Callable[[Any], Any]
    result: Callable[[Any], Any]

    def __call__(self, *key: Any) -> Any:
        return self.result(self.function(*map(self.export, key)))

"""The truth of a quantified formula: by all its cases, by the caller's witnesses, by an example, or by z3."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Protocol

from proofs.kernel.definedness import Ranges
from proofs.kernel.sorts import BOOL, INT, OUTCOME, VECTOR, FunctionSort
from proofs.kernel.terms import Term
from proofs.models.evaluation.functions import ELSEWHERE, Key, Table
from proofs.models.evaluation.structure import Limit, guarded_range, lookups, only_asks_for_moments
from proofs.models.numbers.arithmetic import Arithmetic
from proofs.models.numbers.truth import FALSE, TRUE, UNKNOWN, Truth

Env = tuple[Any, ...]
Code = Callable[[Env], Any]
# Gives the values that stand for a quantifier's whole domain.
Supplier = Callable[[Term], Iterable[Any]]
Settler = Callable[[Any, Term, Env], Truth]  # its first argument is the evaluator

_WHOLE_EXAMPLES = (0, 1, -1, 2, 3, -10, 10)
_EXAMPLES = (0, 1, -1, Fraction(1, 2), 3, -10)


class Evaluator(Protocol):
    """What a quantifier needs of the evaluator that meets it."""

    ranges: Ranges
    arithmetic: Arithmetic
    values: dict[Term, Any]
    weights: Sequence[Any]
    witnesses: Mapping[str, Supplier]
    enclosing: list[tuple[str, Any]]
    settle: Settler | None

    def value(self, term: Term, env: Env = ()) -> Any: ...

    def spend(self, steps: int) -> None: ...

    def span(self, low: Any, high: Any) -> range: ...


def truth(evaluator: Evaluator, quantifier: Term, body: Code, env: Env) -> Truth:
    domain = cases(evaluator, quantifier, env)
    if domain is None:
        return _without_cases(evaluator, quantifier, body, env)
    # No case is skipped, since the formula must be defined at each.
    truths = list(_truths(evaluator, quantifier, body, env, domain))
    return min(truths, default=TRUE) if quantifier.op == "forall" else max(truths, default=FALSE)


def cases(evaluator: Evaluator, quantifier: Term, env: Env) -> Iterable[Any] | None:
    """Values that settle the quantifier. Evaluate the body at each before asking for the next."""
    name, sort = quantifier.data
    lows, highs = guarded_range(quantifier) if sort is INT else ((), ())
    if lows and highs and (quantifier.op == "forall" or name not in evaluator.witnesses):
        return evaluator.span(max(_limits(evaluator, lows, env)), min(_limits(evaluator, highs, env)))
    if name in evaluator.witnesses:
        return evaluator.witnesses[name](quantifier)
    if sort is OUTCOME:
        return evaluator.span(1, len(evaluator.weights))
    if sort is BOOL:
        return (FALSE, TRUE)
    if isinstance(sort, FunctionSort):
        return _predicates(evaluator) if sort.result is BOOL and {*sort.parameters} == {INT} else None
    if only_asks_for_moments(quantifier):
        return (0,)
    return _listed_arguments(evaluator, quantifier)


def examples(evaluator: Evaluator, quantifier: Term, env: Env) -> list[Any]:
    """A few values of a variable whose cases cannot be exhausted."""
    sort = quantifier.data[1]
    if isinstance(sort, FunctionSort):
        constants = {BOOL: (FALSE, TRUE), OUTCOME: (1,), VECTOR: ((0,),)}.get(sort.result, (0, 1, -1))
        return [_constant(value) for value in constants]
    if sort is INT:
        lows = guarded_range(quantifier)[0]
        return [*range(low := max(_limits(evaluator, lows, env)), low + 8)] if lows else [*_WHOLE_EXAMPLES]
    numbers = [evaluator.arithmetic.number(example) for example in _EXAMPLES]
    return [] if sort is VECTOR else numbers


def _constant(value: Any) -> Callable[..., Any]:
    return lambda *_: value


def _truths(
    evaluator: Evaluator, quantifier: Term, body: Code, env: Env, domain: Iterable[Any]
) -> Iterator[Truth]:
    for value in domain:
        evaluator.enclosing.append((quantifier.data[0], value))
        try:
            result = body((value, *env))
        finally:
            evaluator.enclosing.pop()
        yield result


def _without_cases(evaluator: Evaluator, quantifier: Term, body: Code, env: Env) -> Truth:
    """An example can refute `forall` or confirm `exists`. Only z3 can do the reverse."""
    decisive = FALSE if quantifier.op == "forall" else TRUE
    domain = examples(evaluator, quantifier, env)
    evaluator.spend(len(domain))
    settle, evaluator.settle = evaluator.settle, None  # an example is not worth a call of z3
    try:
        if decisive in _truths(evaluator, quantifier, body, env, domain):
            return decisive
    finally:
        evaluator.settle = settle
    return settle(evaluator, quantifier, env) if settle else UNKNOWN


def _limits(evaluator: Evaluator, limits: Iterable[Limit], env: Env) -> list[Any]:
    return [evaluator.value(limit.value, (None,) * limit.depth + env) + limit.offset for limit in limits]


def _listed_arguments(evaluator: Evaluator, quantifier: Term) -> list[Any] | None:
    """If the variable is only ever looked up in tables: the arguments that they list, and one more."""
    places = lookups(quantifier)
    if places is None:
        return None
    listed: dict[Any, None] = {}
    for symbol, position in places:
        table = evaluator.values.get(symbol)
        if not isinstance(table, Table) or any(evaluator.ranges.get(symbol, ())[position : position + 1]):
            return None
        listed |= {key[position]: None for key in table.entries}
    evaluator.spend(len(listed))
    return [*listed, ELSEWHERE]


class _Predicate:
    """True or false as `answers` says, in the order in which it is asked, and false after that."""

    def __init__(self, answers: list[Truth]) -> None:
        self.answers = answers
        self.asked: dict[Key, Truth] = {}

    def __call__(self, *key: Any) -> Truth:
        if key not in self.asked:
            turn = len(self.asked)
            self.asked[key] = self.answers[turn] if turn < len(self.answers) else FALSE
        return self.asked[key]

    def __repr__(self) -> str:
        members = [", ".join(map(str, key)) for key, answer in sorted(self.asked.items()) if answer]
        return f"true at {{{'; '.join(members)}}}"


def _predicates(evaluator: Evaluator) -> Iterator[_Predicate]:
    """One predicate for each way of answering the questions that the body asks, so it needs no range."""
    answers: list[Truth] = []
    while True:
        evaluator.spend(1 + len(answers))
        yield (predicate := _Predicate(answers))
        answers = list(predicate.asked.values())
        while answers and answers[-1] is TRUE:
            answers.pop()
        if not answers:
            return
        answers[-1] = TRUE

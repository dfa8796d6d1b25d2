"""A step about densities, tried on one small joint that factorises as the text says, as an HMM's does.

The search cannot meet such a model, so it would take every step that may use its independences on trust.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from math import prod
from random import Random
from typing import Any

from proofs.kernel.sorts import INT
from proofs.models import Instance, evaluate
from proofs.models.numbers.truth import NoValue
from proofs.reader.elaborate.densities import variables_at
from proofs.reader.elaborate.jets import head_of
from proofs.reader.elaborate.problems import Problem
from proofs.reader.resolve.densities import are_all_values
from proofs.reader.resolve.forms import (
    Compare,
    Density,
    Form,
    Over,
    Ref,
    Span,
    Taking,
    Times,
    letter_of,
    with_offset,
)

_LENGTH = 4
_MAX_VARIABLES = 12

Variable = tuple[str, int]
Factor = tuple[Variable, list[Variable]]  # one, and those that it is given
Joint = dict[tuple[int, ...], Fraction]


class _NoModel(Exception):
    pass


def fails_in_its_model(problem: Problem) -> bool:
    facts = (*problem.claim.view.facts, *problem.everything_said())
    for model in (fact.formula for fact in facts if not fact.links and isinstance(fact.formula, Compare)):
        try:
            return _fails(problem, model)
        except (_NoModel, NoValue, ValueError):
            continue
    return False


def _fails(problem: Problem, model: Compare) -> bool:
    whole = model.left
    if (
        model.sign != "="
        or not isinstance(whole, Density)
        or whole.given
        or not isinstance(model.right, Times)
    ):
        raise _NoModel
    lengths = {letter_of(taking.last.indices[0]) for taking in whole.targets if taking.last}
    if len(lengths) != 1 or (length := lengths.pop()) is None:
        raise _NoModel
    variables = [variable for taking in whole.targets for variable in _members(taking, {length: _LENGTH})]
    factors = [*_factors(model.right, {length: _LENGTH})]
    is_whole = sorted(own for own, _ in factors) == sorted(variables)
    if (
        not is_whole
        or len(variables) > _MAX_VARIABLES
        or any({*given} - {*variables} for _, given in factors)
    ):
        raise _NoModel
    joint, statement = _joint(variables, factors), problem.statement()
    for time in range(2, _LENGTH):
        point = Instance(_values(problem, whole, {length: _LENGTH}, time, variables, joint))
        if evaluate(problem.conclusion, statement, point) is False:
            return True
    return False


def _index(form: Form, values: dict[str, int]) -> int:
    rest, offset = with_offset(form)
    if rest is not None and letter_of(rest) not in values:
        raise _NoModel
    return int(offset) + values.get(letter_of(rest) or "", 0)


def _members(taking: Taking, values: dict[str, int]) -> list[Variable]:
    if taking.value or len(taking.variable.indices) != 1:
        raise _NoModel
    first, last = (
        _index(end.indices[0], values) for end in (taking.variable, taking.last or taking.variable)
    )
    return [(taking.variable.key.base, index) for index in range(first, last + 1)]


def _factors(form: Form, values: dict[str, int]) -> Iterator[Factor]:
    """A product whose index comes again inside it has ended there."""
    match form:
        case Density(_, (Taking(last=None) as target,), given):
            yield _members(target, values)[0], [v for taking in given for v in _members(taking, values)]
        case Times(factors):
            yield from (factor for part in factors for factor in _factors(part, values))
        case Over("prod", Ref() as index, Span(Form() as low, Form() as high), body, None):
            parts = body.factors if isinstance(body, Times) else (body,)
            for part in parts:
                ends = (low, high) if index.key.base in part.names else (low, low)
                for value in range(_index(ends[0], values), _index(ends[1], values) + 1):
                    yield from _factors(part, {**values, index.key.base: value})
        case _:
            raise _NoModel


def _joint(variables: list[Variable], factors: list[Factor]) -> Joint:
    """Each variable is 0 or 1. A name has one table at every time, since most such models do."""
    random, tables = Random(0), dict[tuple[object, ...], Fraction]()

    def chance(factor: Factor, at: dict[Variable, int]) -> Fraction:
        own, given = factor
        row = (own[0], *((other[0], own[1] - other[1], at[other]) for other in given))
        table = tables.setdefault(row, Fraction(random.randint(1, 96), 97))
        return table if at[own] else 1 - table

    outcomes = product((0, 1), repeat=len(variables))
    return {
        outcome: prod(
            (chance(f, dict(zip(variables, outcome, strict=True))) for f in factors), start=Fraction(1)
        )
        for outcome in outcomes
    }


def _values(
    problem: Problem,
    whole: Density,
    sizes: dict[str, int],
    time: int,
    variables: list[Variable],
    joint: Joint,
) -> dict[str, Any]:
    """A variable that stands at its own name is 0."""
    t, found = problem.translator, dict[str, Any]()
    marginals = {head_of(term): term for term in t.marginals}
    for origin in t.symbols.behind([problem.conclusion, *problem.statement().hypotheses]):
        symbol, name, key = origin.declaration.symbol, origin.declaration.name, origin.key
        if symbol in marginals:
            found[name] = _marginal(variables_at(t, marginals[symbol], whole.law.key.base), variables, joint)
        elif key is None:
            found[name] = _LENGTH if symbol.sort is INT else None
        elif are_all_values(Ref(key)):
            found[name] = 2 if symbol.sort is INT else [0, 1]
        elif symbol.sort is INT:
            found[name] = sizes.get(key.base, time)
        else:
            found[name] = (lambda *_: 0) if key.base in dict(variables) else None
    if None in found.values():
        raise _NoModel
    return found


def _marginal(
    taken: Callable[..., dict[Variable, int]] | None, variables: list[Variable], joint: Joint
) -> Callable[..., Fraction]:
    if taken is None:
        raise _NoModel

    def mass(*arguments: int) -> Fraction:
        places = [(variables.index(variable), value) for variable, value in taken(*arguments).items()]
        return sum(
            (p for outcome, p in joint.items() if all(outcome[k] == v for k, v in places)), Fraction(0)
        )

    return mass

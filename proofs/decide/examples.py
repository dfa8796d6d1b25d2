"""Conditions that no search can meet, such as "∫ f converges", are met by proving them of a plain f."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from proofs.decide.automation import SHORT_EFFORT, prove
from proofs.decide.shapes import is_endless
from proofs.kernel.binding import Lambda, bind, fresh, substitute
from proofs.kernel.build import FALSE, ONE, PI, ZERO, Add, Derivative, exp
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import order
from proofs.kernel.sorts import REAL, FunctionSort
from proofs.kernel.terms import Term, make
from proofs.kernel.theorem import assume
from proofs.models.evaluation.structure import has_analysis
from proofs.notation import Statement
from proofs.notation.patterns import opened

_EFFORT = SHORT_EFFORT // 3
_SHAPES: tuple[Callable[[Sequence[Term]], Term], ...] = (
    lambda _: ZERO,
    lambda _: ONE,
    lambda arguments: exp(-PI * Add(*(x**2 for x in arguments))),
)


def examples(part: Statement, conditions: Sequence[Term]) -> Iterator[Statement]:
    """Hypotheses about numbers alone, under which all the others hold of some example functions.

    A stated equation between integrals is left out, as a hypothesis about all vectors is by the search.
    """
    hard = [c for c in conditions if c in part.hypotheses and is_endless(c)]
    slopes = {d.symbol: d.slope_of for d in part.declarations if d.slope_of}
    symbols = frozenset[Term]().union(
        *(condition.free for condition in hard), *(f.free for f, _ in slopes.values())
    )
    functions = sorted(filter(_is_real_valued, symbols - slopes.keys()), key=order)
    wanted = [h for h in part.hypotheses if h in conditions or not has_analysis(h)]
    for values in _choices(functions, part.hypotheses):
        while pending := [s for s, (parent, _) in slopes.items() if s not in values and parent in values]:
            values |= {s: _slope(values[slopes[s][0]], slopes[s][1], s) for s in pending}
        formulas = [_at(formula, values) for formula in wanted]
        plain = tuple(formula for formula in formulas if not is_endless(formula))
        goals = (goal for formula in formulas if formula not in plain for goal in _as_goals(formula))
        if FALSE not in plain and all(prove(goal, [*map(assume, plain)], effort=_EFFORT) for goal in goals):
            yield replace(part, hypotheses=plain)


def _at(formula: Term, values: Mapping[Term, Lambda]) -> Term:
    if formula.free.isdisjoint(values):
        return formula
    there = substitute(formula, values)
    return normalise(there) if not has_analysis(there) and not is_endless(normalise(there)) else there


def _is_real_valued(symbol: Term) -> bool:
    return isinstance(symbol.sort, FunctionSort) and symbol.sort.result is REAL


def _choices(functions: Sequence[Term], hypotheses: Sequence[Term]) -> Iterator[dict[Term, Lambda]]:
    """A function that a hypothesis gives by a formula has that formula."""
    given = dict(filter(None, map(_formula_in, hypotheses)))
    for shape in _SHAPES if set(functions) - given.keys() else _SHAPES[:1]:
        values = {}
        for function in functions:
            assert isinstance(function.sort, FunctionSort)
            parameters = tuple(map(fresh, function.sort.parameters))
            values[function] = Lambda(parameters, shape([x for x in parameters if x.sort is REAL]))
        yield values | {function: given[function] for function in functions if function in given}


def _formula_in(hypothesis: Term) -> tuple[Term, Lambda] | None:
    variables = []
    while hypothesis.op == "forall":
        variable, (hypothesis,) = opened(hypothesis)
        variables.append(variable)
    if hypothesis.op != "eq" or (call := hypothesis.args[0]).op != "apply":
        return None
    is_general = len(call.args) == 1 + len(variables) and set(call.args[1:]) == set(variables)
    is_explicit = all(not isinstance(symbol.sort, FunctionSort) for symbol in hypothesis.args[1].free)
    is_sorted = _is_real_valued(call.args[0]) and all(x.sort is REAL for x in variables)
    return (
        (call.args[0], Lambda(call.args[1:], hypothesis.args[1]))
        if is_general and is_explicit and is_sorted
        else None
    )


def _slope(function: Lambda, position: int, symbol: Term) -> Lambda:
    """The examples do not depend on their vector arguments."""
    assert isinstance(symbol.sort, FunctionSort)
    x, components = function.parameters[position], symbol.sort.parameters[len(function.parameters) :]
    rate = Derivative(lambda t: substitute(function.body, {x: t}), x) if x.sort is REAL else ZERO
    return Lambda((*function.parameters, *map(fresh, components)), normalise(rate))


def _as_goals(formula: Term) -> list[Term]:
    """An example is measurable, so by Tonelli's theorem it is enough to integrate its size twice."""
    if formula.op != "joint":
        return [formula]
    x, (line, *outer) = opened(formula)
    y, (body, *inner) = opened(line)
    size = bind("integral", y, abs(body), *inner)
    goals = bind("forall", x, make("integrable", size.data, *size.args)), bind("integrable", x, size, *outer)
    return [] if normalise(body) is ZERO else [*goals]

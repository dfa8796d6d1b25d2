"""Quantifiers over infinitely many values: z3 names a deciding case, or shows that there is none."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from proofs.kernel.binding import symbol
from proofs.kernel.sorts import BOOL, REAL, FunctionSort
from proofs.kernel.terms import Term
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.evaluation.functions import Table
from proofs.models.evaluation.quantifiers import Env
from proofs.models.numbers.reals import Number
from proofs.models.numbers.truth import FALSE, OPPOSITE, TRUE, UNKNOWN, Truth, Undecided
from proofs.models.unrolled.graph import YES, Graph
from proofs.models.unrolled.grounding import Grounder

_MAX_STEPS = 20_000
_SOLVER_BUDGET = 300_000
_SOLVER_COST = 4_000  # in the evaluator's steps


def settle(evaluator: Evaluator, quantifier: Term, env: Env) -> Truth:
    evaluator.spend(_SOLVER_COST)
    with suppress(Undecided):
        return _settle(evaluator, quantifier, env)
    return UNKNOWN


def _settle(evaluator: Evaluator, quantifier: Term, env: Env) -> Truth:
    from proofs.models.unrolled.smt import solve  # z3 is slow to load, and seldom needed

    variables: list[Term] = []
    body = quantifier
    while not variables or (body.op == quantifier.op and body.data[0] not in evaluator.witnesses):
        variables.insert(0, symbol(f"case {len(variables)}", body.data[1]))
        (body,) = body.args
    graph = Graph(_MAX_STEPS)
    grounder = Grounder(graph, evaluator.ranges, evaluator.values, len(evaluator.weights))
    grounder.weights = [*map(grounder.given, evaluator.weights)]
    formula = grounder.value(body, (*map(grounder.value, variables), *map(grounder.given, env)))
    decisive = FALSE if quantifier.op == "forall" else TRUE
    wanted = graph.lift(formula if decisive is TRUE else graph.negate(formula))
    is_whole = [unknown.sort is not REAL for unknown in grounder.unknowns]
    point = solve([wanted], is_whole, _SOLVER_BUDGET, or_undefined=True)
    if isinstance(point, bool):
        return UNKNOWN if point or not grounder.is_faithful else OPPOSITE[decisive]
    case = _case(grounder, variables, point)
    return decisive if evaluator.value(body, (*case, *env)) is decisive else UNKNOWN


def _case(grounder: Grounder, variables: list[Term], point: Sequence[Number]) -> list[Any]:
    tables, case = grounder.tables_at(point), []
    for variable in variables:
        sort, table = variable.sort, tables.get(variable, {})
        default = 0
        if (sort.result if isinstance(sort, FunctionSort) else sort) is BOOL:
            table, default = {key: TRUE if value == YES else FALSE for key, value in table.items()}, FALSE
        case.append(Table(table, default) if isinstance(sort, FunctionSort) else table.get((), default))
    return case

"""An integral, a series or a limit that is written out, and never has the value that the step gives it."""

from proofs.check import gates
from proofs.check.confirming import Attempts
from proofs.kernel.build import Implies
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term
from proofs.models import Instance, evaluate, find_counterexample
from proofs.models.evaluation.structure import has_analysis
from proofs.models.numbers.truth import NoValue
from proofs.notation import Statement
from proofs.reader.elaborate.calculus import WHOLE_LINE
from proofs.reader.resolve.forms import Ref

_ENOUGH = 3  # points
_TOLERANCE = 1e-10


def is_miscomputed(attempts: Attempts) -> bool:
    """A fact that was not read, such as a > b, would leave some of the points at which it holds.

    An equation to solve, or one that relies on μ = 0, has a name that matters on one side only.
    """
    problem, failure, conclusion = attempts.problem, attempts.failure, attempts.problem.conclusion
    is_written_out = conclusion.op == "eq" and all(symbol.sort in (INT, REAL) for symbol in conclusion.free)
    if (
        failure is None
        or failure.counterexample is None
        or not is_written_out
        or not (has_analysis(conclusion) or problem.translator.laws)
    ):
        return False
    if (
        WHOLE_LINE in problem.trace.readings
        or problem.trace.doubts
        or not gates.could_be_a_slip(problem, attempts.offers)
    ):
        return False
    if any(isinstance(side, Ref) for side in problem.form.parts):
        return False
    statement = failure.statement
    always = problem.translator.symbols.statement(statement.hypotheses, Implies(conclusion, conclusion))
    points = [failure.counterexample, *find_counterexample(always).samples]
    truths = [(point, truth) for point in points if (truth := _value(conclusion, statement, point)) != "none"]
    if any(truth is not False for _, truth in truths) or (conclusion.free and len(truths) < _ENOUGH):
        return False
    sides = (conclusion.args, conclusion.args[::-1])
    return not any(
        _matters(symbol, side, statement, point)
        for side, other in sides
        for symbol in side.free - other.free
        for point, _ in truths[:_ENOUGH]
    )


def _value(term: Term, statement: Statement, point: Instance) -> object:
    try:
        return evaluate(term, statement, point, tolerance=_TOLERANCE)
    except (NoValue, ValueError):
        return "none"


def _matters(symbol: Term, side: Term, statement: Statement, point: Instance) -> bool:
    name = symbol.data[0]
    here, there = (
        _value(side, statement, Instance({**point.values, name: point[name] + step})) for step in (0, 1)
    )
    if not isinstance(here, int | float) or not isinstance(there, int | float):
        return True
    return abs(here - there) > 1e-4 * abs(here)

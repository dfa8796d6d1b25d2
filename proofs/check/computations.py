"""Steps that fail at all the points that are tried. A bound that was not read would leave some."""

from math import isclose

from proofs.check import gates
from proofs.check.confirming import Attempts, confirms
from proofs.check.decimals import is_a_percentage, sides_in_floats
from proofs.check.ledger import Ledger
from proofs.decide.shapes import mentions
from proofs.kernel.build import Implies, Not
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term
from proofs.models import Instance, evaluate, find_counterexample
from proofs.models.evaluation.structure import has_analysis
from proofs.models.numbers.truth import NoValue
from proofs.notation import Statement
from proofs.reader.elaborate.calculus import WHOLE_LINE
from proofs.reader.elaborate.problems import Problem
from proofs.reader.resolve.forms import Add, Form, Neg, Num, Order, Power, Ref, Times
from proofs.reader.scope.outline import Caution, Role

_ENOUGH = 3  # points
_TOLERANCE = 1e-10
_POLYNOMIAL = (Add, Neg, Num, Power, Ref, Times)


def _truths(attempts: Attempts) -> list[tuple[Instance, object]]:
    """Whether it holds, at points that meet its premises."""
    problem, failure, conclusion = attempts.problem, attempts.failure, attempts.problem.conclusion
    if failure is None or failure.counterexample is None:
        return []
    statement = failure.statement
    always = problem.translator.symbols.statement(statement.hypotheses, Implies(conclusion, conclusion))
    points = [failure.counterexample, *find_counterexample(always).samples]
    return [(point, truth) for point in points if (truth := _value(conclusion, statement, point)) != "none"]


def is_hardly_ever_true(attempts: Attempts) -> bool:
    """An equation with the same names on both sides. It may hold at one point, where a size is 1.

    One with an absolute value may hold on a whole side of 0.
    """
    problem = attempts.problem
    left, right = gates.sides_of(problem.conclusion)
    origins = problem.translator.symbols.behind([left, right])
    slopes = {origin.declaration.symbol for origin in origins if origin.declaration.slope_of}
    are_alike = all(
        symbol.op != "symbol" or symbol.sort is INT for symbol in (left.free ^ right.free) - slopes
    )
    if problem.sides.sign != "=" or not are_alike or mentions(problem.conclusion, "abs"):
        return False
    truths = [truth is False for _, truth in _truths(attempts)]
    return sum(truths) >= max(_ENOUGH, len(truths) - 1)


def is_miscomputed(attempts: Attempts) -> bool:
    """An integral, a series or a limit that is written out, and never has the value that the step gives it.

    An equation to solve, or one that relies on μ = 0, has a name that matters on one side only.
    The first terms of a series count too, if they have no other name than its variable.
    """
    problem, failure, conclusion = attempts.problem, attempts.failure, attempts.problem.conclusion
    if failure is not None and not conclusion.free and _is_an_expansion(problem):
        return gates.could_be_a_slip(problem, attempts.offers)
    is_written_out = conclusion.op == "eq" and all(symbol.sort in (INT, REAL) for symbol in conclusion.free)
    if failure is None or not is_written_out or not (has_analysis(conclusion) or problem.translator.laws):
        return False
    if WHOLE_LINE in problem.trace.readings or problem.trace.doubts:
        return False
    if not gates.could_be_a_slip(problem, attempts.offers) or any(
        isinstance(s, Ref) for s in problem.form.parts
    ):
        return False
    truths = _truths(attempts)
    if any(truth is not False for _, truth in truths) or len(truths) < (_ENOUGH if conclusion.free else 1):
        return False
    sides = (conclusion.args, conclusion.args[::-1])
    return not any(
        _matters(symbol, side, failure.statement, point)
        for side, other in sides
        for symbol in side.free - other.free
        for point, _ in truths[:_ENOUGH]
    )


def _is_an_expansion(problem: Problem) -> bool:
    """Of a function that is written out, in powers of its one letter."""
    is_small = any(isinstance(part, Order) and part.is_small for part in problem.form.parts[1].walk())
    return is_small and len(problem.form.parts[0].names - {"e"}) == 1 and has_analysis(problem.conclusion)


def is_multiplied_out_wrongly(attempts: Attempts) -> bool:
    """A later link that only multiplies out one letter, unless it holds for labels or for signs."""
    problem, failure, claim = attempts.problem, attempts.failure, attempts.problem.claim
    symbols, parts = [*problem.conclusion.free], [*problem.form.walk()][1:]
    is_plain = all(isinstance(part, _POLYNOMIAL) and not getattr(part, "indices", ()) for part in parts)
    is_plain &= all(len(side.names) == 1 for side in problem.form.parts) and len(problem.form.names) == 1
    left, right = (any(_has_a_bracket(part) for part in side.walk()) for side in problem.form.parts)
    is_plain &= left and not right
    is_a_link = claim.is_a_later_link and not claim.cautions and problem.sides.sign == "="
    if (
        failure is None
        or failure.counterexample is None
        or not (is_plain and is_a_link and len(symbols) == 1)
    ):
        return False
    if symbols[0].sort is not REAL or problem.trace.unfolded:
        return False
    values = failure.counterexample.values
    holds = {
        value: _value(problem.conclusion, failure.statement, Instance({**values, symbols[0].data[0]: value}))
        for value in (-1, 0, 1)
    }
    is_special = holds[1] is not False and (holds[0] is not False or holds[-1] is not False)
    return not is_special and is_hardly_ever_true(attempts)


def is_miscalculated(attempts: Attempts) -> bool:
    """A sum in numbers alone. Not so a percentage without its sign, or the 12 of 3 · 4 = 12 + 5 = 17."""
    problem, sides = attempts.problem, None if attempts.failure is None else sides_in_floats(attempts.failure)
    is_of_numbers = not problem.form.names and not problem.conclusion.free and problem.sides.sign == "="
    if not is_of_numbers or not sides or {*problem.claim.cautions} - {Caution.PREMISE}:
        return False
    may_be_in_degrees = mentions(problem.conclusion, "sin", "cos")
    if problem.trace.readings or may_be_in_degrees or not gates.could_be_a_slip(problem, []):
        return False
    (left, right), (value, written) = problem.form.parts, sides
    runs_on = any(isinstance(part, Num) and isclose(part.value, value) for part in right.parts[:1])
    return bool(left.parts) and not (is_a_percentage(value, written) or runs_on)


def _has_a_bracket(form: Form) -> bool:
    return isinstance(form, Times | Power) and any(isinstance(part, Add) for part in form.parts)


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


def is_provably_false(attempts: Attempts, ledger: Ledger) -> bool:
    """What the search cannot work out, as a double integral with a pole, may still have an exact value."""
    problem, conclusion = attempts.problem, attempts.problem.conclusion
    is_of_numbers = conclusion.op == "eq" and has_analysis(conclusion) and not conclusion.free
    is_asserted = {*problem.claim.cautions} <= {Caution.CONDITION, Caution.PREMISE}
    is_plain = is_asserted and not (problem.trace.readings or problem.trace.doubts)
    is_plain &= not any(isinstance(part, Num) and part.places for part in problem.form.walk())
    if not is_of_numbers or not is_plain or attempts.plain.trials or problem.claim.role is not Role.STEP:
        return False
    proof = confirms(problem, Not(conclusion), [], ledger)
    return proof is not None and not proof.decision.conditions

"""Readings that can confirm a step or make it a suspect, but never refute it.

Each says more than the step does, or supplies what the text may have left to custom.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from proofs.check.confirming import Attempts, try_to_confirm
from proofs.check.ledger import Ledger, Status
from proofs.reader.elaborate.objectives import has_two_optima
from proofs.reader.elaborate.problems import Options, Problem
from proofs.reader.infer.design import rows_by_custom
from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Apply, Compare, Density, Differential, Ref
from proofs.reader.resolve.restating import with_body_restated
from proofs.reader.scope.entries import Fact


def by_its_objectives(problem: Problem, ledger: Ledger) -> list[Attempts]:
    """The search cannot try a claim about all points, but it can try one about two."""
    options = replace(problem.options, compares_objectives=True)
    return [*_tried(problem, options, ledger)] if has_two_optima(problem.form) else []


def last_resorts(problem: Problem, ledger: Ledger) -> Iterator[Attempts]:
    if worked_out := _worked_out(problem, ledger):
        yield from _tried(problem, replace(problem.options, restates=worked_out), ledger)
    if rows_by_custom(problem.form, problem.glossary, problem.claim.place):
        yield from _tried(problem, replace(problem.options, has_rows=True), ledger)


def _tried(problem: Problem, options: Options, ledger: Ledger) -> Iterator[Attempts]:
    with suppress(Unread):
        yield try_to_confirm(Problem(problem.claim, problem.outline, options), ledger)


def _worked_out(problem: Problem, ledger: Ledger) -> Fact | None:
    """The latest equation for what the step differentiates, unless it holds only at special points."""
    for fact in sorted(problem.offered, key=lambda fact: -fact.serial):
        equation = fact.formula
        if (
            not isinstance(equation, Compare)
            or equation.sign != "="
            or fact.frame.guards
            or not fact.is_displayed
        ):
            continue
        has_a_slope = any(isinstance(part, Differential) for part in equation.walk())
        if not has_a_slope and with_body_restated(problem.form, equation) != problem.form:
            return fact if _is_an_identity(problem, fact, ledger) else None
    return None


def _is_an_identity(problem: Problem, fact: Fact, ledger: Ledger) -> bool:
    """An equation for what has no formula gives it one. Any other must be a step that needs no equation."""
    status = ledger.status(fact)
    if status in (None, Status.SLIP, Status.DOUBTED):
        return False
    left = problem.glossary.in_full(fact.formula).parts[0]
    while isinstance(left, Apply) and left.name in ("log", "ln"):
        left = left.parts[0]
    if isinstance(left, Density) or (isinstance(left, Ref) and not problem.glossary.any_definition(left.key)):
        return not fact.is_an_assumption
    premises = [entry for entry in ledger.rests_on(fact) if isinstance(entry, Fact) and not entry.is_a_step]
    has_equations = any(getattr(f.formula, "sign", "") == "=" for f in (*premises, *fact.under))
    return fact.is_a_step and status is not Status.DIFFERS and not has_equations

"""Readings that can confirm a step or make it a suspect, but never refute it.

Each says more than the step does, or supplies what the text may have left to custom.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from proofs.check.confirming import Attempts, is_too_heavy, try_to_confirm
from proofs.check.ledger import Ledger, Status
from proofs.check.offers import is_the_row_above, offers_for
from proofs.decide import survey
from proofs.decide.burden import nested_sums
from proofs.library.operators.laws import LAWS
from proofs.reader.elaborate.objectives import has_two_optima
from proofs.reader.elaborate.options import Means, Options
from proofs.reader.elaborate.problems import Problem, equation_of
from proofs.reader.elaborate.proportions import variables_of
from proofs.reader.infer.design import (
    CALLED,
    activation_by_custom,
    may_be_a_mean,
    mean_by_custom,
    name_of,
    rows_by_custom,
)
from proofs.reader.limits import Unread
from proofs.reader.resolve.densities import with_all_parameters
from proofs.reader.resolve.forms import (
    Apply,
    Compare,
    Density,
    Differential,
    Distributed,
    Order,
    Ref,
    free_indices,
)
from proofs.reader.resolve.narrowing import narrowed, without_a_shared_order
from proofs.reader.resolve.restating import with_body_restated, with_values_put_in
from proofs.reader.scope.entries import Fact
from proofs.reader.scope.transforms import transform_in

_SEVERAL_MODELS = r"separate|ensemble|(two|different|another|other) (\S+ )?models?\b"
_DEEP = 2  # sums inside each other
_DEEPEST, _MAX_NARROWINGS = 6, 3


def by_its_objectives(problem: Problem, ledger: Ledger) -> list[Attempts]:
    """The search cannot try a claim about all points, but it can try one about two."""
    options = replace(problem.options, compares_objectives=True)
    return [*_tried(problem, options, ledger)] if has_two_optima(problem.form) else []


def last_resorts(problem: Problem, ledger: Ledger) -> Iterator[Attempts]:
    has_an_order = any(isinstance(part, Order) for part in problem.form.walk())
    if has_an_order and without_a_shared_order(step := problem.resolved(problem.sides)) != step:
        tried = _tried(problem, replace(problem.options, drops_an_order=True), ledger)
        yield from (attempts for attempts in tried if attempts.proof)  # the order may absorb a difference
    if worked_out := _worked_out(problem, ledger):
        yield from _tried(problem, replace(problem.options, restates=worked_out), ledger)
    facts = tuple(_usable(problem, ledger))
    if equations := _worth_putting_in(problem, facts):
        are_sure = all(
            ledger.status(f) is Status.CONFIRMED or is_the_row_above(problem, f) for f in equations
        )
        for whole in _tried(problem, replace(problem.options, puts_in=equations), ledger):
            yield from [whole] if whole.proof or are_sure else []
            parts = where_it_differs(whole.problem, ledger)
            yield from (attempts for attempts in parts if attempts.proof or are_sure)
    if problem.density_formulas(facts):
        yield from _tried(problem, replace(problem.options, densities_from=facts), ledger)
    has_two_models = any(problem.glossary.is_called(name, _SEVERAL_MODELS) for name in problem.form.names)
    if with_all_parameters(problem.form) != problem.form and not has_two_models:
        yield from _tried(problem, replace(problem.options, has_one_model=True), ledger)
    if _changes_a_variable(problem):
        yield from _tried(problem, replace(problem.options, pulls_back=True, means=Means.BY_LAW), ledger)
    if activation := activation_by_custom(problem.form, problem.glossary, problem.claim.place):
        is_called_so = problem.glossary.is_called(activation.head.key.base, CALLED[name_of(activation)])
        tried = _tried(problem, replace(problem.options, has_an_activation=True), ledger)
        yield from (attempts for attempts in tried if attempts.proof or is_called_so)
    mean = mean_by_custom(problem.form, problem.glossary, problem.claim.place)
    if mean and may_be_a_mean(mean, problem.glossary, problem.outline.usage):
        yield from _tried(problem, replace(problem.options, has_a_mean=True), ledger)
    if rows_by_custom(problem.form, problem.glossary, problem.claim.place):
        yield from _tried(problem, replace(problem.options, has_rows=True), ledger)


def where_it_differs(problem: Problem, ledger: Ledger) -> list[Attempts]:
    """A long product is too much for the prover. A part that fails is no slip if the whole holds."""
    step = problem.resolved(problem.sides)
    if nested_sums(problem.conclusion) < _DEEP or variables_of(step):
        return []
    depths = {narrowed(step, depth): depth for depth in range(_DEEPEST, -1, -1)}
    tried: list[Attempts] = []
    for depth in [depth for form, depth in depths.items() if form != step][:_MAX_NARROWINGS]:
        tried += _tried(problem, replace(problem.options, narrows=depth), ledger)
        if tried and tried[-1].proof:
            return tried[-1:]
    is_broken = tried and all(attempts.plain.counterexample for attempts in tried)
    if not is_broken:
        return []
    if is_too_heavy(problem.statement()):
        return tried[-1:]
    offers = offers_for(problem, ledger) if tried[-1].offers else []
    return tried[-1:] if survey(problem.statement(offers)).counterexample else []


def _usable(problem: Problem, ledger: Ledger) -> Iterator[Fact]:
    yield from problem.claim.view.facts
    for fact in (fact for fact in problem.offered if fact not in problem.claim.view.lapsed):
        if ledger.status(fact) is Status.CONFIRMED or ledger.is_usable(fact, problem.claim.serial):
            yield fact


def _worth_putting_in(problem: Problem, facts: Sequence[Fact]) -> tuple[Fact, ...]:
    """The latest equations for its parts. One for a lone name or number must be the row above."""
    step = problem.resolved(problem.sides)
    if variables_of(step):
        return ()
    equations: dict[Compare, Fact] = {}
    for fact in sorted(facts, key=lambda fact: -fact.serial):
        is_plain = not (
            fact.frame.guards or fact.frame.variables or fact.singled or variables_of(fact.formula)
        )
        if is_plain and isinstance(fact.formula, Compare) and fact.formula.sign == "=":
            equation = equation_of(fact, step)
            is_lone = not equation.left.names or (isinstance(equation.left, Ref) and not equation.left.primes)
            is_lone |= equation is not fact.formula  # it is used backwards
            is_of_a_member = free_indices(equation.left) and fact.frame.ranges
            if (not is_lone or is_the_row_above(problem, fact)) and not is_of_a_member:
                equations.setdefault(equation, fact)
    return tuple(equations[used] for used in with_values_put_in(step, [*equations])[1])


def _tried(problem: Problem, options: Options, ledger: Ledger) -> Iterator[Attempts]:
    with suppress(Unread):
        yield try_to_confirm(Problem(problem.claim, problem.outline, options), ledger)


def _changes_a_variable(problem: Problem) -> bool:
    """A law that is not on all the line has an image with ends, which a bound on y may not keep to."""
    found = transform_in(problem.resolved(problem.sides), problem.claim.view.meanings)
    if found is None:
        return False
    laws = (fact.formula for fact in (*problem.claim.view.facts, *problem.claim.view.offers))
    named = {law.law for law in laws if isinstance(law, Distributed) and law.variable == found[1]}
    has_two_ends = not named.isdisjoint(("uniform", "beta"))
    is_discrete = any(LAWS[name].is_discrete for name in named & LAWS.keys())
    return not is_discrete and not (has_two_ends and len(problem.claim.frame.guards) == 1)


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
        has_a_slope = any(isinstance(part, Differential) for part in equation.right.walk())
        if not has_a_slope and with_body_restated(problem.form, equation) != problem.form:
            return fact if _is_an_identity(problem, fact, ledger) else None
    return None


def _is_an_identity(problem: Problem, fact: Fact, ledger: Ledger) -> bool:
    """An equation for what has no formula gives it one. Any other must be a step that needs no equation."""
    status = ledger.status(fact)
    if status in (None, Status.SLIP, Status.DOUBTED):
        return False
    left = problem.glossary.in_full(fact.formula).parts[0]
    while isinstance(left, Differential) or (isinstance(left, Apply) and left.name in ("log", "ln")):
        left = left.parts[0]
    if isinstance(left, Density) or (isinstance(left, Ref) and not problem.glossary.any_definition(left.key)):
        return not fact.is_an_assumption
    premises = [entry for entry in ledger.rests_on(fact) if isinstance(entry, Fact) and not entry.is_a_step]
    has_equations = any(getattr(f.formula, "sign", "") == "=" for f in (*premises, *fact.under))
    return fact.is_a_step and status is not Status.DIFFERS and not has_equations

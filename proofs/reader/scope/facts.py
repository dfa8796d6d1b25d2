"""Adding a fact: an assumption, a premise, or a step for later ones to use."""

from dataclasses import replace
from typing import Any

from proofs.reader.prose import turns
from proofs.reader.prose.clauses import Clause
from proofs.reader.prose.cues import Mood
from proofs.reader.resolve.expressions import DEFINITE
from proofs.reader.resolve.forms import Compare, Form, Ref, Transpose, free_indices, letter_of, plain
from proofs.reader.resolve.letters import are_two_indices, is_capital
from proofs.reader.scope.desk import Desk
from proofs.reader.scope.entries import Basis, Declaration, Definition, Fact, Frame, Grip, Type
from proofs.reader.scope.renewing import is_used_since, rivals

_JUST_SAID = 1  # sentences


def fact_of(desk: Desk, clause: Clause, formula: Form, frame: Frame, basis: Basis) -> Fact:
    """The fact, not yet in force."""
    fields = desk.about(clause.maths)
    frame = _closed(desk, formula, frame, fields)
    letters = frozenset[str]().union(*map(free_indices, (formula, *frame.guards)))
    free = {
        letter for letter in letters if desk.context.meanings.is_whole(letter) is None
    } - frame.ranges.keys()
    has_ranges = bool(frame.ranges or frame.indices)
    is_of_one = bool(turns.OF_ONE_MEMBER.search(desk.sentence.words))
    singled = (free if has_ranges or is_of_one else free & desk.context.singled) - frame.indices
    singled -= _stepped(formula)
    cases = cases_of(desk, formula) if basis is Basis.STEP and not frame.guards else []
    cased = {index for case in cases for index in case.names} & free - frame.indices
    singled |= cased
    cased |= {index for index in free if desk.context.meanings.definitions(plain(index).key)}
    bound = {*frame.ranges, *(free - cased), *frame.indices, *(v.key.base for v in frame.variables)}
    names = formula.names.union(*(form.names for form in frame.forms)) - bound
    fact = Fact(
        **fields,
        names=names,
        formula=formula,
        basis=basis,
        frame=frame,
        labels=clause.maths.labels,
        singled=frozenset(singled),
        is_an_assumption=clause.leading is Mood.ASSUME,
    )
    if isinstance(formula, Compare) and formula.sign == "=" and not frame.guards:
        fact.is_special = (
            isinstance(formula.left, Ref) and not formula.right.names and not formula.left.primes
        )
        fact.solved = None if fact.singled else as_a_definition(fact)
        fact.is_a_setting = fact.solved is not None and fact.is_displayed
    return fact


def is_a_case_of_indices(fact: Fact) -> bool:
    return isinstance(fact.formula, Compare) and are_two_indices(*map(letter_of, fact.formula.parts))


def cases_of(desk: Desk, formula: Form) -> list[Fact]:
    """Those that its free indices may be in. A step that is made for i = k says nothing of other i and k."""
    indices = free_indices(formula)
    facts = {fact: None for index in sorted(indices) for fact in desk.context.facts_about(index)}
    cases = (fact for fact in facts if is_a_case_of_indices(fact) and fact.names <= indices)
    return [case for case in cases if case.grip < Grip.FADED or desk.number - case.sentence <= _JUST_SAID]


def _stepped(formula: Form) -> set[str]:
    """The index of a recurrence, which is about every step although prose speaks of "iteration t"."""
    head = formula.left if isinstance(formula, Compare) and formula.sign == "=" else None
    is_a_recurrence = isinstance(head, Ref) and any(ref.key == head.key for ref in formula.parts[1].refs)
    return (
        {name for index in head.indices for name in index.names}
        if isinstance(head, Ref) and is_a_recurrence
        else set()
    )


def _closed(desk: Desk, formula: Form, frame: Frame, fields: dict[str, Any]) -> Frame:
    """Only names that it has are quantified, and "for x > 0" of a known x is a plain condition."""
    meanings = desk.context.meanings
    variables = [
        variable
        for variable in frame.variables
        if variable.key.base in formula.names
        if variable.key.base not in frame.narrowed or not meanings.of(variable.key.base)
    ]
    for name in sorted(name for name in formula.names if name.startswith(r"\breve")):
        key = plain(name).key
        variables.append(
            Declaration(**fields, names=frozenset([name]), key=key, type=Type(), is_stated=False)
        )
    idle = frame.indices - formula.names  # "for all k ≥ 0" says nothing of a formula without k
    guards = [g for g in frame.guards if not (len(g.names) == 1 and g.names <= idle and _has_no_end(g))]
    indices = frame.indices - idle.difference(*(guard.names for guard in guards))
    return replace(frame, variables=tuple(variables), guards=tuple(guards), indices=indices)


def _has_no_end(guard: Form) -> bool:
    return isinstance(guard, Compare) and guard.sign in (">", r"\ge") and letter_of(guard.left) is not None


def as_a_definition(fact: Fact) -> Definition | None:
    """For an equation that gives a name in terms of others."""
    if not isinstance(fact.formula, Compare) or fact.formula.sign != "=" or fact.frame.guards:
        return None
    head, value = fact.formula.parts
    if not isinstance(head, Ref) or head.arguments or head.key.base in value.names or not value.names:
        return None
    if not all(map(letter_of, head.indices)) or fact.frame.variables:
        return None
    return Definition(
        place=fact.place,
        text=fact.text,
        names=fact.names,
        head=head,
        value=value,
        ranges=fact.frame.ranges,
        is_stated=fact.basis is Basis.STATED,
    )


def add_fact(desk: Desk, clause: Clause, formula: Form, frame: Frame, basis: Basis) -> Fact:
    """Put an assumption or a premise in force, after setting aside those that it takes the place of."""
    fact = fact_of(desk, clause, formula, frame, basis)
    if frame.is_unclear or frame.is_vague:
        fact.grip = Grip.FADED
        desk.doubt(fact.names, maths=clause.maths)
    set_aside_rivals(desk, clause, fact)
    desk.add(fact)
    desk.witness(formula, frame)
    desk.context.see(ref.key for ref in formula.refs)
    if isinstance(formula, Compare) and formula.sign in DEFINITE:
        _presume_symmetry(desk, clause, formula, frame)
    return fact


def _presume_symmetry(desk: Desk, clause: Clause, order: Compare, frame: Frame) -> None:
    """Most authors mean that a definite matrix is symmetric, but not all."""
    for side in order.parts:
        if (
            isinstance(side, Ref)
            and is_capital(side.key.letter)
            and side.key.letter != "I"
            and not side.primes
        ):
            symmetry = Compare("=", side, Transpose(side))
            if all(fact.formula != symmetry for fact in desk.context.facts_about(side.key.base)):
                add_fact(desk, clause, symmetry, frame, Basis.PREMISE)


def set_aside_rivals(desk: Desk, clause: Clause, fact: Fact) -> None:
    if fact.frame.forms or fact.grip is not Grip.FIRM:
        return
    is_a_change = bool(turns.CHANGES.search(desk.sentence.words))
    starts_anew = is_a_change or clause.leading in (Mood.LET, Mood.CHOSEN)
    for rival in rivals(desk, fact.formula):
        if fact.basis is not Basis.STATED and rival.basis is Basis.STATED:
            desk.context.loosen(rival, Grip.LAPSED)
        elif (
            starts_anew
            or rival.grip > Grip.FIRM
            or rival.basis is not Basis.STATED
            or is_used_since(desk, rival)
        ):
            desk.context.loosen(rival, Grip.ENDED)
    if is_a_change and fact.basis is Basis.STATED:
        grip = Grip.FADED if "instead" in desk.sentence.words else Grip.LAPSED
        for other in (other for name in fact.names for other in desk.context.facts_about(name)):
            is_behind_us = grip is Grip.FADED or is_used_since(desk, other)
            if other.sentence != desk.number and other.is_an_assumption and is_behind_us:
                desk.context.loosen(other, grip)

"""A formula for all the values that a "for ..." gives, and all those of its free indices."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from proofs.kernel.binding import bind, fresh
from proofs.kernel.build import TRUE, And, Between, Implies
from proofs.kernel.sorts import INT, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation.arrays import Array
from proofs.notation.statement import Range
from proofs.old_reader.context import Key
from proofs.old_reader.expressions import Reader
from proofs.old_reader.limits import Unread
from proofs.old_reader.ranges import Quantifier
from proofs.old_reader.sets import read_set, read_span
from proofs.old_reader.values import within_limit
from proofs.old_reader.vocabulary import INDEX_LETTERS


@dataclass
class Variable:
    """One that a "for" binds. Without a `guard` of its own, it ranges as a free index does."""

    name: str
    term: Term
    span: Range | None = None
    guard: Term | None = None
    filter: Term = TRUE


def introduce(reader: Reader, quantifiers: Sequence[Quantifier]) -> dict[str, Variable]:
    """Make the quantifiers' variables local names."""
    scope = reader.scope
    variables: dict[str, Variable] = {}
    for quantifier in quantifiers:
        name = quantifier.name
        domain = read_set(reader, quantifier.among) if quantifier.among else None
        span = read_span(reader, quantifier.values) if quantifier.values else domain and domain.span
        if span:
            index = scope.locals[name] = fresh(INT)
            variables[name] = Variable(name, index, span, Between(span[0], index, span[1]))
        elif domain:
            term = fresh(
                FunctionSort((INT,) * len(domain.shape), domain.sort) if domain.shape else domain.sort
            )
            value = scope.locals[name] = Array(domain.shape, term) if domain.shape else term
            variables[name] = Variable(name, term, None, domain.holds(value))
        elif name not in variables:
            variables[name] = Variable(name, scope.parameter(name))
    for quantifier in quantifiers:
        if quantifier.guard:
            for side in quantifier.guard.parts[::2] if quantifier.guard.parts[1].text == r"\ne" else ():
                if side.kind == "name" and side.text not in variables and not scope.entity(Key(side.text)):
                    variables[side.text] = Variable(side.text, scope.parameter(side.text))
            last = [*variables.values()][-1]
            last.filter = _both(last.filter, reader.condition(quantifier.guard))
    return variables


def for_all(
    reader: Reader, quantifiers: Sequence[Quantifier], build: Callable[[], Term], *, unranged: bool
) -> Term:
    scope = reader.scope
    variables = introduce(reader, quantifiers)
    formula = build()
    scope.require_unshadowed(variables)
    for name in (quantifier.name for quantifier in quantifiers if quantifier.may_be_real):
        if variables[name].term in formula.free and not scope.is_an_index(variables[name].term):
            raise Unread(f"it is not clear whether {name} is a whole number: name its set")
    filters = [variable.filter for variable in variables.values() if variable.filter is not TRUE]
    if any(index in condition.free for condition in filters for index in scope.free_indices.values()):
        raise Unread('an index in the condition after "for" has no range')
    formula = scope.closed(formula, unranged=unranged)
    unwrapped = frozenset(variable.term for variable in variables.values())
    for variable in reversed(variables.values()):
        unwrapped -= {variable.term}
        if variable.term not in formula.free and variable.filter is TRUE:
            continue
        guard = variable.guard if variable.guard is not None else _implied_guard(reader, variable, unwrapped)
        guard = _both(guard, variable.filter)
        scope.quantified.add(variable.name)
        formula = bind(
            "forall", variable.term, formula if guard is TRUE else Implies(guard, formula), name=variable.name
        )
    if any(term.op == "fresh" for term in formula.free):
        raise Unread("an index is used outside its range")
    return within_limit(formula)


def _implied_guard(reader: Reader, variable: Variable, unwrapped: frozenset[Term]) -> Term:
    scope, name = reader.scope, variable.name
    if variable.term.sort is not INT and (scope.entity(Key(name)) or name in INDEX_LETTERS):
        raise Unread(f"it is not clear what {name} ranges over: name its set")
    guard = scope.guard(name, variable.term, unwrapped)
    if guard is None and variable.term.sort is INT and not scope.is_an_index(variable.term):
        raise Unread(f"it is not clear what {name} ranges over: name its set")
    return TRUE if guard is None else guard


def _both(first: Term, second: Term) -> Term:
    return And(*[part for part in (first, second) if part is not TRUE])

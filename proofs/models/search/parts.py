"""Splitting a statement into parts that share no symbols, so that each can be met on its own."""

from collections.abc import Collection, Hashable, Iterable
from functools import lru_cache

from proofs.kernel.build import FALSE
from proofs.kernel.sorts import OUTCOME
from proofs.kernel.terms import BINDERS, Term
from proofs.models.instance import Instance
from proofs.notation.patterns import subterms
from proofs.notation.statement import Statement
from proofs.notation.templates import is_templated


@lru_cache(maxsize=1 << 12)
def _mentions(formula: Term) -> frozenset[Hashable]:
    """Its symbols, the names of its definitions, and OUTCOME if it involves chance."""
    terms = subterms(formula)
    names = [term.data for term in terms if term.op == "named" and not is_templated(term)]
    chance = [OUTCOME for term in terms if term.op in BINDERS and term.data[1] is OUTCOME]
    return frozenset([*formula.free, *names, *chance])


def involves_chance(statement: Statement) -> bool:
    return any(OUTCOME in _mentions(formula) for formula in (*statement.hypotheses, statement.conclusion))


def split(statement: Statement, fixed: Collection[Term] = ()) -> list[Statement]:
    """The part with the conclusion, then the others, which conclude FALSE. Fixed symbols join nothing."""
    ranges: dict[Hashable, list[Term]] = {
        owner: [limit for limits in spans if limits for limit in limits]
        for owner, spans in statement.ranges.items()
    }
    ranges |= {d.symbol: [*ranges[d.symbol], d.slope_of[0]] for d in statement.declarations if d.slope_of}
    formulas = [statement.conclusion, *statement.hypotheses]
    needs = [_with_limits(_mentions(formula), ranges) for formula in formulas]
    users: dict[Hashable, list[int]] = {}
    for position, needed in enumerate(needs):
        for name in needed.difference(fixed):
            if not isinstance(name, str):
                users.setdefault(name, []).append(position)
    parts, seen = [], set()
    for first in range(len(formulas)):
        if first in seen:
            continue
        members, pending = {first}, [first]
        while pending:
            joined = {other for name in needs[pending.pop()] for other in users.pop(name, ())} - members
            members |= joined
            pending += joined
        seen |= members
        needed = set().union(*[needs[position] for position in members])
        parts.append(
            Statement(
                tuple(declaration for declaration in statement.declarations if declaration.symbol in needed),
                tuple(formulas[position] for position in sorted(members) if position),
                FALSE if first else statement.conclusion,
                tuple(definition for definition in statement.definitions if definition.name in needed),
            )
        )
    return parts


def _with_limits(names: frozenset[Hashable], ranges: dict[Hashable, list[Term]]) -> set[Hashable]:
    found, pending = set(names), list(names)
    while pending:
        new = {name for limit in ranges.get(pending.pop(), ()) for name in _mentions(limit)} - found
        found |= new
        pending += new
    return found


def merge(statement: Statement, instances: Iterable[Instance]) -> Instance:
    """One instance from those of the parts. It shares no list with them, since they are kept for reuse."""
    instances = list(instances)
    values = {name: value for instance in instances for name, value in instance.values.items()}
    probabilities = max((instance.probabilities for instance in instances), key=len)
    names = [declaration.name for declaration in statement.declarations]
    return Instance({name: _copied(values[name]) for name in names if name in values}, probabilities)


def _copied(value: object) -> object:
    return [*map(_copied, value)] if isinstance(value, list) else value

"""How far a recurrence is unrolled. One for all whole numbers has no first term to stop at."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction

from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.tactics.facts import subterms

_EARLIEST = -2  # a_(t − 2) stays, whatever the goal

Place = tuple[Term, int]  # a family and the position of one of its indices
Floors = Mapping[Place, Fraction]


def floors_of(goal: Term) -> Floors:
    """A goal about a_(t + 1) and a_t is best put in terms of a_t."""
    offsets: dict[Place, set[Fraction]] = defaultdict(set)
    for member in (part for part in subterms(normalise(goal)) if part.op == "apply"):
        for place, index in _indices(member):
            if index.op != "number":
                offsets[place].add(_offset(index))
    return {place: min(found) for place, found in offsets.items() if len(found) > 1}


def unrolls_too_far(member: Term, value: Term, floors: Floors) -> bool:
    if member.op != "apply" or member.args[0] not in value.free:
        return False
    return any(
        _offset(index) <= (_EARLIEST if index.op == "number" else floors.get(place, _EARLIEST))
        for place, index in _indices(member)
    )


def _indices(member: Term) -> Iterator[tuple[Place, Term]]:
    family, *arguments = member.args
    return (((family, position), index) for position, index in enumerate(arguments) if index.sort is INT)


def _offset(index: Term) -> Fraction:
    parts = index.args if index.op == "add" else (index,)
    return sum((part.data for part in parts if part.op == "number"), Fraction(0))

"""What is amiss only in a definition or an update. In a step it may be a stage of the working."""

from collections.abc import Iterator, Set

from proofs.reader.proofread.scripts import Blunder, free_indices, letters, written
from proofs.reader.syntax.nodes import Addition, Call, Group, Name, Node, Number, Quotient, Script

_OF_MEMBERS = frozenset("ijk")


def blunders(head: Node, value: Node, explained: Set[str]) -> Iterator[Blunder]:
    yield from _cancelling(value)
    yield from _standing_still(head, value)
    yield from _other_index(head, value, explained)


def _cancelling(value: Node) -> Iterator[Blunder]:
    """As in B = log p(y | m₁) − log p(y | m₁)."""
    match value:
        case Addition(("+", "-"), (first, second)) | Quotient(first, second) if first == second:
            if any(isinstance(part, Call) and letters(part.argument) for part in first.walk()):
                yield Blunder("it is defined by the same term twice, which cancels", second)


def _standing_still(head: Node, value: Node) -> Iterator[Blunder]:
    """As in wₜ₊₁ = wₜ₊₁ − ηg."""
    if isinstance(head, Script) and isinstance(value, Addition) and value.terms[0] == head:
        places = (place.inner if isinstance(place, Group) else place for place in (head.below, head.above))
        following = [Addition(("+", "+"), (Name(letter), Number("1"))) for letter in "tk"]
        if any(place in following for place in places):
            yield Blunder(f"the next value, {written(head)}, is given in terms of itself", value.terms[0])


def _other_index(head: Node, value: Node, explained: Set[str]) -> Iterator[Blunder]:
    """As in rⱼ = aᵢx − bᵢ."""
    own, others = {*free_indices(head)}, free_indices(value)
    unused, strays = own - letters(value), {*others} - letters(head)
    is_a_name = isinstance(head.head if isinstance(head, Call) else head, Script)
    if is_a_name and len(unused) == len(strays) == 1 and unused | strays <= _OF_MEMBERS:
        stray = min(strays)
        if others.count(stray) > 1 and stray not in explained:
            yield Blunder(f"its left side has the index {min(unused)}, but its right side has {stray}", value)

"""Slips of the pen that show in how a formula is written, whatever its names mean.

Most are copies that were left unedited. They need no types, so they are found in definitions too.
"""

from collections.abc import Sequence, Set
from itertools import chain

from proofs.reader.proofread import definitions, patterns, sums
from proofs.reader.proofread.scripts import Blunder
from proofs.reader.syntax.nodes import Foreign, Node, Unparsed

__all__ = ["Blunder", "blunder_in", "blunder_in_a_definition"]


def blunder_in(
    side: Node, around: Sequence[Node], explained: Set[str], *, is_a_bound: bool
) -> Blunder | None:
    """`around` are all the sides of its chain. The text has given the `explained` letters a meaning."""
    if _may_hide_something(side):
        return None
    found = chain(sums.blunders(side, around, explained, is_a_bound), *map(patterns.blunders, side.walk()))
    return next(found, None)


def blunder_in_a_definition(head: Node, value: Node, explained: Set[str]) -> Blunder | None:
    if _may_hide_something(head) or _may_hide_something(value):
        return None
    return next(definitions.blunders(head, value, explained), None)


def _may_hide_something(side: Node) -> bool:
    """A command that is not known may stand for a name with its index."""
    return any(isinstance(part, Foreign | Unparsed) for part in side.walk())

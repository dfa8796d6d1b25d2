"""The indices and subscripts of a formula as it is written."""

from dataclasses import dataclass

from proofs.reader.source import as_written
from proofs.reader.syntax.nodes import Big, Group, Name, Node, Product, Relation, Script

INDICES = frozenset("ijklmnt")
_WORD = r"\text{"


@dataclass(frozen=True)
class Blunder:
    reason: str
    at: Node


def written(node: Node) -> str:
    return as_written(node.tokens)


def letters(node: Node | None) -> set[str]:
    """Letters that run together in a subscript may have been read as a word."""
    found = {part.text for part in node.walk() if isinstance(part, Name)} if node else set()
    parts = (part for place in (subscripts(node) if node else ()) for part in place.walk())
    texts = (part.text for part in parts if isinstance(part, Name) and part.text.startswith(_WORD))
    return found.union(*(text[len(_WORD) : -1] for text in texts))


def subscripts(node: Node) -> list[Node]:
    return [part.below for part in node.walk() if isinstance(part, Script) and part.below]


def free_indices(node: Node) -> list[str]:
    """The usual index letters in its scripts that nothing in it binds, once for each place."""
    match node:
        case Big(_, body, below):
            return [index for index in free_indices(body) if index not in letters(below)]
        case Script(base, Relation() as below):
            return [index for index in free_indices(base) if index not in letters(below)]
        case Script(base, below, above):
            places = [place for place in (below, above if isinstance(above, Group) else None) if place]
            own = [
                p.text
                for place in places
                if not _is_a_label(place)
                for p in place.walk()
                if isinstance(p, Name)
            ]
            others = free_indices(above) if above and above not in places else []
            return [*free_indices(base), *(index for index in own if index in INDICES), *others]
    return [index for part in node.children() for index in free_indices(part)]


def _is_a_label(place: Node) -> bool:
    """As the "old" of w_{old} is."""
    is_a_run = isinstance(place, Product) and all(isinstance(part, Name) for part in place.factors)
    return is_a_run and len([*place.children()]) > 2 and not letters(place) <= {*"ijkl"}


def skeleton(node: Node) -> tuple[object, ...]:
    """How it is written, but for its subscripts, part by part."""
    if isinstance(node, Script) and node.below:
        return "member", *skeleton(node.base), node.above, node.primes
    own = type(node), getattr(node, "text", "") or getattr(node, "name", "")
    return own, *(part for child in node.children() for part in skeleton(child))

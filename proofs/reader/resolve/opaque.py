"""Notation that has no meaning here becomes a term that stands for itself."""

from contextlib import suppress

from proofs.reader.limits import Unread
from proofs.reader.resolve.forms import Form, Opaque, Shaped
from proofs.reader.resolve.names import spelling_of
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import letters_in
from proofs.reader.syntax.nodes import DOTS, Accented, Addition, Foreign, Name, Node, Script, Unparsed


def opaque(
    node: Node,
    notation: str,
    shape: Shaped,
    resolver: Resolver,
    *,
    like: Node | None = None,
    is_its_own: bool = False,
) -> Opaque:
    """`like` is the part whose shape it has."""
    inside = [*node.walk()]
    if unparsed := [part for part in inside if isinstance(part, Unparsed)]:
        raise Unread(unparsed[0].reason)
    part: Form | None = None
    if like is not None:
        met = set(resolver.met)
        with suppress(Unread):
            part = resolver.value(like)
        resolver.met = met
    # What is left out of one formula need not be what is left out of another.
    is_its_own |= any(map(_is_vague, inside)) and not letters_in(node)
    return Opaque(
        node,
        notation,
        Shaped.ANYHOW if shape is Shaped.LIKE_ITS_PART and part is None else shape,
        names_written_in(node, resolver),
        part,
        is_foreign=is_its_own or any(isinstance(part, Foreign) for part in inside),
        serial=1 + node.tokens[0].start if is_its_own and node.tokens else 0,
    )


def _is_vague(node: Node) -> bool:
    return node == DOTS or (isinstance(node, Addition) and not {*node.signs} <= {"+", "-"})


def names_written_in(node: Node, resolver: Resolver) -> frozenset[str]:
    """The bases of all its names, bound ones too, for a formula that cannot be resolved."""
    found, pending = set(), [node]
    while pending:
        part = pending.pop()
        spelling = None
        if isinstance(part, Name | Script | Accented):
            with suppress(Unread):
                spelling = spelling_of(part, resolver)
        if spelling is None:
            pending += part.children()
            continue
        ref = spelling.ref(part)
        found |= {spelling.base, *ref.names, *spelling.labels}
        pending += [spelling.power] if spelling.power else []
    return frozenset(found)

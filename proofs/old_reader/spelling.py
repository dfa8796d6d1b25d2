"""Which entity a written name such as `x_{ij}^{(t)}` is, and which of its scripts are indices."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from proofs.old_reader.context import Context, Entity, Key
from proofs.old_reader.limits import Unread
from proofs.old_reader.tree import (
    NOTHING,
    ROUND,
    Node,
    factors_of,
    is_bracket,
    items_of,
    names_in,
    scripts_of,
    term_of,
    walk,
    with_scripts,
)

TRANSPOSES = (r"\top", "T", r"\mathrm{T}", r"\mathsf{T}", r"\text{T}")
_MAX_INDICES = 8


class Spelling(NamedTuple):
    """A name, its subscript, the bracketed superscript that may pick a member, and its exponent."""

    base: Node
    sub: Node
    label: Node
    exponent: Node

    @property
    def whole(self) -> Key:
        """The key of a name whose scripts are part of it, such as `w_0`."""
        return Key(str(with_scripts(self.base, self.sub, self.label)))

    @property
    def above(self) -> tuple[Node, ...]:
        return items_of(self.label.parts[0]) if self.label.kind == "bracket" else ()


class Match(NamedTuple):
    entity: Entity
    indices: tuple[Node, ...] = ()
    components: tuple[Node, ...] = ()


def spelling_of(node: Node) -> Spelling:
    base, sub, sup = scripts_of(node)
    first, *rest = factors_of(sup)
    is_label = is_bracket(first, ROUND) or is_word(first)
    if is_label and len(rest) <= 1 and all(n.text in TRANSPOSES or n.kind == "number" for n in rest):
        return Spelling(base, sub, first, rest[0] if rest else NOTHING)
    return Spelling(base, sub, NOTHING, sup)


def is_word(node: Node) -> bool:
    """Whether a script is a label, such as `\\text{new}` or `+`, and no variable."""
    labels = (r"\text{", r"\mathrm{", "+", "-", r"\cdot", r"\max", r"\min", r"\infty", r"\star")
    return node.kind == "name" and node.text.startswith(labels) and node.text not in TRANSPOSES


def index_lists(sub: Node) -> list[tuple[Node, ...]]:
    """The ways to read a subscript as indices: `ij` is two, `2i` one or two, and `i+1` one."""
    if sub == NOTHING:
        return [()]
    if sub.kind == "list":
        return [sub.parts]
    parts: list[Node] = []
    for factor in factors_of(sub):
        if factor.kind == "number" and factor.text.isdigit():
            parts += [Node("number", digit) for digit in factor.text]
        elif scripts_of(factor)[0].kind == "name":
            parts.append(factor)
        else:
            return [(sub,)]
    if not 1 < len(parts) <= _MAX_INDICES:
        return [(sub,)]
    return [(sub,), tuple(parts)] if parts[0].kind == "number" else [tuple(parts)]


def match(context: Context, spelling: Spelling, local_names: Collection[str]) -> Match | None:
    """The entity that a name means. A script that holds a local variable is never part of the name."""
    if (entity := context.entities.get(spelling.whole)) and names_in(*spelling[1:3]).isdisjoint(local_names):
        return Match(entity)
    if any(is_word(part) and Key(part.text) not in context.entities for part in walk(spelling.sub)):
        return None
    readings = [
        next(_matches(context, spelling, below, local_names), None) for below in index_lists(spelling.sub)
    ]
    found = [reading for reading in readings if reading]
    if len(found) > 1:
        raise Unread(f"the subscript of {spelling.whole.base} may be one index or several: put in commas")
    return found[0] if found else None


def _matches(
    context: Context, spelling: Spelling, below: tuple[Node, ...], local_names: Collection[str]
) -> Iterator[Match]:
    """The longest run of subscripts that picks a member comes first; the rest are components."""
    above = spelling.above
    for count in reversed(range(len(below) + 1)):
        own, components = below[:count], below[count:]
        options = [(family_key(spelling, count), (*own, *above))]
        if components and names_in(*own, spelling.label).isdisjoint(local_names):
            sub = term_of(own) if own else NOTHING
            options.insert(0, (spelling._replace(sub=sub).whole, ()))
        for key, indices in options:
            entity = context.entities.get(key)
            if entity and len(components) in (0, len(entity.shape)):
                yield Match(entity, indices, components)


def family_key(spelling: Spelling, below: int) -> Key:
    """The key of the family that a name would be a member of."""
    if spelling.label == NOTHING or spelling.above:
        return Key(spelling.base.text, below, len(spelling.above))
    return Key(str(with_scripts(spelling.base, NOTHING, spelling.label)), below)

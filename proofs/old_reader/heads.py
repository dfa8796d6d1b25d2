"""The name that a clause declares or defines, with its indices and arguments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofs.old_reader.context import Context, Entity, Key
from proofs.old_reader.ranges import Quantifier
from proofs.old_reader.spelling import Match, family_key, index_lists, is_word, match, spelling_of
from proofs.old_reader.tree import NOTHING, ROUND, Node, factors_of, is_bracket, items_of, names_in, scripts_of


@dataclass(frozen=True)
class Head:
    key: Key
    whole: Key  # its key if its scripts are part of its name
    indices: tuple[str, ...] = ()  # those below, those above, then those in brackets
    free_arguments: tuple[str, ...] = ()  # a function's
    is_member: bool = False  # it picks from a family that is known, as `D_1(i)` and `w_{t+1}` do
    is_component: bool = False  # it may as well be an entry of a vector that is known
    is_inferred: bool = False  # no "for" says that its scripts are indices

    @property
    def is_part(self) -> bool:
        return self.is_member or self.is_component


def head_of(
    context: Context, subject: Node, quantifiers: Sequence[Quantifier], *, defining: bool
) -> Head | None:
    """None if the subject cannot be a name, as `x^2` cannot."""
    name, *call = factors_of(subject)
    spelling = spelling_of(name)
    arguments = items_of(call[0].parts[0]) if call else ()
    if (
        spelling.exponent != NOTHING
        or (call and not is_bracket(call[0], ROUND))
        or spelling.base.text in _RESERVED
    ):
        return None
    ranged = {quantifier.name for quantifier in quantifiers}
    below = index_lists(spelling.sub)[-1 if spelling.sub.kind == "term" else 0]
    scripts = (*below, *spelling.above)
    found = match(context, spelling, ranged)
    found = found if found and not found.entity.guess else None
    key = family_key(spelling, len(below))

    def is_variable(node: Node) -> bool:
        known = context.entities.get(Key(node.text))
        return (
            node.kind == "name"
            and not is_word(node)
            and (node.text in ranged or not known or bool(known.guess))
        )

    texts = [node.text for node in (*scripts, *arguments)]
    plain = (
        all(map(is_variable, scripts))
        and all(n.kind == "name" for n in arguments)
        and len(set(texts)) == len(texts)
    )
    is_family = plain and bool(ranged & names_in(*scripts) or (found and found.indices) or defining)
    if found and (found.indices or found.components) and not is_family and not _is_outside(found, scripts):
        return Head(found.entity.key, spelling.whole, is_member=True)
    if not is_family:
        if ranged & names_in(*scripts) or any(node.kind != "name" for node in arguments):
            return Head(key, spelling.whole, is_member=True) if found else None
        key, scripts = spelling.whole, ()
    indices = [node.text for node in scripts]
    counted = {
        q.name
        for q in quantifiers
        if q.values or (q.among and q.among.kind == "bracket" and q.among.text == r"\{ \}")
    }
    as_indices = all(node.text in counted for node in arguments) or (
        found and not defining and found.entity.arity and found.entity.parameters[-1].span
    )
    return Head(
        key,
        spelling.whole,
        (*indices, *(node.text for node in arguments if as_indices)),
        tuple(node.text for node in arguments if not as_indices),
        is_member=bool(
            found
            and arguments
            and not defining
            and found.entity.arity
            and not found.entity.parameters[-1].span
        ),
        is_component=bool(found and found.components and scripts),
        is_inferred=bool(scripts) and not ranged & names_in(*scripts),
    )


_RESERVED = (r"\top", r"\infty", r"\mathbb{R}", r"\mathbb{N}", r"\mathbb{Z}")


def _is_outside(found: Match, scripts: Sequence[Node]) -> bool:
    """Whether it is the `x_0` of a family that starts at 1, and so a name of its own."""
    spans = [parameter.span for parameter in found.entity.parameters]
    lows = [span[0].data if span and span[0].op == "number" else 0 for span in spans] + [1, 1]
    return any(
        node.kind == "number" and node.text.isdigit() and int(node.text) < low
        for node, low in zip(scripts, lows, strict=False)
    )


def keys_replaced(context: Context, head: Head) -> list[Key]:
    """The names that a new one would be mistaken for: `w_j` is a member, or an entry of a vector `w`."""
    key = head.key
    keys = [key, head.whole]
    for other in context.entities.values():
        same_name = other.key.base == key.base and other.key.above == key.above
        if same_name and (
            other.guess or (head.is_component and other.key.below + len(other.shape) == key.below)
        ):
            keys.append(other.key)
    return keys


def without_namesakes(context: Context, head: Head, subject: Node) -> Context:
    """The context that has just gained a name, less the older ones that are now written like a part of it."""
    new = context.entities[head.key if head.key in context.entities else head.whole]
    if new.key == head.whole:
        new = replace(new, written=factors_of(subject)[0])
    alone, sources = Context({new.key: new}), context.with_needs({new.key})

    def is_a_part(old: Entity) -> bool:
        if old.key.base == new.key.base:
            return not old.shape and old.key[1:] == (new.key.below + len(new.shape), new.key.above)
        if (
            old.written.kind != "scripted"
            or scripts_of(old.written)[0] != spelling_of(factors_of(subject)[0]).base
        ):
            return False
        found = match(alone, spelling_of(old.written), ())
        return found is not None and not _is_outside(found, (*found.indices, *found.components))

    parts = [key for key, old in context.entities.items() if key not in sources and is_a_part(old)]
    return context.extended([new]).without(*parts)

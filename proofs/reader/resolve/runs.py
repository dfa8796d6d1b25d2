"""A function that is defined on a whole family, as L(θ; x₁, …, xₙ) is, has only its other arguments."""

from dataclasses import replace
from itertools import takewhile

from proofs.reader.resolve.calls import arguments_of
from proofs.reader.resolve.forms import Key, Ref
from proofs.reader.resolve.names import spelling_of
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import DOTS, Call, Name, Node, Script

_LEFT_OUT = "…"  # with the run, it ends the separators of the name, which so is not the L of L(xᵢ)


def has_a_run(key: Key) -> bool:
    return _LEFT_OUT in key.separators


def families_in(call: Call) -> set[Name]:
    return {family for node in _pattern(call) if (family := _family(node))}


def without_its_runs(call: Call, resolver: Resolver) -> Ref | None:
    spelling, pattern = spelling_of(call.head, resolver), _pattern(call)
    if spelling is None or spelling.power or spelling.primes or not pattern:
        return None
    written, _ = arguments_of(call.argument.inner)
    rest = tuple(resolver.value(node) for node, kept in zip(written, pattern, strict=True) if kept is None)
    ref = spelling.ref(call, rest)
    run = ",".join(to_latex(node) if node else "" for node in pattern)
    return replace(ref, key=replace(ref.key, separators="," * (len(rest) - 1) + _LEFT_OUT + run))


def as_defined(call: Call, resolver: Resolver) -> Ref | None:
    """The call has no meaning with another run than its definition's, or beside its family as a whole."""
    spelling = spelling_of(call.head, resolver)
    heads = resolver.known.heads(spelling.ref(call).key.base) if spelling else []
    if not any(has_a_run(head.key) for head in heads) or _may_be_bound(call, resolver):
        return None
    found = without_its_runs(call, resolver)
    return found if found and any(head.key == found.key for head in heads) else None


def _may_be_bound(call: Call, resolver: Resolver) -> bool:
    """As x is in g(x) = 2 f(x₁, …, xₙ), where nothing could be put in for it."""
    parts = resolver.parts_nearby
    members = [part.base for part in parts if isinstance(part, Script) and (part.below or _family(part))]
    return any(parts.count(name) > members.count(name) for name in families_in(call))


def _family(node: Node | None) -> Name | None:
    is_a_member = isinstance(node, Script) and (node.below is None) != (node.above is None)
    return node.base if is_a_member and isinstance(node, Script) and isinstance(node.base, Name) else None


def _pattern(call: Call) -> list[Node | None]:
    """Its arguments, with None for those outside a run. It is empty if some dots are in no run."""
    written, _ = arguments_of(call.argument.inner)
    pattern: list[Node | None] = [None] * len(written)
    for place in (k for k, node in enumerate(written) if node == DOTS):
        family = _family(written[place - 1]) if place else None
        before, after = (
            len([*takewhile({family}.__contains__, map(_family, side))])
            for side in (written[:place][::-1], written[place + 1 :])
        )
        if family is None or not after:
            return []
        pattern[place - before : place + after + 1] = written[place - before : place + after + 1]
    return pattern if any(pattern) else []

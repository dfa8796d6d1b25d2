"""Sums over a few values that are listed, and over the pairs (x, y) of a set."""

from dataclasses import replace

from proofs.reader.resolve.forms import Add, Density, Form, Opaque, Over, Ref, free_indices, plain, replaced
from proofs.reader.resolve.letters import core_of
from proofs.reader.resolve.marks import ALL_MOVING
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.sets import domain_of, listed_span
from proofs.reader.syntax.nodes import Big, Group, Listing, Name, Node, Relation, Script, Sign

_MAX_VALUES = 6


def listed_sum(node: Big, resolver: Resolver) -> Form | None:
    match node:
        case Big("sum", body, Relation((Name(letter), Group("{}") as values), (Sign(r"\in"),)), None):
            return _over_values(letter, values, body, resolver)
        case Big("sum" | "prod", _, Relation((Group("()", Listing(items)), named), (Sign(r"\in"),)), None):
            whole = resolver.value(named) if isinstance(named, Name | Script) else None
            return _over_tuples(node, items, whole, resolver) if isinstance(whole, Ref) else None
    return None


def _shows_all(body: Form, letters: set[str], resolver: Resolver) -> bool:
    """Whether the letters are nowhere hidden: in a definition, a label, a density or an opaque term."""
    is_hidden = any(isinstance(part, Opaque | Density) for part in body.walk())
    is_hidden |= any(getattr(part, "variable", None) in [*map(plain, letters)] for part in body.walk())
    is_hidden |= bool(resolver.known.keys(ALL_MOVING))
    others = (ref for ref in body.refs if ref.key.base not in letters)
    has_a_formula = any(
        ref.key.labels & letters
        or (not ref.arguments and (resolver.known.heads(ref.key.base) or core_of(ref.key.letter) in letters))
        for ref in others
    )
    return not (is_hidden or has_a_formula or letters & free_indices(body))


def _over_values(letter: str, values: Group, body: Node, resolver: Resolver) -> Form | None:
    domain = domain_of(values, resolver)
    members = domain.members if domain else ()
    are_distinct = len({*members}) == len(members) and not any(member.names for member in members)
    if not 1 < len(members) <= _MAX_VALUES or not are_distinct or listed_span(values.inner, resolver):
        return None
    term = resolver.value(body)
    is_plain = all(ref == plain(letter) for ref in term.refs if ref.key.base == letter)
    if not is_plain or not _shows_all(term, {letter}, resolver):
        return None
    return Add(tuple(replaced(term, {plain(letter): member}) for member in members))


def _over_tuples(node: Big, items: tuple[Node, ...], whole: Ref, resolver: Resolver) -> Form | None:
    """Each letter becomes a family, with a member for each tuple."""
    letters = {item.text for item in items if isinstance(item, Name)}
    term = resolver.value(node.body)
    own = [ref for ref in term.refs if ref.key.base in letters]
    if len(letters) < len(items) or not _shows_all(term, letters, resolver):
        return None
    free = [plain(letter) for letter in "klrm" if plain(letter) not in term.refs]
    if not all(_binds_alike(side, node, letters) for side in resolver.around):
        return None
    if not free or any(ref.arguments or ref.key.above for ref in own):
        return None
    members: dict[Form, Form] = {
        ref: Ref(replace(ref.key, above=1), (free[0], *ref.indices), node=ref.node) for ref in own
    }
    return Over(node.name, free[0], whole, replaced(term, members))


def _binds_alike(part: Node, total: Big, letters: set[str]) -> bool:
    """Whether the letters stand only under this heading. If not, one may be fixed or have another place."""
    if isinstance(part, Big) and part.below == total.below:
        return True
    is_one = isinstance(part, Name) and part.text in letters
    return not is_one and all(_binds_alike(child, total, letters) for child in part.children())

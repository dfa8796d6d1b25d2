"""What a step has that an edit may put somewhere else: its names, letters, numbers and terms."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from proofs.check.edits.sites import Role, Site, sites_in
from proofs.check.edits.splicing import without_script
from proofs.reader.resolve.usage import probability_in
from proofs.reader.source import tokenize
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax import nodes, parse_side, to_latex
from proofs.reader.syntax.nodes import Node

IN_SCRIPTS = (Role.INDEX, Role.LIMIT)
# Where a whole expression stands, where a product does, and where any value does.
EXPRESSIONS = (Role.SIDE, Role.INSIDE, Role.TOP, Role.BOTTOM, Role.EXPONENT)
PRODUCTS = (*EXPRESSIONS, Role.TERM, Role.BODY)
VALUES = (*PRODUCTS, Role.FACTOR)
_NO_VALUES = (nodes.Listing, nodes.Given, nodes.Relation, nodes.Logic, nodes.Mark, nodes.Words, nodes.Sign)


class Spare(NamedTuple):
    node: Node
    tokens: Tokens


def is_value(site: Site, roles: Sequence[Role] = VALUES) -> bool:
    role = Role.FACTOR if may_multiply(site) else site.role
    return role in roles and not isinstance(site.node, (*_NO_VALUES, nodes.Unparsed, nodes.Missing))


def is_quantity(site: Site) -> bool:
    """Whether it is a name with all its indices, such as x or x_i, and no power."""
    match site.node:
        case nodes.Name():
            script = site.parent if site.role is Role.BASE else None
            return script is None or not (is_quantity(script) or power_of_indexed(script))
        case nodes.Script(base=nodes.Name()):
            return all(child.role not in (Role.EXPONENT, Role.TRANSPOSE) for child in site.children)
        case _:
            return False


def power_of_indexed(site: Site) -> Site | None:
    """The power or transpose of an x_i^2, whose x_i is no node of its own."""
    match site.node:
        case nodes.Script(base=nodes.Name(), below=nodes.Node()):
            return next((c for c in site.children if c.role in (Role.EXPONENT, Role.TRANSPOSE)), None)
        case _:
            return None


def _spare_of(site: Site) -> Spare:
    """Of an x_i^2, the x_i."""
    power = power_of_indexed(site)
    if power and isinstance(site.node, nodes.Script) and (cut := without_script(power)):
        tokens = site.side[site.start : cut.start] + site.side[cut.end : site.end]
        return Spare(replace(site.node, above=None), tokens)
    return Spare(site.node, site.tokens)


def may_multiply(site: Site) -> bool:
    """Whether it is the a of a(x + y), which unlike the f of f(x) is often a factor."""
    call = site.parent and site.parent.node
    is_before_sum = isinstance(call, nodes.Call) and isinstance(call.argument.inner, nodes.Addition)
    return site.role is Role.HEAD and is_before_sum


def may_be_matrix(node: Node) -> bool:
    return any(
        isinstance(part, nodes.Name) and (r"\mathbf" in part.text or not part.text.islower())
        for part in node.walk()
    )


def _letter_bound_by(node: Node) -> Node | None:
    if not isinstance(node, nodes.Big) or node.name not in ("sum", "prod"):
        return None
    return node.below.sides[0] if isinstance(node.below, nodes.Relation) else node.below


def _spares(sites: Iterable[Site]) -> list[Spare]:
    found: dict[Node, Spare] = {}
    for spare in map(_spare_of, sites):
        found.setdefault(spare.node, spare)
    return list(found.values())


class Stock:
    """For the edits of one side. What the other side has more of comes first in each list."""

    def __init__(self, own: list[Site], other: list[Site], names: Sequence[Node]) -> None:
        self.other_side = other[0] if other else None
        self._surplus = Counter(site.node for site in own)
        self._surplus.subtract(site.node for site in other)
        sites = sorted([*other, *own], key=lambda site: self._surplus[site.node])
        self._bound = {_letter_bound_by(site.node) for site in sites}

        named = [site for site in sites if isinstance(site.node, nodes.Name)]
        self.letters = _spares(site for site in named if site.role in IN_SCRIPTS)
        self.heads = _spares(site for site in sites if site.role is Role.HEAD and is_quantity(site))
        self.densities = _spares(site for site in sites if probability_in(site.node) is not None)
        self.numbers = _spares(s for s in sites if isinstance(s.node, nodes.Number) and s.role in VALUES)
        self.exponents = _spares(site for site in named if site.role is Role.EXPONENT)
        self.transposes = _spares(site for site in sites if site.role is Role.TRANSPOSE)

        for name in names:
            sites[:0] = sites_in(name if name.tokens else parse_side(tokenize(to_latex(name))))
        operands = filter(self._is_operand, sites)
        self.quantities = _spares(site for site in operands if is_quantity(site) or power_of_indexed(site))
        self.bases = _spares(s for s in sites if s.role is Role.BASE and isinstance(s.node, nodes.Name))

    def _is_operand(self, site: Site) -> bool:
        if site.role is Role.LIMIT:
            return site.node not in self._bound
        return site.role in (*VALUES, Role.BASE) or may_multiply(site)

    def is_shared(self, node: Node) -> bool:
        """Whether the other side has it as often, so that the slip is probably elsewhere."""
        return self._surplus[node] <= 0

    def fitting(self, spares: Iterable[Spare], site: Site) -> list[Spare]:
        """Those that differ from the site, and that take no index out of its sum by standing there."""
        path = [site, *site.ancestors()]
        in_scope = {_letter_bound_by(o.node) for inner, o in pairwise(path) if inner.role is Role.BODY}
        escaping = self._bound - in_scope - set(site.node.walk() if is_quantity(site) else ())
        return [s for s in spares if s.node != site.node and escaping.isdisjoint(s.node.walk())]

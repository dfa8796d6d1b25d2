"""The places in a side where an edit can be made, and what each place is to the node around it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax import nodes
from proofs.reader.syntax.nodes import Node

_TRANSPOSES = (nodes.Mark(r"\top"), nodes.Name("T"), nodes.Name(r"\text{T}"), nodes.Name(r"\mathsf{T}"))
_LEAVES = (nodes.Foreign, nodes.Unparsed, nodes.Words, nodes.Sign)


class Role(Enum):
    SIDE = auto()
    INSIDE = auto()  # of brackets, a list, a root, a case or a matrix
    TOP = auto()
    BOTTOM = auto()
    EXPONENT = auto()
    TERM = auto()
    BODY = auto()  # of a sum, or of a function without brackets
    FACTOR = auto()
    BASE = auto()
    HEAD = auto()  # the f of f(x), which may be a factor
    ARGUMENT = auto()  # the brackets of a call, which belong to it
    INDEX = auto()  # a subscript or an index above, and all within it
    LIMIT = auto()  # all that is written below or above a sum
    TRANSPOSE = auto()
    FIXED = auto()  # only a name can stand here, as in dx


@dataclass(eq=False)
class Site:
    """A node, which was read from `side[start:end]` without the spaces and braces around it."""

    node: Node
    role: Role
    side: Tokens
    start: int
    end: int
    parent: Site | None = None
    children: list[Site] = field(default_factory=list)

    @property
    def tokens(self) -> Tokens:
        return self.side[self.start : self.end]

    @property
    def outer(self) -> tuple[int, int]:
        """Its start and end with the braces that hold it alone, if there are any."""
        before, after = self.solid_before(self.start), self.end
        while self.text_at(after) == " ":
            after += 1
        if (self.text_at(before), self.text_at(after)) == ("{", "}"):
            return before, after + 1
        return self.start, self.end

    def text_at(self, position: int) -> str:
        return self.side[position].text if 0 <= position < len(self.side) else ""

    def solid_before(self, position: int) -> int:
        """Where the last token before the position is that is no space."""
        position -= 1
        while self.text_at(position) == " ":
            position -= 1
        return position

    def child(self, node: Node | None) -> Site | None:
        return next((child for child in self.children if child.node is node), None)

    def parts(self) -> list[Site]:
        """All its children, or none if one of them has no stretch of its own."""
        return self.children if len(self.children) == len([*self.node.children()]) else []

    def ancestors(self) -> Iterator[Site]:
        """From the nearest outwards."""
        site = self.parent
        while site is not None:
            yield site
            site = site.parent


def sites_in(side: Node) -> list[Site]:
    """Each before those within it. A node that has no stretch of its own is left out, with all below it."""
    tokens = side.tokens
    positions = defaultdict(list)
    for position, token in enumerate(tokens):
        positions[id(token)].append(position)  # by identity, as the tokens of one macro can be equal

    found = []
    pending = [Site(side, Role.SIDE, tokens, *_trimmed(tokens, 0, len(tokens)))] if tokens else []
    while pending:
        found.append(site := pending.pop())
        for node in () if isinstance(site.node, _LEAVES) else site.node.children():
            for start in positions[id(node.tokens[0])] if node.tokens else ():
                span = _trimmed(tokens, *_with_accent(node, tokens, start, start + len(node.tokens)))
                if _is_own_stretch(node, site, *span):
                    site.children.append(Site(node, _role(node, site), tokens, *span, site))
                    break
        pending += site.children[::-1]
    return found


def _with_accent(node: Node, tokens: Tokens, start: int, end: int) -> tuple[int, int]:
    r"""The tokens of `\bar{x_i}` may be only those within the braces."""
    if isinstance(node, nodes.Script) and isinstance(node.base, nodes.Name) and start >= 2:
        opening = tokens[start - 2].text + tokens[start - 1].text
        if opening.endswith("{") and node.base.text.startswith(opening):
            ends = (stop for stop in range(end, len(tokens) + 1) if is_balanced(tokens[start - 2 : stop]))
            return start - 2, next(ends, end)
    return start, end


def _is_own_stretch(node: Node, parent: Site, start: int, end: int) -> bool:
    if not (parent.start <= start < end <= parent.end and is_balanced(parent.side[start:end])):
        return False
    if isinstance(node, nodes.Name) and "{" in node.text and parent.side[start].text.isascii():
        return end - start > 1  # not the x of \bar{x_i}, nor the M of \mathcal{MN}
    is_unseen = isinstance(node, nodes.Listing) or isinstance(parent.node, nodes.Group)
    if (start, end) == (parent.start, parent.end) and not is_unseen:
        return False
    return all(child.end <= start or end <= child.start for child in parent.children)


def is_balanced(tokens: Tokens) -> bool:
    """Whether every brace has its partner."""
    depth = 0
    for token in tokens:
        depth += (token.text == "{") - (token.text == "}")
        if depth < 0:
            return False
    return depth == 0


def _trimmed(tokens: Tokens, start: int, end: int) -> tuple[int, int]:
    while start < end <= len(tokens):
        first, last = tokens[start].text, tokens[end - 1].text
        if first == " ":
            start += 1
        elif last == " ":
            end -= 1
        elif (first, last) == ("{", "}") and is_balanced(tokens[start + 1 : end - 1]):
            start, end = start + 1, end - 1
        else:
            break
    return start, end


def _role(node: Node, parent: Site) -> Role:
    if parent.role in (Role.INDEX, Role.LIMIT):
        return Role.INDEX if isinstance(parent.node, nodes.Script) else parent.role
    match parent.node:
        case nodes.Addition():
            return Role.TERM
        case nodes.Product():
            return Role.FACTOR
        case nodes.Quotient(top=top):
            return Role.TOP if node is top else Role.BOTTOM
        case nodes.Call(head=head):
            return Role.HEAD if node is head else Role.ARGUMENT
        case nodes.Script(base=base) if node is base:
            return Role.BASE
        case nodes.Script(below=below) | nodes.Function(below=below) if node is below:
            return Role.INDEX
        case nodes.Script(above=above) | nodes.Function(above=above) if node is above:
            return _role_above(node)
        case nodes.Function(name="sqrt" | "binom"):
            return Role.INSIDE
        case nodes.Function(name=name):
            if isinstance(node, nodes.Group) and node.brackets in ("()", "[]", "{}"):
                return Role.ARGUMENT
            return Role.BASE if name == "factorial" else Role.BODY
        case nodes.Big(body=body) | nodes.Evaluated(body=body) if node is body:
            return Role.BODY
        case nodes.Big(differential=differential) if node is differential:
            return Role.FIXED
        case nodes.Big() | nodes.Evaluated():
            return Role.LIMIT
        case nodes.Derivative(body=body, is_prefix=is_prefix):
            return Role.BODY if node is body and is_prefix else Role.FIXED
        case nodes.Group(brackets="") if not isinstance(node, nodes.Addition):
            return Role.FACTOR
        case _:
            return Role.INSIDE


def _role_above(node: Node) -> Role:
    if node in _TRANSPOSES:
        return Role.TRANSPOSE
    if isinstance(node, nodes.Group) and node.brackets in ("()", "[]", "⟨⟩"):
        return Role.INDEX
    return Role.FIXED if isinstance(node, nodes.Mark) else Role.EXPONENT

"""Changing the tokens at a site, with the brackets and braces that keep the rest as it was."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from proofs.check.edits.sites import Role, Site
from proofs.reader.source import tokenize
from proofs.reader.source.tokens import Tokens
from proofs.reader.syntax import nodes
from proofs.reader.syntax.nodes import Node

ONE = nodes.Number("1")
_TALL = (r"\frac", r"\dfrac", r"\sum", r"\prod", r"\int", r"\left")

Piece = str | Tokens


class Level(IntEnum):
    """How tightly a stretch holds together. An OPEN one, like a sum over i, takes in the factors after it."""

    SUM = 0
    OPEN = 1
    PRODUCT = 2
    FACTOR = 3
    ATOM = 4


class Change(NamedTuple):
    """`new` in the place of `side[start:end]`, to mend `site`, or just the tokens `at`."""

    site: Site
    start: int
    end: int
    new: Tokens = ()
    at: Tokens = ()


_tokenize = lru_cache(maxsize=512)(tokenize)


def spelled(*pieces: Piece) -> Tokens:
    return tuple(
        token for piece in pieces for token in (_tokenize(piece) if isinstance(piece, str) else piece)
    )


def bracketed(tokens: Tokens) -> Tokens:
    texts = {token.text for token in tokens}
    if texts.intersection(_TALL) and texts.isdisjoint(("&", r"\\")):
        return spelled(r"\left(", tokens, r"\right)")
    return spelled("(", tokens, ")")


def level_of(node: Node) -> Level:
    match node:
        case nodes.Group(brackets="", inner=inner):
            return level_of(inner)
        case nodes.Name() | nodes.Number() | nodes.Group() | nodes.Call() | nodes.Matrix() | nodes.Mark():
            return Level.ATOM
        case nodes.Script() | nodes.Quotient() | nodes.Accented() | nodes.Foreign():
            return Level.FACTOR
        case nodes.Function(name=name, operand=operand):
            is_closed = name in ("sqrt", "binom", "factorial") or isinstance(operand, nodes.Group)
            return Level.FACTOR if is_closed else Level.OPEN
        case nodes.Derivative(is_prefix=is_prefix):
            return Level.OPEN if is_prefix else Level.FACTOR
        case nodes.Product(factors=factors, signs=signs):
            return Level.OPEN if "/" in signs else min(Level.PRODUCT, level_of(factors[-1]))
        case nodes.Big():
            return Level.OPEN
        case _:
            return Level.SUM


def held(site: Site, level: Level) -> Tokens:
    """Its tokens, in brackets if they hold together less tightly than that."""
    return site.tokens if level_of(site.node) >= level else bracketed(site.tokens)


def _level_needed(site: Site) -> Level:
    if site.role in (Role.BASE, Role.FIXED):
        return Level.ATOM
    if site.role is Role.HEAD:
        return Level.FACTOR
    match site.parent and site.parent.node:
        case nodes.Product(factors=factors, signs=signs):
            if "/" in signs:
                return Level.FACTOR
            return Level.OPEN if site.node is factors[-1] else Level.PRODUCT
        case nodes.Addition():
            return Level.OPEN
        case _:
            return Level.OPEN if site.role in (Role.BODY, Role.FACTOR) else Level.SUM


def replaced(site: Site, level: Level, *pieces: Piece) -> Change:
    """The pieces, which together have that level, in the place of the site."""
    new = spelled(*pieces)
    if level < _level_needed(site):
        new = bracketed(new)
    if _is_bare_argument(site) and (len(new) > 1 or site.role in (Role.TOP, Role.BOTTOM)):
        new = spelled("{", new, "}")
    if new[0].text in ("(", r"\left") and (operand := _operand_opened_by(site)):
        # In "log (x + 1) y" the logarithm would lose its y.
        whole = bracketed(new + site.side[site.end : operand.end])
        return Change(site, site.start, operand.end, whole)
    if new[0].text.isdigit() and site.role is Role.FACTOR and _follows_a_factor(site):
        new = spelled(r"\cdot ", new)
    return Change(site, site.start, site.end, new)


def _is_bare_argument(site: Site) -> bool:
    r"""As the 2 in `x^2` and `\frac12`, where only one token can stand without braces."""
    if site.parent is None or site.outer != (site.start, site.end) or site.role is Role.BASE:
        return False
    if site.text_at(site.solid_before(site.start)) in ("^", "_", r"\sqrt"):
        return True
    outer = site.parent.parent
    if outer and isinstance(outer.node, nodes.Function) and outer.node.name == "binom":
        return True
    return isinstance(site.parent.node, nodes.Quotient) and site.parent.start < site.start


def _operand_opened_by(site: Site) -> Site | None:
    for outer in site.ancestors():
        if outer.start != site.start:
            break
        if outer.role is Role.BODY and outer.parent and isinstance(outer.parent.node, nodes.Function):
            return outer
    return None


def _follows_a_factor(site: Site) -> bool:
    match site.parent and site.parent.node:
        case nodes.Product(factors=factors, signs=signs):
            return any(
                factor is site.node and not sign for factor, sign in zip(factors[1:], signs, strict=True)
            )
        case _:
            return False


def reduced(site: Site, part: Site) -> Change:
    """Only the part in the place of the site, without the round brackets that are then of no use."""
    at, outer = site, site.parent
    if is_round(part) and part.children:
        part = part.children[0]
    if outer and is_round(outer) and outer.role not in (Role.ARGUMENT, Role.INDEX, Role.FIXED):
        site = outer
    return replaced(site, level_of(part.node), part.tokens)._replace(site=at)


def is_round(site: Site) -> bool:
    return isinstance(site.node, nodes.Group) and site.node.brackets == "()"


def without_script(script: Site) -> Change | None:
    """The script taken away, with its ^ or _."""
    start, end = script.outer
    mark = script.solid_before(start)
    if script.text_at(mark) not in ("^", "_"):
        return None
    return Change(script, mark, end, at=script.side[mark:end])


def as_one(site: Site) -> Change | None:
    """The site made 1, which as a factor, a divisor or a power is not written."""
    parent = site.parent
    if parent is None:
        return replaced(site, Level.ATOM, "1")
    if site.role is Role.EXPONENT:
        return without_script(site)
    if site.role is Role.HEAD:
        return Change(site, site.outer[0], site.outer[1])
    if site.role is Role.FACTOR and isinstance(parent.node, nodes.Product):
        return _without_factor(site, parent, parent.node.signs)
    if site.role is Role.BOTTOM and parent.parts():
        top = parent.children[0]
        change = as_one(parent) if top.node == ONE else reduced(parent, top)
        return change and change._replace(site=site)
    return replaced(site, Level.ATOM, "1")


def _without_factor(site: Site, product: Site, signs: tuple[str, ...]) -> Change | None:
    if not (factors := product.parts()):
        return None
    position = factors.index(site)
    start, end = site.outer
    is_last = position == len(signs)
    if position == 0 and signs[0] == "/":
        return replaced(site, Level.ATOM, "1")
    if len(factors) == 2 and not is_round(other := factors[1 - position]):
        return reduced(product, other)._replace(site=site)
    if position == 0 or (not is_last and signs[position] == ""):
        return Change(site, start, factors[position + 1].outer[0])
    return Change(site, factors[position - 1].outer[1], end)


def swapped(first: Site, second: Site, level: Level = Level.SUM) -> Change:
    """Each in the place of the other, with brackets if it holds together less tightly than the level."""
    first, second = sorted((first, second), key=lambda site: site.start)
    one, other = held(first, level), held(second, level)
    if len(other) > 1 and _is_bare_argument(first):
        other = spelled("{", other, "}")
    if len(one) > 1 and _is_bare_argument(second):
        one = spelled("{", one, "}")
    new = spelled(other, first.side[first.end : second.start], one)
    return Change(first, first.start, second.end, new, at=first.side[first.start : second.end])

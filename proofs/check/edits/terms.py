"""Edits of signs and terms."""

from collections.abc import Iterator

from proofs.check.edits.sites import Role, Site
from proofs.check.edits.splicing import ONE, Change, Level, held, level_of, reduced, replaced, spelled
from proofs.check.edits.stock import EXPRESSIONS, VALUES, Stock, is_quantity, is_value
from proofs.reader.syntax import nodes

_ZERO = nodes.Number("0")
_MINUSES = ("-", "−", "–")
_SIGNS = ("+", *_MINUSES, r"\pm", r"\mp")


def _signed_terms(site: Site) -> list[tuple[int | None, Site]]:
    """The terms of an addition, each after the position of its sign if that is written."""
    terms: list[tuple[int | None, Site]] = []
    start = site.start
    for term in site.parts() if isinstance(site.node, nodes.Addition) else ():
        signs = [position for position in range(start, term.start) if site.text_at(position) in _SIGNS]
        terms.append((signs[-1] if signs else None, term))
        start = term.end
    return terms


def flipped_signs(site: Site, stock: Stock) -> Iterator[Change]:
    terms = _signed_terms(site)
    for sign, term in terms:
        if sign is None:
            if site.role is not Role.INDEX and site.role is not Role.LIMIT and term is terms[0][1]:
                yield Change(term, site.start, site.start, spelled("-"))
            continue
        at = site.side[sign : sign + 1]
        if site.text_at(sign) == "+":
            yield Change(term, sign, sign + 1, spelled("-"), at)
        elif site.text_at(sign) not in _MINUSES:
            continue
        elif len(terms) == 1:
            yield reduced(site, term)._replace(at=at)
        elif term is terms[0][1]:
            yield Change(term, sign, sign + 1 + (site.text_at(sign + 1) == " "), at=at)
        else:
            yield Change(term, sign, sign + 1, spelled("+"), at)


def negations(site: Site, stock: Stock) -> Iterator[Change]:
    """Of a whole side, exponent, numerator or argument."""
    if not is_value(site, EXPRESSIONS) or site.node == _ZERO:
        return
    match site.node:
        case nodes.Addition(signs=("+", "-")) if len(site.parts()) == 2:
            first, second = site.children
            yield replaced(site, Level.SUM, second.tokens, site.side[first.end : second.start], first.tokens)
        case nodes.Addition(signs=signs):
            if len(signs) > 1 and site.role is not Role.BOTTOM:
                yield replaced(site, Level.SUM, "-", held(site, Level.OPEN))
        case _ if site.role is not Role.BOTTOM:
            yield replaced(site, Level.SUM, "-", held(site, Level.OPEN))


def shifts(site: Site, stock: Stock) -> Iterator[Change]:
    """n to n - 1 or n + 1. The way back is a dropped term."""
    is_operand = is_value(site, [*VALUES, Role.BASE]) and site.role is not Role.EXPONENT
    if is_operand and is_quantity(site) and not is_shifted(site):
        yield from by_one(site)


def by_one(site: Site) -> Iterator[Change]:
    """An expression that is less by one, and one that is greater."""
    gap = "" if site.role in (Role.EXPONENT, Role.INDEX, Role.LIMIT) else " "
    for sign in "-+":
        if site.role is Role.TERM and site.parent and _is_added(site, site.parent):
            yield Change(site, site.end, site.end, spelled(f" {sign} 1"))
        else:
            yield replaced(site, Level.SUM, site.tokens, f"{gap}{sign}{gap}1")


def _is_added(term: Site, addition: Site) -> bool:
    signs = (sign for sign, each in _signed_terms(addition) if each is term)
    return any(sign is None or addition.text_at(sign) == "+" for sign in signs)


def is_shifted(site: Site) -> bool:
    """Whether it is a term beside a number, where to change the number does the same."""
    addition = site.parent and site.parent.node
    return isinstance(addition, nodes.Addition) and any(isinstance(t, nodes.Number) for t in addition.terms)


def without_term(term: Site) -> Change | None:
    addition = term.parent
    if addition is None or len(terms := _signed_terms(addition)) < 2:
        return None
    position = addition.children.index(term)
    if len(terms) == 2 and _is_added(other := addition.children[1 - position], addition):
        return reduced(addition, other)._replace(site=term)
    if position > 0:
        sign = terms[position][0]
        return None if sign is None else Change(term, addition.solid_before(sign) + 1, term.outer[1])
    if (sign := terms[1][0]) is None:
        return None
    if addition.text_at(sign) == "+":
        sign += 1 + (addition.text_at(sign + 1) == " ")
    return Change(term, addition.start, sign)


def dropped_ones(site: Site, stock: Stock) -> Iterator[Change | None]:
    if site.role is Role.TERM and site.node == ONE:
        yield without_term(site)


def dropped_terms(site: Site, stock: Stock) -> Iterator[Change | None]:
    if is_value(site, [Role.TERM]):
        yield without_term(site)


def added_terms(site: Site, stock: Stock) -> Iterator[Change]:
    """A term of the other side that this one lacks, with the sign that it has there."""
    other = stock.other_side
    if not is_value(site, [Role.SIDE]) or other is None or not isinstance(other.node, nodes.Addition):
        return
    present = site.node.terms if isinstance(site.node, nodes.Addition) else (site.node,)
    for sign, term in zip(other.node.signs, other.parts(), strict=False):
        if term.node in present or not is_value(term):
            continue
        if site.node != _ZERO:
            yield Change(site, len(site.side), len(site.side), spelled(f" {sign} ", term.tokens))
        else:
            yield replaced(site, level_of(other.node), "" if sign == "+" else sign, term.tokens)

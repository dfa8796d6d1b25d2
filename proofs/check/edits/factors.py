"""Edits of numbers, of factors, and of their order."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, pairwise

from proofs.check.edits.sites import Role, Site
from proofs.check.edits.splicing import (
    ONE,
    Change,
    Level,
    as_one,
    bracketed,
    held,
    level_of,
    reduced,
    replaced,
    swapped,
)
from proofs.check.edits.stock import PRODUCTS, VALUES, Stock, is_quantity, is_value, may_be_matrix
from proofs.reader.syntax import nodes
from proofs.reader.syntax.nodes import Node

_LONGEST_NUMBER = 20


def value_of(node: Node) -> Decimal | None:
    if isinstance(node, nodes.Number) and len(node.text) <= _LONGEST_NUMBER:
        return Decimal(node.text) if node.text.replace(".", "", 1).isdecimal() else None
    return None


def renumbered(site: Site, value: Decimal) -> Change | None:
    if value == 1:
        return as_one(site)
    return replaced(site, Level.ATOM if value >= 0 else Level.SUM, f"{value.normalize():f}")


def _leading(site: Site) -> Node:
    return site.node.factors[0] if isinstance(site.node, nodes.Product) else site.node


def _takes_factor(site: Site) -> bool:
    """A fraction takes it in its top or bottom, and of the sums only a whole side, top or bottom does."""
    if isinstance(site.node, nodes.Addition):
        return len(site.node.terms) > 1 and site.role in (Role.SIDE, Role.TOP, Role.BOTTOM)
    is_fraction = isinstance(_leading(site), nodes.Quotient)
    return is_value(site, PRODUCTS) and not is_fraction and site.node != nodes.Number("0")


def _is_numeric(node: Node) -> bool:
    return all(isinstance(part, nodes.Number | nodes.Quotient) for part in node.walk())


def _times(site: Site, *factor: str) -> Change:
    return replaced(site, Level.OPEN, *factor, " ", held(site, Level.OPEN))


def dropped_coefficients(site: Site, stock: Stock) -> Iterator[Change | None]:
    if site.role in (Role.FACTOR, Role.BOTTOM) and _is_numeric(site.node) and site.node != ONE:
        yield as_one(site)


def twos_and_halves(site: Site, stock: Stock) -> Iterator[Change | None]:
    if site.role in VALUES and (value := value_of(site.node)):
        has_a_half = value % 2 == 0 or value % 1
        yield from (renumbered(site, new) for new in ([value / 2] if has_a_half else []))
        yield renumbered(site, value * 2)
        if not has_a_half and site.role not in (Role.TOP, Role.BOTTOM):
            yield replaced(site, Level.FACTOR, r"\frac{", site.tokens, "}{2}")
    elif _takes_factor(site) and not site.text_at(site.start).isdigit():
        yield _times(site, "2")
        if site.role not in (Role.TOP, Role.BOTTOM):
            yield _times(site, r"\frac{1}{2}")


def other_multiples(site: Site, stock: Stock) -> Iterator[Change]:
    """A whole side may have lost a sign together with a 2."""
    if site.role is Role.SIDE and not _is_numeric(site.node):
        for factor in ("-2", r"-\frac{1}{2}"):
            yield replaced(site, Level.SUM, factor, " ", bracketed(site.tokens))


def other_numbers(site: Site, stock: Stock) -> Iterator[Change | None]:
    if site.role not in (*VALUES, Role.BASE) or (value := value_of(site.node)) is None:
        return
    values = [value + 1, value - 1]
    if value % 1:
        last_digit = Decimal(1).scaleb(int(value.as_tuple().exponent))
        values = [value * 10, value / 10, value + last_digit, value - last_digit, *values]
    elif value >= 10:
        values += [value * 10, value / 10]
    values += filter(None, (value_of(spare.node) for spare in stock.numbers))
    for new in values:
        if new != value and (new > 0 or (new == 0 and site.role is Role.SIDE)):
            yield renumbered(site, new)


def dropped_names(site: Site, stock: Stock) -> Iterator[Change | None]:
    """A factor that is a name, perhaps with a power, or the reciprocal of one."""
    node = site.node
    if isinstance(node, nodes.Quotient) and node.top == ONE and site.role is Role.FACTOR:
        node = node.bottom
    is_name = isinstance(node.base if isinstance(node, nodes.Script) else node, nodes.Name)
    if is_name and is_value(site, [Role.FACTOR, Role.TOP, Role.BOTTOM, Role.SIDE]):
        yield as_one(site)


def added_names(site: Site, stock: Stock) -> Iterator[Change]:
    """After the coefficient, if there is one, and after a last row. A matrix is tried after every factor."""
    factors = site.parts() if isinstance(site.node, nodes.Product) and "/" not in site.node.signs else []
    has_coefficient = bool(factors) and isinstance(factors[0].node, nodes.Number | nodes.Quotient)
    if not (_takes_factor(site) or (has_coefficient and site.role in PRODUCTS)):
        return
    for name, tokens in stock.fitting(stock.quantities, site):
        if site.node == ONE:
            yield replaced(site, level_of(name), tokens)
        elif has_coefficient or isinstance(site.node, nodes.Number):
            coefficient = factors[0] if factors else site
            yield replaced(coefficient, Level.PRODUCT, coefficient.tokens, " ", tokens)._replace(site=site)
        else:
            yield replaced(site, Level.OPEN, tokens, " ", held(site, Level.OPEN))
        if may_be_matrix(name) and may_be_matrix(site.node):
            for factor in factors or [site]:
                if level_of(factor.node) >= Level.FACTOR:
                    yield replaced(factor, Level.PRODUCT, factor.tokens, " ", tokens)
        elif factors and any(child.role is Role.TRANSPOSE for child in factors[-1].children):
            yield replaced(factors[-1], Level.PRODUCT, factors[-1].tokens, " ", tokens)


def added_reciprocals(site: Site, stock: Stock) -> Iterator[Change]:
    if not _takes_factor(site) or site.role in (Role.TOP, Role.BOTTOM):
        return
    first = site.children[0] if isinstance(site.node, nodes.Product) and site.parts() else site
    for _, tokens in stock.fitting(stock.quantities, site):
        if isinstance(first.node, nodes.Number) or (first is site and is_quantity(site)):
            yield replaced(first, Level.FACTOR, r"\frac{", first.tokens, "}{", tokens, "}")._replace(
                site=site
            )
        else:
            yield replaced(site, Level.OPEN, r"\frac{1}{", tokens, "} ", held(site, Level.OPEN))


def upturned_fractions(site: Site, stock: Stock) -> Iterator[Change]:
    is_a_fraction = isinstance(site.node, nodes.Quotient) and site.node.top != ONE
    if is_a_fraction and site.role not in (Role.INDEX, Role.LIMIT) and (parts := site.parts()):
        yield swapped(parts[0], parts[1])


def reorderings(site: Site, stock: Stock) -> Iterator[Change]:
    parts = site.parts()
    if not parts or site.role in (Role.INDEX, Role.LIMIT):
        return
    match site.node:
        case nodes.Quotient(top=top) if top == ONE:
            yield reduced(site, parts[1])
        case nodes.Given():
            yield swapped(parts[0], parts[1])
        case nodes.Listing():
            yield from (swapped(first, second) for first, second in combinations(parts, 2))
        case nodes.Product(signs=signs):
            for sign, (first, second) in zip(signs, pairwise(parts), strict=True):
                has_number = _is_numeric(first.node) or _is_numeric(second.node)
                if sign == "/" or not (has_number or isinstance(second.node, nodes.Mark)):
                    yield swapped(first, second, Level.FACTOR)

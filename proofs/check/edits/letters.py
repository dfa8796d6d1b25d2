"""Edits of names, indices and limits."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from proofs.check.edits.factors import value_of
from proofs.check.edits.sites import Role, Site
from proofs.check.edits.splicing import (
    Change,
    Level,
    bracketed,
    level_of,
    replaced,
    spelled,
    swapped,
    without_script,
)
from proofs.check.edits.stock import IN_SCRIPTS, VALUES, Stock, is_quantity, power_of_indexed
from proofs.check.edits.terms import by_one, is_shifted, without_term
from proofs.reader.syntax import nodes

_COEFFICIENTS = (Role.FACTOR, Role.TOP)
_ACCENTED = re.compile(r"\\(?:hat|bar|tilde|check|dot)\{(.+)\}")


def _is_bound_here(site: Site) -> bool:
    """Whether it is the i under a sum, alone or as in i = 1."""
    parent = site.parent
    if site.role is not Role.LIMIT or parent is None:
        return False
    if isinstance(parent.node, nodes.Relation):
        return site.node is parent.node.sides[0]
    return isinstance(parent.node, nodes.Big) and parent.node.name != "int" and site.node is parent.node.below


def _shifted(site: Site) -> Iterator[Change | None]:
    row = site.parent
    if (value := value_of(site.node)) is not None:
        if value == 1 and is_shifted(site):
            yield without_term(site)
        elif value >= 1:
            yield replaced(site, Level.ATOM, str(value - 1))
        yield replaced(site, Level.ATOM, str(value + 1))
    elif not is_quantity(site) or is_shifted(site) or _is_bound_here(site):
        return
    elif site.role is Role.INDEX and row and _is_row_of_letters(row):
        # x_{ij} needs commas once one index is a sum.
        for shift in ("-1", "+1"):
            items = [spelled(",", part.tokens, shift if part is site else "") for part in row.children]
            yield replaced(row, Level.SUM, spelled(*items)[1:])._replace(site=site)
    elif not (row and isinstance(row.node, nodes.Script) and row.node.base is site.node):
        yield from by_one(site)


def _is_row_of_letters(site: Site) -> bool:
    is_row = isinstance(site.node, nodes.Product) and not any(site.node.signs) and bool(site.parts())
    return is_row and all(isinstance(part.node, nodes.Name) for part in site.children)


def shifted_indices(site: Site, stock: Stock) -> Iterator[Change | None]:
    if site.role is Role.INDEX:
        yield from _shifted(site)


def shifted_limits(site: Site, stock: Stock) -> Iterator[Change | None]:
    if site.role is Role.LIMIT:
        yield from _shifted(site)


def other_indices(site: Site, stock: Stock) -> Iterator[Change]:
    if site.role is not Role.INDEX:
        return
    if isinstance(site.node, nodes.Listing) or _is_row_of_letters(site):
        yield from (swapped(first, second) for first, second in combinations(site.parts(), 2))
    elif isinstance(site.node, nodes.Name):
        yield from (replaced(site, Level.ATOM, tokens) for _, tokens in stock.fitting(stock.letters, site))
    elif isinstance(site.node, nodes.Number) and re.fullmatch("[1-9]{2}", site.node.text):  # as in a_{12}
        yield replaced(site, Level.ATOM, site.tokens[::-1])


def other_limits(site: Site, stock: Stock) -> Iterator[Change]:
    if site.role is Role.LIMIT and isinstance(site.node, nodes.Name) and not _is_bound_here(site):
        for name, tokens in stock.fitting([*stock.letters, *stock.quantities], site):
            yield replaced(site, level_of(name), tokens)


def undecorated_names(site: Site, stock: Stock) -> Iterator[Change | None]:
    """Without its accent or star. One that lacks it gets it from another name, which has it."""
    if site.node in (nodes.Mark("*"), nodes.Mark(r"\star")) and site.parent:
        yield without_script(site)
    elif isinstance(site.node, nodes.Name) and (accented := _ACCENTED.fullmatch(site.node.text)):
        is_plain = site.text_at(site.start + 1) == "{" and site.node.text.startswith(site.text_at(site.start))
        yield replaced(site, Level.ATOM, site.tokens[2:-1] if is_plain else accented[1])


def _letter_of(node: nodes.Node) -> str:
    name = node.base if isinstance(node, nodes.Script) else node
    return name.text.rstrip("}").rpartition("{")[2] if isinstance(name, nodes.Name) else ""


def other_names(site: Site, stock: Stock) -> Iterator[Change]:
    """First those with the same letter, and another accent, star or index."""
    if site.role in (*IN_SCRIPTS, Role.TRANSPOSE):
        return
    spares = []
    power = power_of_indexed(site)
    if isinstance(site.node, nodes.Name) and not is_quantity(site):
        # Under its indices, as from x_i to y_i.
        spares = [spare for spare in (*stock.bases, *stock.quantities) if isinstance(spare.node, nodes.Name)]
    elif is_quantity(site) or power:
        spares = [*stock.heads, *stock.quantities] if site.role is Role.HEAD else stock.quantities
    elif site.role in VALUES and isinstance(site.node, nodes.Number) and site.role not in _COEFFICIENTS:
        spares = stock.quantities
    letter = _letter_of(site.node)
    spares = sorted(stock.fitting(spares, site), key=lambda spare: _letter_of(spare.node) != letter)
    for name, tokens in spares:
        level = Level.ATOM if _has_only_below(name) else level_of(name)  # x_i^2 needs no brackets
        if isinstance(site.node, nodes.Script) and name == replace(site.node, above=None) and power:
            continue
        if power:
            base = tokens if level is Level.ATOM else bracketed(tokens)
            yield replaced(site, Level.FACTOR, base, "^", site.side[slice(*power.outer)])
        else:
            yield replaced(site, level, tokens)


def _has_only_below(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Script) and node.above is None and not node.primes

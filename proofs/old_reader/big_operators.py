"""Sums, products, maxima and minima over indices."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from proofs.kernel.binding import bind
from proofs.kernel.build import ONE, TRUE, ZERO, And, Ite
from proofs.kernel.terms import Term
from proofs.notation.statement import Range
from proofs.old_reader.context import Doubt, Key
from proofs.old_reader.guesses import Guess, Reconsider
from proofs.old_reader.limits import Unread
from proofs.old_reader.scope import Scope
from proofs.old_reader.sets import read_set, read_span
from proofs.old_reader.tree import (
    NOTHING,
    Node,
    is_big_operator,
    is_bracket,
    items_of,
    names_in,
    scripts_of,
    walk,
)
from proofs.old_reader.values import Value, entrywise, scalar, shape_of
from proofs.old_reader.vocabulary import BIG_OPERATORS, INDEX_LETTERS

if TYPE_CHECKING:
    from proofs.old_reader.expressions import Factors, Reader


@dataclass
class _Header:
    """What stands under and over the operator. `partner` is the `i` of `j \\ne i`."""

    names: list[str]
    span: Range | None = None
    filters: list[Node] = field(default_factory=list)
    partner: str = ""
    may_be_real: bool = False  # as the `p` of `0 \le p \le 1` may


def read_big_operator(reader: Reader, node: Node, rest: Factors) -> Value:
    scope, (base, sub, sup) = reader.scope, scripts_of(node)
    operator = BIG_OPERATORS[base.text]
    header = _header(reader, sub, sup)
    if len(set(header.names)) < len(header.names):
        raise Unread(f"an index is repeated under {node}")
    scope.latest_span = header.span or scope.latest_span
    start = len(scope.uses)
    body_names = names_in(*rest.left())
    if operator != "sum":
        _doubt_a_swallowed_operator(scope, base, header.names, rest.left())
    if header.partner:
        _check_pair(reader, header, body_names)
    scope.under_pair.append(header.partner)
    outside, scope.used = scope.used, set()
    with scope.binding(header.names) as indices:
        condition = And(*map(reader.condition, header.filters))
        value = reader.product(rest)
    scope.require_unshadowed(header.names)
    scope.used |= outside
    scope.under_pair.pop()
    if header.may_be_real and operator not in ("sum", "prod"):
        for name, index in zip(header.names, indices, strict=True):
            if name not in INDEX_LETTERS and not scope.is_an_index(index):
                raise Unread(f"an extremum over a real {name} is not read")
    if operator != "sum":
        scalar(value, f"each term of {base.text}")
    if any(index in size.free for index in indices for size in shape_of(value)):
        raise Unread(f"the terms of {node} do not all have one shape")
    if condition is not TRUE and operator in ("sum", "prod"):
        unit = ZERO if operator == "sum" else ONE
        value = entrywise(value, lambda entry: Ite(condition, entry, unit))
    spans = [
        header.span or scope.bare_span(n, i, scope.uses[start:])
        for n, i in zip(header.names, indices, strict=True)
    ]
    partner = scope.locals.get(header.partner, scope.free_indices.get(header.partner))
    if isinstance(partner, Term) and all(v.op != "fresh" for end in spans[0] for v in end.free):
        scope.fallback_spans.setdefault(partner, spans[0])

    def bound(term: Term) -> Term:
        filters = [condition] * (operator not in ("sum", "prod"))
        for name, index, span in reversed([*zip(header.names, indices, spans, strict=True)]):
            term, filters = bind(operator, index, term, *span, *filters, name=name), [TRUE] * len(filters)
        return term

    return entrywise(value, bound)


def _doubt_a_swallowed_operator(scope: Scope, base: Node, names: list[str], body: list[Node]) -> None:
    """By the rule, `\\prod_i x_i \\prod_j y_j` is nested; its author may mean two products."""
    first = next((k for k, factor in enumerate(body) if not is_big_operator(factor)), 0)
    later = next((body[k:] for k in range(first, len(body)) if is_big_operator(body[k])), [])
    # A factor that is not negative can be taken out of an extremum, so there the readings agree.
    agree = base.text != r"\prod" and len(later) == 2 and is_bracket(scripts_of(later[1])[0], "| |", r"\| \|")
    if later and not agree:
        rebound = next((part.text for part in walk(scripts_of(later[0])[1]) if part.kind == "name"), "")
        if names_in(*later[1:]).isdisjoint(names) or rebound in names:
            scope.doubt = Doubt(f"{base} was taken to reach over {later[0]}", "add brackets")


def _check_pair(reader: Reader, header: _Header, body_names: set[str]) -> None:
    """In `\\sum_{j \\ne i}` the second index is free, but `\\sum_{i \\ne j}` may run over both."""
    scope, (name,), partner = reader.scope, header.names, header.partner
    entity = scope.entity(Key(partner))
    if partner in scope.locals or (entity and not entity.guess):
        return
    if partner in body_names and name not in body_names:
        raise Unread(f"it is not clear whether the sum runs over {name} or {partner}: put its index first")
    if Key(partner) not in scope.guesses and partner[0].islower():
        raise Reconsider(f"{partner} is an index", [{Key(partner): Guess("index")}])
    if partner in body_names:
        (scope.unanchored if name < partner else scope.perhaps_summed).add(partner)


def _header(reader: Reader, sub: Node, sup: Node) -> _Header:
    ranges, filters = (sub.parts[0], [sub.parts[1]]) if sub.kind == "colon" else (sub, [])
    items = list(items_of(ranges))
    names = []
    while items and items[0].kind == "name":
        names.append(items.pop(0).text)
    if not items and sup == NOTHING:
        return _Header(names, None, filters)
    unclear = Unread(f"the range {sub}{f' to {sup}' * (sup != NOTHING)} is not read")
    if not items or items[0].kind != "chain":
        raise unclear
    chain, *others = items
    sides, relations = chain.parts[::2], [relation.text for relation in chain.parts[1::2]]
    first = sides[0].text if sides[0].kind == "name" else ""
    if relations == ["="] and first and sup == NOTHING and any(item.kind == "dots" for item in others):
        return _Header([*names, first], read_span(reader, [sides[1], *others]), filters)
    for other in others:
        name, *rest = other.parts or (other,)
        is_new = name.kind == "name" and name.text not in (first, *names, *reader.scope.locals)
        if is_new and relations == ["="] and rest == list(chain.parts[1:]):
            names.append(name.text)  # `i = 1, j = 1`
        elif is_new and rest and rest[0].text == "=":
            raise unclear
        else:
            filters.append(other)
    if sup != NOTHING:
        if relations != ["="] or not first:
            raise unclear
        if sup.text == r"\infty":
            raise Unread("infinite series are not read")
        span = reader.whole(sides[1], "a lower limit"), reader.whole(sup, "an upper limit")
        return _Header([*names, first], span, filters)
    if relations == [r"\in"] and first:
        with suppress(Unread):
            if listed := read_set(reader, sides[1]).span:
                return _Header([*names, first], listed, filters)
        raise Unread(f"a sum or an extremum over the set {sides[1]} is not read")
    inner = sides[1:-1]
    if inner and not names and set(relations) <= {r"\le", "<"} and all(side.kind == "name" for side in inner):
        low, high = reader.whole(sides[0], "a lower limit"), reader.whole(sides[-1], "an upper limit")
        span = low + 1 if relations[0] == "<" else low, high - 1 if relations[-1] == "<" else high
        order = [Node("chain", "", chain.parts[2:-2])] if inner[1:] else []
        return _Header([side.text for side in inner], span, order + filters, may_be_real=True)
    if names and relations != ["="] and names_in(chain) >= set(names):
        return _Header(names, None, [chain, *filters])
    if names or not first or len(sides) != 2 or relations[0] not in (r"\ne", "<", ">", r"\le", r"\ge"):
        raise unclear
    second = sides[1].text if sides[1].kind == "name" else ""
    if second and first in reader.scope.locals:
        if second in reader.scope.locals or reader.scope.entity(Key(second)):
            raise Unread(f"both indices of {sub} are already in use")
        first, second = second, first
    return _Header([first], None, [chain, *filters], second)

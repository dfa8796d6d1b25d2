"""The probability of an event is the expectation of its indicator."""

from dataclasses import replace

from proofs.reader.limits import Unread
from proofs.reader.resolve.ellipses import with_ellipsis
from proofs.reader.resolve.forms import Apply, Compare, Divide, Form, Joined, Moment, Over, Ref, both, number
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.opaque import names_written_in
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.usage import COMPLEMENTS, is_an_event, letter_under, probability_in
from proofs.reader.syntax import to_latex
from proofs.reader.syntax.nodes import (
    DOTS,
    Accented,
    Big,
    Function,
    Given,
    Group,
    Listing,
    Logic,
    Name,
    Node,
    Product,
    Relation,
    Script,
    Words,
)

_BARS = (r"\bar", r"\overline")
_QUANTIFIERS = {"there exists": "union", "for all": "intersection"}
_JOINS = {r"\cap": "and", "": "and", r"\wedge": "and", r"\cup": "or", r"\vee": "or"}


def _as_a_family(event: Node) -> Node:
    """ "∃ h ∈ H : A" as a union, and "∀ h ∈ H : A" as an intersection."""
    match event:
        case Given(heading, ":", body) | Listing((heading, body)):
            first, *rest = heading.sides if isinstance(heading, Relation) else (heading,)
            match first:
                case Product((Words(words), Name() as variable)) if words in _QUANTIFIERS:
                    below = (
                        replace(heading, sides=(variable, *rest))
                        if isinstance(heading, Relation)
                        else variable
                    )
                    return Big(_QUANTIFIERS[words], body, below, None)
    return event


def is_of_events(inner: Node, resolver: Resolver) -> bool:
    """P(A | B) and P(X = 1) are, if the text has other events. Otherwise they are densities."""
    if _as_a_family(inner) is not inner:
        return True
    near = filter(None, (probability_in(part) for part in resolver.parts_nearby))
    are_capitals = all(
        isinstance(item, Relation) or is_capital(letter_under(item) or "") or is_an_event(item)
        for other in (inner, *near)
        for item in _items(other)
    )
    return any(map(is_an_event, _items(inner))) or (resolver.usage.has_events and are_capitals)


def _items(inner: Node) -> list[Node]:
    parts = [inner.left, inner.right] if isinstance(inner, Given) else [inner]
    return [item for part in parts for item in getattr(part, "items", [part])]


def probability(node: Node, inner: Node, law: Node | None, resolver: Resolver) -> Form:
    def of(*parts: Node) -> Form:
        return mean(node, indicator(parts, resolver), law, resolver, is_a_probability=True)

    inner = _as_a_family(inner)
    if not isinstance(inner, Given):
        return of(inner)
    if inner.separator != "|":
        raise Unread("an event has a parameter")
    return Divide(of(inner.left, inner.right), of(inner.right))


def mean(node: Node, value: Form, law: Node | None, resolver: Resolver, *, is_a_probability: bool) -> Form:
    under = names_written_in(law, resolver) if law else frozenset()
    return Moment("E", (value,), to_latex(law) if law else "", under, node, (), is_a_probability)


def indicator(parts: tuple[Node, ...], resolver: Resolver) -> Form:
    match parts:
        case (Big("union" | "intersection" as name, body, below, above),):
            body = body.inner if isinstance(body, Group) and body.brackets in ("{}", "()") else body
            is_spelled_out = isinstance(body, Relation)
            family = resolver.value(Big("sum", Group("⟦⟧", body) if is_spelled_out else body, below, above))
            if (
                isinstance(family, Over)
                and (isinstance(family.body, Ref) or is_spelled_out)
                and not family.condition
            ):
                each = family.body if is_spelled_out else indicator((body,), resolver)
                return Over("max" if name == "union" else "prod", family.variable, family.over, each)
        case (Listing(items),) if DOTS in items and all(isinstance(i, Relation) or i == DOTS for i in items):
            each_in_turn = [None if item == DOTS else indicator((item,), resolver) for item in items]
            if (run := with_ellipsis("prod", each_in_turn)) and len(run) == 1:
                return run[0]
    return Apply("indicator", (both(*(_event(part, resolver) for part in parts)),))


def _event(node: Node, resolver: Resolver) -> Form:
    """An event with a name happens where a random number of that name is positive."""
    match node:
        case Group("()" | "{}" | "", inner):
            return _event(inner, resolver)
        case Listing(items):
            return both(*(_event(item, resolver) for item in items))
        case Logic(word, parts):
            return Joined(word, tuple(_event(part, resolver) for part in parts))
        case Relation((first, Product((end, start), (join,)), last), (before, after)) if (
            join and join in _JOINS
        ):
            halves = Relation((first, end), (before,)), Relation((start, last), (after,))  # X = 0 ∩ Y = 1
            return Joined(_JOINS[join], tuple(map(resolver.condition, halves)))
        case Relation():
            return resolver.condition(node)
        case Function("not", inner):
            return _not(inner, resolver)
        case Accented(accent, inner) if accent in _BARS:
            return _not(inner, resolver)
        case Name(text) if text.startswith(_BARS):
            return _not(Name(text.partition("{")[2][:-1]), resolver)
        case Script(base, below, above, 0) if above in COMPLEMENTS:
            return _not(Script(base, below) if below else base, resolver)
        case Product((first, second), (r"\setminus",)):
            return both(_event(first, resolver), _not(second, resolver))
        case Product(factors, signs) if len(words := {_JOINS.get(sign, "") for sign in signs}) == 1:
            if word := words.pop():
                return Joined(word, tuple(_event(factor, resolver) for factor in factors))
        case Name(text) if text not in (r"\Omega", r"\emptyset", r"\varnothing"):
            return Compare(">", resolver.value(node), number(0))
        case Script(Name(), _, None, 0):
            return Compare(">", resolver.value(node), number(0))
    raise Unread("an event was not read")


def _not(node: Node, resolver: Resolver) -> Form:
    return Joined("not", (_event(node, resolver),))

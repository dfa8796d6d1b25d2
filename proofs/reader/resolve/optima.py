"""Minima and maxima over real numbers, vectors and named sets, and the points where they are attained."""

from dataclasses import replace

from proofs.reader.resolve.counters import is_a_unit_interval
from proofs.reader.resolve.forms import (
    Add,
    Form,
    Member,
    Neg,
    Norm,
    Optimum,
    Over,
    Power,
    Ref,
    Within,
    both,
    number,
    plain,
)
from proofs.reader.resolve.letters import PROJECTIONS
from proofs.reader.resolve.names import Spelling, spelling_of
from proofs.reader.resolve.resolver import Ambiguity, Resolver
from proofs.reader.resolve.usage import letters_in
from proofs.reader.syntax.nodes import Addition, Big, Call, Given, Listing, Name, Node, Relation, Script

_NAMES = {"min": "min", "inf": "min", "max": "max", "sup": "max", "argmin": "argmin", "argmax": "argmax"}
_POINT = plain(r"\breve{z}")


def optimum(node: Big, resolver: Resolver) -> Form | None:
    """None if it is not clear what the variable is."""
    if node.name not in _NAMES or node.below is None or node.above:
        return None
    heading, *conditions = _parts(node.below)
    name, variables = _NAMES[node.name], _variables(heading, node.body, resolver)
    if not variables:
        return None
    has_a_set = isinstance(heading, Relation) and heading.signs[0].text == r"\in"
    may_count = any(resolver.is_index(v.key.base) for v in variables if v.key.base in [*"ijknN"])
    if may_count and not has_a_set and not is_a_unit_interval(heading):
        return None
    conditions += [heading] if isinstance(heading, Relation) else []
    tests = [*map(resolver.condition, conditions)]
    match tests:
        case [Within(Ref() as variable, finite)] if resolver.known.is_a_set(finite.key.base, "finite"):
            return Over(name, variable, finite, resolver.value(node.body))
    if any(isinstance(part, Member) and part.domain.is_whole for test in tests for part in test.walk()):
        return None
    if len(variables) > 1 and tests:
        return None
    body = resolver.value(node.body)
    for variable in reversed(variables):
        own = name if variable is variables[0] else name.removeprefix("arg")
        is_joint = name.startswith("arg") and variable is not variables[-1]
        body = Optimum(own, variable, body, both(*tests) if tests else None, node, is_joint)
    return body


def _parts(heading: Node) -> list[Node]:
    if isinstance(heading, Given):
        return [*_parts(heading.left), heading.right]
    is_listed = isinstance(heading, Listing) and all(isinstance(item, Relation) for item in heading.items)
    return list(getattr(heading, "items", ())) if is_listed else [heading]


def _variables(heading: Node, body: Node, resolver: Resolver) -> list[Ref]:
    """Those of `x`, `w, b`, `x ∈ C`, `0 ≤ t ≤ 1` and `‖x‖ = 1`."""
    if isinstance(heading, Relation):
        side = heading.sides[len(heading.sides) == 3]
        if spelling_of(side, resolver) is None and len(letters := letters_in(side) & letters_in(body)) == 1:
            side = Name(letters.pop())
        return (
            _variables(side, body, resolver)
            if heading.signs[0].text != "=" or side not in heading.sides
            else []
        )
    spellings = [spelling_of(item, resolver) for item in getattr(heading, "items", [heading])]
    refs = [spelling.ref(heading) for spelling in spellings if spelling and not spelling.power]
    return refs if len(refs) == len(spellings) and not any(ref.indices for ref in refs) else []


def with_optima_extended(terms: list[tuple[str, Node]], resolver: Resolver) -> list[tuple[str, Node]]:
    """In min_w f(w) + ‖w‖², the minimum takes in the later terms that have its variable."""
    for position, (sign, term) in enumerate(terms):
        if not isinstance(term, Big) or term.name not in _NAMES or term.below is None:
            continue
        variables = _variables(_parts(term.below)[0], term.body, resolver)
        letters = {variable.key.letter for variable in variables}
        if not term.name.startswith("arg"):
            letters = {letter for letter in letters if not resolver.is_index(letter)}
        later = [
            k
            for k, (_, other) in enumerate(terms)
            if k > position and letters & _free_letters(other, letters)
        ]
        if later or (term.name.startswith("arg") and not position and len(terms) > 1 and letters):
            stop = len(terms) if term.name.startswith("arg") else later[-1] + 1
            if sign == "+" and (term.name.startswith("arg") or resolver.is_usual(Ambiguity.ESCAPE)):
                signs, inner = zip(("+", term.body), *terms[position + 1 : stop], strict=True)
                return [*terms[:position], (sign, replace(term, body=Addition(signs, inner))), *terms[stop:]]
    return terms


def _free_letters(node: Node, letters: set[str]) -> set[str]:
    if isinstance(node, Big) and letters_in(node.below) & letters:
        return set()
    own = {node.text} if isinstance(node, Name) else set()
    return own.union(*(_free_letters(child, letters) for child in node.children()))


def projection(call: Call, spelling: Spelling, resolver: Resolver) -> Form | None:
    """Π_C(x), for a convex set C, is the point of C that is nearest to x."""
    below = call.head.below if isinstance(call.head, Script) else None
    if spelling.letter not in PROJECTIONS or not isinstance(below, Name) or spelling.power:
        return None
    if not resolver.known.is_a_set(below.text, "convex") or any(
        k.arity for k in resolver.known.keys(spelling.base)
    ):
        return None
    gap = Add((_POINT, Neg(resolver.value(call.argument.inner))))
    return Optimum(
        "argmin", _POINT, Power(Norm("2", gap), number(2)), Within(_POINT, plain(below.text)), call
    )

"""Integrals, limits, infinite series and evaluation bars. What cannot be read gives None."""

from collections.abc import Sequence
from dataclasses import replace

from proofs.reader.resolve.forms import (
    ENDLESS,
    Apply,
    Bracket,
    Form,
    Infinity,
    Integral,
    Limit,
    Neg,
    Num,
    Over,
    Ref,
    Span,
    free_indices,
    plain,
)
from proofs.reader.resolve.letters import core_of
from proofs.reader.resolve.marks import RANGES
from proofs.reader.resolve.resolver import Resolver
from proofs.reader.resolve.sets import domain_of
from proofs.reader.resolve.usage import letter_under, letters_in
from proofs.reader.syntax.nodes import Addition, Big, Listing, Mark, Name, Node, Relation, Script

_FROM_A_SIDE = {r"\to": 0, r"\downarrow": 1, r"\searrow": 1, r"\uparrow": -1, r"\nearrow": -1}
_CONSTANTS = {"e", r"\pi"}
_WHOLE_LINE = Infinity(-1), Infinity(1)


def infinity(node: Node | None) -> Infinity | None:
    match node:
        case Mark(r"\infty") | Addition(("+",), (Mark(r"\infty"),)):
            return Infinity(1)
        case Addition(("-",), (Mark(r"\infty"),)):
            return Infinity(-1)
    return None


def _variable(node: Node, body: Form, resolver: Resolver) -> Ref | None:
    """A name of its own: x₁ is one beside x₂, but not beside x or xⱼ."""
    variable = resolver.value(node) if letter_under(node) else None
    if not isinstance(variable, Ref) or variable.arguments or variable.primes:
        return None
    if variable.key.is_plain and "_" not in variable.key.base:
        return variable
    relatives = (ref for ref in body.refs if ref.key.letter == variable.key.letter and ref != variable)
    are_apart = all(_is_numbered(ref) and _is_numbered(variable) for ref in relatives)
    return variable if are_apart else None


def _is_numbered(ref: Ref) -> bool:
    return (bool(ref.indices) or "_" in ref.key.base) and all(isinstance(index, Num) for index in ref.indices)


def _end(node: Node, resolver: Resolver) -> Form:
    value = node.sides[1] if isinstance(node, Relation) and [s.text for s in node.signs] == ["="] else node
    return infinity(value) or resolver.value(value)


def integral(node: Big, resolver: Resolver) -> Form | None:
    if node.differential is None:
        return None
    written = node.differential.items if isinstance(node.differential, Listing) else (node.differential,)
    with resolver.integrating(written):
        body = resolver.value(node.body)
    variables = [variable for each in written if (variable := _variable(each, body, resolver))]
    if len(variables) < len(written) or (len(written) > 1 and (node.below or node.above)):
        return None
    ends: Sequence[Form] | None = _WHOLE_LINE
    is_unsaid = node.above is None and (node.below is None or _is_all_values(node.below, variables[0]))
    if is_unsaid and resolver.known.keys(RANGES):
        return None
    if node.below is not None and node.above is not None:
        ends = _end(node.below, resolver), _end(node.above, resolver)
    elif not is_unsaid:
        ends = _of_a_set(node.below, resolver) if node.below else None
    if ends is None or ends[0] == Infinity(1) or ends[1] == Infinity(-1):
        return None
    for variable in variables:
        body = Integral(variable, body, node, ends[0], ends[1], is_unsaid)
    return body


def _is_all_values(below: Node, variable: Ref) -> bool:
    """As 𝒳, X or x is under an integral in x."""
    below = below.sides[1] if isinstance(below, Relation) and below.signs[0].text == r"\in" else below
    if not isinstance(below, Name) or below.text.startswith(r"\mathbb"):
        return False
    return core_of(below.text).lower() == core_of(variable.key.letter).lower()


def _of_a_set(below: Node, resolver: Resolver) -> Sequence[Form] | None:
    below = below.sides[1] if isinstance(below, Relation) and below.signs[0].text == r"\in" else below
    domain = domain_of(below, resolver)
    if domain is None or domain.is_whole or domain.sizes or domain.members:
        return None
    return domain.low or Infinity(-1), domain.high or Infinity(1)


def limit(node: Big, resolver: Resolver) -> Form | None:
    below = node.below
    if not isinstance(below, Relation) or len(below.sides) != 2 or below.signs[0].text not in _FROM_A_SIDE:
        return None
    (name, target), side = below.sides, _FROM_A_SIDE[below.signs[0].text]
    if isinstance(target, Script) and (mark := target.above or target.below) in (Mark("+"), Mark("-")):
        bare = replace(target, above=None) if target.above else replace(target, below=None)
        target, side = bare if bare.below else bare.base, 1 if mark == Mark("+") else -1
    body = resolver.value(node.body)
    variable = _variable(name, body, resolver)
    return variable and Limit(variable, body, node, infinity(target) or resolver.value(target), side)


def series(node: Big, resolver: Resolver) -> Form | None:
    """A sum to ∞, or one over k ≥ a of terms that are written out."""
    match node.below:
        case Relation((Name(letter), first), (sign,)) if not infinity(first):
            is_open = sign.text == r"\ge" and node.above is None and not letters_in(first)
            if not is_open and not (sign.text == "=" and infinity(node.above) == Infinity(1)):
                return None
            with resolver.binding([letter]):
                body = resolver.value(node.body)
            is_explicit = letter not in free_indices(body) and not any(ref.arguments for ref in body.refs)
            total = Over("sum", plain(letter), Span(resolver.value(first), ENDLESS), body)
            return Limit(ENDLESS, total, node, Infinity(1)) if is_explicit or not is_open else None
    return None


def bracket(
    node: Node, body: Node, below: Node | None, above: Node | None, resolver: Resolver
) -> Form | None:
    """[F(x)] from a to b, or a value at x = a."""
    named = [end.sides[0] for end in (below, above) if isinstance(end, Relation) and end.signs[0].text == "="]
    if below is None or isinstance(below, Listing) or not (named or above):
        return None
    value = resolver.value(body)
    candidates = named[:1] or _likely_variables(body, letters_in(below) | letters_in(above), resolver)
    variable = _variable(candidates[0], value, resolver) if len(candidates) == 1 else None
    if above is None:
        return variable and Bracket(variable, value, node, None, _end(below, resolver))
    return variable and Bracket(variable, value, node, _end(below, resolver), _end(above, resolver))


def _likely_variables(body: Node, in_the_ends: set[str], resolver: Resolver) -> list[Node]:
    """Those of the step's integrals that are not still open, or of any in the text, or else any letter."""
    inside = {*body.walk()}
    integrated = [v for v in resolver.integrated if v in inside and v not in resolver.open_integrals]
    apart = [v for v in integrated if letter_under(v) not in in_the_ends]
    letters = letters_in(body) - _CONSTANTS - resolver.usage.called
    usual = letters & resolver.usage.integrated - in_the_ends
    return apart or integrated or [*map(Name, sorted(usual or letters))]


def growing(form: Form, towards: Infinity) -> Form | None:
    """What is 0 exactly if the limit, series or improper integral is that infinity."""
    if isinstance(form, Integral) and form.high == Infinity(1) and not isinstance(form.low, Infinity):
        end = plain("R'")
        form = Limit(end, replace(form, high=end), form.node, Infinity(1))
    if not isinstance(form, Limit):
        return None
    return replace(form, body=Apply("exp", (Neg(form.body) if towards.sign > 0 else form.body,)))

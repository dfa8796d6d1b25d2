"""Shorthand that its chain explains: a prime on an expression, a ±, and a tuple that is a vector."""

from itertools import pairwise

from proofs.reader.resolve.forms import (
    Choice,
    Compare,
    Differential,
    Form,
    Neg,
    Opaque,
    Ref,
    Shaped,
    number,
    plain,
)
from proofs.reader.resolve.letters import is_capital
from proofs.reader.resolve.resolver import Ambiguity, Resolver
from proofs.reader.resolve.usage import has_dots, letter_under
from proofs.reader.syntax.nodes import Addition, Group, Listing, Mark, Node, Product, Script

EITHER = (r"\pm", r"\mp")
_CONSTANTS = {"e", r"\pi"}
_COEFFICIENTS = {*"abcknr", r"\alpha", r"\lambda"}


def primed(node: Script, resolver: Resolver) -> Form | None:
    """(x² eˣ)′ is a derivative in its one variable, or in the x beside letters such as a and n."""
    value = resolver.value(node.base)
    refs = [ref for ref in value.refs if not ref.arguments and ref.key.base in value.names - _CONSTANTS]
    has_arrays = any(ref.key.is_bold or is_capital(ref.key.letter) or ref.parts for ref in refs)
    names = {ref.key.base for ref in refs}
    usual = names - _COEFFICIENTS if "x" in names else names
    variables = names & resolver.usage.differentiated_in or usual & {"t", "x", r"\theta"}
    is_the_only_one = len(variables) == 1 and (
        variables == usual or variables <= resolver.usage.differentiated_in
    )
    if has_arrays or not is_the_only_one or _is_unclear(refs, resolver) or _is_no_slope(node, resolver):
        return None
    variable = plain(variables.pop())
    for _ in range(node.primes):
        value = Differential(value, variable, "d", node)
    return None if resolver.known.is_array(variable.key.base) else value


def _is_no_slope(node: Script, resolver: Resolver) -> bool:
    """Before a bracket or a matrix, it may be taken at a point, or be a transpose."""
    products = (part for part in resolver.parts_nearby if isinstance(part, Product))
    following = [b for product in products for a, b in pairwise(product.factors) if a is node]
    is_followed = any(
        isinstance(b, Group) or is_capital(letter_under(getattr(b, "head", b)) or "") for b in following
    )
    return is_followed or bool(node.below or node.above)


def _is_unclear(refs: list[Ref], resolver: Resolver) -> bool:
    """The x of (x²)′ = 2xx′ is a function of something else."""
    letters = {ref.key.letter for ref in refs}
    has_its_prime = any(
        isinstance(p, Script) and p.primes and letter_under(p) in letters for p in resolver.parts_nearby
    )
    are_functions = any(letter in resolver.usage.called or resolver.known.heads(letter) for letter in letters)
    return has_its_prime or are_functions


def either_sign(node: Addition, resolver: Resolver) -> Form | None:
    """The 1 or −1 of a ±, if several sides of its chain have just one."""
    sides = [side for side in resolver.around if _count(side)]
    places = [place for place, side in enumerate(sides) if any(part is node for part in side.walk())]
    if len(sides) < 2 or len(places) != 1 or any(_count(side) != 1 for side in sides) or not sides[0].tokens:
        return None
    unknown = Opaque(Mark(EITHER[0]), "±", Shaped.NUMBER, frozenset(), serial=1 + sides[0].tokens[0].start)
    sign = Choice((number(1), Neg(number(1))), (Compare(">", unknown, number(0)),))
    is_turned = not resolver.is_usual(Ambiguity.EITHER_SIGN) and places[0] % 2 == 1
    return Neg(sign) if is_turned != (EITHER[1] in node.signs) else sign


def _count(side: Node) -> int:
    return sum(sign in EITHER for part in side.walk() if isinstance(part, Addition) for sign in part.signs)


def is_a_vector(node: Group, resolver: Resolver) -> bool:
    """As both tuples of (1, 2) · (3, 4) are."""
    products = (part for part in resolver.parts_nearby if isinstance(part, Product))
    return any(
        p.signs == (r"\cdot",) and node in p.factors and all(map(_is_a_tuple, p.factors)) for p in products
    )


def _is_a_tuple(node: Node) -> bool:
    is_listed = isinstance(node, Group) and isinstance(node.inner, Listing) and not has_dots(node.inner)
    return is_listed and getattr(node, "brackets", "") in ("()", "[]")

"""Sums, products and integrals whose variable does not go with their terms."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from proofs.reader.proofread.scripts import INDICES, Blunder, free_indices, letters, written
from proofs.reader.syntax.nodes import Addition, Big, Call, Name, Node, Quotient, Relation, Script


def blunders(side: Node, around: Sequence[Node], explained: Set[str], is_a_bound: bool) -> Iterator[Blunder]:
    loose = {*free_indices(side)}.difference(explained, *map(_outside_sums, around))
    for part in side.walk():
        if isinstance(part, Quotient):
            yield from _unedited_normaliser(part)
        elif isinstance(part, Big) and is_a_bound and _bounds_each_term(part, around):
            continue
        elif isinstance(part, Big) and part.name == "int":
            yield from _integrand_at_its_end(part)
        elif isinstance(part, Big) and (variable := _variable_of(part)):
            yield from _clashing_variable(part, variable)
            yield from _idle_variable(part, variable, side, loose)


def _variable_of(node: Node) -> Node | None:
    """The i of a sum or a product over i, or from i = 1."""
    if not isinstance(node, Big) or node.name not in ("sum", "prod"):
        return None
    below = node.below
    if isinstance(below, Relation):
        below = below.sides[0] if [sign.text for sign in below.signs] in (["="], [r"\in"]) else None
    return below if isinstance(below, Name | Script) else None


def _bounds_each_term(total: Big, around: Sequence[Node]) -> bool:
    """As Σᵢ xⱼ does in Σᵢ xᵢ ≥ Σᵢ xⱼ, where xⱼ is the least."""
    others = (part for side in around for part in side.walk() if isinstance(part, Big) and part != total)
    return any(replace(other, body=total.body) == total for other in others)


def _is_idle(total: Big, variable: Node | None) -> bool:
    return isinstance(variable, Name) and variable.text in INDICES - letters(total.body)


def _unedited_normaliser(quotient: Quotient) -> Iterator[Blunder]:
    """As in exp(zᵢ) / Σⱼ exp(zᵢ)."""
    total, variable = quotient.bottom, _variable_of(quotient.bottom)
    if isinstance(total, Big) and variable and total.body == quotient.top and _is_idle(total, variable):
        reason = f"a sum runs over {written(variable)}, but its terms are the numerator unchanged"
        yield from [Blunder(reason, total)] if letters(total.body) & INDICES else []


def _clashing_variable(total: Big, variable: Node) -> Iterator[Blunder]:
    """As in Σᵢ Σᵢ aᵢⱼ, and in a sum from n = 1 to n."""
    if variable == _variable_of(total.body):
        yield Blunder(f"two sums or products in a row run over {written(variable)}", total)
    if variable == total.above:
        yield Blunder(f"{written(variable)} is both the index and the end of one range", total)


def _idle_variable(total: Big, variable: Node, side: Node, loose: set[str]) -> Iterator[Blunder]:
    """As in Σᵢ πₖ, where k is `loose`: nothing gives it a value."""
    strays = loose.intersection(free_indices(total.body)) - letters(total.below) - letters(total.above)
    if strays and _is_idle(total, variable) and not _may_reach_further(total, variable, side):
        own, stray = written(variable), max(sorted(strays), key=free_indices(total.body).count)
        yield Blunder(f"a sum or product runs over {own}, but its terms have {stray} and no {own}", total)


def _may_reach_further(total: Big, variable: Node, side: Node) -> bool:
    """As that of Σⱼ aᵢ − bⱼ does."""
    sums = (part for part in side.walk() if isinstance(part, Addition))
    return any(total in own.walk() and written(variable) in free_indices(own) for own in sums)


def _outside_sums(node: Node) -> set[str]:
    if isinstance(node, Big) and node.name in ("sum", "prod"):
        return set()
    if isinstance(node, Name):
        return {node.text}
    return set[str]().union(*map(_outside_sums, node.children()))


def _integrand_at_its_end(integral: Big) -> Iterator[Blunder]:
    """As in the integral of f(x) dt up to x."""
    body, variable = integral.body, integral.differential
    is_at_its_end = (
        isinstance(body, Call) and isinstance(integral.above, Name) and body.argument.inner == integral.above
    )
    if is_at_its_end and isinstance(variable, Name) and variable.text not in letters(body):
        yield Blunder(
            f"an integral in {written(variable)} has its own end where {written(variable)} belongs", body
        )

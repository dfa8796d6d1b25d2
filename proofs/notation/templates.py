r"""A defined operator in a term: a `named` term whose name is the LaTeX that prints it.

The template has #1, #2, ... for the operands, as in `\tanh\left(#1\right)`. A vector operand is packed.
If the result is a vector, it has the length of its first vector operand, and the index of the
component follows the operands.
"""

import re
from collections.abc import Sequence

from proofs.kernel.terms import Term, make
from proofs.notation.layout import Level, Piece, is_tall

_PLACE = re.compile(r"#([1-9])")


def templated(template: str, value: Term, *arguments: Term) -> Term:
    """A term that means `value`, and prints as the template filled with the arguments."""
    return make("named", template, value, *arguments)


def is_templated(term: Term) -> bool:
    return term.op == "named" and _PLACE.search(term.data) is not None


def arity(template: str) -> int:
    return max(map(int, _PLACE.findall(template)), default=0)


def operands_and_components(term: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    arguments, count = term.args[1:], arity(term.data)
    return arguments[:count], arguments[count:]


def filled(template: str, operands: Sequence[Piece]) -> Piece:
    """The template's brackets grow only around something tall."""
    if not any(is_tall(operand.latex) for operand in operands):
        template = re.sub(r"\\(left|right)(?![A-Za-z])", "", template)
    level = Level.ATOM if template.startswith("#") else Level.SUFFIXED  # as in (n + 1)!
    return Piece(_PLACE.sub(lambda place: operands[int(place[1]) - 1].at(level), template), Level.POWER)

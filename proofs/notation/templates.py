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
_OPENING, _CLOSING = re.compile(r"(^|[{(,]|\\text\{[^{}]*\})$"), re.compile(r"$|[}),]|\\(text|\})")


def templated(template: str, value: Term, *arguments: Term) -> Term:
    """A term that means `value`, and prints as the template filled with the arguments."""
    return make("named", template, value, *arguments)


def is_templated(term: Term) -> bool:
    return term.op == "named" and _PLACE.search(term.data) is not None


def places(template: str) -> set[int]:
    return set(map(int, _PLACE.findall(template)))


def arity(template: str) -> int:
    return max(places(template), default=0)


def operands_and_components(term: Term) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    arguments, count = term.args[1:], arity(term.data)
    return arguments[:count], arguments[count:]


def worded(template: str, arguments: Sequence[Piece]) -> str:
    """A notion's template, with brackets around each argument that no words or punctuation set apart."""

    def placed(place: re.Match[str]) -> str:
        before, after = template[: place.start()].rstrip(), template[place.end() :].lstrip()
        is_apart = _OPENING.search(before) and _CLOSING.match(after)
        return arguments[int(place[1]) - 1].at(Level.RELATION if is_apart else Level.ATOM)

    return _PLACE.sub(placed, template)


def filled(template: str, operands: Sequence[Piece]) -> Piece:
    """The template's brackets grow only around something tall."""
    if not any(is_tall(operand.latex) for operand in operands):
        template = re.sub(r"\\(left|right)(?![A-Za-z])", "", template)
    level = Level.ATOM if template.startswith("#") else Level.SUFFIXED  # as in (n + 1)!
    return Piece(_PLACE.sub(lambda place: operands[int(place[1]) - 1].at(level), template), Level.POWER)

"""Recognising the formula that says that a matrix is positive definite or semidefinite."""

from dataclasses import dataclass
from functools import lru_cache

from proofs.kernel.binding import fresh, instantiate
from proofs.kernel.build import ONE, ZERO
from proofs.kernel.sorts import INT, REAL, FunctionSort
from proofs.kernel.terms import Term, make

_VECTOR = FunctionSort((INT,), REAL)


@dataclass(frozen=True)
class Definiteness:
    """`entry` stands under the binders of the vector, of its row and of its column."""

    entry: Term
    size: Term
    is_strict: bool


@lru_cache(maxsize=1 << 10)
def definiteness(quantifier: Term) -> Definiteness | None:
    """Its parts, if it is exactly what `Definite` builds."""
    if quantifier.op != "forall" or quantifier.data[1] != _VECTOR:
        return None
    (body,) = quantifier.args
    is_strict = body.op == "implies"
    claim = body.args[1] if is_strict else body
    if claim.op != ("lt" if is_strict else "le") or claim.args[0] is not ZERO or claim.args[1].op != "sum":
        return None
    outer, low, size = claim.args[1].args
    if (
        low is not ONE
        or outer.op != "mul"
        or outer.args[:-1] != (_component(1),)
        or outer.args[-1].op != "sum"
    ):
        return None
    inner, low, inner_size = outer.args[1].args
    if low is not ONE or inner_size is not size or size.loose or inner.op != "mul":
        return None
    if inner.args[1:] != (_component(2),) or inner.args[0].loose >> 2 & 1:
        return None
    is_nonzero = make("sum", ("#", INT), _component(1) ** 2, ONE, size) > ZERO
    return (
        Definiteness(inner.args[0], size, is_strict) if not is_strict or body.args[0] is is_nonzero else None
    )


def _component(depth: int) -> Term:
    """The vector that is bound at this depth, at the innermost index."""
    return make("bound", (depth, _VECTOR))(make("bound", (0, INT)))


def entry_at(quantifier: Term, row: Term, column: Term) -> Term:
    """An entry of the matrix that such a formula is about."""
    (body,) = instantiate(quantifier, fresh(_VECTOR))
    form = (body.args[1] if body.op == "implies" else body).args[1]
    image = instantiate(form, row)[0].args[1]
    return instantiate(image, column)[0].args[0]

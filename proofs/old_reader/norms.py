"""Norms of numbers, vectors and matrices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from proofs.kernel.binding import fresh
from proofs.kernel.build import ONE, TRUE, sqrt
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term, as_term
from proofs.notation.arrays import COMPONENT, Array, bind_entries, norm2
from proofs.old_reader import values
from proofs.old_reader.limits import Unread
from proofs.old_reader.tree import (
    Node,
)
from proofs.old_reader.values import Row, Value

if TYPE_CHECKING:
    from proofs.old_reader.expressions import Reader

_FROBENIUS = ("F", r"\mathrm{F}", r"\text{F}")


def read_norm(reader: Reader, value: Value, kind: str, sup: Node) -> Value:
    array = value.column if isinstance(value, Row) else value
    if (
        isinstance(array, Term)
        and kind in ("", "1", "2", r"\infty")
        and not reader.scope.may_be_arrays(array)
    ):
        return reader.power(abs(array), sup)
    if isinstance(array, Array) and len(array.shape) == 2:
        if kind not in _FROBENIUS:
            raise Unread(r"of the norms of a matrix only \|A\|_F is read")
        row = fresh(INT)
        rows = norm2(Array(array.shape[1:], lambda column: array[row, column]))
        squared = bind_entries("sum", row, rows, ONE, array.shape[0], name=COMPONENT)
    elif kind in ("", "2"):
        squared = norm2(values.vector(array, "what is in a norm"))
    elif kind in ("1", r"\infty"):
        column, index = values.vector(array, "what is in a norm"), fresh(INT)
        operator, unfiltered = ("sum", []) if kind == "1" else ("max_over", [TRUE])
        total = bind_entries(operator, index, abs(column[index]), ONE, *column.shape, *unfiltered, name="j")
        return reader.power(total, sup)
    else:
        raise Unread(f"the norm with subscript {kind} is not read")
    # An even power needs no root, which would have no derivative at 0.
    if sup.kind == "number" and sup.text.isdigit() and int(sup.text) % 2 == 0:
        return squared if sup.text == "2" else values.raised(squared, as_term(int(sup.text) // 2))
    return reader.power(sqrt(squared), sup)

"""Sorts: what kind of thing a term stands for."""

from dataclasses import dataclass
from enum import Enum

from proofs.kernel.errors import KernelError


class BaseSort(Enum):
    INT = "integer"
    REAL = "real"
    BOOL = "formula"
    OUTCOME = "outcome"  # a point of the probability space
    VECTOR = "vector"  # a finite list of reals, as the argument of an unknown function
    ROW = "row"  # a real for each whole number, as the body of a determinant or an inverse

    def __repr__(self) -> str:
        return self.value


INT, REAL, BOOL, OUTCOME, VECTOR, ROW = BaseSort


@dataclass(frozen=True)
class FunctionSort:
    """A total function. Families, vectors and matrices are functions of integer indices."""

    parameters: tuple[BaseSort, ...]
    result: BaseSort

    def __post_init__(self) -> None:
        parts = (*self.parameters, self.result)
        if type(self.parameters) is not tuple or len(parts) < 2 or {*map(type, parts)} != {BaseSort}:
            raise KernelError("a function takes one or more plain values and gives a plain value")

    def __repr__(self) -> str:
        return f"{', '.join(map(repr, self.parameters))} -> {self.result!r}"


Sort = BaseSort | FunctionSort


def fits(sort: Sort, wanted: Sort) -> bool:
    """Every integer is a real; no other sorts mix."""
    return sort == wanted or (sort is INT and wanted is REAL)

"""The record that holds all that is known of one defined operator."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from proofs.kernel.terms import Operand, Term, as_term
from proofs.notation import matrices
from proofs.notation.arrays import Array, ShapeError, pack
from proofs.notation.templates import arity, templated
from proofs.tactics import Lemma


class Kind(Enum):
    NUMBER = "number"
    VECTOR = "vector"


@dataclass(frozen=True)
class Signature:
    """A vector result has the length of the first vector parameter."""

    parameters: tuple[Kind, ...]
    result: Kind


OF_A_NUMBER = Signature((Kind.NUMBER,), Kind.NUMBER)
OF_TWO_NUMBERS = Signature((Kind.NUMBER, Kind.NUMBER), Kind.NUMBER)


@dataclass(frozen=True, eq=False)
class Operator:
    """Calling it gives a term that means `body` and prints as `template`.

    An operator from one number to a number also applies to each entry of an array.
    Each lemma declares a real for each number parameter, and a size and a vector for each vector one.
    """

    name: str
    spellings: tuple[str, ...]  # LaTeX commands and words
    signature: Signature
    body: Callable[..., Term | Array]
    template: str  # LaTeX, with #1, #2, ... for the operands
    lemmas: tuple[Lemma, ...]

    def __post_init__(self) -> None:
        if arity(self.template) != len(self.signature.parameters):
            raise ValueError(f"the template of {self.name} needs one place for each parameter")

    def __call__(self, *values: Operand | Array) -> Any:
        """A Term, or an Array if the result is a vector or the operator is applied entry by entry."""
        if len(values) != len(self.signature.parameters):
            raise ShapeError(f"{self.name} takes {len(self.signature.parameters)} operand, not {len(values)}")
        if self.signature == OF_A_NUMBER and isinstance(values[0], Array):
            return values[0].map(self, matrices.Entrywise(self, values[0].tree, self.template))
        operands = [*map(self._checked, self.signature.parameters, values)]
        arguments = [pack(operand) if isinstance(operand, Array) else operand for operand in operands]
        result = self.body(*operands)
        if not isinstance(result, Array):
            return templated(self.template, result, *arguments)
        entries = matrices.Entries(result.shape, lambda j: templated(self.template, result[j], *arguments, j))
        trees = tuple(operand.tree if isinstance(operand, Array) else operand for operand in operands)
        return Array(entries.shape, entries.entry, matrices.Applied(self.template, trees, entries))

    def _checked(self, kind: Kind, value: Operand | Array) -> Term | Array:
        if kind is Kind.NUMBER and not isinstance(value, Array):
            return as_term(value)
        if kind is Kind.VECTOR and isinstance(value, Array) and len(value.shape) == 1:
            return value
        raise ShapeError(f"{self.name} takes a {kind.value}, but got {value!r}")

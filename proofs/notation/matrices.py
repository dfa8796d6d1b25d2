"""How a vector or matrix was built: the tree that an Array keeps beside its entries.

The entries are its meaning, and all that the kernel sees. The tree is for printing and for matrix algebra.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from proofs.kernel.terms import Term


@dataclass(frozen=True)
class Symbol:
    """A declared or defined array, or the member of a family at `indices`."""

    name: str
    indices: tuple[Term, ...]
    shape: tuple[Term, ...]
    entry: Callable[..., Term] = field(compare=False, repr=False)
    pattern: str = ""
    definition: Expression | None = field(default=None, compare=False)  # if it abbreviates one array


@dataclass(frozen=True)
class Entries:
    """An array that is known only by a formula for its entries."""

    shape: tuple[Term, ...]
    entry: Callable[..., Term]


@dataclass(frozen=True)
class Identity:
    size: Term


@dataclass(frozen=True)
class Zero:
    shape: tuple[Term, ...]


@dataclass(frozen=True)
class Plus:
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Minus:
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Scaled:
    factor: Term
    operand: Expression


@dataclass(frozen=True)
class Times:
    """A matrix times a matrix or a vector."""

    left: Expression
    right: Expression


@dataclass(frozen=True)
class Transposed:
    operand: Expression


@dataclass(frozen=True)
class Outer:
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Entrywise:
    """A function of each entry. A defined operator gives the template that prints it."""

    function: Callable[[Term], Term]
    operand: Expression
    template: str = ""


@dataclass(frozen=True)
class Applied:
    """A defined operator whose result is a vector, such as softmax."""

    template: str
    operands: tuple[Expression | Term, ...]
    result: Entries = field(compare=False)


@dataclass(frozen=True)
class Summed:
    """`index` is a variable that is free in the body."""

    index: Term
    body: Expression
    low: Term
    high: Term
    name: str = ""


@dataclass(frozen=True)
class Expected:
    outcome: Term
    body: Expression


Expression = (
    Symbol
    | Entries
    | Identity
    | Zero
    | Plus
    | Minus
    | Scaled
    | Times
    | Transposed
    | Outer
    | Entrywise
    | Applied
    | Summed
    | Expected
)

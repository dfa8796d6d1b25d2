"""The record of a proof as its reader sees it."""

from dataclasses import dataclass
from typing import Literal

from proofs.kernel.terms import Term

Kind = Literal["have", "continue", "fix", "assume", "obtain", "conclude"]


@dataclass(frozen=True)
class Step:
    """One line. Unless it opens a block or names a witness, `formula` is the conclusion of a theorem.

    have      a fact
    continue  a relation whose left side is the right side of the step before
    fix       `variables` are arbitrary, subject to `formula`; opens a block
    assume    `formula` is supposed; opens a block, unless it is an induction hypothesis
    obtain    `variables` are witnesses, of which `formula` holds
    conclude  what the block before it shows

    A relation that `is_descending` was written with ≥ or >. `cites` names the results that the step uses.
    """

    kind: Kind
    formula: Term
    reason: str = ""
    depth: int = 0
    variables: tuple[Term, ...] = ()
    is_descending: bool = False
    cites: tuple[str, ...] = ()
    is_a_base_case: bool = False

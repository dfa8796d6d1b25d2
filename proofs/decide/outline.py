"""What a written proof says before it starts: its statement, an example, and false variants of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem
from proofs.notation import Statement
from proofs.tactics import ProofError

# Values by symbol name: numbers, nested lists, or functions. What an equation among the hypotheses
# determines may be left out.
Values = Mapping[str, Any]


class Disproof(Protocol):
    """For a false statement that cannot be evaluated, because it quantifies over infinitely many things."""

    @property
    def values(self) -> Values:
        """The values at which it is false."""

    def theorem(self, statement: Statement) -> Theorem:
        """That the hypotheses hold and the conclusion fails, at some values. May raise ProofError."""


@dataclass(frozen=True)
class Variant:
    """A false statement close to a claim. Without a counterexample or a disproof, one is searched for."""

    description: str
    conclusion: Term | None = None
    drop: Term | Sequence[Term] = ()
    replace: Mapping[Term, Term] = field(default_factory=dict)
    counterexample: Values | None = None
    disproof: Disproof | None = None

    def of(self, statement: Statement) -> Statement:
        dropped = [self.drop] if isinstance(self.drop, Term) else list(self.drop)
        if strays := [h for h in (*dropped, *self.replace) if h not in statement.hypotheses]:
            raise ProofError(f"the variant '{self.description}' changes {strays[0]!r}, not a hypothesis")
        return replace(
            statement,
            hypotheses=tuple(self.replace.get(h, h) for h in statement.hypotheses if h not in dropped),
            conclusion=statement.conclusion if self.conclusion is None else self.conclusion,
        )


class Outcomes(Protocol):
    """A probability space, in sympy's terms."""

    def generic(self) -> list[Any]:
        """Symbolic outcomes that together stand for all."""

    def expect(self, body: Callable[[Any], Any]) -> Any:
        """The mean of a function of the outcome."""


@dataclass(frozen=True)
class SmallCase:
    """Where sympy derives a statement: `values` gives the sizes, and any other symbol that is to be fixed.

    `weaken` replaces hypotheses by ones that follow from them, where they would leave nothing symbolic.
    With `outcomes`, the values are one model of the statement, and sympy derives the hypotheses as well.
    """

    values: Values
    weaken: Mapping[Term, Term] = field(default_factory=dict)
    outcomes: Outcomes | None = None


@dataclass(frozen=True)
class Outline:
    """All that a claim says before its proof starts."""

    statement: Statement
    example: Values | None
    twins: tuple[Variant, ...]
    loose: tuple[Variant, ...]
    departures: tuple[str, ...]
    small_cases: tuple[SmallCase, ...]
